"""Finds cue phrases, such as "within .. seconds", among the words of a text.

A phrase is a row of slots, with `..` where up to six other words may stand. A slot lists
alternatives with `|`; in each, `*` stands for any letters and `#` for a number.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from ontogen.language.morphology import fold
from ontogen.language.tokens import WORDS_AND_NUMBERS

_LONGEST_GAP = 6
_KEY_LENGTH = 3


def folded_words(text: str) -> list[str]:
    return list(map(fold, WORDS_AND_NUMBERS.findall(text)))


def word_spans(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in WORDS_AND_NUMBERS.finditer(text)]


class Cue(NamedTuple):
    """`places` are the positions of the words that fill the phrase's slots."""

    group: str
    places: tuple[int, ...]


class _Step(NamedTuple):
    slot: str
    gap: int


class CueFinder:
    """Looks at each distinct word once, so the number of phrases hardly affects the time."""

    def __init__(self, phrases: Mapping[str, Sequence[str]]) -> None:
        self._opened_by: dict[str, list[tuple[str, list[_Step]]]] = defaultdict(list)
        slots: set[str] = set()
        for group, listed in phrases.items():
            for phrase in listed:
                first, *rest = steps = list(_steps(phrase))
                self._opened_by[first.slot].append((group, rest))
                slots.update(step.slot for step in steps)
        self._patterns: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for slot in sorted(slots):
            for pattern in map(fold, slot.split("|")):
                self._patterns[_key(pattern)].append((pattern, slot))
        self._known: dict[str, tuple[str, ...]] = {}

    def find(self, words: Sequence[str]) -> list[Cue]:
        """`words` are folded."""
        known = self._known
        filled = [known[word] if word in known else self._slots_of(word) for word in words]
        return [
            Cue(group, places)
            for start, slots in enumerate(filled)
            for slot in slots
            for group, rest in self._opened_by.get(slot, ())
            if (places := _follow(rest, filled, (start,)))
        ]

    def _slots_of(self, word: str) -> tuple[str, ...]:
        keys = [f"*{word[start : start + _KEY_LENGTH]}" for start in range(len(word))]
        keys += [word[:length] for length in range(1, _KEY_LENGTH + 1)]
        slots = {
            slot
            for key in keys
            for pattern, slot in self._patterns.get(key, ())
            if _matches(word, pattern)
        }
        if word[0].isdigit():
            slots.update(slot for _, slot in self._patterns.get("#", ()))
        return self._known.setdefault(word, tuple(sorted(slots)))


def _steps(phrase: str) -> Iterator[_Step]:
    gap = 0
    for slot in phrase.split():
        if slot != "..":
            yield _Step(slot, gap)
        gap = _LONGEST_GAP if slot == ".." else 0


def _key(pattern: str) -> str:
    """The first letters that a word must have to match; `*` before them if anywhere will do."""
    letters = pattern.lstrip("*").partition("*")[0][:_KEY_LENGTH]
    return f"*{letters}" if pattern.startswith("*") else letters


def _matches(word: str, pattern: str) -> bool:
    if "*" not in pattern:
        return word == pattern
    # The plain test spares compiling most patterns.
    return all(piece in word for piece in pattern.split("*")) and fnmatchcase(word, pattern)


def _follow(
    steps: Sequence[_Step], filled: Sequence[tuple[str, ...]], places: tuple[int, ...]
) -> tuple[int, ...]:
    for slot, gap in steps:
        for place in range(places[-1] + 1, min(places[-1] + 2 + gap, len(filled))):
            if slot in filled[place]:
                places += (place,)
                break
        else:
            return ()
    return places
