"""States the parts of the requirements as triples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from ontogen.extractors.parts.lead_ins import lead_ins
from ontogen.extractors.parts.model import Comparison, Logic, Part, Span, Statement
from ontogen.extractors.parts.nodes import Nodes, phrases_of
from ontogen.language.units import in_base_units
from ontogen.rdf.terms import Names, Term, Triple, boolean, integer, text
from ontogen.rdf.vocabulary import RDF, REQ, XSD
from ontogen.records import Requirement

_TRUE = boolean(True)
# Oxigraph's decimals have 18 places, and end at about 1.7e20.
_PLACES = 18
_LARGEST = Decimal("1e20")


def part_triples(
    requirements: Sequence[Requirement], parts: Sequence[tuple[Part, ...]], names: Names
) -> Iterator[Triple]:
    leads = lead_ins(requirements, parts)
    for requirement, own, lead in zip(requirements, parts, leads, strict=False):
        yield from _of_requirement(requirement, own, names)
        if lead is not None:
            item, lead_in = (names.requirement(r.key) for r in (requirement, requirements[lead]))
            yield item, REQ.hasLeadIn, lead_in


def _of_requirement(source: Requirement, parts: Sequence[Part], names: Names) -> Iterator[Triple]:
    nodes = Nodes(source, parts, names)
    held = defaultdict(list)
    for holder, link, iri, thing in nodes.all:
        yield holder, link, iri
        if isinstance(thing, Part):
            held[holder].append(iri)
            yield from _part(thing, iri, source, names)
        elif isinstance(thing, Statement):
            yield iri, RDF.type, REQ.EmbeddedStatement
            yield from _statement(thing, iri, source)
        else:
            yield from _comparison(thing, iri)
        for role, phrase in phrases_of(thing):
            yield iri, REQ[f"{role}Text"], text(source.text[phrase.start : phrase.end])
            if phrase.lemmas:
                yield iri, REQ[f"{role}Lemmas"], text(" ".join(phrase.lemmas))
    for part, iri in zip(parts, nodes.of_parts, strict=True):
        if part.kind == "Condition":
            yield from _logic(iri, REQ.hasLogic, part.logic, held[iri], nodes)
        if part.alternative_to is not None:
            yield iri, REQ.alternativeTo, nodes.of_parts[part.alternative_to]


def _part(part: Part, iri: Term, source: Requirement, names: Names) -> Iterator[Triple]:
    yield iri, RDF.type, REQ[part.kind]
    yield iri, REQ.text, text(part.words(source.text), source.language)
    yield from _span(iri, Span(part.stretches[0].start, part.stretches[-1].end))
    for place, stretch in enumerate(part.stretches) if len(part.stretches) > 1 else ():
        node = names.hashed("stretch", iri, place)
        yield iri, REQ.hasStretch, node
        yield node, RDF.type, REQ.Stretch
        yield from _span(node, stretch)
    yield from _statement(part.statement, iri, source)
    if part.kind == "Condition" and part.ambiguous:
        yield iri, REQ.ambiguousLogic, _TRUE
    elif part.kind == "Precondition":
        if part.cue:
            yield iri, REQ.cue, text(part.cue)
        yield iri, REQ.cueMeaning, text(part.meaning)
        yield iri, REQ.negated, boolean(part.negated)


def _logic(
    holder: Term, link: Term, logic: Logic, preconditions: Sequence[Term], nodes: Nodes
) -> Iterator[Triple]:
    if isinstance(logic, int):
        yield holder, link, preconditions[logic]
        return
    node = nodes.mint("junction", holder, logic.kind)
    yield holder, link, node
    yield node, RDF.type, REQ[logic.kind]
    for operand in logic.operands:
        yield from _logic(node, REQ.hasOperand, operand, preconditions, nodes)


def _statement(statement: Statement, iri: Term, source: Requirement) -> Iterator[Triple]:
    if statement.obligation:
        yield iri, REQ.obligation, REQ[statement.obligation]
    if statement.negative:
        yield iri, REQ.negativeStatement, _TRUE
    if statement.verb:
        yield iri, REQ.verb, text(statement.verb)
    if statement.details:
        groups = (f"{d.marker}: {' '.join(d.lemmas)}" for d in statement.details)
        yield iri, REQ.otherLemmas, text("; ".join(g.removeprefix(": ") for g in groups))
    yield from ((iri, REQ.restriction, text(word)) for word in statement.restrictions)
    if statement.restricted_to:
        yield iri, REQ.restrictedTo, text(" ".join(statement.restricted_to))
    for start, end in statement.unread:
        yield iri, REQ.unreadValue, text(source.text[start:end])


def _comparison(comparison: Comparison, iri: Term) -> Iterator[Triple]:
    yield iri, RDF.type, REQ.Comparison
    yield from _span(iri, comparison.span)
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
