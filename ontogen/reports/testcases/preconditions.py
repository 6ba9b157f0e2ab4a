"""A precondition as a formula over what a tester can set, and back again as a step."""

from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ontogen.language.function_words import ARTICLES, PREPOSITIONS
from ontogen.language.modality import AUXILIARIES, NEGATIONS
from ontogen.language.morphology import stem
from ontogen.language.related_words import relation_of, word_key
from ontogen.language.tokens import tokenise
from ontogen.language.units import converted, dimension_of, is_unit
from ontogen.options import Language
from ontogen.reports.statements import Statement, Value
from ontogen.reports.testcases.decisions import (
    Formula,
    Gate,
    Literal,
    Situation,
    checks_of,
    negation,
)
from ontogen.reports.testcases.measures import aspect_of, inherited_subject, written_step
from ontogen.reports.testcases.model import Measure, Step
from ontogen.reports.testcases.variables import Check

# These speak of another moment than the other preconditions do.
_OTHER_MOMENTS = ("after", "before", "until")
_NEVER_NEGATIVE = ("s", "kg", "bit", "1/s", "bit/s")
_YES = Decimal(1)


class _Shown(NamedTuple):
    """A variable whose value the step states. `state` is the one that `check` stands for."""

    check: Check
    measure: Measure


class Precondition(NamedTuple):
    """`formula` is true when the text is, whether or not the condition wants that."""

    statement: Statement
    formula: Formula
    shown: tuple[_Shown, ...]

    def is_set_in(self, situation: Situation) -> bool:
        return all(check.variable in situation for check in checks_of(self.formula))

    def step(self, holds: bool, situation: Situation) -> Step:
        measures = []
        for check, measure in self.shown:
            value = situation[check.variable]
            if measure.state:
                measures += [measure] if value.number == check.number else []
                continue
            number = converted(value.number, value.unit, check.unit)
            same = value.unit == check.unit or number is None
            number, unit = (value.number, value.unit) if same else (number, check.unit)
            measures.append(Measure(measure.aspect, measure.subject, "=", number, unit))
        said = self.statement
        opener = f"{said.language}:{said.cue.partition(' ')[0].lower()}"
        is_phrase = opener in PREPOSITIONS and not (said.verb or said.negated)
        return Step(
            said.text,
            holds,
            tuple(dict.fromkeys(measures)),
            inherited_subject(said),
            cue=said.cue if is_phrase and not said.values else "",
            awaited=said.meaning in ("before", "until"),
        )


