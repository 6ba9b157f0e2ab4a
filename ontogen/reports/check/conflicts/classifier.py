"""Weighs what the inference model sees in a pair together with what logic sees.

Each language has two logistic regressions. One tells a conflict from a pair that only looks like
one, and the other from a pair about different things. Both must agree.
`training/conflicts.py` makes them.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ontogen.language.encoder import Vectors
from ontogen.options import Language
from ontogen.reports.check.conflicts.evidence import Evidence


@dataclass(frozen=True)
class Classifier:
    """The weights have a column for each regression."""

    vector_weights: Vectors
    evidence_weights: Vectors
    biases: Vectors

    def reading(self, vector: Vectors) -> Vectors:
        """The inference model's share of each regression's log-odds."""
        return np.asarray(vector @ self.vector_weights, np.float32)

    def odds(self, reading: Vectors, evidence: Evidence) -> float:
        """The log-odds that both regressions are right in seeing a conflict."""
        first, second = reading + np.array(evidence) @ self.evidence_weights + self.biases
        return float(-np.logaddexp.reduce([-first, -second, -first - second]))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            vector_weights=self.vector_weights.astype(np.float32),
            evidence_names=Evidence._fields,
            evidence_weights=self.evidence_weights.astype(np.float32),
            biases=self.biases,
        )


def classifier_path(language: Language) -> Path:
    return Path(__file__).with_name(f"classifier-{language}.npz")


@cache
def shipped_classifier(language: Language) -> Classifier:
    with np.load(classifier_path(language)) as stored:
        assert tuple(stored["evidence_names"]) == Evidence._fields, "run `make models`"
        return Classifier(stored["vector_weights"], stored["evidence_weights"], stored["biases"])
