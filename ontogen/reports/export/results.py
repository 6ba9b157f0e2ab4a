"""What an export says about each requirement, as the values of attributes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pyoxigraph as ox

from ontogen.edits.built import built_from
from ontogen.edits.model import Edits
from ontogen.options import Side
from ontogen.rdf.resource import term
from ontogen.rdf.store import Store
from ontogen.rdf.vocabulary import ISO
from ontogen.readers.names import OWN_NAME
from ontogen.records import Requirement
from ontogen.reports.coverage import End, coverage

COVERAGE, SIDE = f"{OWN_NAME}Coverage", f"{OWN_NAME}Side"
_OTHER_ENDS = {"customer": "SatisfiedBy", "design": "Satisfies"}
# A requirement counts as the first of these that it has.
_KINDS = ("Condition", "Action", "Assertion")


@dataclass(frozen=True)
class ExportOptions:
    """The options of `ontogen export`. What is not for the customer's eyes is off."""

    side: Side | None = None
    edits: Path | None = None
    with_proposals: bool = False
    with_design_texts: bool = False
    with_notes: bool = False
    with_findings: bool = False


def column(store: Store, name: str) -> defaultdict[str, list[str]]:
    """All values of one property, by their subject."""
    values = defaultdict(list)
    for quad in store.match(None, term(name)):
        values[quad.subject.value].append(quad.object.value)
    return values


def _in_document_order(store: Store) -> list[Requirement]:
    modules, owned = column(store, "module"), column(store, "hasAttribute")
    names, values = column(store, "attributeName"), column(store, "attributeValue")
    requirements = (
        replace(
            requirement,
            module="".join(modules[requirement.key][:1]),
            attributes=tuple(sorted((names[a][0], values[a][0]) for a in owned[requirement.key])),
        )
        for requirement in built_from(store).specification.requirements
    )
    return sorted(requirements, key=lambda r: (r.side, r.source.document, r.source.line or 0))


class Results:
    """The requirements to export, and their results under names such as "ontogen.Kind"."""

    def __init__(self, store: Store, edits: Edits | None, options: ExportOptions) -> None:
        self.store, self.options = store, options
        everything = _in_document_order(store)
        self.by_iri = {requirement.key: requirement for requirement in everything}
        self.requirements = [r for r in everything if options.side in (None, r.side)]
        self.coverage = coverage(store, edits)
        self._namesakes = Counter((r.side, r.identifier) for r in everything)
        self._found: dict[str, dict[str, list[str]]] = {}
        self._add_analysis()
        if self.coverage.customers:
            self._add_links()
        if options.with_findings:
            self._add_findings(edits)

    def names(self, side: Side) -> list[str]:
        """The names of all results that a requirement of this side may have."""
        options, is_traced = self.options, bool(self.coverage.customers)
        wanted = {
            "Coverage": is_traced,
            _OTHER_ENDS[side]: is_traced,
            "DesignTexts": side == "customer" and options.with_design_texts,
            "Proposed": is_traced and options.with_proposals,
            **dict.fromkeys(("Kind", "Concepts", "Quality"), True),
            "Notes": is_traced and options.with_notes,
            "Findings": options.with_findings,
        }
        return [OWN_NAME + name for name, is_wanted in wanted.items() if is_wanted]

    def of(self, requirement: Requirement) -> dict[str, list[str]]:
        found = self._found.get(requirement.key, {})
        return {name: found.get(name, []) for name in self.names(requirement.side)}

    def _add(self, iri: str, name: str, values: Iterable[str]) -> None:
        self._found.setdefault(iri, {}).setdefault(OWN_NAME + name, []).extend(values)

    def _add_analysis(self) -> None:
        store = self.store
        parts, references, qualities, given, then = (
            column(store, name)
            for name in ("hasPart", "references", "hasQuality", "hasPrecondition", "hasPostaction")
        )
        of_kind = {k: {n.value for n in store.subjects(term("rdf:type"), term(k))} for k in _KINDS}
        label = cache(lambda concept: store.label(ox.NamedNode(concept)))
        for iri in self.by_iri:
            kinds = [kind.lower() for kind in _KINDS if not of_kind[kind].isdisjoint(parts[iri])]
            pieces = (piece for part in parts[iri] for piece in (part, *given[part], *then[part]))
            concepts = {label(concept) for piece in pieces for concept in references[piece]}
            self._add(iri, "Kind", kinds[:1])
            self._add(iri, "Concepts", sorted(concepts, key=lambda name: (name.casefold(), name)))
            self._add(iri, "Quality", sorted(q.removeprefix(ISO.iri) for q in qualities[iri]))

    def _name(self, end: End) -> str:
        """DOORS numbers repeat in every module."""
        requirement = self.by_iri[end.iri]
        if self._namesakes[requirement.side, end.identifier] == 1:
            return end.identifier
        return f"{requirement.module or Path(end.document).stem}: {end.identifier}"

    def _add_links(self) -> None:
        found = self.coverage
        for end, state in (*found.customers.items(), *found.designs.items()):
            self._add(end.iri, "Coverage", [state])
        for link in (*found.links, *found.rejected):
            for side, here, there in (
                ("customer", link.customer, link.design),
                ("design", link.design, link.customer),
            ):
                if link.status != "rejected":
                    name = _OTHER_ENDS[side] if link.covers else "Proposed"
                    self._add(here.iri, name, [self._name(there)])
                if link.note:
                    self._add(here.iri, "Notes", [f"{self._name(there)}: {link.note}"])
            if link.covers:
                text = f"{self._name(link.design)}: {link.design.text}"
                self._add(link.customer.iri, "DesignTexts", [text])

    def _add_findings(self, edits: Edits | None) -> None:
        from ontogen.reports.check import find_faults

        for finding in find_faults(self.store, edits=edits):
            for iri in finding.iris:
                self._add(iri, "Findings", [f"{finding.rule}: {finding.message}"])
