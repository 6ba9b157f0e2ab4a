"""The stretches of text that the inference model reads, and which of them are near each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogen.language.encoder import Vectors
from ontogen.language.sentences import sentences
from ontogen.reports.check.conflicts.demands import Demand, demands_of
from ontogen.reports.check.facts import Facts, Requirement

# A requirement up to this length is read whole, so that its sentences explain each other.
_WHOLE_CHARACTERS = 240
_NEAREST = 6
# Spelling only reorders the nearest by meaning, which keeps the work small.
_NEAREST_BY_MEANING = 40
_SPELLING_WEIGHT = 2
_CROWD = 10
_ROWS_AT_ONCE = 1000
_GRAM = 4


@dataclass(frozen=True, eq=False)
class Passage:
    requirement: Requirement
    text: str
    demands: Sequence[Demand]


class Pair(NamedTuple):
    """`meaning` and `spelling` are the cosines of their sentence vectors and character n-grams."""

    one: Passage
    other: Passage
    meaning: float
    spelling: float

    @property
    def likeness(self) -> float:
        return self.meaning + self.spelling

    @property
    def length(self) -> int:
        return len(self.one.text) + len(self.other.text)


def passages_of(facts: Facts) -> Iterator[Passage]:
    for requirement, demands in demands_of(facts).items():
        text, end = requirement.text, 0
        for piece in (
            sentences(text, requirement.language) if len(text) > _WHOLE_CHARACTERS else [text]
        ):
            start = text.index(piece, end)
            end = start + len(piece)
            if own := [d for d in demands if start <= d.clause.statement.start < end]:
                yield Passage(requirement, " ".join(piece.split()), own)


def nearest_pairs(
    passages: Sequence[Passage], vectors: Vectors, count: int = _NEAREST
) -> list[Pair]:
    """Each passage with its `count` nearest in other requirements, each pair once."""
    near, meaning = _nearest_by_meaning(passages, vectors, max(count, _NEAREST_BY_MEANING))
    grams = _gram_vectors([passage.text for passage in passages])
    spelling = np.column_stack([grams.multiply(grams[each]).sum(axis=1) for each in near.T])
    likeness = meaning + _SPELLING_WEIGHT * spelling
    # A passage that is near to everything would fill every list.
    crowding = np.sort(likeness.clip(min=0), axis=1)[:, -_CROWD:].mean(axis=1)
    best = np.argsort(crowding[near] / 2 - likeness, axis=1, kind="stable")[:, :count]
    found = {}
    for row, columns in enumerate(best):
        for column in columns[np.isfinite(meaning[row, columns])]:
            one, other = sorted((row, int(near[row, column])))
            found[one, other] = float(meaning[row, column]), float(spelling[row, column])
    return [
        Pair(passages[one], passages[other], *found[one, other]) for one, other in sorted(found)
    ]


def _nearest_by_meaning(
    passages: Sequence[Passage], vectors: Vectors, count: int
) -> tuple[NDArray[np.intp], Vectors]:
    """Their places and cosines. Those of the same requirement have minus infinity."""
    owners = np.array([passage.requirement.place for passage in passages])
    count = min(count, len(passages))
    places, cosines = [], []
    for start in range(0, len(passages), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        block = vectors[rows] @ vectors.T
        block[owners[rows, None] == owners] = -np.inf
        places.append(np.sort(np.argpartition(-block, count - 1, axis=1)[:, :count], axis=1))
        cosines.append(np.take_along_axis(block, places[-1], axis=1))
    return np.vstack(places), np.vstack(cosines)


def _gram_vectors(texts: Sequence[str]) -> Any:
    """Unit vectors of the runs of four letters in each text, the rare ones weighing most."""
    from scipy.sparse import csr_array

    grams = [
        {spaced[place : place + _GRAM] for place in range(len(spaced) - _GRAM + 1)}
        for spaced in (f" {text.lower()} " for text in texts)
    ]
    counts = Counter(gram for own in grams for gram in own)
    numbers = {gram: number for number, gram in enumerate(sorted(counts))}
    rarity = np.log((1 + len(texts)) / np.array([counts[gram] for gram in numbers], np.float32))
    columns = np.array(
        [number for own in grams for number in sorted(map(numbers.__getitem__, own))], int
    )
    rows = np.repeat(np.arange(len(texts)), [len(own) for own in grams])
    lengths = np.sqrt(np.bincount(rows, rarity[columns] ** 2))
    return csr_array((rarity[columns] / lengths[rows], (rows, columns)), (len(texts), len(numbers)))