class PreconditionReader:
    """Reads the preconditions of one condition. Those on one thing get one variable.

    A door that is not open is closed, unless there are `states_between` opposites.
    """

    def __init__(self, states_between: bool) -> None:
        self._states_between = states_between
        self._states: dict[Hashable, list[list[str]]] = {}

    def read(self, statement: Statement, whole_text: str) -> Precondition:
        own = statement.start, statement.end, statement.text
        moment = own if statement.meaning in _OTHER_MOMENTS else None
        required: list[Formula] = []
        choices: list[Formula] = []
        shown: list[_Shown] = []
        for value in statement.values:
            subject = value.subject.text if value.subject else ""
            is_shared = subject and aspect_of(value) == "value"
            thing = (moment, _content(subject, statement.language)) if is_shared else own
            measure = Measure(
                "time" if value.role == "hasDeadline" else aspect_of(value), subject, "="
            )
            if value.number is not None:
                role = None if is_shared else (value.role, subject or value.start)
                variable = thing, role, dimension_of(value.unit)
                literals = list(_numeric(value, variable, statement, whole_text))
                shown.append(_Shown(literals[0].check, measure))
                formula: Formula = Gate(True, tuple(literals))
            else:
                formula = literal = self._symbolic(value, thing, statement.language)
                if value.operator == "one of":
                    chosen = Measure("value", subject, "=", state=value.symbol)
                    shown.append(_Shown(literal.check, chosen))
            if value.operator in ("!=", "outside"):
                formula = negation(formula)
            (choices if value.operator == "one of" else required).append(formula)
        required += [Gate(False, tuple(choices))] if choices else []
        if not required:
            entities = (entity.text for entity in (statement.actor, statement.object) if entity)
            said = frozenset(_content(" ".join(entities), statement.language))
            words = _content(statement.text, statement.language, own_negation=statement.negative)
            event = Check(
                (moment, said, tuple(w for w in words if w not in said)), ">=", _YES, whole=True
            )
            required.append(Literal(event, not statement.negative))
        return Precondition(statement, Gate(True, tuple(required)), tuple(shown))

    def _symbolic(self, value: Value, thing: Hashable, language: Language) -> Literal:
        """A door may be both closed and locked, but a signal has one value at a time."""
        symbol = " ".join(_content(value.symbol, language)) or value.symbol
        if value.operator in ("<", "<=", ">=", ">"):
            return Literal(Check((thing, symbol), value.operator, Decimal(0), whole=True))
        kinds = self._states.setdefault(thing, [])
        state = value.symbol
        exclusive = (kind for kind in kinds if all(_excludes(state, s, language) for s in kind))
        kind = next((kind for kind in kinds if state in kind), None) or next(exclusive, None)
        if kind is None:
            kinds.append(kind := [])
        if state not in kind:
            kind.append(state)
        variable = thing, kinds.index(kind)
        if len(kind) == 2 and not self._states_between and _are_opposed(kind[0], kind[1], language):
            return Literal(Check(variable, "=", Decimal(0), whole=True), state == kind[0])
        # The odd numbers stand for any other state.
        number = Decimal(2 * kind.index(state))
        return Literal(Check(variable, "=", number, whole=True))


def _excludes(one: str, other: str, language: Language) -> bool:
    are_constants = not one.islower() and not other.islower() and one.lower() != other.lower()
    return are_constants or _are_opposed(one, other, language)


def _are_opposed(one: str, other: str, language: Language) -> bool:
    return relation_of(word_key(one, language), word_key(other, language), language) == "opposed"


def _content(text: str, language: Language, own_negation: bool = False) -> Sequence[str]:
    """Equal for wordings that differ in articles, auxiliaries and inflection."""
    return tuple(
        stem(token.text, language)
        for token in tokenise(text, language)
        if token.key not in AUXILIARIES
        and (token.key not in ARTICLES or (token.text == "A" and token.place))
        and not (own_negation and token.key in NEGATIONS)
    )


def _numeric(
    value: Value, variable: Hashable, statement: Statement, whole_text: str
) -> Iterator[Literal]:
    """The checks that all hold where the value does, or else for "!=" and "outside"."""
    assert value.number is not None
    step = written_step(value, whole_text, statement.language)
    is_count = not is_unit(value.unit) and step == 1
    is_positive = aspect_of(value) != "value" or dimension_of(value.unit) in _NEVER_NEGATIVE
    never_negative = is_positive and value.number >= 0 and not value.difference

    def check(operator: str, number: Decimal, margin: Decimal = Decimal(0)) -> Literal:
        unit = value.unit
        return Literal(
            Check(variable, operator, number, step, unit, never_negative, is_count, margin)
        )

    operator, tolerance = value.operator, value.tolerance or Decimal(0)
    if operator == "=" and value.role in ("hasDuration", "hasDelay"):
        # What has lasted for 6 s has lasted for 5 s.
        yield check(">=", value.number, tolerance)
    elif value.upper is not None or (tolerance and operator in ("=", "!=", "one of")):
        yield check(">=", value.number - tolerance)
        yield check("<=", (value.number if value.upper is None else value.upper) + tolerance)
    elif operator in ("!=", "one of"):
        yield check("=", value.number)
    elif value.role == "hasDeadline" and statement.negative and operator in ("<", "<="):
        yield check(operator, value.number, tolerance)._replace(truth=False)
    else:
        yield check(operator, value.number, tolerance)
