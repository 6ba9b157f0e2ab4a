"""Reads what a clause compares, sets and times, with each "not" folded into its operator."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ontogen.extractors.parts.clauses.predicate import Predicate
from ontogen.extractors.parts.clauses.reading import read_predicate
from ontogen.extractors.parts.english.predicates import read_from_verb
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Comparison, Role, Span
from ontogen.extractors.parts.phrases import start_of_phrase
from ontogen.extractors.parts.values.numbers import read_numbers
from ontogen.extractors.parts.values.reading import Clause
from ontogen.extractors.parts.values.symbols import (
    symbolic_comparisons,
    with_alternatives,
    with_formula,
)
from ontogen.extractors.parts.words import Words, binds, chunks, opens_subclause
from ontogen.language.function_words import OR
from ontogen.language.modality import AUXILIARIES, MODALS, NEGATIONS
from ontogen.language.parsed import Word

# "Shall not set X to 5" rules a value out, and "shall not open earlier than" gives a delay.
_DENIED_ROLES: dict[Role, Role] = {
    "setsValue": "hasComparison",
    "hasDeadline": "hasDelay",
    "hasDelay": "hasDeadline",
}


class Reading(NamedTuple):
    """`unread` are the numbers that no comparison accounts for."""

    comparisons: tuple[Comparison, ...]
    unread: tuple[Span, ...]


def read_comparisons(words: Words, predicate: Predicate, tests: bool, text: Words) -> Reading:
    """A clause `tests` if it is a precondition. `text` are all the requirement's words."""
    found: list[Comparison] = []
    runs = (list(run) for unread, run in groupby(words, lambda word: word.unread) if unread)
    measures = [Span(run[0].start, run[-1].end) for run in runs]
    forbids = predicate.obligation == "ShallNot" and not tests
    averts = (forbids or predicate.key in rules.AVERTING_VERBS) and not predicate.denial
    for clause, own in _clauses(words, predicate):
        read, numbers = read_numbers(Clause(clause, own, tests, text))
        measures += numbers
        if own is predicate:
            read += symbolic_comparisons(words, predicate, tests)
        read = _completed(read, words if own is predicate else clause, own)
        if own is not predicate and not tests and binds(words[words.index(clause[-1]) + 1 :]):
            # A relative clause picks out the things that the statement is about.
            read = [comparison._replace(circumstance=True) for comparison in read]
        elif averts and (own is predicate or clause[0].key in rules.THAT):
            read = _denied(read)
        found += read
    unread = (m for m in measures if not any(c.span.start <= m.start < c.span.end for c in found))
    return Reading(tuple(sorted(found, key=lambda c: c.span)), tuple(sorted(unread)))


def _clauses(words: Words, predicate: Predicate) -> Iterator[tuple[Words, Predicate]]:
    """The main clause, and each other with a number, since it has its own subject and negation."""
    apart: set[Word] = set()
    if any(word.quantity for word in words):
        for clause, own in (_german_subclauses if words[0].german else _subclauses)(words):
            if any(word.quantity for word in clause) and predicate.verbs[:1] != own.verbs[:1]:
                apart.update(clause)
                yield clause, own
    yield [word for word in words if word not in apart], predicate


def _german_subclauses(words: Words) -> Iterator[tuple[Words, Predicate]]:
    for start, end in chunks(words)[1:]:
        if words[start].subordinate and end > start + 1:
            yield words[start:end], read_predicate(words[start + 1 : end])


def _subclauses(words: Words) -> Iterator[tuple[Words, Predicate]]:
    """One runs from its conjunction or its subject to the next clause or modal verb."""
    verbs = [n for n, word in enumerate(words) if word.finite and word.is_word and not word.depth]
    # In "so that loads put on it do not exceed" the first verb is a participle.
    verbs = [
        n for n in verbs if words[n].tag != "VBD" or n == verbs[-1] or words[n].key in AUXILIARIES
    ]
    starts = {}
    for earlier, verb in pairwise([-1, *verbs]):
        openers = (n for n in range(verb - 1, max(earlier, 0), -1) if opens_subclause(words[n]))
        if (opener := next(openers, None)) is not None:
            starts[verb] = opener
        elif earlier >= 0 and earlier not in starts:
            starts[verb] = max(start_of_phrase(words, verb), earlier + 1)
    for verb, start in starts.items():
        later = (n for n in verbs if n > verb and (n in starts or words[n].key in MODALS))
        end = next((starts.get(n, n) for n in later), len(words))
        inner = start + opens_subclause(words[start])
        if inner <= verb < end:
            yield words[start:end], read_from_verb(words[inner:end], verb - inner)


def _completed(found: list[Comparison], words: Words, predicate: Predicate) -> list[Comparison]:
    if not found:
        return found
    if any(word.key in rules.ARITHMETIC and not word.quantity for word in words):
        found = [with_formula(comparison, words) for comparison in found]
        found = [
            c for c in found if not any(o.span.start < c.span.start < o.span.end for o in found)
        ]
    found = _sharing_denial(with_alternatives(found, words), words)
    denial, core = predicate.denial, predicate.core
    # Whatever the clause is taken for, "not exceed" is never "exceed".
    after_not = {
        b.start
        for a, b in pairwise(words)
        if a.key in NEGATIONS and a is not denial and b.pos == "VERB"
    }
    found = [
        _inverse(c)._replace(deniable=False) if c.span.start in after_not else c for c in found
    ]
    if denial is None or any(c.span.start <= denial.start < c.span.end for c in found):
        return found
    if predicate.obligation == "NeedNot":
        return [comparison for comparison in found if not comparison.deniable]
    # "Not higher than" has its denial in its operator already.
    negations = {word.start for word in core if word.key in NEGATIONS}
    return _denied([
        c
        if core[0].start <= c.span.start < core[-1].end and c.span.start not in negations
        else c._replace(deniable=False)
        for c in found
    ])  # fmt: skip


def _sharing_denial(found: list[Comparison], words: Words) -> list[Comparison]:
    """In "not below 9 V or above 16 V" the first operator's "not" covers the second."""
    negations = {word.start for word in words if word.key in NEGATIONS}
    after_or = {
        after.start
        for word, after in pairwise(words)
        if word.key in OR and not after.quantity and after.key not in NEGATIONS
    }
    return found[:1] + [
        _inverse(second)
        if first.span.start in negations and second.span.start in after_or
        else second
        for first, second in pairwise(found)
    ]


def _denied(found: list[Comparison]) -> list[Comparison]:
    """A "not" of the clause turns its own values round; its times only if that is all there is."""
    own = [comparison for comparison in found if comparison.deniable]
    values = [c for c in own if c.role in ("hasComparison", "setsValue")]
    chosen = values or [comparison for comparison in own if comparison.role == own[0].role]
    return [_inverse(comparison) if comparison in chosen else comparison for comparison in found]


def _inverse(comparison: Comparison) -> Comparison:
    role = comparison.role if comparison.ahead else _DENIED_ROLES.get(comparison.role)
    return comparison._replace(
        operator=rules.INVERSE[comparison.operator], role=role or comparison.role
    )
