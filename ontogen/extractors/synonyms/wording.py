"""What two terms' own words say about whether they name one thing."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise, product
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from ontogen.extractors.concepts.model import Concept
from ontogen.language.dictionary import dictionary
from ontogen.language.inflection import german_adjective_stem
from ontogen.language.related_words import groups_of, relation_of, word_key
from ontogen.language.tokens import ALPHANUMERICS
from ontogen.options import Language

Pieces = tuple[str, ...]
Likeness = Literal["equal", "spelling", "same", "near", "opposed", "none"]

_ALIKE: tuple[Likeness, ...] = ("equal", "spelling", "same", "near")
_MOST_PIECES = 6
# In shorter words, one letter makes another word.
_SHORTEST_MISTYPED = 7
_SHORTEST_CLIPPING = 3
# More terms than this with one pattern are a series, and comparing them all would take long.
_LARGEST_BLOCK = 12


class Wording(NamedTuple):
    """`differing` is what is left of each term without the words that both open or end with."""

    differing: tuple[Pieces, Pieces]
    difference: Likeness
    heads: Likeness
    fronts: Likeness

    @property
    def is_alike(self) -> bool:
        return self.difference in _ALIKE

    @property
    def tells_apart(self) -> bool:
        """Opposites, numbers, letters and two acronyms do, and so does a word that one lacks."""
        pieces = [piece for rest in self.differing for piece in rest]
        short, long = sorted(("".join(rest).lower() for rest in self.differing), key=len)
        return (
            self.difference == "opposed"
            or not all(self.differing)
            or (long.startswith(short) and self.difference == "none")
            or any(len(piece) < 2 or not piece.isalpha() for piece in pieces)
            or all(any(map(str.isupper, rest)) for rest in self.differing)
        )


def pieces_of(concept: Concept) -> Pieces:
    """The words of its label, with compounds split."""
    label, language = concept.label
    cuts = {len(label) - len(h) for h in concept.heads if label.lower().endswith(h.lower())}
    stretches = (label[start:end] for start, end in pairwise(sorted({0, *cuts, len(label)})))
    words = [word for stretch in stretches for word in ALPHANUMERICS.findall(stretch)]
    if language == "de" and " " in label and label[0].islower():
        words[0] = german_adjective_stem(words[0])
    return tuple(words) if len(words) <= _MOST_PIECES else ("".join(words),)


def key_of(pieces: Pieces, language: Language) -> str:
    return word_key("".join(pieces), language)


def compare(one: Pieces, other: Pieces, language: Language) -> Wording:
    differing = _without_shared(one, other, language)
    fronts = product(_beginnings(one)[:-1], _beginnings(other)[:-1])
    heads = product(_endings(one), _endings(other))
    return Wording(
        differing,
        _difference(*differing, language),
        _best([_likeness(*pair, language) for pair in heads]),
        _best([_likeness(*pair, language) for pair in fronts]),
    )


def alike_pairs(terms: Sequence[Pieces], language: Language) -> set[tuple[int, int]]:
    """The places of the terms whose words may correspond, found without comparing all."""
    blocks: dict[tuple[object, object], set[int]] = defaultdict(set)
    for place, pieces in enumerate(terms):
        for cut in range(len(pieces)):
            front, head = (_marks(part, language) for part in (pieces[:cut], pieces[cut:]))
            for block in product(front, head):
                blocks[block].add(place)
        if initials := _initials(pieces):
            blocks["", word_key(initials, language)].add(place)
    small = (sorted(block) for block in blocks.values() if 1 < len(block) <= _LARGEST_BLOCK)
    return {pair for block in small for pair in combinations(block, 2)}


def _marks(pieces: Pieces, language: Language) -> set[object]:
    """Words that are alike share a mark."""
    key = key_of(pieces, language)
    beginning = key[:_SHORTEST_CLIPPING] if len(pieces) == 1 else key
    return {key, beginning, *groups_of(key, "same", language), *groups_of(key, "near", language)}


def _beginnings(pieces: Pieces) -> list[Pieces]:
    return [pieces[:end] for end in range(1, len(pieces) + 1)]


def _endings(pieces: Pieces) -> list[Pieces]:
    return [pieces[start:] for start in range(len(pieces))][-2:]


def _best(found: Sequence[Likeness]) -> Likeness:
    return next((likeness for likeness in _ALIKE if likeness in found), "none")


def _without_shared(one: Pieces, other: Pieces, language: Language) -> tuple[Pieces, Pieces]:
    while one and other and word_key(one[0], language) == word_key(other[0], language):
        one, other = one[1:], other[1:]
    while one and other and word_key(one[-1], language) == word_key(other[-1], language):
        one, other = one[:-1], other[:-1]
    return one, other


def _difference(one: Pieces, other: Pieces, language: Language) -> Likeness:
    if not one or not other:
        return "none"
    if (whole := _likeness(one, other, language)) != "none":
        return whole
    if any(_likeness((a,), (b,), language) == "opposed" for a, b in product(one, other)):
        return "opposed"
    in_halves = any(
        _likeness(one[:a], other[:b], language) in _ALIKE
        and _likeness(one[a:], other[b:], language) in _ALIKE
        for a, b in product(range(1, len(one)), range(1, len(other)))
    )
    return "near" if in_halves else "none"


def _likeness(one: Pieces, other: Pieces, language: Language) -> Likeness:
    short, long = sorted((key_of(one, language), key_of(other, language)), key=len)
    if short == long:
        return "equal"
    if relation := relation_of(short, long, language):
        return relation
    if _initials(one) == "".join(other) or _initials(other) == "".join(one):
        return "spelling"
    return (
        "spelling" if len(one) == len(other) == 1 and _respells(short, long, language) else "none"
    )


def _initials(pieces: Pieces) -> str:
    return "".join(piece[0] for piece in pieces).upper() if len(pieces) > 2 else ""


def _respells(short: str, long: str, language: Language) -> bool:
    """Whether one is a typing error for the other or, as "config" is, its beginning."""
    known = dictionary(language)
    if short in known or f"{short}e" in known or not long.isalpha():
        return False
    if len(short) >= _SHORTEST_MISTYPED and OSA.distance(short, long, score_cutoff=1) == 1:
        return True
    return len(short) >= _SHORTEST_CLIPPING and long.startswith(short) and long in known
