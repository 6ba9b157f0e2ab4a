"""Guesses the branch of the general ontology for a term that it does not list.

The model is a softmax regression over the term's vector and its last letters. `training/heads.py`
makes it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ontogen.errors import InputError
from ontogen.extractors.concepts.model import Label
from ontogen.language.encoder import DIMENSIONS, ENCODER_OF, Encoders, Vectors
from ontogen.options import Language

FORMAT_VERSION = 2
NO_BRANCH = "Other"

Guess = dict[str, float]


@dataclass(frozen=True)
class HeadModel:
    """`weights` has a column a branch, and a row for each dimension, each ending and the bias.

    `topics` has, for each general concept, the direction in which its nouns lie from all others.
    """

    branches: list[str]
    endings: list[str]
    weights: Vectors
    topics: dict[str, Vectors]

    def probabilities(self, terms: Sequence[str], vectors: Vectors) -> Vectors:
        rows = {ending: row for row, ending in enumerate(self.endings, start=DIMENSIONS)}
        scores = vectors @ self.weights[:DIMENSIONS] + self.weights[-1]
        for score, term in zip(scores, terms, strict=True):
            score += self.weights[[rows[e] for e in endings_of(term) if e in rows]].sum(axis=0)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            format_version=FORMAT_VERSION,
            branches=self.branches,
            endings=self.endings,
            weights=self.weights.astype(np.float16),
            concepts=list(self.topics),
            topics=np.array(list(self.topics.values()), np.float16),
        )


def endings_of(term: str) -> list[str]:
    return [term[-length:].lower() for length in (2, 3, 4) if length < len(term)]


def model_path(language: Language) -> Path:
    return Path(__file__).with_name(f"heads-{language}.npz")


@cache
def load_model(path: Path) -> HeadModel:
    with np.load(path) as stored:
        if (version := int(stored["format_version"])) != FORMAT_VERSION:
            raise InputError(f"{path.name} has format version {version}. Reinstall ontogen.")
        weights = stored["weights"].astype(np.float32)
        topics = zip(stored["concepts"].tolist(), stored["topics"].astype(np.float32), strict=True)
        branches, endings = stored["branches"].tolist(), stored["endings"].tolist()
        return HeadModel(branches, endings, weights, dict(topics))


def guess_branches(labels: Sequence[Label], encoders: Encoders) -> dict[Label, Guess]:
    """The probability of each branch, and of none, for each label."""
    guesses = {}
    for language, encoder in ENCODER_OF.items():
        if terms := sorted({label.text for label in labels if label.language == language}):
            model = load_model(model_path(language))
            rows = model.probabilities(terms, encoders.encode(terms, encoder)).round(3).tolist()
            for term, row in zip(terms, rows, strict=True):
                guesses[Label(term, language)] = dict(zip(model.branches, row, strict=True))
    return guesses
