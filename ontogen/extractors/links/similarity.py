"""Scores pairs of requirements block by block, and keeps only the best few of each."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.links.profiles import Profile
from ontogen.extractors.links.vectors import Meanings, encoder_for, feature_vectors
from ontogen.extractors.rules.sparse import Matrix
from ontogen.language.encoder import ENCODER_OF, EncoderName, Encoders, Vectors
from ontogen.options import Language

Places = NDArray[np.intp]

# More helps long English texts a little, and costs much across languages.
MEANING_SHARE = 0.35
MOST_COMPARED = 10_000
_BLOCK = 256
_STORED_PAIR = np.dtype([("row", "<i4"), ("column", "<i4"), ("score", "<f4")])


class Candidates(NamedTuple):
    """One entry a pair."""

    rows: Places
    columns: Places
    scores: Vectors

    def transposed(self) -> "Candidates":
        return Candidates(self.columns, self.rows, self.scores)


class Similarity:
    """A score is the cosine of the features, mixed with that of the meanings given `encoders`.

    Requirements go by their places among the `profiles`, and in results by those among the given.
    """

    def __init__(self, profiles: Sequence[Profile], encoders: Encoders | None) -> None:
        self._requirements = [profile.requirement for profile in profiles]
        self._languages = np.array([requirement.language for requirement in self._requirements])
        self._features, self._encoders = feature_vectors(profiles), encoders
        self._meanings: dict[tuple[bytes, EncoderName], Meanings] = {}

    def between(self, rows: Places, columns: Places, most: int) -> Candidates:
        """Each row's best columns, and each column's best row.

        Whole texts find them. Their two closest passages then stand for the meaning.
        """
        found = []
        for (one, some), (other, others) in product(*map(self._by_language, (rows, columns))):
            name = encoder_for(one, other)
            left, right, scores = self._kept(self._closest, rows[some], columns[others], name, most)
            found.append((some[left], others[right], scores))
        return _joined(found)

    def within(self, places: Places, most: int) -> Candidates:
        """Each requirement's closest others in its language."""
        found = []
        for language, some in self._by_language(places):
            own, name = places[some], ENCODER_OF[language]
            left, right, scores = self._kept(self._nearest, own, own, name, most + 1)
            others = left != right
            found.append((some[left[others]], some[right[others]], scores[others]))
        return _joined(found)

    def coherence(self, places: Places) -> float:
        """How much more the features of successive requirements agree than those of any two."""
        features, count = self._features[places], len(places)
        if count < 2:
            return 0.0
        total = features.sum(axis=0)
        any_two = (total @ total - features.multiply(features).sum()) / (count * (count - 1))
        return round(float(features[1:].multiply(features[:-1]).sum() / (count - 1) - any_two), 4)

    def _by_language(self, places: Places) -> list[tuple[Language, Places]]:
        found = ((name, np.flatnonzero(self._languages[places] == name)) for name in ENCODER_OF)
        return [(name, some) for name, some in found if len(some)]

    def _meaning(self, places: Places, name: EncoderName) -> Meanings:
        if (key := (places.tobytes(), name)) not in self._meanings:
            assert self._encoders
            requirements = [self._requirements[place] for place in places]
            self._meanings[key] = Meanings(requirements, name, self._encoders)
        return self._meanings[key]

    def _kept(
        self,
        find: Callable[[Places, Places, EncoderName, int], Candidates],
        rows: Places,
        columns: Places,
        name: EncoderName,
        most: int,
    ) -> Candidates:
        """Decisions change no comparison, so each round and rebuild can take it from the cache."""
        if not self._encoders:
            return find(rows, columns, name, most)
        shelf = self._encoders.shelf("pairs", name)
        key = f"{find.__name__} {most} {self._content} {_digest(rows, columns)}"
        if (stored := shelf.get(key)) is None:
            stored = np.rec.fromarrays(find(rows, columns, name, most), _STORED_PAIR).tobytes()
            shelf.put(key, stored)
        pairs = np.frombuffer(stored, _STORED_PAIR)
        return Candidates(
            pairs["row"].astype(np.intp), pairs["column"].astype(np.intp), pairs["score"]
        )

    @cached_property
    def _content(self) -> str:
        features, texts = self._features, [each.text for each in self._requirements]
        return _digest(features.indptr, features.indices, features.data, repr(texts).encode())

    def _closest(self, rows: Places, columns: Places, name: EncoderName, most: int) -> Candidates:
        left, right, scores = self._nearest(rows, columns, name, most)
        if self._encoders:
            ours, theirs = self._meaning(rows, name), self._meaning(columns, name)
            scores = scores + MEANING_SHARE * ours.gain_by_passages(theirs, left, right)
        return Candidates(left, right, scores)

    def _nearest(self, rows: Places, columns: Places, name: EncoderName, most: int) -> Candidates:
        """In the order of the rows."""
        found = []
        best_rows, best = np.zeros(len(columns), np.intp), np.full(len(columns), -np.inf, "f")
        for places, near, block in self._blocks(rows, columns, name):
            kept = min(most, len(near))
            top = np.argpartition(block, -kept, axis=1)[:, -kept:]
            scores = np.take_along_axis(block, top, axis=1)
            found.append((places.repeat(kept), near[top].ravel(), scores.ravel()))
            better = np.flatnonzero((highest := block.max(axis=0)) > best[near])
            best_rows[near[better]] = places[block[:, better].argmax(axis=0)]
            best[near[better]] = highest[better]
        compared = np.flatnonzero(np.isfinite(best))
        pairs = _joined([*found, (best_rows[compared], compared, best[compared])])
        _, first = np.unique(pairs.rows * len(columns) + pairs.columns, return_index=True)
        return Candidates(pairs.rows[first], pairs.columns[first], pairs.scores[first])

    def _blocks(
        self, rows: Places, columns: Places, name: EncoderName
    ) -> Iterator[tuple[Places, Places, Vectors]]:
        left, right = self._features[rows], self._features[columns].T.tocsr()
        if not self._encoders:
            for places in _slices(len(rows)):
                yield places, np.arange(len(columns)), (left[places] @ right).toarray()
            return
        ours, theirs = self._meaning(rows, name).whole, self._meaning(columns, name).whole
        left = left * np.float32(1 - MEANING_SHARE)
        for places, near in _neighbourhoods(ours, theirs):
            words, meanings = _chosen(right, theirs, near)
            block = (MEANING_SHARE * ours[places]) @ meanings.T
            block += (left[places] @ words).toarray()
            yield places, near, block


def _digest(*buffers: Any) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(one).digest() for one in buffers)).hexdigest()


def _chosen(words: Matrix, meanings: Vectors, near: Places) -> tuple[Matrix, Vectors]:
    return (words, meanings) if len(near) == len(meanings) else (words[:, near], meanings[near])


def _joined(found: Sequence[tuple[Places, Places, Vectors]]) -> Candidates:
    rows, columns, scores = map(np.concatenate, zip(*found, strict=True))
    # Rounding lets equal texts tie, wherever in a block they stood.
    return Candidates(rows, columns, scores.round(4))


def _slices(size: int) -> Iterator[Places]:
    return (np.arange(start, min(start + _BLOCK, size)) for start in range(0, size, _BLOCK))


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
