"""Small questions about a run of words."""

from collections.abc import Sequence
from itertools import pairwise

from ontogen.extractors.parts.grammar.clauses import SUBORDINATORS
from ontogen.extractors.parts.model import Span
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import BINDING
from ontogen.language.parsed import Word

_LOOSE = frozenset(",;:.!?-–—•*")


Words = Sequence[Word]


def has_finite(words: Words, depth: int = 0) -> bool:
    return any(word.finite and word.depth <= depth for word in words)


def binds(words: Words) -> bool:
    return any(word.key in BINDING for word in words)


def trimmed(words: Words) -> Words:
    """Without the punctuation and conjunctions at its ends."""
    start, end = 0, len(words)
    while start < end and _is_loose(words[start]):
        start += 1
    while start < end and _is_loose(words[end - 1]):
        end -= 1
    return words[start:end]


def _is_loose(word: Word) -> bool:
    if word.quantity:
        return False
    return word.low in _LOOSE or (word.key in JOINERS and word.low != "nor")


def stretches(words: Words) -> tuple[Span, ...]:
    runs: list[list[Word]] = []
    for word in words:
        if runs and runs[-1][-1].place + 1 == word.place:
            runs[-1].append(word)
        else:
            runs.append([word])
    kept = [inner for run in runs if (inner := trimmed(run))] or runs
    return tuple(Span(run[0].start, run[-1].end) for run in kept)


def written(words: Words) -> str:
    spaced = (" " * (before.end < word.start) + word.text for before, word in pairwise(words))
    return words[0].text + "".join(spaced)


def in_subclause(words: Words) -> bool:
    """Whether German words end inside a subordinate clause that follows a comma."""
    pieces = chunks(words)
    return len(pieces) > 1 and words[-1].text != "," and words[pieces[-1][0]].subordinate


def opens_subclause(word: Word) -> bool:
    return word.key in SUBORDINATORS and word.pos != "DET" and not word.depth


def chunks(words: Words, start: int = 0) -> list[tuple[int, int]]:
    """The ranges between the commas, from `start` on."""
    depth = min((word.depth for word in words[start:]), default=0)
    commas = [
        place
        for place in range(start, len(words))
        if words[place].text in ",;:" and words[place].depth == depth
    ]
    bounds = zip([start - 1, *commas], [*commas, len(words)], strict=True)
    return [(before + 1, end) for before, end in bounds if before + 1 < end]
