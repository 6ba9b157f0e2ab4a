"""Test cases, and the requirements that give none."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from ontogen.options import Language

Aspect = Literal[
    "value", "difference", "deadline", "duration", "delay", "lead time", "period", "time"
]
Reason = Literal[
    "ambiguous logic",
    "impossible condition",
    "too many dependent preconditions",
    "unread value",
    "no outcome",
    "no condition or limit",
]


@dataclass(frozen=True, slots=True)
class Measure:
    """A value to bring about or to check. It has a `value` or a `state`."""

    aspect: Aspect
    subject: str
    operator: str
    value: Decimal | None = None
    unit: str = ""
    upper: Decimal | None = None
    tolerance: Decimal | None = None
    state: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    """`holds` says whether the text is true, its own "not" included.

    `about` is the subject, if the text leaves it to an earlier clause. `cue` is the word before a
    precondition that is no clause ("upon"), and an `awaited` one follows "before" or "until".
    """

    text: str
    holds: bool
    measures: tuple[Measure, ...] = ()
    about: str = ""
    cue: str = ""
    awaited: bool = False

    @property
    def main_measure(self) -> Measure | None:
        """The first number, a value before any time."""
        numbers = [measure for measure in self.measures if measure.value is not None]
        values = (measure for measure in numbers if measure.aspect in ("value", "difference"))
        return next(values, numbers[0] if numbers else None)

    @property
    def value(self) -> Decimal | None:
        return self.main_measure.value if self.main_measure else None

    @property
    def unit(self) -> str:
        return self.main_measure.unit if self.main_measure else ""


@dataclass(frozen=True, slots=True)
class Case:
    """`requirement` is the identifier, and `text` the requirement's."""

    id: str
    requirement: str
    side: str
    demanded: bool
    given: tuple[Step, ...]
    expect: tuple[Step, ...]
    text: str
    language: Language


@dataclass(frozen=True, slots=True)
class Gap:
    """Why a requirement has no cases, or not all that it should."""

    requirement: str
    side: str
    reason: Reason
    detail: str
    text: str


@dataclass(frozen=True)
class Suite:
    cases: tuple[Case, ...]
    gaps: tuple[Gap, ...]
