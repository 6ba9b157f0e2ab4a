"""What a rule is, and what it finds."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.statements import Value

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
_OPERATORS = {
    "=": "",
    "<": "less than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
    "!=": "other than",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """`requirements` are identifiers. `document`, `section` and `line` locate the first of them.

    `iris` and `texts` are those of the same requirements; `term` is the word or name at fault.
    """

    rule: str
    severity: Severity
    requirements: tuple[str, ...]
    iris: tuple[str, ...]
    term: str
    document: str
    line: int | None
    message: str
    section: str = ""
    texts: tuple[str, ...] = ()

    @property
    def fails(self) -> bool:
        return self.reaches("warning")

    def reaches(self, level: Severity) -> bool:
        return SEVERITIES.index(self.severity) <= SEVERITIES.index(level)


class Fault(NamedTuple):
    """A finding as its rule reports it. With no `severity`, it has the rule's."""

    message: str
    requirements: Sequence[Requirement] = ()
    term: str = ""
    severity: Severity | None = None


class Rule(NamedTuple):
    """A finding `about_a_term` stays the same one whichever requirements use the term."""

    find: Callable[[Facts], Iterable[Fault]]
    severity: Severity
    summary: str
    default: bool = True
    about_a_term: bool = False


def shortened(text: str, width: int) -> str:
    return textwrap.shorten(text[: 2 * width], width, placeholder=" …")


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 120 else shortened(text, 120)}”"


def in_words(value: Value) -> str:
    """Such as "at most 3 s"."""
    bare = str(value._replace(subject=None)).removeprefix(value.operator).strip()
    return f"{_OPERATORS.get(value.operator, value.operator)} {bare}".strip()


def listed(names: Sequence[str], most: int = 5) -> str:
    """Such as "A, B and C", or "A, B and 12 more"."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most + 1 else names
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))
