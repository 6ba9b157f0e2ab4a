"""Turns English and German requirement specifications into OWL ontologies.

The API is imported on first use, so that the command line starts quickly.
"""

from typing import TYPE_CHECKING

from ontogen.errors import InputError, ModelError, OntogenError, OutputError, QueryError

if TYPE_CHECKING:
    from ontogen.api import Ontology, build, evaluate_labels, merge_edits, read, serve, setup, train

__all__ = [
    "InputError",
    "ModelError",
    "OntogenError",
    "Ontology",
    "OutputError",
    "QueryError",
    "build",
    "evaluate_labels",
    "merge_edits",
    "read",
    "serve",
    "setup",
    "train",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'ontogen' has no attribute {name!r}")
    from ontogen import api

    return getattr(api, name)
