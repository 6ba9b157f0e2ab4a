"""What the requirements that use two terms say about whether they name one thing."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ontogen.language.encoder import Vectors
from ontogen.language.words import TaggedWords

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")
# So many of a term's requirements show its use well enough.
_MOST_USES = 20


class Usage:
    """`users` has the places of the texts that use each term. `words` and `vectors` are theirs.

    For the first `common` terms, tables say how many texts have one `together` with any term, and
    how alike the `topics` of two terms' texts are, and their `neighbours`.
    """

    def __init__(
        self,
        users: Sequence[Sequence[int]],
        words: Sequence[TaggedWords],
        vectors: Vectors,
        common: int,
    ) -> None:
        self.counts = [len(found) for found in users]
        self._samples = [list(found[:: len(found) // _MOST_USES + 1]) for found in users]
        self._vectors = unit_rows(vectors - vectors.mean(axis=0))
        uses = _table(users, len(words))
        self.together = (uses[:common] @ uses.T).toarray()
        topics = unit_rows(uses[:common] @ self._vectors)
        self.topics = topics @ topics.T

        content = [
            {w for w, kind in zip(text.lemmas, text.classes, strict=True) if kind in _CONTENT}
            for text in words
        ]
        self._lemmas = sorted(set().union(*content))
        columns = {lemma: column for column, lemma in enumerate(self._lemmas)}
        has = _table([[columns[lemma] for lemma in found] for found in content], len(columns))
        rarity = np.log((len(words) + 1) / has.sum(axis=0))
        around = sparse.csr_array((uses @ has).sqrt() * rarity)
        lengths = np.sqrt(around.power(2).sum(axis=1)) + 1e-6
        self._around = sparse.csr_array(around / lengths[:, None])
        self.neighbours = (self._around[:common] @ self._around[:common].T).toarray()

    def closest_texts(self, one: int, other: int) -> float:
        first, second = self._samples[one], self._samples[other]
        likeness = self._vectors[first] @ self._vectors[second].T
        return float(np.where(np.equal.outer(first, second), 0, likeness).max())

    def shared_words(self, one: int, other: int) -> list[str]:
        """The words around both terms, the most telling first."""
        weights = (self._around[[one]] * self._around[[other]]).tocoo()
        ranked = sorted(zip(-weights.data.round(4), weights.col, strict=True))
        return [self._lemmas[column] for _, column in ranked]


def unit_rows(rows: Vectors) -> Vectors:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6))


def _table(rows: Sequence[Sequence[int]], width: int) -> sparse.csr_array:
    """A one in each of the given columns of each row."""
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.array([column for row in rows for column in sorted(row)], np.int32)
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), (len(rows), width))
