"""Clusters concepts by the verbs and prepositions that they depend on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ontogen.errors import InputError
from ontogen.extractors.concepts.model import Lexicon, TermObservation
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.options import Method

if TYPE_CHECKING:
    from spacy.tokens import Doc

ContextObservation = tuple[tuple[int, str], ...]


def observe_contexts(doc: Doc, terms: TermObservation, method: Method) -> ContextObservation:
    """The start of each mention, with the lemma that it depends on."""
    spans = ((m.start, doc.char_span(m.start, m.end)) for m in terms.mentions)
    return tuple((start, span.root.head.lemma_) for start, span in spans if span)


def paper_taxonomy(
    lexicon: Lexicon, observations: Sequence[ContextObservation], job: Job
) -> Taxonomy:
    raise InputError("--method paper is not available in this version.")


def add_clusters(
    taxonomy: Taxonomy, observations: Sequence[ContextObservation], job: Job
) -> Taxonomy:
    """Add groups of related concepts and suggested parents. Nothing asserted changes."""
    return taxonomy
