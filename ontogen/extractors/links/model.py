"""A trace link from a customer requirement to a design requirement."""

from dataclasses import dataclass
from typing import Literal

Pair = tuple[str, str]
Status = Literal["Proposed", "Stated", "Accepted", "Suspect"]
COVERING = ("Stated", "Accepted")


@dataclass(frozen=True, slots=True)
class TraceLink:
    """`customer` and `design` are requirement keys.

    `former` is the wording that each end of a suspect link was accepted with, if it had another.
    """

    customer: str
    design: str
    status: Status
    score: float
    method: str
    reasons: tuple[str, ...]
    former: tuple[str, str] = ("", "")
