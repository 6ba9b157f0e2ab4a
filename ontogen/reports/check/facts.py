"""What the rules know of an ontology. Each property is read once, whole, when first needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import pyoxigraph as ox

from ontogen.cache import Cache
from ontogen.edits.model import Edits
from ontogen.options import Language
from ontogen.rdf.resource import Resource, term
from ontogen.rdf.store import Store
from ontogen.rdf.vocabulary import REQ
from ontogen.reports.check.naming import Naming
from ontogen.reports.statements import NormalForms, Provision, Statement
from ontogen.reports.synonyms import suggested_synonyms

_Derived = TypeVar("_Derived")
_LONGEST_TITLE = 80
# A suggested synonym that is less sure is only evidence for the inference model.
_SURE_SYNONYM = 0.9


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

    @property
    def leads_in(self) -> bool:
        return self.text.rstrip().endswith(":")

    @property
    def title(self) -> str:
        """The label before a colon, which belongs to no statement."""
        title, colon, _ = self.text[:_LONGEST_TITLE].partition(": ")
        return title if colon and "." not in title else ""


def in_order(requirements: Iterable[Requirement]) -> list[Requirement]:
    return sorted(set(requirements), key=lambda requirement: requirement.place)


def once(derive: Callable[[Facts], _Derived]) -> Callable[[Facts], _Derived]:
    """For what several rules derive from the same facts."""
    results: WeakKeyDictionary[Facts, _Derived] = WeakKeyDictionary()

    @wraps(derive)
    def remembered(facts: Facts) -> _Derived:
        if facts not in results:
            results[facts] = derive(facts)
        return results[facts]

    return remembered


@dataclass(frozen=True)
class Settings:
    """`asked_for` are the rules that the user named, and `max_pairs` what the model may read."""

    edits: Edits | None = None
    asked_for: Collection[str] = ()
    jobs: int | None = None
    max_pairs: int | None = None


class Facts:
    """Properties go by the names of `resource.term`, and values are strings as written.

    A rule that has something to say about the run itself adds it to `notes`.
    """

    def __init__(
        self, store: Store, settings: Settings | None = None, cache: Cache | None = None
    ) -> None:
        self.store, self.settings, self.cache = store, settings or Settings(), cache or Cache()
        self.notes: list[str] = []
        self._single: dict[str, dict[str, str]] = {}
        self._several: dict[str, dict[str, list[str]]] = {}
        self._members: dict[str, set[str]] = {}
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

    def members(self, kind: str) -> set[str]:
        if kind not in self._members:
            nodes = self.store.subjects(term("rdf:type"), term(kind))
            self._members[kind] = {node.value for node in nodes}
        return self._members[kind]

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
            (iri for iri in sorted(self.members("Requirement")) if iri in texts),
            key=lambda iri: (
                documents.get(iri, ""),
                lines.get(iri, 0),
                identifiers.get(iri, ""),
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

    @cached_property
    def preferred_labels(self) -> dict[str, list[tuple[str, Language]]]:
        return self.tagged("skos:prefLabel")

    @cached_property
    def other_labels(self) -> dict[str, list[tuple[str, Language]]]:
        return self.tagged("skos:altLabel")

    @cached_property
    def naming(self) -> Naming:
        """Of two concepts that are surely synonyms, the second goes by the name of the first."""
        preferred, others = dict(self.preferred_labels), dict(self.other_labels)
        for usual, other in self.sure_synonyms:
            if usual in preferred and other in preferred:
                others[usual] = [*others.get(usual, ()), *preferred[other], *others.pop(other, ())]
                preferred[other] = preferred[usual]
        return Naming(preferred, others)

    @cached_property
    def synonyms(self) -> dict[tuple[str, str], float]:
        """The pairs of concepts that the build suggests as one thing, and how sure it is."""
        return {pair.concepts: pair.confidence for pair in suggested_synonyms(self.store)}

    @cached_property
    def sure_synonyms(self) -> list[tuple[str, str]]:
        return [pair for pair, confidence in self.synonyms.items() if confidence >= _SURE_SYNONYM]

    def label(self, iri: str) -> str:
        return Resource(self.store, ox.NamedNode(iri)).label

    @cached_property
    def _normal_forms(self) -> NormalForms:
        return NormalForms(self.store)

    def provisions(self, requirement: Requirement) -> tuple[Provision, ...]:
        return self._normal_forms.of(requirement.iri)

    def statements(self, requirement: Requirement) -> Iterator[Statement]:
        """All its clauses, with the preconditions."""
        for provision in self.provisions(requirement):
            yield from (*provision.preconditions, *provision.statements)

    def parent(self, requirement: Requirement) -> Requirement | None:
        """The requirement that it refines, by the document's structure or as R5.1 refines R5."""
        if stated := self.one("parentRequirement").get(requirement.iri):
            return self.requirements.get(stated)
        return self._named.get((requirement.document, requirement.identifier.rpartition(".")[0]))

    @cached_property
    def _named(self) -> dict[tuple[str, str], Requirement]:
        return {(r.document, r.identifier): r for r in self.requirements.values() if r.identifier}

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
