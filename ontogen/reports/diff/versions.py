"""The little of each requirement that is needed to tell whether it changed."""

import re
from collections import defaultdict
from dataclasses import dataclass

import pyoxigraph as ox

from ontogen.ordering import natural_order
from ontogen.rdf.resource import Resource
from ontogen.rdf.store import Store

_REQUIREMENTS = """
SELECT ?iri ?identifier ?text ?side {
  ?iri a req:Requirement ; dcterms:identifier ?identifier ; req:text ?text ; req:side ?side }"""
_QUALITIES = """
SELECT ?iri ?name { ?iri req:hasQuality/rdfs:label ?name FILTER(LANG(?name) = "en") }"""
_ATTRIBUTES = """
SELECT ?iri ?name ?value {
  ?iri req:hasAttribute ?attribute . ?attribute req:attributeName ?name ; req:attributeValue ?value
}"""
_CONFIRMED_LINKS = """
SELECT ?iri ?other {
  { ?iri oslc_rm:satisfies ?other } UNION { ?link req:linkSource ?iri ; req:linkTarget ?other } }"""
_USED_CONCEPTS = """
SELECT ?iri { ?iri a req:Concept FILTER EXISTS { ?part req:references ?iri } }"""

_KEY_FROM_TEXT = re.compile(r"(?:^|-)(R-[0-9a-f]{6,})(?:-\w+)?$")
# A tool changes these at every export or save, whatever the requirement says.
_BOOKKEEPING = re.compile(
    r"creat|modif|updated|changed|last|version|revision|author|erstell|ersteller|ge[äa]e?ndert",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Item:
    """`key` is the IRI's last step, so that a change of the base IRI is no change."""

    iri: str
    key: str
    identifier: str
    text: str
    side: str

    @property
    def has_stable_identifier(self) -> bool:
        """Clause numbers shift, and an identifier made from the text changes with it."""
        return not _KEY_FROM_TEXT.search(self.key)

    @property
    def own_identifier(self) -> str:
        made = _KEY_FROM_TEXT.search(self.key)
        return "" if made and made[1] == self.identifier else self.identifier


class Version:
    def __init__(self, store: Store) -> None:
        self.store = store
        items = (
            Item(
                row["iri"],
                row["iri"].rpartition("/")[2],
                row["identifier"],
                " ".join(row["text"].split()),
                row["side"].rpartition("#")[2].lower(),
            )
            for row in store.select(_REQUIREMENTS)
        )
        ordered = sorted(items, key=lambda item: (natural_order(item.identifier), item.key))
        self.items = {item.iri: item for item in ordered}
        self.qualities = self._grouped(_QUALITIES, "name")
        self.links = self._grouped(_CONFIRMED_LINKS, "other")
        self.attributes: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for row in store.select(_ATTRIBUTES):
            if not _BOOKKEEPING.search(row["name"]):
                self.attributes[row["iri"]][row["name"]].add(row["value"])

    def resource(self, item: Item) -> Resource:
        return Resource(self.store, ox.NamedNode(item.iri))

    def concepts(self) -> dict[str, ox.NamedNode]:
        """The concepts that a requirement names, by the last step of their IRI."""
        iris = (row["iri"] for row in self.store.select(_USED_CONCEPTS))
        return {iri.rpartition("/")[2]: ox.NamedNode(iri) for iri in iris}

    def _grouped(self, query: str, column: str) -> dict[str, set[str]]:
        groups = defaultdict(set)
        for row in self.store.select(query):
            groups[row["iri"]].add(row[column])
        return groups
