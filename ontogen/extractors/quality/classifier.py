"""The default classifier: linear scores over the sentence vector, words and cue phrases."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.quality.cues import CueFinder, word_spans
from ontogen.extractors.quality.features import (
    STEM_LENGTH,
    Features,
    cue_features,
    extract_features,
)
from ontogen.extractors.quality.model import QualityLabel
from ontogen.extractors.quality.standard import characteristic_of, topic_of
from ontogen.language.encoder import Vectors
from ontogen.language.function_words import FUNCTION_WORDS
from ontogen.language.modality import AUXILIARIES
from ontogen.language.morphology import fold
from ontogen.language.phrases import spellings
from ontogen.options import Language

Matrix = NDArray[np.float64]

_MOST_EVIDENCE = 4
_WEAKEST_EVIDENCE = 0.25
_TEXTS_AT_ONCE = 2000
# Stems that may carry weight but explain nothing to a reader.
_FILLERS = frozenset(fold(word)[:STEM_LENGTH] for word in spellings(FUNCTION_WORDS | AUXILIARIES))


class Calibration(NamedTuple):
    """A topic's log-odds are `scale * score - rivalry * rivals + shift`."""

    scale: float = 1.0
    rivalry: float = 0.0
    shift: float = 0.0


def sigmoid(log_odds: Matrix) -> Matrix:
    return np.exp(-np.logaddexp(0, -log_odds))


def calibration_inputs(scores: Matrix) -> Matrix:
    """For each text and topic, what the three numbers of a calibration multiply."""
    odds = np.exp(scores.clip(max=20))
    rivals = np.log1p(odds.sum(axis=1, keepdims=True) - odds)
    return np.stack([scores, -rivals, np.ones_like(scores)], axis=-1)


@dataclass(frozen=True, eq=False)
class Classifier:
    """The weights have a column for each of `qualities`.

    A topic's column scores the topic. Any other scores a sub-characteristic, given its topic.
    """

    language: Language
    method: str
    qualities: Sequence[str]
    cues: Mapping[str, Sequence[str]]
    features: Sequence[str]
    feature_weights: Matrix
    vector_weights: Matrix
    bias: Matrix
    calibration: Calibration
    threshold: float

    @cached_property
    def finder(self) -> CueFinder:
        return CueFinder(self.cues)

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.features)}

    @cached_property
    def topic_columns(self) -> list[int]:
        return [n for n, quality in enumerate(self.qualities) if topic_of(quality) == quality]

    def scores(self, features: Sequence[Features], vectors: Vectors) -> Matrix:
        scores: Matrix = vectors @ self.vector_weights + self.bias
        row_of = self._row_of
        for score, found in zip(scores, features, strict=True):
            known = {row_of[name]: value for name, value in found.values.items() if name in row_of}
            score += np.dot(list(known.values()), self.feature_weights.take(list(known), axis=0))
        return scores

    def probabilities(self, features: Sequence[Features], vectors: Vectors) -> Matrix:
        scores = self.scores(features, vectors)
        topics = self.topic_columns
        scores[:, topics] = calibration_inputs(scores[:, topics]) @ np.array(self.calibration)
        probabilities = sigmoid(scores)
        if "Security" in self.qualities:
            safety = [_is_about_safety(found) for found in features]
            probabilities[safety, self.qualities.index("Security")] = 0
        return probabilities

    def label(self, texts: Sequence[str], vectors: Vectors) -> Iterator[tuple[QualityLabel, ...]]:
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            some = texts[start : start + _TEXTS_AT_ONCE]
            features = [extract_features(text, self.language, self.finder) for text in some]
            chances = self.probabilities(features, vectors[start : start + _TEXTS_AT_ONCE])
            for text, found, row in zip(some, features, chances.tolist(), strict=True):
                yield self._labels(text, found, row)

    def _labels(
        self, text: str, features: Features, chances: Sequence[float]
    ) -> tuple[QualityLabel, ...]:
        labels: dict[str, QualityLabel] = {}
        likely = [column for column in self.topic_columns if chances[column] >= self.threshold]
        for column in sorted(likely, key=lambda column: -chances[column]):
            topic, confidence = self.qualities[column], chances[column]
            evidence = self._evidence(text, features, column)
            confidences = {characteristic_of(topic): confidence, topic: confidence} | {
                quality: confidence * chance
                for quality, chance in zip(self.qualities, chances, strict=True)
                if confidence * chance >= self.threshold and quality != topic == topic_of(quality)
            }
            for quality, value in confidences.items():
                labels.setdefault(quality, QualityLabel(quality, self.method, value, evidence))
        return tuple(labels.values())

    def _evidence(self, text: str, features: Features, column: int) -> str:
        """The stretches of the text that raise the topic's score most, in the text's order."""
        weights, row_of = self.feature_weights[:, column], self._row_of
        own_cues = [
            (name, cue.places)
            for cue in features.cues
            if cue.group.startswith(f"{self.qualities[column]}.")
            for name in cue_features(cue.group)
        ]
        support: dict[tuple[int, int], float] = {}
        for name, places in own_cues or features.placed():
            if name in row_of and not _FILLERS.issuperset(name.split()):
                stretch = places[0], places[-1] + 1
                gain = weights[row_of[name]] * features.values[name]
                support[stretch] = support.get(stretch, 0) + gain
        best = sorted(support, key=lambda stretch: -support[stretch])[:_MOST_EVIDENCE]
        kept = [s for s in best if support[s] >= _WEAKEST_EVIDENCE * support[best[0]]]
        spans = word_spans(text)
        quotes = (text[spans[first][0] : spans[end - 1][1]] for first, end in _joined(kept))
        return "; ".join(dict.fromkeys(quotes))


def _joined(stretches: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for first, end in sorted(stretches):
        if joined and first <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((first, end))
    return joined


def _is_about_safety(features: Features) -> bool:
    """Words of safety with no clear word of security. The encoders confuse the two."""
    groups = {cue.group for cue in features.cues}
    if "Security.Security.strong" in groups:
        return False
    return "Safety.Safety.strong" in groups or (
        "Safety.Safety.ambiguous" in groups and "Security.Security.weak" not in groups
    )
