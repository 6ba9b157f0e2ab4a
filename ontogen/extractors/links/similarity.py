"""Scores pairs of requirements block by block, and keeps only the best few of each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.links.features import Profile
from ontogen.extractors.rules.sparse import Matrix, incidence
from ontogen.language.encoder import ENCODER_OF, EncoderName, Encoders, Vectors
from ontogen.options import Language

Places = NDArray[np.intp]

MEANING_SHARE = 0.5
TERM_WEIGHT = 0.5
RELATED_WEIGHT = 0.3
CENTRING = 0.5
CANDIDATES = 10
MOST_COMPARED = 10_000
_BLOCK = 256


@dataclass(frozen=True)
class Candidates:
    """The best `columns` of each row with their `scores`, and the best score of each column."""

    columns: Places
    scores: Vectors
    column_best: Vectors


class Similarity:
    """The cosine of weighted features, averaged with that of meanings if there are `encoders`."""

    def __init__(
        self, rows: Sequence[Profile], columns: Sequence[Profile], encoders: Encoders | None
    ) -> None:
        features = _features([*rows, *columns])
        self._sides = rows, columns
        self._features = features[: len(rows)], features[len(rows) :]
        self._encoders = encoders

    def candidates(self, note: Callable[[str], None]) -> Candidates:
        rows, columns = self._sides
        best = np.zeros((len(rows), CANDIDATES), np.intp)
        scores = np.zeros((len(rows), CANDIDATES), np.float32)
        column_best = np.zeros(len(columns), np.float32)
        for some, others, block in self._blocks(note):
            column_best[others] = np.maximum(column_best[others], block.max(axis=0))
            new = _highest(block)
            places = np.hstack([best[some], others[new]])
            values = np.hstack([scores[some], np.take_along_axis(block, new, axis=1)])
            kept = _highest(values)
            best[some] = np.take_along_axis(places, kept, axis=1)
            scores[some] = np.take_along_axis(values, kept, axis=1)
        # Rounding lets equal texts tie, wherever in a block they stood.
        return Candidates(best, scores.round(4), column_best.round(4))

    def _blocks(self, note: Callable[[str], None]) -> Iterator[tuple[Places, Places, Vectors]]:
        for (one, rows), (other, columns) in product(*map(_by_language, self._sides)):
            features = self._features[0][rows], self._features[1][columns].T.tocsr()
            if self._encoders is None:
                for some in _slices(np.arange(len(rows))):
                    yield rows[some], columns, (features[0][some] @ features[1]).toarray()
                continue
            name = encoder_for(one, other)
            left = _meanings((self._sides[0][row] for row in rows), name, self._encoders)
            right = _meanings((self._sides[1][row] for row in columns), name, self._encoders)
            if min(len(rows), len(columns)) > MOST_COMPARED:
                note(f"Each requirement was compared with the {MOST_COMPARED:,} nearest in topic.")
            for some, near in _neighbourhoods(left, right):
                block = left[some] @ right[near].T
                shared = (features[0][some] @ features[1][:, near]).toarray()
                yield (
                    rows[some],
                    columns[near],
                    MEANING_SHARE * block + (1 - MEANING_SHARE) * shared,
                )


def encoder_for(one: Language, other: Language) -> EncoderName:
    return ENCODER_OF[one] if one == other else "multilingual"


def _by_language(profiles: Sequence[Profile]) -> list[tuple[Language, Places]]:
    languages = np.array([profile.requirement.language for profile in profiles])
    return [(name, np.flatnonzero(languages == name)) for name in ENCODER_OF if name in languages]


def _slices(places: Places) -> Iterator[Places]:
    return (places[start : start + _BLOCK] for start in range(0, len(places), _BLOCK))


def _highest(block: Vectors) -> Places:
    return np.argpartition(block, -min(CANDIDATES, block.shape[1]), axis=1)[:, -CANDIDATES:]


def _neighbourhoods(left: Vectors, right: Vectors) -> Iterator[tuple[Places, Places | slice]]:
    """Two very large sides are compared by topic, so that time does not grow with their product."""
    if min(len(left), len(right)) <= MOST_COMPARED:
        yield from ((some, slice(None)) for some in _slices(np.arange(len(left))))
        return
    for some in _topics(left, np.arange(len(left))):
        closeness = right @ left[some].mean(axis=0)
        yield some, np.sort(np.argpartition(closeness, -MOST_COMPARED)[-MOST_COMPARED:])


def _topics(vectors: Vectors, places: Places) -> Iterator[Places]:
    """Halve along the direction of most variance until the groups fit in a block."""
    if len(places) <= _BLOCK:
        yield places
        return
    centred = vectors[places] - vectors[places].mean(axis=0)
    direction = np.linalg.eigh(centred.T @ centred)[1][:, -1]
    for half in np.array_split(places[np.argsort(centred @ direction, kind="stable")], 2):
        yield from _topics(vectors, half)


def _meanings(profiles: Iterable[Profile], name: EncoderName, encoders: Encoders) -> Vectors:
    """Discount what all of a document's texts share: its subject, style and language."""
    vectors = encoders.encode([profile.requirement.text for profile in profiles], name)
    vectors -= CENTRING * vectors.sum(axis=0) / (len(vectors) + 2)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)  # type: ignore[no-any-return]


def _features(profiles: Sequence[Profile]) -> Matrix:
    from scipy.sparse import hstack

    stems = [[stem for stem, _ in profile.words] for profile in profiles]
    words = incidence(stems, sorted({stem for bag in stems for stem in bag})).astype(np.float32)
    words.data = 1 + np.log(words.data)

    related = [(profile.broader.keys() | profile.implied) - profile.terms for profile in profiles]
    names = sorted(set().union(*related, *(profile.terms for profile in profiles)))
    terms = incidence((profile.terms for profile in profiles), names)
    terms = (terms + RELATED_WEIGHT * incidence(related, names)).astype(np.float32)
    return _unit(hstack([_by_rarity(words), TERM_WEIGHT * _by_rarity(terms)], "csr"))


def _by_rarity(counts: Matrix) -> Matrix:
    """The root of the inverse document frequency, so that a shared feature counts it once."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    counts.data *= np.sqrt(np.log((counts.shape[0] + 1) / (holders + 0.5)))[counts.indices]
    return counts


def _unit(matrix: Matrix) -> Matrix:
    matrix.data /= np.repeat(np.sqrt(matrix.multiply(matrix).sum(axis=1)), np.diff(matrix.indptr))
    return matrix
