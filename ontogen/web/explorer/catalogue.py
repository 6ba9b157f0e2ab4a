"""The lists and counts behind the pages, made once for each build."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from urllib.parse import quote, urlencode

import pyoxigraph as ox

from ontogen.edits.built import built_from
from ontogen.errors import InputError
from ontogen.ordering import natural_order
from ontogen.rdf.resource import Resource, term
from ontogen.rdf.store import Store
from ontogen.reports.concept_search import find_concepts
from ontogen.reports.trace import Trace, trace_concept
from ontogen.web.explorer.background_check import BackgroundCheck
from ontogen.web.query_pool import QueryPool

KINDS = ("Condition", "Action", "Assertion")

_REQUIREMENTS = """
SELECT ?iri ?identifier ?document ?line {
  ?iri a req:Requirement ; dcterms:identifier ?identifier .
  OPTIONAL { ?iri req:document ?document } OPTIONAL { ?iri req:line ?line }
}"""
_OF_KIND = "SELECT DISTINCT ?iri { ?part a req:KIND . ?iri req:hasPart ?part }"
_USES = (
    "SELECT ?concept (COUNT(*) AS ?uses) { ?requirement req:concerns ?concept } GROUP BY ?concept"
)
_NAMINGS = """
SELECT ?concept (COUNT(DISTINCT ?requirement) AS ?uses) {
  ?requirement req:hasPart ?part . ?part req:references ?concept
} GROUP BY ?concept ORDER BY DESC(?uses) ?concept LIMIT 14"""
_SUGGESTIONS = """
SELECT ?iri { ?iri a req:SuggestedLink ; req:confidence ?confidence }
ORDER BY DESC(?confidence) ?iri"""
_LABELS = """
SELECT ?iri { ?iri a req:QualityLabel ; req:confidence ?confidence ; req:quality ?quality .
              FILTER(?confidence < 0.7) FILTER EXISTS { ?quality a iso:Characteristic } }
