"""The successive heads of a term, and its modifier."""

import re
from collections.abc import Callable, Iterator

from ontogen.extractors.concepts.spelling import base_form, head_place
from ontogen.language.compounds import Compounds
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.inflection import english_noun
from ontogen.options import Language

_CONJUNCTIONS = frozenset("and or & und oder sowie bzw.".split())
_BRACKETED = re.compile(r"\s*\([^()]*\)")
# English writes some compounds as one word. These heads keep their meaning in them.
_ENGLISH_CLOSED_HEADS = frozenset(
    """
    belt boat book box brake cable camera controller electronics engine lamp light
    microscope motor phone plane processor pump room screen sensor shaft station switch system
    telescope tool truck valve water wheel
    """.split()
)
_ENGLISH_PREFIXES = frozenset("micro mini sub radio turbo servo smart".split())


def heads_and_modifier(
    term: str, language: Language, compounds: Compounds | None, is_term: Callable[[str], bool]
) -> tuple[tuple[str, ...], str]:
    """`term` is in base form, and `is_term` knows the base forms that the build has."""
    words = _BRACKETED.sub("", term).split()
    if not words:
        return (), ""
    head = head_place(words, language)
    core = words[: head + 1]
    if _is_enumeration(core):
        return (), ""

    def as_noun(front: str) -> str:
        if not compounds:
            return english_noun(front)
        return compounds.as_noun(front) if front[0].isupper() else front

    splits = list(_splits(core, language, compounds))
    splits = _without_broken_terms(splits, lambda front: is_term(as_noun(front)))
    heads = [base_form(" ".join(core), language)] if core != term.split() else []
    heads += [tail for _, tail in splits]
    if not splits:
        return tuple(heads), ""
    if compounds and len(core) > 1:
        return tuple(dict.fromkeys(heads)), " ".join(core[:-1])
    modifier = next((front for front, tail in splits if is_term(tail)), splits[-1][0])
    return tuple(dict.fromkeys(heads)), as_noun(modifier)


def _is_enumeration(words: list[str]) -> bool:
    """ "Lampen und Leuchten" names two things; "Ein- und Ausgänge" and "air and water pump" one kind."""
    joints = [
        n for n, word in enumerate(words) if word in _CONJUNCTIONS or word.endswith((",", ";"))
    ]
    if not joints or joints[-1] == len(words) - 1:
        return bool(joints)
    left = words[joints[-1] - (words[joints[-1]] in _CONJUNCTIONS)].rstrip(",;")
    if left.endswith("-") and not words[-1].startswith("-"):
        return False
    is_plural = english_noun(left) != left
    return joints[-1] == len(words) - 2 or is_plural or left[0].isupper() or words[-1][0] == "-"


def _splits(
    words: list[str], language: Language, compounds: Compounds | None
) -> Iterator[tuple[str, str]]:
    """Each way to part the words into a modifier and a head, the longest head first."""
    joint = max((n for n, word in enumerate(words) if word in _CONJUNCTIONS), default=-1)
    for place in range(max(1, joint + 1), len(words)):
        yield " ".join(words[:place]), " ".join(words[place:])
    front, last = " ".join([*words[:-1], ""]), words[-1]
    for cut in compounds.cuts(last) if compounds else _english_cuts(last):
        tail = last[cut:]
        yield (
            front + last[:cut].rstrip("-"),
            tail[0].upper() + tail[1:] if language == "de" else tail,
        )


def _english_cuts(word: str) -> list[int]:
    nouns = dictionary("en").nouns
    front, hyphen, last = word.rpartition("-")
    if hyphen:
        is_noun = nouns.get(last, UNKNOWN) < 12 and len(last) > 3 and last != "down"
        return [len(front) + 1] if is_noun and front not in ("non", "anti", "no") else []
    for cut in range(3, len(word) - 2):
        if word[cut:] in _ENGLISH_CLOSED_HEADS and (
            word[:cut] in _ENGLISH_PREFIXES or nouns.get(word[:cut], UNKNOWN) < 10
        ):
            return [cut]
    return []


def _without_broken_terms(
    splits: list[tuple[str, str]], is_term: Callable[[str], bool]
) -> list[tuple[str, str]]:
    """A "brake cylinder pressure" is no "cylinder pressure" where "brake cylinder" is a term."""
    last_whole = max((n for n, (front, _) in enumerate(splits) if n and is_term(front)), default=0)
    return [split for n, split in enumerate(splits) if n >= last_whole or is_term(split[1])]
