"""Checks that a design requirement answers what a customer demands, beyond sharing its subject.

“The tailgate shall be painted” resembles every requirement on the tailgate. So each of its words
is sought in the partner, by stem or else by meaning, and a subject that both have is no answer.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontogen.extractors.links.features import Profile, translated, untranslated
from ontogen.extractors.links.vectors import centred, rarity, sentences
from ontogen.language.encoder import ENCODER_OF, EncoderName, Encoders, Vectors

# For the mean of a pair's score and the share of the demand that is answered.
LEAST_SUPPORT = 0.24
# A subject can be part of the demand: “A low battery voltage shall be recorded.”
SUBJECT_WEIGHT = 0.5
# A longer text demands several things, and a partner need answer only one.
MOST_WORDS = 15


class Pair(NamedTuple):
    customer: Profile
    design: Profile
    score: float


def answered(pairs: Sequence[Pair], profiles: Sequence[Profile], encoders: Encoders) -> list[Pair]:
    """Leave out the pairs in which a short, single demand finds too little answer."""
    demands = _Demands(profiles, encoders)
    return [
        pair
        for pair in pairs
        if not _is_one_demand(pair.customer)
        or (pair.score + demands.share_answered(pair.customer, pair.design)) / 2 >= LEAST_SUPPORT
    ]


def _is_one_demand(customer: Profile) -> bool:
    return (
        bool(customer.subject)
        and len(set(map(untranslated, dict(customer.words).values()))) <= MOST_WORDS
        and len(sentences(customer.requirement.text)) == 1
    )


class _Demands:
    def __init__(self, profiles: Sequence[Profile], encoders: Encoders) -> None:
        self._profiles, self._encoders = profiles, encoders
        self._uses = Counter(stem for profile in profiles for stem in dict(profile.words))
        self._vectors: dict[EncoderName, dict[str, Vectors]] = {}

    def share_answered(self, customer: Profile, design: Profile) -> float:
        """Rare words weigh most. Any two words are a little alike, so closeness is squared."""
        wanted, given = dict(customer.words), dict(design.words)
        if not wanted or not given:
            return 0.0
        # Across languages, the German words have been put into English.
        language = customer.requirement.language
        name = ENCODER_OF[language if language == design.requirement.language else "en"]
        closest = (self._meanings(wanted, name) @ self._meanings(given, name).T).max(axis=1)
        subject = _subject_stems(customer)
        of_both = subject & _subject_stems(design)
        found = [
            0.0 if stem in of_both else 1.0 if stem in given else float(closeness) ** 2
            for stem, closeness in zip(wanted, closest, strict=True)
        ]
        weights = rarity(np.array([self._uses[stem] for stem in wanted]), len(self._profiles))
        weights *= [SUBJECT_WEIGHT if stem in subject else 1 for stem in wanted]
        return _share_of_words(list(wanted.values()), found, list(weights))

    def _meanings(self, words: dict[str, str], name: EncoderName) -> Vectors:
        if name not in self._vectors:
            every = sorted({translated(word) for p in self._profiles for _, word in p.words})
            vectors = centred(self._encoders.encode(every, name))
            self._vectors[name] = dict(zip(every, vectors, strict=True))
        return np.array([self._vectors[name][translated(word)] for word in words.values()])


def _share_of_words(shown: list[str], found: list[float], weights: list[float]) -> float:
    """A German word counts once, by the equivalent that is best answered."""
    stems = defaultdict(list)
    for word, share, weight in zip(shown, found, weights, strict=True):
        stems[word].append((share, weight))
    best: dict[str, tuple[float, ...]] = {}
    for word, pairs in stems.items():
        source = untranslated(word)
        best[source] = max(best.get(source, ()), tuple(np.mean(pairs, axis=0)))
    shares, own_weights = zip(*best.values(), strict=True)
    return float(np.average(shares, weights=own_weights))


def _subject_stems(profile: Profile) -> set[str]:
    """Looking inside the subject's words finds the parts of a compound."""
    return {stem for stem, word in profile.words if untranslated(word).lower() in profile.subject}
