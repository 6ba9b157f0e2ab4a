"""The little of each requirement that is needed to tell whether it changed."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import pyoxigraph as ox

from ontogen.ordering import natural_order
from ontogen.rdf.resource import Resource
from ontogen.rdf.store import Store
from ontogen.reports.statements import NormalForms, Provision

_REQUIREMENTS = """
SELECT ?iri ?identifier ?text ?side ?section ?module ?document ?parent {
  ?iri a req:Requirement ; dcterms:identifier ?identifier ; req:text ?text ; req:side ?side .
  OPTIONAL { ?iri req:section ?section } OPTIONAL { ?iri req:module ?module }
  OPTIONAL { ?iri req:document ?document } OPTIONAL { ?iri req:parentRequirement ?parent } }"""
_QUALITIES = """
SELECT ?iri ?name { ?iri req:hasQuality/rdfs:label ?name FILTER(LANG(?name) = "en") }"""
_ATTRIBUTES = """
SELECT ?iri ?name ?value {
  ?iri req:hasAttribute ?attribute . ?attribute req:attributeName ?name ; req:attributeValue ?value
}"""
_CONFIRMED_LINKS = """
SELECT ?iri ?other {
  { ?iri oslc_rm:satisfies ?other } UNION { ?link req:linkSource ?iri ; req:linkTarget ?other } }"""
_SUSPECT_LINKS = """
SELECT ?iri ?other {
  ?link req:status req:Suspect ; req:designRequirement ?iri ; req:customerRequirement ?other }"""
_USED_CONCEPTS = """
SELECT ?iri { ?iri a req:Concept FILTER EXISTS { ?part req:references ?iri } }"""

_KEY_FROM_TEXT = re.compile(r"(?:^|-)(R-[0-9a-f]{6,})(?:-\w+)?$")
# Who saved a requirement and when. The whole name must match: "Software version" is content.
_BOOKKEEPING = re.compile(
    r"(reqif )?(foreign )?(date )?(last )?(created|creation|modified|modification|updated|changed)"
    r"( (on|by|at|thru|date|time))?|last (change|update)|creator|reqif foreign revision"
    r"|(zuletzt )?(erstellt|angelegt|geändert|geaendert|bearbeitet|aktualisiert) (am|von|durch)"
    r"|zuletzt geändert|letzte änderung|(erstell|erstellungs|änderungs)datum|ersteller"
)
_WORD_OF_A_NAME = re.compile(r"ReqIF|[A-ZÄÖÜ]+(?![a-zäöü])|[^\W_][^\W_A-Z]*")
# Headings are renumbered whenever one is inserted.
_HEADING_NUMBER = re.compile(r"(^|(?<= > ))(\d+|[A-Z](?=\.\d))(\.\d+)*\.?\s+(?=[^\W\d_]{3})")


@dataclass(frozen=True, slots=True)
class Item:
    """`key` is the IRI's last step, so that a change of the base IRI is no change."""

    iri: str
    key: str
    identifier: str
    text: str
    side: str
    section: str = ""
    module: str = ""
    document: str = ""
    parent: str = ""

    @property
    def headings(self) -> str:
        return _HEADING_NUMBER.sub("", self.section)

    @property
    def has_stable_identifier(self) -> bool:
        """Clause numbers shift, and an identifier made from the text changes with it."""
        return not _KEY_FROM_TEXT.search(self.key)

    @property
    def own_identifier(self) -> str:
        made = _KEY_FROM_TEXT.search(self.key)
        return "" if made and made[1] == self.identifier else self.identifier


def is_bookkeeping(attribute: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(" ".join(_WORD_OF_A_NAME.findall(attribute)).lower()))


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
                *(row[name] or "" for name in ("section", "module", "document", "parent")),
            )
            for row in store.select(_REQUIREMENTS)
        )
        ordered = sorted(items, key=lambda item: (natural_order(item.identifier), item.key))
        self.items = {item.iri: item for item in ordered}
        self.qualities = self._grouped(_QUALITIES, "name")
        self.links = self._grouped(_CONFIRMED_LINKS, "other")
        self.suspect_links = self._grouped(_SUSPECT_LINKS, "other")
        self.attributes: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for row in store.select(_ATTRIBUTES):
            self.attributes[row["iri"]][row["name"]].add(row["value"])
        self.documents = {item.document for item in ordered}
        self.modules = {item.module for item in ordered}

    def resource(self, item: Item) -> Resource:
        return Resource(self.store, ox.NamedNode(item.iri))

    def provisions(self, items: list[Item]) -> list[Provision]:
        return [provision for item in items for provision in self._normal_forms.of(item.iri)]

    @cached_property
    def _normal_forms(self) -> NormalForms:
        return NormalForms(self.store)

    def parts(self, item: Item) -> list[Resource]:
        """Its innermost parts: actions, assertions, and each condition's own parts."""
        clauses = (s for p in self.provisions([item]) for s in (*p.preconditions, *p.statements))
        return [Resource(self.store, ox.NamedNode(clause.iri)) for clause in clauses]

    def names(self, items: list[Item], link: str) -> set[str]:
        """The labels of the concepts or signals that these requirements name."""
        parts = (part for item in items for part in self.resource(item).all("hasPart"))
        return {named.label for part in parts for named in part.all(link)}

    def concepts(self) -> dict[str, ox.NamedNode]:
        """The concepts that a requirement names, by the last step of their IRI."""
        iris = (row["iri"] for row in self.store.select(_USED_CONCEPTS))
        return {iri.rpartition("/")[2]: ox.NamedNode(iri) for iri in iris}

    def _grouped(self, query: str, column: str) -> dict[str, set[str]]:
        groups = defaultdict(set)
        for row in self.store.select(query):
            groups[row["iri"]].add(row[column])
        return groups
