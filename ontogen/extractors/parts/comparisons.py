"""Reads what a clause compares, sets and times."""

from itertools import pairwise

from ontogen.extractors.parts.clause import Predicate
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.grammar.verbs import MODALS
from ontogen.extractors.parts.model import Comparison
from ontogen.extractors.parts.numbers import NumberReader
from ontogen.extractors.parts.predicates import read_predicate
from ontogen.extractors.parts.symbols import symbolic_comparisons
from ontogen.extractors.parts.words import Words, chunks, opens_subclause


def read_comparisons(
    words: Words, predicate: Predicate, tests: bool, context: Words
) -> tuple[Comparison, ...]:
    """A clause `tests` if it is a precondition. `context` are all the words of the text."""
    subclauses = [clause for clause in _subclauses(words) if any(w.quantity for w in clause)]
    apart = {word for clause in subclauses for word in clause}
    main = [word for word in words if word not in apart]
    found = [
        *NumberReader(main, predicate, tests, context).read(),
        *symbolic_comparisons(words, predicate, tests),
    ]
    found = _denied(found, predicate, tests)
    for clause in subclauses:
        found += _of_subclause(clause, tests, context)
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


def _of_subclause(clause: Words, tests: bool, context: Words) -> list[Comparison]:
    if len(clause) < 2:
        return []
    predicate = read_predicate(clause[1:])
    return _denied(
        list(NumberReader(clause[1:], predicate, tests, context).read()), predicate, tests
    )


def _denied(found: list[Comparison], predicate: Predicate, tests: bool) -> list[Comparison]:
    """A "not" of the clause turns its comparison round; a time only if that is all there is."""
    denial, core = predicate.denial, predicate.core
    if denial is None or any(c.span.start <= denial.start < c.span.end for c in found):
        return found
    if predicate.obligation == "NeedNot":
        return []
    own = [c for c in found if core[0].start <= c.span.start < core[-1].end]
    arguments = (predicate.subject, predicate.complement)
    values = [
        c
        for c in own
        if c.role in ("hasComparison", "setsValue")
        and (
            c.subject in arguments
            or (c.subject and c.subject.start >= c.span.start)
            or (c.subject and c.operator == predicate.comparing != "=")
        )
    ]

    times = [c for c in own if c.operator in ("<", ">") and c.role != "hasComparison" and not tests]
    turned = values or times[:1]
    return [_inverse(c) if c in turned else c for c in found]


def _inverse(comparison: Comparison) -> Comparison:
    # "Shall not set X to 5" sets nothing; it rules that value out.
    role = "hasComparison" if comparison.role == "setsValue" else comparison.role
    return comparison._replace(operator=rules.INVERSE[comparison.operator], role=role)
