"""Names each thing in a requirement's parts that the ontology states by itself."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ontogen.extractors.parts.model import Comparison, Part, Phrase, Statement
from ontogen.rdf.terms import Names, Term
from ontogen.rdf.vocabulary import REQ
from ontogen.records import Requirement


class Node(NamedTuple):
    """`holder` has it as its `link`. A statement is an embedded one: a part's own has no node."""

    holder: Term
    link: Term
    iri: Term
    thing: Part | Statement | Comparison


class Nodes:
    """`all` has each node before those inside it, and otherwise in the order of the parts."""

    def __init__(self, requirement: Requirement, parts: Sequence[Part], names: Names) -> None:
        self._text, self._names = requirement.text, names
        self._minted: Counter[tuple[str, ...]] = Counter()
        self.all: list[Node] = []
        self.of_parts = [self._part_iri(requirement.key, part) for part in parts]
        whole = names.requirement(requirement.key)
        for part, iri in zip(parts, self.of_parts, strict=True):
            self._add_part(whole, REQ.hasPart, iri, part)

    def mint(self, kind: str, *content: str) -> Term:
        self._minted[content] += 1
        return self._names.hashed(kind, *content, self._minted[content])

    def _part_iri(self, holder: str, part: Part) -> Term:
        return self.mint("part", holder, part.kind, part.words(self._text))

    def _add_part(self, holder: Term, link: Term, iri: Term, part: Part) -> None:
        self.all.append(Node(holder, link, iri, part))
        self._add_inside(iri, part.statement)
        for inner in (*part.preconditions, *part.postactions):
            self._add_part(iri, REQ[f"has{inner.kind}"], self._part_iri(iri, inner), inner)

    def _add_inside(self, holder: Term, statement: Statement) -> None:
        if statement.embedded:
            iri = self.mint("statement", holder)
            self.all.append(Node(holder, REQ.embeds, iri, statement.embedded))
            self._add_inside(iri, statement.embedded)
        for comparison in statement.comparisons:
            words = self._text[slice(*comparison.span)]
            iri = self.mint("comparison", holder, comparison.role, words)
            self.all.append(Node(holder, REQ[comparison.role], iri, comparison))


def phrases_of(thing: Part | Statement | Comparison) -> list[tuple[str, Phrase]]:
    """Each with the name of its role."""
    if isinstance(thing, Comparison):
        return [("subject", thing.subject)] if thing.subject else []
    statement = thing.statement if isinstance(thing, Part) else thing
    roles = ("actor", statement.actor), ("object", statement.object)
    return [(role, phrase) for role, phrase in roles if phrase]
