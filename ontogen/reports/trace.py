"""Every requirement part on a concept or its subconcepts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import pyoxigraph as ox

from ontogen.errors import InputError
from ontogen.language.tokens import ALPHANUMERICS
from ontogen.ordering import natural_order
from ontogen.rdf.store import Store, node
from ontogen.rdf.vocabulary import DCTERMS, RDF, RDFS, REQ
from ontogen.reachability import reachable
from ontogen.reports.concept_search import find_concepts

Match = Literal["concept", "synonym", "part-of", "suggestion", "text"]

_SUBCONCEPT_OF, _SUGGESTED_SYNONYM = node(REQ.subconceptOf), node(REQ.suggestedSynonym)
_WEAKER_LINKS: dict[Match, ox.NamedNode] = {
    "part-of": node(REQ.partOf),
    "suggestion": node(REQ.suggestedParent),
}
_INNER_PARTS = (node(REQ.hasPrecondition), node(REQ.hasPostaction))
_KINDS = {
    node(REQ[kind]): kind.lower()
    for kind in ("Condition", "Precondition", "Postaction", "Action", "Assertion")
}
_REFERENCES, _HAS_PART, _TEXT = node(REQ.references), node(REQ.hasPart), node(REQ.text)
_TYPE, _IDENTIFIER = node(RDF.type), node(DCTERMS.identifier)
_DOCUMENT, _LINE, _START = node(REQ.document), node(REQ.line), node(REQ.start)
_CITED_DOCUMENT, _CITES, _LABEL = node(REQ.CitedDocument), node(REQ.cites), node(RDFS.label)
_NEGATED, _CUE = node(REQ.negated), node(REQ.cue)

# A shorter name is often a chance stretch of another word.
_SHORTEST_INSIDE_A_WORD = 5


@dataclass(frozen=True, slots=True)
class TracedPart:
    """`match` is "concept" for the concept itself or a subconcept; the other kinds are weaker.

    A match in the bare text has no part: its `kind` is "requirement" and it has no `concepts`.
    """

    match: Match
    identifier: str
    kind: str
    concepts: tuple[str, ...]
    cue: str
    negated: bool
    text: str
    document: str
    line: int | None
    requirement: str


@dataclass(frozen=True)
class Trace:
    """`synonyms` are suggested for the concept or a subconcept. Nobody has confirmed them."""

    concepts: tuple[str, ...]
    subconcepts: tuple[str, ...]
    parts: tuple[TracedPart, ...]
    synonyms: tuple[str, ...] = ()

    def identifiers(self, match: Match = "concept") -> list[str]:
        found = {part.requirement: part.identifier for part in self.parts if part.match == match}
        return list(found.values())


def trace_concept(store: Store, name: str) -> Trace:
    """A requirement is listed once, under the strongest kind of match that it has."""
    try:
        roots = set(find_concepts(store, name))
    except InputError as miss:
        if cited := _trace_citation(store, name):
            return cited
        if mentions := sorted(_text_matches(store, [name], set()), key=_reading_order):
            found = ", ".join(part.identifier for part in mentions[:10])
            more = " ..." if len(mentions) > 10 else ""
            raise InputError(f"{miss} The bare text has it in {found}{more}") from None
        raise
    branch = _below(store, roots, [_SUBCONCEPT_OF])
    synonyms = _below(store, branch, [_SUGGESTED_SYNONYM]) - branch
    branches: dict[Match, set[ox.NamedNode]] = {
        "concept": branch,
        "synonym": _below(store, synonyms, [_SUBCONCEPT_OF]) - branch,
    }
    for match, link in _WEAKER_LINKS.items():
        branches[match] = _below(store, branch, [_SUBCONCEPT_OF, link]) - branch

    parts: list[TracedPart] = []
    for match, concepts in branches.items():
        listed = {part.requirement for part in parts}
        found_parts = _parts_on(store, concepts, match)
        parts += sorted((p for p in found_parts if p.requirement not in listed), key=_reading_order)
    names = _labels(store, roots)
    listed = {part.requirement for part in parts}
    parts += sorted(_text_matches(store, names, listed), key=_reading_order)
    return Trace(names, _labels(store, branch - roots), tuple(parts), _labels(store, synonyms))


def _trace_citation(store: Store, name: str) -> Trace | None:
    """A standard is no concept, but one wants to know what cites it all the same."""
    wanted = ALPHANUMERICS.findall(name.casefold())
    for document in store.subjects(_TYPE, _CITED_DOCUMENT):
        label = store.value(document, _LABEL)
        if "".join(ALPHANUMERICS.findall(label.casefold())) == "".join(wanted):
            citing = store.subjects(_CITES, document)
            parts = (_traced(store, "concept", r, r, "requirement", (label,)) for r in citing)
            return Trace((label,), (), tuple(sorted(parts, key=_reading_order)))
    return None


def _reading_order(part: TracedPart) -> tuple[object, ...]:
    return part.document, part.line or 0, natural_order(part.identifier), part.requirement


def _below(store: Store, roots: set[ox.NamedNode], links: list[ox.NamedNode]) -> set[ox.NamedNode]:
    return roots | reachable(
        roots, lambda c: [s for link in links for s in store.subjects(link, c)]
    )


def _labels(store: Store, concepts: Iterable[ox.NamedNode]) -> tuple[str, ...]:
    return tuple(
        sorted(
            {store.label(concept) for concept in concepts}, key=lambda name: (name.casefold(), name)
        )
    )


def _parts_on(store: Store, concepts: set[ox.NamedNode], match: Match) -> Iterator[TracedPart]:
    """A condition stands for itself only where none of its own parts names the concept."""
    named: dict[ox.NamedNode, list[str]] = {}
    for concept in concepts:
        label = store.label(concept)
        for part in store.subjects(_REFERENCES, concept):
            named.setdefault(part, []).append(label)
    holders = {
        part: next((c for link in _INNER_PARTS for c in store.subjects(link, part)), part)
        for part in named
    }
    explained = {holder for part, holder in holders.items() if holder != part}
    for part in sorted(
        named.keys() - explained, key=lambda p: (store.value(p, _START) or 0, p.value)
    ):
        kind = next(_KINDS[q.object] for q in store.match(part, _TYPE) if q.object in _KINDS)
        for requirement in store.subjects(_HAS_PART, holders[part]):
            yield _traced(store, match, requirement, part, kind, tuple(sorted(named[part])))


def _text_matches(store: Store, names: Iterable[str], listed: set[str]) -> Iterator[TracedPart]:
    listed = set(listed)
    for name in names:
        whole_word = re.compile(rf"(?<!\w){re.escape(name)}s?(?!\w)", re.IGNORECASE)
        for requirement in store.requirements_containing(name):
            if requirement.value not in listed:
                found = _traced(store, "text", requirement, requirement, "requirement", ())
                if len(name) >= _SHORTEST_INSIDE_A_WORD or whole_word.search(found.text):
                    listed.add(requirement.value)
                    yield found


def _traced(
    store: Store,
    match: Match,
    requirement: ox.NamedNode,
    part: ox.NamedNode,
    kind: str,
    concepts: tuple[str, ...],
) -> TracedPart:
    return TracedPart(
        match,
        store.value(requirement, _IDENTIFIER),
        kind,
        concepts,
        store.value(part, _CUE) or "",
        bool(store.value(part, _NEGATED)),
        store.value(part, _TEXT),
        store.value(requirement, _DOCUMENT),
        store.value(requirement, _LINE),
        requirement.value,
    )
