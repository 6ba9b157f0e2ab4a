"""The lists and counts behind the pages, made once for each build."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property, lru_cache

import pyoxigraph as ox

from ontogen.ordering import natural_order
from ontogen.rdf.resource import Resource, term
from ontogen.rdf.store import Store
from ontogen.reports.check import Finding, find_faults
from ontogen.reports.coverage import Coverage, coverage
from ontogen.web.query_pool import QueryPool

KINDS = ("Condition", "Action", "Assertion")
_CHECK_PATIENCE_SECONDS = 1

_REQUIREMENTS = """
SELECT ?iri ?identifier ?document ?line {
  ?iri a req:Requirement ; dcterms:identifier ?identifier .
  OPTIONAL { ?iri req:document ?document } OPTIONAL { ?iri req:line ?line }
}"""
_OF_KIND = "SELECT DISTINCT ?iri { ?part a req:KIND . ?iri req:hasPart ?part }"
_USES = (
    "SELECT ?concept (COUNT(*) AS ?uses) { ?requirement req:concerns ?concept } GROUP BY ?concept"
)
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
        for iri, identifier in self.identifiers.items():
            self._by_key.setdefault(("requirement", identifier), iri)
        self.having: Callable[[str, str], frozenset[str]] = lru_cache(64)(self._having)
        self.of_kind = {
            kind: frozenset(self._iris(_OF_KIND.replace("KIND", kind))) for kind in KINDS
        }

    def findings(self) -> list[Finding] | None:
        """The first call starts the check in a worker. None says that it is still running."""
        return self._check.result() if self._check.done() else None

    @cached_property
    def _check(self) -> Future[list[Finding]]:
        check = ThreadPoolExecutor(1).submit(self.pool.run_unlimited, find_faults)
        wait([check], _CHECK_PATIENCE_SECONDS)
        return check

    def resource(self, iri: str) -> Resource:
        return Resource(self.store, ox.NamedNode(iri))

    def find(self, kind: str, key: str) -> Resource | None:
        return self.resource(iri) if (iri := self._by_key.get((kind, key))) else None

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
        wanted = words.casefold()
        return self.by_use({iri for label, iri in self._concept_labels if wanted in label})

    @cached_property
    def characteristics(self) -> dict[Resource, list[Resource]]:
        tops = Resource(self.store, term("iso:Characteristic")).inverse("rdf:type")
        return {top: top.inverse("iso:subCharacteristicOf") for top in tops}

    @cached_property
    def coverage(self) -> Coverage | None:
        has_customer = any(self.store.match(None, term("side"), term("Customer")))
        return coverage(self.store) if has_customer else None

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
