"""Scores pairs of requirements block by block, and keeps only the best few of each row."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.links.features import Profile
from ontogen.extractors.links.vectors import Meanings, encoder_for, feature_vectors, meaning_vectors
from ontogen.extractors.rules.sparse import Matrix
from ontogen.language.encoder import ENCODER_OF, Encoders, Vectors
from ontogen.options import Language

Places = NDArray[np.intp]

MEANING_SHARE = 0.35
CANDIDATES = 10
MOST_COMPARED = 10_000
_BLOCK = 256


class Candidates(NamedTuple):
    """One entry a pair."""

    rows: Places
    columns: Places
    scores: Vectors


def find_candidates(
    rows: Sequence[Profile], columns: Sequence[Profile], encoders: Encoders | None
) -> Candidates:
    """A score is the cosine of the features, mixed with that of the meanings given `encoders`."""
    features, found = feature_vectors([*rows, *columns]), []
    for (one, some), (other, others) in product(_by_language(rows), _by_language(columns)):
        left, right = features[some], features[len(rows) + others].T.tocsr()
        if encoders:
            name = encoder_for(one, other)
            of_rows = meaning_vectors([rows[place] for place in some], name, encoders)
            of_columns = meaning_vectors([columns[place] for place in others], name, encoders)
            blocks = _by_both(left, right, of_rows, of_columns)
        else:
            blocks = _by_features(left, right)
        for places, best, scores in blocks:
            found.append((some[places].repeat(best.shape[1]), others[best].ravel(), scores.ravel()))
    pairs = Candidates(*map(np.concatenate, zip(*found, strict=True)))
    # Rounding lets equal texts tie, wherever in a block they stood.
    return pairs._replace(scores=pairs.scores.round(4))


def _by_language(profiles: Sequence[Profile]) -> list[tuple[Language, Places]]:
    languages = np.array([profile.requirement.language for profile in profiles])
    return [(name, np.flatnonzero(languages == name)) for name in ENCODER_OF if name in languages]


def _by_features(left: Matrix, right: Matrix) -> Iterator[tuple[Places, Places, Vectors]]:
    for places in _slices(left.shape[0]):
        block = (left[places] @ right).toarray()
        best = _highest(block)
        yield places, best, np.take_along_axis(block, best, axis=1)


def _by_both(
    left: Matrix, right: Matrix, rows: Meanings, columns: Meanings
) -> Iterator[tuple[Places, Places, Vectors]]:
    """Whole texts find the candidates. Their two closest sentences then stand for the meaning."""
    for places, near in _neighbourhoods(rows.whole, columns.whole):
        shared = (1 - MEANING_SHARE) * (left[places] @ right[:, near]).toarray()
        best = _highest(shared + MEANING_SHARE * (rows.whole[places] @ columns.whole[near].T))
        scores, best = np.take_along_axis(shared, best, axis=1), near[best]
        meanings = [
            [(rows.passages[row] @ columns.passages[column].T).max() for column in own]
            for row, own in zip(places, best, strict=True)
        ]
        yield places, best, scores + MEANING_SHARE * np.array(meanings)


def _slices(size: int) -> Iterator[Places]:
    return (np.arange(start, min(start + _BLOCK, size)) for start in range(0, size, _BLOCK))


def _highest(block: Vectors) -> Places:
    return np.argpartition(-block, min(CANDIDATES, block.shape[1]) - 1, axis=1)[:, :CANDIDATES]


def _neighbourhoods(rows: Vectors, columns: Vectors) -> Iterator[tuple[Places, Places]]:
    """Two very large sides are compared by topic, so that time does not grow with their product."""
    if len(columns) <= MOST_COMPARED:
        yield from ((places, np.arange(len(columns))) for places in _slices(len(rows)))
        return
    for places in _topics(rows, np.arange(len(rows))):
        closeness = columns @ rows[places].mean(axis=0)
        yield places, np.sort(np.argpartition(closeness, -MOST_COMPARED)[-MOST_COMPARED:])


def _topics(vectors: Vectors, places: Places) -> Iterator[Places]:
    """Halve along the direction of most variance until the groups fit in a block."""
    if len(places) <= _BLOCK:
        yield places
        return
    spread = vectors[places] - vectors[places].mean(axis=0)
    direction = np.linalg.eigh(spread.T @ spread)[1][:, -1]
    for half in np.array_split(places[np.argsort(spread @ direction, kind="stable")], 2):
        yield from _topics(vectors, half)