ORDER BY ?confidence ?iri"""
_RULES = """
SELECT ?iri ?side { ?iri a req:AssociationRule ; req:weightedSupport ?support ; req:side ?side }
ORDER BY DESC(?support) ?iri"""


class Catalogue:
    """Things are kept as IRI strings; `resource` makes one ready for a page."""

    def __init__(self, store: Store, name: str, pool: QueryPool) -> None:
        self.store, self.name, self.pool = store, name, pool
        self.check = BackgroundCheck(pool)
        rows = store.select(_REQUIREMENTS)
        rows.sort(
            key=lambda r: (r["document"] or "", r["line"] or 0, natural_order(r["identifier"]))
        )
        self.identifiers: dict[str, str] = {row["iri"]: row["identifier"] for row in rows}
        self.documents = sorted({row["document"] for row in rows if row["document"]})
        self._places = {iri: place for place, iri in enumerate(self.identifiers)}

        self.uses: dict[str, int] = dict.fromkeys(self._subjects("rdf:type", term("Concept")), 0)
        self.uses.update((row["concept"], row["uses"]) for row in store.select(_USES))
        self.parents: dict[str, list[str]] = defaultdict(list)
        self.children: dict[str, list[str]] = defaultdict(list)
        for quad in store.match(None, term("subconceptOf")):
            self.parents[quad.subject.value].append(quad.object.value)
            self.children[quad.object.value].append(quad.subject.value)
        self.roots = self.by_use(iri for iri in self.uses if iri not in self.parents)
        self._by_key = {
            (kind, self.resource(iri).key): iri
            for kind, iris in (("requirement", self.identifiers), ("concept", self.uses))
            for iri in iris
        }
        self._by_identifier: dict[str, list[str]] = defaultdict(list)
        for iri, identifier in self.identifiers.items():
            self._by_identifier[identifier.casefold()].append(iri)
            self._by_key.setdefault(("requirement", identifier), iri)
        self.having: Callable[[str, str], frozenset[str]] = lru_cache(64)(self._having)
        self.has_customer = bool(self.on_side("customer"))
        self.trace: Callable[[str], Trace] = lru_cache(16)(self._trace)
        self.of_kind = {
            kind: frozenset(self._iris(_OF_KIND.replace("KIND", kind))) for kind in KINDS
        }

    def resource(self, iri: str) -> Resource:
        return Resource(self.store, ox.NamedNode(iri))

    def find(self, kind: str, key: str) -> Resource | None:
        return self.resource(iri) if (iri := self._by_key.get((kind, key))) else None

    def on_side(self, side: str) -> frozenset[str]:
        return self.having("side", term("Customer" if side == "customer" else "Design").value)

    def requirements_called(self, name: str) -> list[str]:
        """By identifier, in any case, or else by the end of the IRI."""
        by_key = self._by_key.get(("requirement", name))
        return self._by_identifier.get(name.casefold()) or ([by_key] if by_key else [])

    def quality(self, key: str) -> Resource:
        for top, below in self.characteristics.items():
            if found := next((quality for quality in (top, *below) if quality.key == key), None):
                return found
        raise InputError(f"There is no quality “{key}”.")

    def place(self, requirement: str) -> int:
        return self._places[requirement]

    def in_order(self, requirements: Iterable[str]) -> list[str]:
        return sorted(requirements, key=self._places.__getitem__)

    def by_use(self, concepts: Iterable[str]) -> list[str]:
        return sorted(concepts, key=lambda iri: (-self.uses[iri], iri.casefold()))

    def mentioning(self, words: str) -> set[str]:
        """The requirements that have all the words in their text, or them as their identifier."""
        found = ({n.value for n in self.store.requirements_containing(w)} for w in words.split())
        wanted = words.casefold()
        named = {iri for iri, name in self.identifiers.items() if wanted in name.casefold()}
        return set.intersection(*found) | named

    def rules_on(self, terms: Iterable[ox.NamedNode]) -> list[str]:
        ends = ("antecedent", "consequent")
        ruled = {iri for found in terms for end in ends for iri in self._subjects(end, found)}
        return [iri for iri in self.rules if iri in ruled]

    def concepts_named(self, words: str) -> list[str]:
        """What `trace` finds under this name, and then the names that contain one of those."""
        exact: list[str] = []
        with suppress(InputError):
            exact = [concept.value for concept in find_concepts(self.store, words)]
        names = {words.casefold(), *(self.resource(iri).label.casefold() for iri in exact)}
        longer = {iri for label, iri in self._concept_labels if any(n in label for n in names)}
        return [*exact, *self.by_use(longer.difference(exact))]

    def address_of(self, cell: object) -> str | None:
        """The page of the requirement or concept that a cell of a query's result names."""
        if not isinstance(cell, str):
            return None
        if cell in self.uses or cell in self.identifiers:
            folder = "concepts" if cell in self.uses else "requirements"
            return f"/{folder}/{quote(self.resource(cell).key)}"
        if len(named := self._by_identifier.get(cell.casefold(), ())) > 1:
            return f"/requirements?{urlencode({'text': cell})}"
        return self.address_of(named[0]) if named else None

    @cached_property
    def most_named(self) -> dict[Resource, int]:
        return {self.resource(row["concept"]): row["uses"] for row in self.store.select(_NAMINGS)}

    def _trace(self, concept: str) -> Trace:
        return trace_concept(self.store, concept)

    @cached_property
    def characteristics(self) -> dict[Resource, list[Resource]]:
        tops = Resource(self.store, term("iso:Characteristic")).inverse("rdf:type")
        return {top: top.inverse("iso:subCharacteristicOf") for top in tops}

    @cached_property
    def link_scores(self) -> dict[tuple[str, str], float]:
        return {(x.customer, x.design): x.score or 1 for x in built_from(self.store).links}

    @cached_property
    def synonyms(self) -> list[str]:
        return self._iris(_SUGGESTIONS.replace("SuggestedLink", "SynonymSuggestion"))

    @cached_property
    def suggestions(self) -> list[str]:
        return self._iris(_SUGGESTIONS)

    @cached_property
    def unsure_labels(self) -> list[str]:
        return self._iris(_LABELS)

    @cached_property
    def rules(self) -> dict[str, str]:
        """Each rule with its side, the best supported first."""
        return {r["iri"]: r["side"].rpartition("#")[2].lower() for r in self.store.select(_RULES)}

    @cached_property
    def _concept_labels(self) -> list[tuple[str, str]]:
        return [
            (quad.object.value.casefold(), quad.subject.value)
            for name in ("skos:prefLabel", "skos:altLabel")
            for quad in self.store.match(None, term(name))
            if quad.subject.value in self.uses
        ]

    def _having(self, name: str, iri: str) -> frozenset[str]:
        """The requirements with this value of a property."""
        return frozenset(self._subjects(name, ox.NamedNode(iri)) & self.identifiers.keys())

    def _subjects(self, name: str, value: ox.NamedNode) -> set[str]:
        return {quad.subject.value for quad in self.store.match(None, term(name), value)}

    def _iris(self, query: str) -> list[str]:
        return [row["iri"] for row in self.store.select(query)]
