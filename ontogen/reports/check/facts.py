"""What the rules know of an ontology. Each property is read once, whole, when first needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ontogen.options import Language
from ontogen.rdf.resource import term
from ontogen.rdf.store import Store
from ontogen.rdf.vocabulary import REQ
from ontogen.reports.ordering import natural_order


@dataclass(frozen=True, slots=True, eq=False)
class Requirement:
    """`place` is its rank in the order of the documents and their lines."""

    iri: str
    identifier: str
    text: str
    language: Language
    is_customers: bool
    document: str
    section: str
    line: int | None
    place: int


def in_order(requirements: Iterable[Requirement]) -> list[Requirement]:
    return sorted(set(requirements), key=lambda requirement: requirement.place)


class Facts:
    """Properties go by the names of `resource.term`, and values are strings as written."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._single: dict[str, dict[str, str]] = {}
        self._several: dict[str, dict[str, list[str]]] = {}
        self._ancestors: dict[str, frozenset[str]] = {}

    def one(self, name: str) -> dict[str, str]:
        """Each subject's value of a property that has at most one."""
        if name not in self._single:
            quads = self.store.match(None, term(name))
            self._single[name] = {quad.subject.value: quad.object.value for quad in quads}
        return self._single[name]

    def all(self, name: str) -> dict[str, list[str]]:
        """Each subject's values of a property, sorted."""
        if name not in self._several:
            found = defaultdict(list)
            for quad in self.store.match(None, term(name)):
                found[quad.subject.value].append(quad.object.value)
            self._several[name] = {subject: sorted(values) for subject, values in found.items()}
        return self._several[name]

    def instances(self, kind: str) -> list[str]:
        return sorted(node.value for node in self.store.subjects(term("rdf:type"), term(kind)))

    def tagged(
        self, name: str, subjects: Iterable[str] = ()
    ) -> dict[str, list[tuple[str, Language]]]:
        """Each subject's texts with their language; if `subjects` are given, only theirs."""
        wanted = set(subjects)
        found: dict[str, list[tuple[str, Language]]] = defaultdict(list)
        for quad in self.store.match(None, term(name)):
            if (subject := quad.subject.value) in wanted or not wanted:
                text = quad.object
                found[subject].append((text.value, "de" if text.language == "de" else "en"))
        return {subject: sorted(texts) for subject, texts in found.items()}

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        """By IRI, in the order of the documents."""
        identifiers, sides = self.one("dcterms:identifier"), self.one("side")
        documents, sections = self.one("document"), self.one("section")
        lines = {iri: int(line) for iri, line in self.one("line").items()}
        texts = self.tagged("text", sides)
        iris = sorted(
            (iri for iri in self.instances("Requirement") if iri in texts),
            key=lambda iri: (
                documents.get(iri, ""),
                lines.get(iri, 0),
                natural_order(identifiers.get(iri, "")),
            ),
        )
        return {
            iri: Requirement(
                iri,
                identifiers.get(iri, ""),
                *texts[iri][0],
                sides[iri] == f"{REQ.iri}Customer",
                documents.get(iri, ""),
                sections.get(iri, ""),
                lines.get(iri),
                place,
            )
            for place, iri in enumerate(iris)
        }

    def users(self, name: str) -> dict[str, list[Requirement]]:
        """For each value of a property of requirements, those that have it, in order."""
        found, values = defaultdict(list), self.all(name)
        for iri, requirement in self.requirements.items():
            for value in values.get(iri, ()):
                found[value].append(requirement)
        return dict(found)

    def ancestors(self, concept: str) -> frozenset[str]:
        if concept not in self._ancestors:
            parents = self.all("subconceptOf")
            found: set[str] = set()
            waiting = [concept]
            while waiting:
                new = set(parents.get(waiting.pop(), ())) - found
                found |= new
                waiting += new
            self._ancestors[concept] = frozenset(found)
        return self._ancestors[concept]
