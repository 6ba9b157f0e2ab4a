"""A node of the store, from which reports and pages walk along properties."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import pyoxigraph as ox

from ontogen.rdf.store import Store, native
from ontogen.rdf.vocabulary import PREFIXES


def term(name: str) -> ox.NamedNode:
    """`skos:altLabel`, or a name in the `req:` namespace without its prefix."""
    prefix, _, local = name.rpartition(":")
    return ox.NamedNode(PREFIXES[prefix or "req"] + local)


@dataclass(frozen=True)
class Resource:
    store: Store = field(compare=False)
    node: ox.NamedNode

    @property
    def iri(self) -> str:
        return self.node.value

    @property
    def key(self) -> str:
        """The last step of the IRI, which also ends the address of its page."""
        return self.iri.rpartition("/")[2].rpartition("#")[2]

    @property
    def label(self) -> str:
        if self.is_a("Concept"):
            return self.store.label(self.node)
        labels = [quad.object for quad in self.store.match(self.node, term("rdfs:label"))]
        labels.sort(key=lambda label: (label.language == "de", label.value))
        return str(labels[0].value) if labels else self.key

    def is_a(self, kind: str) -> bool:
        return any(self.store.match(self.node, term("rdf:type"), term(kind)))

    def all(self, name: str) -> list[Any]:
        """The values of a property: resources, or Python values for literals."""
        values = sorted((quad.object for quad in self.store.match(self.node, term(name))), key=str)
        return [
            Resource(self.store, value) if isinstance(value, ox.NamedNode) else native(value)
            for value in values
        ]

    def one(self, name: str) -> Any:
        return next(iter(self.all(name)), None)

    def inverse(self, name: str) -> list[Resource]:
        subjects = sorted(self.store.subjects(term(name), self.node), key=str)
        return [Resource(self.store, subject) for subject in subjects]
