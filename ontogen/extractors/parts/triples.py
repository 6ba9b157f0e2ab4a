"""States the parts of the requirements as triples."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from ontogen.extractors.concepts.model import Lexicon, Reference
from ontogen.extractors.parts.lead_ins import lead_ins
from ontogen.extractors.parts.model import Comparison, Logic, Part, Phrase, Span, Statement
from ontogen.language.units import in_base_units
from ontogen.rdf.terms import Names, Term, Triple, boolean, integer, text
from ontogen.rdf.vocabulary import RDF, REQ, XSD
from ontogen.records import Requirement

_TRUE = boolean(True)
# Oxigraph's decimals have 18 places, and end at about 1.7e20.
_PLACES = 18
_LARGEST = Decimal("1e20")


def part_triples(
    requirements: Sequence[Requirement],
    parts: Sequence[tuple[Part, ...]],
    lexicon: Lexicon,
    names: Names,
) -> Iterator[Triple]:
    rows = zip(requirements, parts, lexicon.references, lexicon.signals, strict=False)
    for (requirement, found, references, signals), lead in zip(
        rows, lead_ins(requirements, parts), strict=False
    ):
        yield from _Writer(requirement, references, signals, names).requirement(found)
        if lead is not None:
            item, lead_in = (names.requirement(r.key) for r in (requirement, requirements[lead]))
            yield item, REQ.hasLeadIn, lead_in


class _Writer:
    """Writes the parts of one requirement."""

    def __init__(
        self,
        requirement: Requirement,
        references: Sequence[Reference],
        signals: Sequence[Reference],
        names: Names,
    ) -> None:
        self.source = requirement
        self.names = names
        self.minted: Counter[tuple[str, ...]] = Counter()
        # A signal comes last, so that it is the one that a phrase names.
        self.mentions = [
            *((REQ.references, names.concept(r.key), r) for r in references),
            *((REQ.usesSignal, names.signal(r.key), r) for r in signals),
        ]
        self.covering: dict[int, list[int]] = {}
        for place, (_, _, mention) in enumerate(self.mentions):
            for position in range(mention.start, mention.end):
                self.covering.setdefault(position, []).append(place)
        self.unplaced = set(range(len(self.mentions)))

    def requirement(self, parts: Sequence[Part]) -> Iterator[Triple]:
        whole = self.names.requirement(self.source.key)
        iris = [self._mint("part", self.source.key, p.kind, self._words(p)) for p in parts]
        for part, iri in zip(parts, iris, strict=True):
            yield whole, REQ.hasPart, iri
            yield from self._part(part, iri)
            if part.alternative_to is not None:
                yield iri, REQ.alternativeTo, iris[part.alternative_to]
        # A concept in a title or label belongs to no part's words; the first part takes it.
        for place in self.unplaced:
            yield iris[0], *self.mentions[place][:2]

    def _mint(self, kind: str, *content: str) -> Term:
        self.minted[content] += 1
        return self.names.hashed(kind, *content, self.minted[content])

    def _words(self, part: Part) -> str:
        return part.words(self.source.text)

    def _part(self, part: Part, iri: Term) -> Iterator[Triple]:
        yield iri, RDF.type, REQ[part.kind]
        yield iri, REQ.text, text(self._words(part), self.source.language)
        yield from _span(iri, Span(part.stretches[0].start, part.stretches[-1].end))
        for place, stretch in enumerate(part.stretches):
            if len(part.stretches) > 1:
                node = self.names.hashed("stretch", iri, place)
                yield iri, REQ.hasStretch, node
                yield node, RDF.type, REQ.Stretch
                yield from _span(node, stretch)
            inside = self.covering.keys() & range(*stretch)
            named = {mention for position in inside for mention in self.covering[position]}
            self.unplaced -= named
            yield from ((iri, *self.mentions[mention][:2]) for mention in named)
        yield from self._statement(part.statement, iri)
        if part.kind == "Condition":
            yield from self._condition(part, iri)
        elif part.kind == "Precondition":
            if part.cue:
                yield iri, REQ.cue, text(part.cue)
            yield iri, REQ.cueMeaning, text(part.meaning)
            yield iri, REQ.negated, boolean(part.negated)

    def _condition(self, condition: Part, iri: Term) -> Iterator[Triple]:
        iris = []
        for part in (*condition.preconditions, *condition.postactions):
            iris.append(self._mint("part", iri, part.kind, self._words(part)))
            yield iri, REQ[f"has{part.kind}"], iris[-1]
            yield from self._part(part, iris[-1])

        def tree(parent: Term, link: Term, logic: Logic) -> Iterator[Triple]:
            if isinstance(logic, int):
                yield parent, link, iris[logic]
                return
            node = self._mint("junction", parent, logic.kind)
            yield parent, link, node
            yield node, RDF.type, REQ[logic.kind]
            for operand in logic.operands:
                yield from tree(node, REQ.hasOperand, operand)

        yield from tree(iri, REQ.hasLogic, condition.logic)
        if condition.ambiguous:
            yield iri, REQ.ambiguousLogic, _TRUE

    def _statement(self, statement: Statement, iri: Term) -> Iterator[Triple]:
        if statement.obligation:
            yield iri, REQ.obligation, REQ[statement.obligation]
        if statement.negative:
            yield iri, REQ.negativeStatement, _TRUE
        if statement.verb:
            yield iri, REQ.verb, text(statement.verb)
        yield from self._phrase(iri, "actor", statement.actor)
        yield from self._phrase(iri, "object", statement.object)
        if statement.details:
            groups = (f"{d.marker}: {' '.join(d.lemmas)}" for d in statement.details)
            yield iri, REQ.otherLemmas, text("; ".join(g.removeprefix(": ") for g in groups))
        yield from ((iri, REQ.restriction, text(word)) for word in statement.restrictions)
        if statement.restricted_to:
            yield iri, REQ.restrictedTo, text(" ".join(statement.restricted_to))
        for start, end in statement.unread:
            yield iri, REQ.unreadValue, text(self.source.text[start:end])
        if statement.embedded:
            node = self._mint("statement", iri)
            yield iri, REQ.embeds, node
            yield node, RDF.type, REQ.EmbeddedStatement
            yield from self._statement(statement.embedded, node)
        for comparison in statement.comparisons:
            words = self.source.text[slice(*comparison.span)]
            node = self._mint("comparison", iri, comparison.role, words)
            yield iri, REQ[comparison.role], node
            yield from self._comparison(comparison, node)

    def _phrase(self, iri: Term, role: str, phrase: Phrase | None) -> Iterator[Triple]:
        if phrase:
            yield iri, REQ[f"{role}Text"], text(self.source.text[phrase.start : phrase.end])
            if phrase.lemmas:
                yield iri, REQ[f"{role}Lemmas"], text(" ".join(phrase.lemmas))
            for head in phrase.heads:
                if head in self.covering:
                    yield iri, REQ[role], self.mentions[self.covering[head][-1]][1]

    def _comparison(self, comparison: Comparison, iri: Term) -> Iterator[Triple]:
        yield iri, RDF.type, REQ.Comparison
        yield from _span(iri, comparison.span)
        yield from self._phrase(iri, "subject", comparison.subject)
        yield iri, REQ.operator, text(comparison.operator)
        if comparison.value is None:
            yield iri, REQ.symbolicValue, text(comparison.symbol)
            return
        if comparison.unit:
            yield iri, REQ.unit, text(comparison.unit)
        if comparison.circumstance:
            yield iri, REQ.circumstance, _TRUE
        if comparison.difference:
            yield iri, REQ.difference, _TRUE
        if comparison.ahead:
            yield iri, REQ.leadTime, _TRUE
        in_base = partial(in_base_units, written=comparison.unit, difference=comparison.difference)
        base, dimension = in_base(comparison.value)
        yield iri, REQ.dimension, text(dimension)
        numbers = {REQ.value: comparison.value, REQ.siValue: base}
        if comparison.upper is not None:
            numbers[REQ.upperValue] = comparison.upper
            numbers[REQ.siUpperValue] = in_base(comparison.upper)[0]
        if comparison.tolerance is not None:
            numbers[REQ.tolerance] = comparison.tolerance
        yield from ((iri, p, _exact(n)) for p, n in numbers.items() if abs(n) < _LARGEST)


def _span(iri: Term, span: Span) -> Iterator[Triple]:
    yield iri, REQ.start, integer(span.start)
    yield iri, REQ.end, integer(span.end)


def _exact(number: Decimal) -> Term:
    digits = f"{number:.{_PLACES}f}".rstrip("0")
    return f'"{digits}{"0" * digits.endswith(".")}"^^{XSD.decimal}'
