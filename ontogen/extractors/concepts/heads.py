"""The successive heads of a term, and its modifier."""

from collections.abc import Callable, Iterator

from ontogen.extractors.concepts.spelling import base_form, head_place
from ontogen.language.compounds import Compounds
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.function_words import JOINERS
from ontogen.language.inflection import english_noun
from ontogen.language.phrases import spellings
from ontogen.options import Language

_CONJUNCTIONS = spellings(JOINERS) | {"bzw."}
# English writes some compounds as one word. These heads keep their meaning in them.
_ENGLISH_CLOSED_HEADS = frozenset(
    """
    belt boat book box brake cable camera controller electronics engine lamp light microscope motor
    phone plane processor pump room screen sensor shaft station switch system telescope tool truck
    valve water wheel
    """.split()
)
# Where a text has both after one term, they say which one is meant: "fog lamp left".
_SIDES = ("left", "right")
_ENGLISH_PREFIXES = frozenset("micro mini sub radio turbo servo smart".split())


def heads_and_modifier(
    term: str, language: Language, compounds: Compounds | None, is_term: Callable[[str], bool]
) -> tuple[tuple[str, ...], str]:
    """`term` is in base form, and `is_term` knows the base forms that the build has.

    German terms need `compounds`.
    """

    def as_noun(front: str) -> str:
        if not compounds:
            return english_noun(front)
        return compounds.as_noun(front) if front[:1].isupper() else front

    words = term.split()
    thing = " ".join(words[:-1])
    if thing and words[-1] in _SIDES and all(is_term(f"{thing} {side}") for side in _SIDES):
        return (thing, *heads_and_modifier(thing, language, compounds, is_term)[0]), ""
    core = " ".join(words[: head_place(words, language) + 1]).rstrip(",")
    if not core or _is_enumeration(core.split()):
        return (), ""
    heads = [core := base_form(core, language)] if core != term else []
    splits = list(_splits(core.split(), compounds))
    if not splits:
        return tuple(heads), ""
    # A "brake cylinder pressure" is no "cylinder pressure" where "brake cylinder" is a term.
    whole = max(n for n, (front, _) in enumerate(splits) if n == 0 or is_term(as_noun(front)))
    splits = [split for n, split in enumerate(splits) if n >= whole or is_term(split[1])]
    heads += [tail for _, tail in splits]
    if compounds and " " in core:
        return tuple(heads), core.rpartition(" ")[0]
    modifier = next((front for front, tail in splits if is_term(tail)), splits[-1][0])
    return tuple(heads), as_noun(modifier)


def _is_enumeration(words: list[str]) -> bool:
    """Whether the words name several things, as "Lampen und Leuchten" do, and so have no head.

    "Ein- und Ausgangssignal" and "air and water pump" share one.
    """
    joints = [n for n, word in enumerate(words) if word in _CONJUNCTIONS or word[-1] in ",;"]
    if not joints:
        return False
    lefts = [words[n - 1 if words[n] in _CONJUNCTIONS else n].rstrip(",;") for n in joints]
    if words[-1].startswith("-"):
        return True
    if all(left.endswith("-") for left in lefts):
        return False
    is_whole = any(left[:1].isupper() or english_noun(left) != left for left in lefts)
    return is_whole or joints[-1] >= len(words) - 2


def _splits(words: list[str], compounds: Compounds | None) -> Iterator[tuple[str, str]]:
    """Each way to part the words into a modifier and a head, the longest head first."""
    # What follows an "and" covers only one half of the term.
    first = max((n + 2 for n, word in enumerate(words) if word in _CONJUNCTIONS), default=1)
    for place in range(first, len(words)):
        yield " ".join(words[:place]), " ".join(words[place:])
    front, last = " ".join([*words[:-1], ""]), words[-1]
    for cut in compounds.cuts(last) if compounds else _english_cuts(last):
        head = last[cut].upper() + last[cut + 1 :] if compounds else last[cut:]
        yield front + last[:cut].rstrip("-"), head


def _english_cuts(word: str) -> list[int]:
    nouns = dictionary("en").nouns
    front, hyphen, last = word.rpartition("-")
    if hyphen:
        is_noun = nouns.get(last, UNKNOWN) < 12 and len(last) > 3 and last != "down"
        return [len(front) + 1] if is_noun and front not in ("non", "anti", "no") else []
    for cut in range(3, len(word) - 2):
        if word[cut:] in _ENGLISH_CLOSED_HEADS and (
            word[:cut] in _ENGLISH_PREFIXES
            or nouns.get(word[:cut], UNKNOWN) < 10
            or (cut > 3 and dictionary("en").adjectives.get(word[:cut], UNKNOWN) < 8)
        ):
            return [cut]
    return []
