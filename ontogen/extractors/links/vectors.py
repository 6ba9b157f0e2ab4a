"""Requirements as vectors: of their weighted features, and of their meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.links.features import Profile
from ontogen.extractors.rules.sparse import Matrix, incidence
from ontogen.language.encoder import ENCODER_OF, EncoderName, Encoders, Vectors
from ontogen.options import Language

TERM_WEIGHT = 0.35
RELATED_WEIGHT = 0.5
RARITY_POWER = 0.35

_SENTENCE_END = re.compile(r"(?<=[.;!?])\s+|\n")
_FEWEST_WORDS = 4
_MOST_SENTENCES = 20


@dataclass(frozen=True)
class Meanings:
    """`passages` has a vector for each whole text, followed by one for each of its sentences."""

    whole: Vectors
    passages: list[Vectors]


def encoder_for(one: Language, other: Language) -> EncoderName:
    return ENCODER_OF[one] if one == other else "multilingual"


def meaning_vectors(profiles: Sequence[Profile], name: EncoderName, encoders: Encoders) -> Meanings:
    passages = [_passages(profile.requirement.text) for profile in profiles]
    vectors = centred(encoders.encode(list(chain.from_iterable(passages)), name))
    starts = [0, *accumulate(map(len, passages))]
    return Meanings(vectors[starts[:-1]], [vectors[start:end] for start, end in pairwise(starts)])


def _passages(text: str) -> list[str]:
    full = [found for found in sentences(text) if len(found.split()) >= _FEWEST_WORDS]
    return list(dict.fromkeys([text, *full[:_MOST_SENTENCES]]))


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text.strip())


def centred(vectors: Vectors) -> Vectors:
    """Discount what all the texts share: their subject, style and language.

    The mean of a few texts says little about that, so it is shrunk.
    """
    vectors -= vectors.sum(axis=0) / (len(vectors) + 5)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def feature_vectors(profiles: Sequence[Profile]) -> Matrix:
    from scipy.sparse import hstack

    stems = [[stem for stem, _ in profile.words] for profile in profiles]
    words = incidence(stems, sorted({stem for bag in stems for stem in bag})).astype(np.float32)
    words.data = 1 + np.log(words.data)

    related = [(profile.broader.keys() | profile.implied) - profile.terms for profile in profiles]
    names = sorted(set().union(*related, *(profile.terms for profile in profiles)))
    terms = incidence((profile.terms for profile in profiles), names)
    terms = (terms + RELATED_WEIGHT * incidence(related, names)).astype(np.float32)

    matrix = hstack([_by_rarity(words), TERM_WEIGHT * _by_rarity(terms)], "csr")
    matrix.data /= np.repeat(np.sqrt(matrix.multiply(matrix).sum(axis=1)), np.diff(matrix.indptr))
    return matrix


def _by_rarity(counts: Matrix) -> Matrix:
    """A damped inverse document frequency, since a product of two vectors squares it."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    counts.data *= (rarity(holders, counts.shape[0]) ** RARITY_POWER)[counts.indices]
    return counts


def rarity(holders: NDArray[np.intp], texts: int) -> NDArray[np.float64]:
    return np.log((texts + 1) / (holders + 0.5))
