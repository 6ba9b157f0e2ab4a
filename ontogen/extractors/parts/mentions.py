"""States which concepts and signals each part names."""

from collections.abc import Iterator, Sequence

from ontogen.extractors.concepts.model import Reference
from ontogen.extractors.parts.model import Part
from ontogen.extractors.parts.nodes import Nodes, phrases_of
from ontogen.rdf.terms import Names, Term, Triple
from ontogen.rdf.vocabulary import REQ
from ontogen.records import Requirement

_Mention = tuple[Term, Term, Reference]


def mention_triples(
    requirements: Sequence[Requirement],
    parts: Sequence[tuple[Part, ...]],
    references: Sequence[Sequence[Reference]],
    signals: Sequence[Sequence[Reference]],
    names: Names,
) -> Iterator[Triple]:
    for requirement, own, concepts, used in zip(
        requirements, parts, references, signals, strict=False
    ):
        # A signal comes last, so that it is the one that a phrase names.
        mentions = [
            *((REQ.references, names.concept(found.key), found) for found in concepts),
            *((REQ.usesSignal, names.signal(found.key), found) for found in used),
        ]
        if mentions:
            yield from _placed(mentions, Nodes(requirement, own, names))


def _placed(mentions: Sequence[_Mention], nodes: Nodes) -> Iterator[Triple]:
    covering: dict[int, list[int]] = {}
    for place, (_, _, mention) in enumerate(mentions):
        for position in range(mention.start, mention.end):
            covering.setdefault(position, []).append(place)
    unplaced = set(range(len(mentions)))
    for _, _, iri, thing in nodes.all:
        if isinstance(thing, Part):
            inside = (at for stretch in thing.stretches for at in covering.keys() & range(*stretch))
            named = {place for position in inside for place in covering[position]}
            unplaced -= named
            yield from ((iri, *mentions[place][:2]) for place in named)
        for role, phrase in phrases_of(thing):
            for head in phrase.heads:
                if head in covering:
                    yield iri, REQ[role], mentions[covering[head][-1]][1]
    # A concept in a title or label belongs to no part's words; the first part takes it.
    for place in unplaced:
        yield nodes.of_parts[0], *mentions[place][:2]
