"""Weighs what the inference model sees in a pair together with what logic sees.

It is a logistic regression for each language. `training/conflicts.py` makes it.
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
    """The log-odds of a conflict are the sum of `reading` and `prior`."""

    vector_weights: Vectors
    evidence_weights: Vectors
    bias: float

    def reading(self, vector: Vectors) -> float:
        return float(vector @ self.vector_weights)

    def prior(self, evidence: Evidence) -> float:
        return float(np.array(evidence, np.float32) @ self.evidence_weights) + self.bias

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            vector_weights=self.vector_weights.astype(np.float32),
            evidence_names=Evidence._fields,
            evidence_weights=self.evidence_weights.astype(np.float32),
            bias=self.bias,
        )


def classifier_path(language: Language) -> Path:
    return Path(__file__).with_name(f"classifier-{language}.npz")


@cache
def shipped_classifier(language: Language) -> Classifier:
    with np.load(classifier_path(language)) as stored:
        assert tuple(stored["evidence_names"]) == Evidence._fields, "run `make models`"
        return Classifier(
            stored["vector_weights"], stored["evidence_weights"], float(stored["bias"])
        )
