"""Two concepts that may be one thing."""

from typing import NamedTuple


class SynonymPair(NamedTuple):
    """`one` and `other` are concept keys, in sorted order."""

    one: str
    other: str
    confidence: float
    evidence: str
