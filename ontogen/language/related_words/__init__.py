"""Which words of technical writing can stand for each other, and which exclude each other.

`en.txt` and `de.txt` have three sections. Words under `same` name one thing even alone. Those
under `near` do so within a term, as in "yaw drive" and "yaw motor". Those under `opposed` tell
two things apart. A language model wrote the lists from its own knowledge.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from ontogen.language.morphology import fold
from ontogen.language.tokens import ALPHANUMERICS
from ontogen.options import Language

Relation = Literal["same", "near", "opposed"]
RELATIONS: tuple[Relation, ...] = ("same", "near", "opposed")

_NEGATING = {
    "en": ("un", "in", "im", "ir", "non", "dis", "de"),
    "de": ("un", "in", "de", "ent", "nicht"),
}
# An adjective's ending, or what links a noun to the next in a compound.
_GERMAN_ENDING = re.compile(r"(?<=\w{3})(?:e?[ns]|e)$")
_SHORTEST_ROOT = 3


@lru_cache(maxsize=1 << 16)
def word_key(words: str, language: Language) -> str:
    """What the functions below take: equal for "set point" and "setpoint", Kabine and Kabinen-."""
    joined = fold("".join(ALPHANUMERICS.findall(words)))
    return _GERMAN_ENDING.sub("", joined) if language == "de" else joined


def groups_of(key: str, relation: Relation, language: Language) -> frozenset[int]:
    """The numbers of the lines that list the word."""
    return _groups(language).get((relation, key), frozenset())


@lru_cache(maxsize=1 << 16)
def relation_of(one: str, other: str, language: Language) -> Relation | None:
    for relation in RELATIONS:
        if groups_of(one, relation, language) & groups_of(other, relation, language):
            return relation
    return "opposed" if _have_opposed_fronts(one, other, language) else None


def _have_opposed_fronts(one: str, other: str, language: Language) -> bool:
    """As "overvoltage" and "undervoltage" have, and "active" and "inactive"."""
    for length in range(_SHORTEST_ROOT, min(len(one), len(other)) + 1):
        if one[-length:] != other[-length:]:
            break
        short, long = sorted((one[:-length], other[:-length]), key=len)
        if not short and long in _NEGATING[language]:
            return True
        fronts = [groups_of(word_key(f, language), "opposed", language) for f in (short, long)]
        if fronts[0] & fronts[1]:
            return True
    return False


@cache
def _groups(language: Language) -> dict[tuple[str, str], frozenset[int]]:
    groups: dict[tuple[str, str], set[int]] = defaultdict(set)
    lines = Path(__file__).with_name(f"{language}.txt").read_text("utf-8").splitlines()
    section = ""
    for number, line in enumerate(lines):
        if line.startswith("["):
            section = line.strip("[]")
        elif line and section:
            for word in line.split(","):
                groups[section, word_key(word, language)].add(number)
    return {key: frozenset(numbers) for key, numbers in groups.items()}
