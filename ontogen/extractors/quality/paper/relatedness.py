"""Hirst and St-Onge's relatedness of a word to the nearest of a list of terms.

A path may pass a sense twice. Links with no inverse, such as entailment, are not followed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ontogen.language.thesauri import Direction, Sense, Thesaurus
from ontogen.options import Language

_C = 8
_K = 1
_SHORTEST_PATH = 2
_LONGEST_PATH = 5
_BACKWARDS: dict[Direction, Direction] = {"down": "up", "across": "across"}

Shape = tuple[Direction, ...]

# Nothing may precede an upward link, and a path turns once at most, except up, across, down.
# So a path is some upward links and then one of these endings; the last only if there are none.
_AFTER_UP: tuple[Shape, ...] = ((), ("down",), ("across",), ("across", "down"))
_ENDINGS: tuple[Shape, ...] = (*_AFTER_UP, ("down", "across"))


class Relatedness:
    """Call it with a word for a value from 0 to 1.

    Walking down from a word would visit most of a thesaurus. So the endings of paths are walked
    once, backwards from the terms, and only the upward links from each word. That leaves out
    links with no inverse, such as entailment.
    """

    def __init__(self, terms: Iterable[str], thesaurus: Thesaurus, language: Language) -> None:
        self._thesaurus, self._language = thesaurus, language
        self._terms = {term: frozenset(thesaurus.senses(term, language)) for term in terms}
        targets = frozenset[Sense]().union(*self._terms.values())
        self._strong = targets | self._step(targets, "across")
        self._one_link_from = {
            term: self._step(senses, "up") | self._step(senses, "down")
            for term, senses in self._terms.items()
        }
        self._endings: dict[Sense, set[tuple[Shape, int]]] = defaultdict(set)
        for shape in _ENDINGS:
            for senses, length in self._starts_of(shape, targets):
                for sense in senses:
                    self._endings[sense].add((shape, length))

    def __call__(self, word: str) -> float:
        senses = frozenset(self._thesaurus.senses(word, self._language))
        if word in self._terms or senses & self._strong or self._is_linked_compound(word, senses):
            return 1.0
        best = 0
        for ups in range(_LONGEST_PATH + 1):
            for shape, rest in {end for sense in senses for end in self._endings.get(sense, ())}:
                if _SHORTEST_PATH <= ups + rest <= _LONGEST_PATH and (
                    shape in _AFTER_UP or not ups
                ):
                    turns = len(shape) + bool(ups) - 1
                    best = max(best, _C - ups - rest - _K * turns)
            senses = self._step(senses, "up")
        return best / (2 * _C)

    def _is_linked_compound(self, word: str, senses: frozenset[Sense]) -> bool:
        return any(
            (word in term or term in word) and senses & linked
            for term, linked in self._one_link_from.items()
        )

    def _step(self, senses: Iterable[Sense], direction: Direction) -> frozenset[Sense]:
        return frozenset(
            n for sense in senses for n in self._thesaurus.neighbours(sense, direction)
        )

    def _starts_of(
        self, shape: Shape, ends: frozenset[Sense], length: int = 0
    ) -> Iterator[tuple[frozenset[Sense], int]]:
        """The senses from which a path of this shape leads to `ends`, for each length."""
        if not shape:
            yield ends, length
            return
        for longer in range(length + 1, _LONGEST_PATH + 1):
            ends = self._step(ends, _BACKWARDS[shape[-1]])
            yield from self._starts_of(shape[:-1], ends, longer)
