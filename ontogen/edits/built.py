"""What decisions need from a built ontology, read back once. A requirement's key is its IRI."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from ontogen.edits.embedded import edits_in_store, with_fingerprints_of
from ontogen.edits.locator import Locator
from ontogen.edits.model import DECIDED, Edits
from ontogen.extractors.links.model import TraceLink
from ontogen.ordering import natural_order
from ontogen.rdf.store import Store, node
from ontogen.rdf.terms import Term
from ontogen.rdf.vocabulary import DCTERMS, RDF, REQ
from ontogen.records import Requirement, Source, Specification, StatedLink


@dataclass(frozen=True)
class Built:
    """The requirements are in the order of their identifiers. `edits` are those of the build."""

    specification: Specification
    links: list[TraceLink]
    edits: Edits

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        return {requirement.key: requirement for requirement in self.specification.requirements}

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.specification.requirements)

    def in_force(self, edits: Edits | None) -> Edits:
        """The build's own file replaces its copy, so an undo shows. Another file adds to it."""
        if edits is None:
            return self.edits
        edits = with_fingerprints_of(self.edits, edits)
        if edits.name == self.edits.name:
            return edits
        kept = (entry for entry in self.edits.entries if entry.token not in edits.undone)
        return replace(edits, entries=(*kept, *edits.entries))


# An open store never changes.
_READ: WeakKeyDictionary[Store, Built] = WeakKeyDictionary()


def built_from(store: Store) -> Built:
    if store not in _READ:
        requirements, edits = _requirements(store), edits_in_store(store)
        known = {requirement.key for requirement in requirements}
        specification = Specification(requirements, links=_stated_links(store, known))
        _READ[store] = Built(specification, _trace_links(store, known, edits), edits)
    return _READ[store]


def _column(store: Store, predicate: Term) -> defaultdict[str, Any]:
    quads = store.match(None, node(predicate), None)
    return defaultdict(str, ((quad.subject.value, quad.object.value) for quad in quads))


def _requirements(store: Store) -> list[Requirement]:
    predicates = (DCTERMS.identifier, REQ.side, REQ.document, REQ.section, REQ.line)
    identifiers, sides, documents, sections, lines = (_column(store, p) for p in predicates)
    parents, found = _column(store, REQ.parentRequirement), []
    for subject in store.subjects(node(RDF.type), node(REQ.Requirement)):
        iri = subject.value
        if (quad := next(store.match(subject, node(REQ.text)), None)) and iri in identifiers:
            line = int(lines[iri]) if lines[iri].isdecimal() else None
            found.append(
                Requirement(
                    iri,
                    identifiers[iri],
                    quad.object.value,
                    "de" if quad.object.language == "de" else "en",
                    "customer" if sides[iri] == f"{REQ.iri}Customer" else "design",
                    Source(documents[iri], sections[iri], line),
                    parent=parents.get(iri),
                )
            )
    return sorted(found, key=lambda each: (natural_order(each.identifier), each.key))


def _stated_links(store: Store, known: set[str]) -> list[StatedLink]:
    predicates = (REQ.linkSource, REQ.linkTarget, REQ.linkType, REQ.isVerification)
    sources, targets, kinds, verifies = (_column(store, p) for p in predicates)
    return [
        StatedLink(source, targets[link], "", kinds[link], link in verifies)
        for link, source in sorted(sources.items())
        if {source, targets[link]} <= known
    ]


def _trace_links(store: Store, known: set[str], edits: Edits) -> list[TraceLink]:
    predicates = (REQ.customerRequirement, REQ.designRequirement, REQ.status, REQ.score)
    customers, designs, statuses, scores = (_column(store, p) for p in predicates)
    of_customer, of_design = (_column(store, REQ[f"former{s}Text"]) for s in ("Customer", "Design"))
    # Version 1 gave an entry's note as the evidence, and so does a build --with-notes.
    notes = {entry.note for entry in edits.entries if entry.note}
    links = []
    for iri, customer in sorted(customers.items()):
        if {customer, designs[iri]} <= known and iri in statuses:
            subject = node(f"<{iri}>")
            evidence = (quad.object.value for quad in store.match(subject, node(REQ.evidence)))
            links.append(
                TraceLink(
                    customer,
                    designs[iri],
                    statuses[iri].removeprefix(REQ.iri),
                    float(scores[iri] or 1),
                    store.value(subject, node(REQ.method)) or "",
                    tuple(sorted({DECIDED if reason in notes else reason for reason in evidence})),
                    (of_customer[iri], of_design[iri]),
                )
            )
    return links
