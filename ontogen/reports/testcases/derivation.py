"""From one requirement's normal form to its cases."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ontogen.options import Language
from ontogen.reports.statements import Junction, Provision, Statement, Value
from ontogen.reports.testcases.decisions import Decisions, Formula, Gate, Situation, negation
from ontogen.reports.testcases.measures import expected, inherited_subject
from ontogen.reports.testcases.model import Reason, Step
from ontogen.reports.testcases.preconditions import Precondition, PreconditionReader

_OPTIONAL = ("May", "NeedNot")


class Outline(NamedTuple):
    given: tuple[Step, ...]
    expect: tuple[Step, ...]
    demanded: bool


class Doubt(NamedTuple):
    reason: Reason
    detail: str = ""


def derive(provisions: Sequence[Provision], texts: Mapping[str, str]) -> Iterator[Outline | Doubt]:
    """`texts` has the whole text in which each statement stands, by its IRI."""
    for branches in _with_alternatives(provisions):
        if any(branch.ambiguous for branch in branches):
            yield Doubt("ambiguous logic", "“and” and “or” are mixed without brackets")
        elif branches[0].logic is None:
            yield from _measurements(branches[0], texts)
        elif not branches[0].statements:
            yield Doubt("no outcome", "it is only a condition")
        else:
            found = list(_Condition(branches, texts, states_between=False).outlines())
            if not any(isinstance(outline, Outline) for outline in found):
                found = list(_Condition(branches, texts, states_between=True).outlines())
            yield from found
    statements = (s for p in provisions for s in (*p.preconditions, *p.statements))
    if unread := dict.fromkeys(value for statement in statements for value in statement.unread):
        yield Doubt("unread value", ", ".join(f"“{value}”" for value in unread))


def _with_alternatives(provisions: Sequence[Provision]) -> list[list[Provision]]:
    """Each provision with its "otherwise" branches."""
    groups: list[list[Provision]] = []
    group_of: dict[str | None, list[Provision]] = {}
    for provision in provisions:
        group = group_of.get(provision.alternative_to) if provision.logic else None
        if group is None:
            groups.append(group := [])
        group.append(provision)
        if provision.logic:
            group_of[provision.iri] = group
    return groups


def _measurements(provision: Provision, texts: Mapping[str, str]) -> Iterator[Outline]:
    for statement in provision.statements:
        given, step = _circumstances([statement], texts), _outcome(statement)
        if given or step.measures:
            yield Outline(given, (step,), statement.obligation not in _OPTIONAL)


def _circumstances(statements: Sequence[Statement], texts: Mapping[str, str]) -> tuple[Step, ...]:
    """As "over 12 m" in "cars over 12 m shall have four doors"."""
    steps = (
        step
        for statement in statements
        for value in statement.values
        if value.circumstance and value.number is not None
        if (step := _brought_about(value, texts[statement.iri], statement.language))
    )
    return tuple(dict.fromkeys(steps))


def _brought_about(value: Value, text: str, language: Language) -> Step | None:
    alone = Statement("", "Precondition", text[value.start : value.end], language, values=(value,))
    precondition = PreconditionReader(states_between=False).read(alone, text)
    formula = precondition.formula
    decisions = Decisions([formula])
    meeting = (found for found in decisions.covering(formula) if decisions.truth(formula, found))
    return next((precondition.step(True, situation) for situation in meeting), None)


def _outcome(statement: Statement) -> Step:
    numbers = (v for v in statement.values if v.number is not None and not v.circumstance)
    return Step(statement.text, True, tuple(map(expected, numbers)), inherited_subject(statement))


class _Condition:
    def __init__(
        self, branches: Sequence[Provision], texts: Mapping[str, str], states_between: bool
    ) -> None:
        self._branches, self._texts = branches, texts
        reader = PreconditionReader(states_between)
        # An "otherwise" branch repeats the preconditions of the one before.
        self._preconditions: dict[tuple[int, int, str], Precondition] = {}
        for statement in (s for branch in branches for s in branch.preconditions):
            if _place(statement) not in self._preconditions:
                read = reader.read(statement, texts[statement.iri])
                self._preconditions[_place(statement)] = read
        self._formulas = [self._formula(branch.logic) for branch in branches if branch.logic]
        self._decisions = Decisions(self._formulas)

    def _formula(self, logic: Junction | Statement) -> Formula:
        if isinstance(logic, Junction):
            return Gate(logic.kind == "AllOf", tuple(map(self._formula, logic.operands)))
        formula = self._preconditions[_place(logic)].formula
        return negation(formula) if logic.negated else formula

    def outlines(self) -> Iterator[Outline | Doubt]:
        situations: list[Situation] = []
        for formula in self._formulas:
            own = self._decisions.covering(formula)
            if self._decisions.gave_up:
                yield Doubt("too many dependent preconditions")
                return
            if not any(self._decisions.truth(formula, situation) for situation in own):
                yield Doubt("impossible condition", "its preconditions cannot hold together")
                return
            situations += own
        for situation in situations:
            # A later branch's case may show the same, with more preconditions set.
            if len(self._branches) > 1 and any(situation.items() < s.items() for s in situations):
                continue
            yield self._outline(situation)

    def _outline(self, situation: Situation) -> Outline:
        given = tuple(
            precondition.step(holds, situation)
            for precondition in self._preconditions.values()
            if precondition.is_set_in(situation)
            and (holds := self._decisions.truth(precondition.formula, situation)) is not None
        )
        taken = [
            statement
            for branch, formula in zip(self._branches, self._formulas, strict=True)
            if self._decisions.truth(formula, situation)
            for statement in branch.statements
        ]
        if taken:
            demanded = any(statement.obligation not in _OPTIONAL for statement in taken)
            given += _circumstances(taken, self._texts)
            return Outline(given, tuple(map(_outcome, taken)), demanded)
        given += _circumstances([s for b in self._branches for s in b.statements], self._texts)
        excluded = [branch for branch in self._branches if self._is_excluded(branch, situation)]
        absent = (s for branch in excluded or self._branches for s in branch.statements)
        expect = tuple(Step(s.text, False, about=inherited_subject(s)) for s in absent)
        return Outline(given, expect, bool(excluded))

    def _is_excluded(self, branch: Provision, situation: Situation) -> bool:
        """Whether something fails that the statements may happen "only if"."""
        logic = branch.logic
        conjuncts = [logic] if logic else []
        while conjuncts:
            conjunct = conjuncts.pop()
            if isinstance(conjunct, Junction) and conjunct.kind == "AllOf":
                conjuncts += conjunct.operands
                continue
            truth = self._decisions.truth(self._formula(conjunct), situation)
            if truth is False and _is_necessary(conjunct):
                return True
        return False


def _is_necessary(logic: Junction | Statement) -> bool:
    if isinstance(logic, Junction):
        return all(map(_is_necessary, logic.operands))
    return logic.meaning == "only if"


def _place(statement: Statement) -> tuple[int, int, str]:
    return statement.start, statement.end, statement.text
