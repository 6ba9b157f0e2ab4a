"""The cases against the logic that they come from, on random and/or trees."""

import itertools
import operator
import random
from decimal import Decimal

import pytest

from ontogen.reports.statements import Entity, Junction, Provision, Statement, Value
from ontogen.reports.testcases.derivation import Doubt, derive

OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
OPERATORS |= {"=": operator.eq, "!=": operator.ne}
OUTCOME = Statement("then", "Postaction", "the lamp shall flash", "en", obligation="Shall")
# The limits are 2, 4 and 6, so these values show all that the comparisons can do.
VALUES = range(1, 8)


def leaf(number, negated=False, subject=None, sign=">", limit=2):
    compared = Value("hasComparison", sign, subject and Entity(subject, ()), Decimal(limit))
    values = (compared,) if subject else ()
    text = f"switch {number} closes"
    return Statement(text, "Precondition", text, "en", number, values=values, negated=negated)


def tree(leaves, chance):
    if len(leaves) == 1:
        return leaves[0]
    cuts = sorted(chance.sample(range(1, len(leaves)), min(chance.randint(1, 2), len(leaves) - 1)))
    pieces = (leaves[a:b] for a, b in itertools.pairwise([0, *cuts, len(leaves)]))
    return Junction(chance.choice(["AllOf", "AnyOf"]), tuple(tree(p, chance) for p in pieces))


def is_true(logic, holds):
    if isinstance(logic, Statement):
        return holds[logic.text] != logic.negated
    return (all if logic.kind == "AllOf" else any)(is_true(o, holds) for o in logic.operands)


def outlines(leaves, logic):
    provision = Provision("p", (OUTCOME,), tuple(leaves), logic)
    return list(derive([provision], {leaf.iri: "" for leaf in leaves}))


def truths(case):
    return {step.text: step.holds for step in case.given}


def decided(logic, holds):
    """The preconditions whose truth alone settles the outcome here, each with that truth."""
    outcome = is_true(logic, holds)
    return {(t, holds[t]) for t in holds if is_true(logic, holds | {t: not holds[t]}) != outcome}


@pytest.mark.parametrize("seed", range(4))
def test_independent_preconditions_get_one_case_more_than_their_number(seed):
    chance = random.Random(seed)
    for _ in range(40):
        leaves = [
            leaf(n, chance.random() < 0.3, chance.choice([None, f"level {n}"]))
            for n in range(chance.randint(1, 9))
        ]
        cases = outlines(leaves, logic := tree(leaves, chance))
        assert len(cases) == len(leaves) + 1
        for case in cases:
            assert case.demanded == case.expect[0].holds == is_true(logic, truths(case))
        for text in truths(cases[0]):
            assert any(
                a.demanded != b.demanded and truths(a) | {text: not truths(a)[text]} == truths(b)
                for a, b in itertools.combinations(cases, 2)
            )


@pytest.mark.parametrize("seed", range(4))
def test_dependent_preconditions_decide_wherever_that_is_possible(seed):
    chance = random.Random(seed)
    for _ in range(50):
        leaves = [
            leaf(
                n,
                chance.random() < 0.3,
                chance.choice(["speed", "level"]),
                chance.choice(list(OPERATORS)),
                chance.choice([2, 4, 6]),
            )
            for n in range(chance.randint(2, 6))
        ]
        logic = tree(leaves, chance)

        def holds_at(world, leaves=leaves):
            values = {leaf.text: leaf.values[0] for leaf in leaves}
            return {
                t: OPERATORS[v.operator](world[v.subject.text], v.number) for t, v in values.items()
            }

        worlds = [holds_at({"speed": s, "level": v}) for s in VALUES for v in VALUES]
        cases = outlines(leaves, logic)
        if not any(is_true(logic, world) for world in worlds):
            assert [doubt.reason for doubt in cases] == ["impossible condition"]
            continue
        assert 0 < len(cases) <= 2 * len(leaves)
        for case in cases:
            settings = {(m.subject, m.value) for step in case.given for m in step.measures}
            assert len(settings) == len(dict(settings))
            assert truths(case) == holds_at(dict(settings))
            assert case.demanded == is_true(logic, truths(case))
        possible = set().union(*(decided(logic, world) for world in worlds))
        assert set().union(*(decided(logic, truths(case)) for case in cases)) == possible


def test_sixty_preconditions_give_sixty_one_cases():
    leaves = [leaf(n) for n in range(60)]
    pairs = tuple(Junction("AnyOf", tuple(leaves[n : n + 2])) for n in range(0, 60, 2))
    assert len(outlines(leaves, Junction("AllOf", pairs))) == 61


def test_a_search_that_would_not_end_is_given_up_and_says_so():
    leaves = [
        leaf(n, subject=f"level {n // 2}", sign="<>"[n % 2], limit=2 + n % 2) for n in range(40)
    ]
    pairs = [Junction("AnyOf", tuple(leaves[n : n + 2])) for n in range(0, 40, 2)]
    leaves += [leaf(40, subject="speed", sign="<"), leaf(41, subject="speed", sign=">")]
    found = outlines(leaves, Junction("AllOf", (*pairs, *leaves[40:])))
    assert found == [Doubt("too many dependent preconditions")]
