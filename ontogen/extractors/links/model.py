"""A trace link from a customer requirement to a design requirement."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["Proposed", "Stated", "Accepted"]


@dataclass(frozen=True, slots=True)
class TraceLink:
    """`customer` and `design` are requirement keys."""

    customer: str
    design: str
    status: Status
    score: float
    method: str
    reasons: tuple[str, ...]
