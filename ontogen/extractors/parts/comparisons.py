"""Reads what a clause compares, sets and times."""

from itertools import pairwise

from ontogen.extractors.parts.clause import Predicate
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Comparison, Role
from ontogen.extractors.parts.numbers import NumberReader
from ontogen.extractors.parts.predicates import read_predicate
from ontogen.extractors.parts.symbols import symbolic_comparisons, with_alternatives, with_formula
from ontogen.extractors.parts.words import Words, chunks, opens_subclause
from ontogen.language.function_words import OR
from ontogen.language.modality import MODALS, NEGATIONS

# "Shall not set X to 5" rules a value out, and "shall not open earlier than" gives a delay.
_DENIED_ROLES: dict[Role, Role] = {
    "setsValue": "hasComparison",
    "hasDeadline": "hasDelay",
    "hasDelay": "hasDeadline",
}


def read_comparisons(
    words: Words, predicate: Predicate, tests: bool, context: Words
) -> tuple[Comparison, ...]:
    """A clause `tests` if it is a precondition. `context` are all the words of the text."""
    subclauses = [clause for clause in _subclauses(words) if any(w.quantity for w in clause[1:])]
    apart = {word for clause in subclauses for word in clause}
    main = [word for word in words if word not in apart]
    found = [
        *NumberReader(main, predicate, tests, context).read(),
        *symbolic_comparisons(words, predicate, tests),
    ]
    found = _completed(found, words, predicate, tests)
    forbids = predicate.obligation == "ShallNot" and not tests
    if averts := (forbids or predicate.key in rules.AVERTING_VERBS) and not predicate.denial:
        found = _turned(found, _values(found, predicate))
    for clause in subclauses:
        inner = read_predicate(clause[1:])
        own = list(NumberReader(clause[1:], inner, tests, context).read())
        own = _completed(own, clause, inner, tests)
        averted = averts and clause[0].low in ("that", "dass")
        found += _turned(own, _values(own, inner)) if averted else own
    return tuple(sorted(found, key=lambda comparison: comparison.span))


def _subclauses(words: Words) -> list[Words]:
    """Each has a subject and a negation of its own. English ones end at the next modal verb."""
    if words[0].german:
        return [words[a:b] for a, b in chunks(words)[1:] if words[a].subordinate]
    starts = [n for n, word in enumerate(words) if n and opens_subclause(word)]
    clauses = []
    for start, end in pairwise([*starts, len(words)]):
        verbs = [n for n in range(start, end) if words[n].finite and not words[n].depth]
        modals = (n for n in verbs[1:] if words[n].key in MODALS)
        clauses += [words[start : next(modals, end)]] if verbs else []
    return clauses


def _completed(
    found: list[Comparison], words: Words, predicate: Predicate, tests: bool
) -> list[Comparison]:
    if not found:
        return found
    if any(word.key in rules.ARITHMETIC and not word.quantity for word in words):
        found = [with_formula(comparison, words) for comparison in found]
    found = _sharing_denial(with_alternatives(found, words), words)
    return _denied(found, predicate, tests)


def _sharing_denial(found: list[Comparison], words: Words) -> list[Comparison]:
    """In "not below 9 V or above 16 V" the first operator's "not" covers the second."""
    negations = {word.start for word in words if word.key in NEGATIONS}
    after_or = {after.start for word, after in pairwise(words) if word.key in OR} - negations
    return found[:1] + [
        _inverse(second)
        if first.span.start in negations and second.span.start in after_or
        else second
        for first, second in pairwise(found)
    ]


def _values(found: list[Comparison], predicate: Predicate) -> list[Comparison]:
    """What a denial of the clause is about."""
    governed = [comparison for comparison in found if _is_governed(comparison, predicate)]
    return governed or [c for c in found if c.role == "hasComparison" and c.subject is None]


def _is_governed(comparison: Comparison, predicate: Predicate) -> bool:
    """Whether it is the clause's own value, and no circumstance such as "at a height of 1 m"."""
    subject = comparison.subject
    if comparison.role not in ("hasComparison", "setsValue") or subject is None:
        return comparison.role == "setsValue"
    return (
        subject in (predicate.subject, predicate.complement)
        or subject.start >= comparison.span.start
        or comparison.operator == predicate.comparing != "="
    )


def _denied(found: list[Comparison], predicate: Predicate, tests: bool) -> list[Comparison]:
    """A "not" of the clause turns its comparison round; a time only if that is all there is."""
    denial, core = predicate.denial, predicate.core
    if denial is None or any(c.span.start <= denial.start < c.span.end for c in found):
        return found
    if predicate.obligation == "NeedNot":
        return []
    # "Not higher than" has its denial in its operator already.
    negations = {word.start for word in core if word.key in NEGATIONS}
    inside = (c for c in found if core[0].start <= c.span.start < core[-1].end)
    own = [c for c in inside if c.span.start not in negations]
    times = [c for c in own if c.role != "hasComparison" and c.operator != "=" and not tests]
    times = [c for c in times if c.operator in ("<", ">") or c.role == "hasDeadline"]
    return _turned(found, _values(own, predicate) or times[:1])


def _turned(found: list[Comparison], chosen: list[Comparison]) -> list[Comparison]:
    return [_inverse(comparison) if comparison in chosen else comparison for comparison in found]


def _inverse(comparison: Comparison) -> Comparison:
    role = _DENIED_ROLES.get(comparison.role, comparison.role)
    return comparison._replace(operator=rules.INVERSE[comparison.operator], role=role)
