"""Finds requirements that cannot both be met: by logic, and then by an inference model."""

from collections.abc import Iterator

from ontogen.errors import ModelError
from ontogen.reports.check.conflicts.proofs import (
    clashing_pairs,
    possible_conflicts,
    proved_conflicts,
)
from ontogen.reports.check.facts import Facts
from ontogen.reports.check.model import Fault

__all__ = ["conflicts", "possible_conflicts"]


def conflicts(facts: Facts) -> Iterator[Fault]:
    from ontogen.reports.check.conflicts.likely import likely_conflicts

    yield from proved_conflicts(facts)
    try:
        yield from likely_conflicts(facts, clashing_pairs(facts))
    except ModelError as error:
        raise ModelError(f"{error} To check by logic alone, pass --max-pairs 0.") from error
