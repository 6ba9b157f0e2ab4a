"""A quality label, and what the paper's method learns from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class QualityLabel:
    """`quality` is a local name in the ISO 9126 namespace, such as `TimeBehaviour`."""

    quality: str
    method: str
    confidence: float
    evidence: str


@dataclass(frozen=True)
class PaperModel:
    """Semantic-FSKNN is a lazy learner, so its model is its training sentences.

    `sentences` are lists of terms. `labels` has a row for each, and `relatedness` one for each
    term, with an entry for each of `classes`.
    """

    classes: Sequence[str]
    sentences: Sequence[Sequence[str]]
    labels: Sequence[Sequence[bool]]
    relatedness: Mapping[str, Sequence[float]]
    k: int
    alpha: float
