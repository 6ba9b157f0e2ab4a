"""The pairs of terms that are worth judging, each with what speaks for and against it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.concepts.model import Concept, Label
from ontogen.extractors.synonyms.usage import Usage, unit_rows
from ontogen.extractors.synonyms.wording import Wording, alike_pairs, compare, pieces_of
from ontogen.extractors.taxonomy.general import look_up
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.language.encoder import ENCODER_OF, Encoders, Vectors
from ontogen.language.general_ontology import GeneralConcept
from ontogen.language.related_words import word_key
from ontogen.language.words import TaggedWords
from ontogen.options import Language
from ontogen.records import Specification

# The most used terms are compared by their words. Those that recur, up to a number that keeps
# this quick, are the common ones, which are also compared by their meaning and use.
_MOST_TERMS, _MOST_COMMON = 3000, 600
_NEAREST = 8
_PARALLEL = 0.55
# Two names of one thing rarely share a requirement, while two things often do.
_MOST_SHARED = 0.2
# A link between requirements with more pairs of terms than this says nothing about any of them.
_MOST_LINKED_PAIRS = 30


class Candidate(NamedTuple):
    """`one` is used at least as often as `other`."""

    one: int
    other: int
    wording: Wording
    features: dict[str, float]


class Terms:
    """The terms of one language's requirements, the most used first, each known by its place."""

    def __init__(
        self,
        specification: Specification,
        words: Sequence[TaggedWords],
        taxonomy: Taxonomy,
        language: Language,
    ) -> None:
        requirements = specification.requirements
        # A text that stands twice counts once, and the order of the texts does not count.
        places = {r.text: n for n, r in enumerate(requirements) if r.language == language}
        self._texts = sorted(places)
        self._words = [words[places[text]] for text in self._texts]
        users: dict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(self._texts):
            for key in {reference.key for reference in taxonomy.lexicon.references[places[text]]}:
                users[key].append(row)
        keys = sorted(sorted(users), key=lambda key: -len(users[key]))[:_MOST_TERMS]
        self._users = [users[key] for key in keys]
        self.common = min(sum(len(found) > 1 for found in self._users), _MOST_COMMON)
        self.concepts: list[Concept] = [taxonomy.lexicon.concepts[key] for key in keys]
        self._taxonomy, self._language = taxonomy, language
        self._pieces = [pieces_of(concept) for concept in self.concepts]
        self._terms_with = Counter(
            word for pieces in self._pieces for word in {word_key(p, language) for p in pieces}
        )
        self._linked = _linked(specification, taxonomy, keys)

    def usage(self, encoders: Encoders) -> Usage:
        vectors = encoders.encode(self._texts, ENCODER_OF[self._language])
        return Usage(self._users, self._words, vectors, self.common)

    def candidates(self, usage: Usage, encoders: Encoders) -> Iterator[Candidate]:
        """Terms whose words correspond, and close or linked terms that never share a text."""
        common, language = self.common, self._language
        # The encoder knows a German compound's parts better than the whole.
        names = encoders.encode([" ".join(p) for p in self._pieces[:common]], ENCODER_OF[language])
        names = unit_rows(names - names.mean(axis=0))
        apart = usage.together[:, :common] == 0
        tables = (names @ names.T, usage.topics, usage.neighbours)
        overall = _ranks(np.sum([table / (table.std() + 1e-6) for table in tables], axis=0), apart)
        by_topic = _ranks(tables[1], apart)
        is_near = np.triu(apart & (np.minimum(overall, overall.T) < _NEAREST))
        near = {(one, other) for one, other in np.argwhere(is_near).tolist()}
        near.update(pair for pair in self._linked if pair[0] < common and not usage.together[pair])

        for one, other in sorted(near | alike_pairs(self._pieces, language)):
            if one >= common or usage.together[one, other] > _MOST_SHARED * usage.counts[other]:
                continue
            wording = compare(self._pieces[one], self._pieces[other], language)
            if wording.tells_apart or not (wording.is_alike or (one, other) in near):
                continue
            is_common = other < common
            ranks = (overall[one, other], overall[other, one]) if is_common else (_NEAREST,) * 2
            features = {
                **self._features_of_names(one, other, wording),
                "rivals": sum(log(1 + rank) for rank in ranks),
                "nearest topic": is_common and by_topic[one, other] == by_topic[other, one] == 0,
                "closest texts": (closest := usage.closest_texts(one, other)),
                # One author writes the same sentence about each of several things.
                "parallel texts": max(closest - _PARALLEL, 0) * 4,
                "linked": min(self._linked.get((one, other), 0), 1),
                "used once": usage.counts[other] == 1,
            }
            yield Candidate(one, other, wording, features)

    def _features_of_names(self, one: int, other: int, wording: Wording) -> dict[str, float]:
        both = (self._pieces[one], self._pieces[other])
        is_phrase = min(map(len, both)) > 1
        spread = [
            max(self._terms_with[word_key(piece, self._language)] for piece in rest)
            for rest in wording.differing
        ]
        kinds = [self._kinds(pieces[-1]) for pieces in both]
        is_person = [any(kind.branch == "Person" for kind in found) for found in kinds]
        return {
            "alike": wording.is_alike and (is_phrase or wording.difference != "near"),
            "equal head": wording.heads == "equal",
            "alike head": wording.heads not in ("equal", "none"),
            # With one head, the terms differ in their fronts, even if those begin alike.
            "alike front": wording.fronts != "none"
            and (wording.is_alike or wording.heads != "equal"),
            "phrases": is_phrase,
            # A word that many terms have is a subject of the text in its own right.
            "widespread": log(min(spread)),
            "general": log(max(n if len(p) == 1 else 1 for n, p in zip(spread, both, strict=True))),
            "one a person": wording.heads == "none" and is_person[0] != is_person[1],
            "other kind": wording.heads == "none" and all(kinds) and kinds[0].isdisjoint(kinds[1]),
        }

    def _kinds(self, head: str) -> set[GeneralConcept]:
        noun = look_up(Label(head, self._language))
        return set(noun.meanings) if noun else set()


def _linked(
    specification: Specification, taxonomy: Taxonomy, keys: Sequence[str]
) -> dict[tuple[int, int], float]:
    """A term that only one end of a stated link has may be the other end's word for the thing.

    The fewer such terms the two ends have, the more it counts.
    """
    places = {key: place for place, key in enumerate(keys)}
    used = zip(specification.requirements, taxonomy.lexicon.references, strict=False)
    references = {requirement.key: found for requirement, found in used}
    linked: dict[tuple[int, int], float] = defaultdict(float)
    for ends in sorted({(link.source, link.target) for link in specification.links if link.target}):
        source, target = (
            {places[r.key] for r in references.get(end, ()) if r.key in places} for end in ends
        )
        if (pairs := len(source - target) * len(target - source)) <= _MOST_LINKED_PAIRS:
            for pair in product(source - target, target - source):
                linked[min(pair), max(pair)] += pairs**-0.5
    return linked


def _ranks(likeness: Vectors, allowed: NDArray[np.bool_]) -> NDArray[np.intp]:
    """How many of the allowed terms are more like each row's term than each column's is."""
    likeness = likeness.round(4)
    rivals = np.sort(np.where(allowed, -likeness, np.inf), axis=1)
    return np.array([np.searchsorted(*rows) for rows in zip(rivals, -likeness, strict=True)])
