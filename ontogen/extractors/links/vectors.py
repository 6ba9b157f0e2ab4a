"""Requirements as vectors: of their weighted features, and of their meaning."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import hstack

from ontogen.extractors.links.profiles import Profile, subject_stems
from ontogen.extractors.rules.sparse import Matrix, incidence
from ontogen.language.encoder import ENCODER_OF, EncoderName, Encoders, Vectors
from ontogen.options import Language
from ontogen.records import Requirement

# A concept's words count already, so the concept itself adds little.
TERM_WEIGHT = 0.35
RELATED_WEIGHT = 0.5

_FEWEST_WORDS = 4
_MOST_PASSAGES = 20
_BREAK = re.compile(r"(?<=[.;!?])\s+|\n")


class Meanings:
    """A vector for each whole text, and for each of its passages."""

    def __init__(
        self, requirements: Sequence[Requirement], name: EncoderName, encoders: Encoders
    ) -> None:
        passages = list(map(_passages, requirements))
        self._vectors = centred(encoders.encode(list(chain.from_iterable(passages)), name))
        self._counts = np.array(list(map(len, passages)))
        self._starts = self._counts.cumsum() - self._counts
        self.whole = self._vectors[self._starts]

    def gain_by_passages(
        self, other: "Meanings", rows: NDArray[np.intp], columns: NDArray[np.intp]
    ) -> Vectors:
        """How much closer each pair's closest passages are than its texts. `rows` are sorted."""
        gains = np.zeros(len(rows), np.float32)
        several = np.flatnonzero(self._counts[rows] * other._counts[columns] > 1)
        bounds = np.flatnonzero(np.diff(rows[several], prepend=-1, append=-1))
        for pairs in (several[start:end] for start, end in pairwise(bounds)):
            row, counts = rows[pairs[0]], other._counts[columns[pairs]]
            firsts = counts.cumsum() - counts
            places = np.arange(counts.sum()) + (other._starts[columns[pairs]] - firsts).repeat(
                counts
            )
            own = self._vectors[self._starts[row] : self._starts[row] + self._counts[row]]
            closeness = own @ other._vectors[places].T
            gains[pairs] = np.maximum.reduceat(closeness.max(axis=0), firsts) - closeness[0, firsts]
        return gains


def encoder_for(one: Language, other: Language) -> EncoderName:
    return ENCODER_OF[one] if one == other else "multilingual"


def _passages(requirement: Requirement) -> list[str]:
    """The whole text, then its titles, list items and clauses.

    They link better than whole sentences, and a cut too many does no harm.
    """
    cuts = _BREAK.split(requirement.text.strip())
    full = [passage for passage in cuts if len(passage.split()) >= _FEWEST_WORDS]
    return list(dict.fromkeys([requirement.text, *full[:_MOST_PASSAGES]]))


def centred(vectors: Vectors) -> Vectors:
    """Discount what all the texts share: their subject, style and language.

    The mean of a few texts says little about that, so it is shrunk.
    """
    vectors -= vectors.sum(axis=0) / (len(vectors) + 5)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def feature_vectors(profiles: Sequence[Profile]) -> Matrix:
    related = [(profile.broader.keys() | profile.implied) - profile.terms for profile in profiles]
    names = sorted(set().union(*related, *(profile.terms for profile in profiles)))
    terms = incidence((profile.terms for profile in profiles), names)
    terms = (terms + RELATED_WEIGHT * incidence(related, names)).astype(np.float32)
    words, _ = _weighted_words(profiles)
    return _of_unit_length(hstack([words, TERM_WEIGHT * _by_rarity(terms)], "csr"))


def word_vectors(profiles: Sequence[Profile]) -> tuple[Matrix, Matrix]:
    """Each requirement's words, and the part of that vector which its subject makes up."""
    words, stems = _weighted_words(profiles)
    words = _of_unit_length(words)
    return words, words.multiply(incidence(map(subject_stems, profiles), stems)).tocsr()


def _weighted_words(profiles: Sequence[Profile]) -> tuple[Matrix, list[str]]:
    bags = [[stem for stem, _ in profile.words] for profile in profiles]
    stems = sorted(set().union(*bags))
    words = incidence(bags, stems).astype(np.float32)
    words.data = 1 + np.log(words.data)
    return _by_rarity(words), stems


def _of_unit_length(matrix: Matrix) -> Matrix:
    matrix.data /= np.repeat(np.sqrt(matrix.multiply(matrix).sum(axis=1)), np.diff(matrix.indptr))
    return matrix


def _by_rarity(counts: Matrix) -> Matrix:
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    counts.data *= np.log((counts.shape[0] + 1) / (holders + 0.5))[counts.indices]
    return counts
