"""A quality label."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class QualityLabel:
    """`quality` is a local name in the ISO 9126 namespace, such as `TimeBehaviour`."""

    quality: str
    method: str
    confidence: float
    evidence: str
