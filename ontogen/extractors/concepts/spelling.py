"""When two spellings are one term, and the base form of a term that no parser has seen."""

import re
import unicodedata
from functools import lru_cache

from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.function_words import PREPOSITIONS
from ontogen.language.inflection import (
    english_noun,
    german_adjective,
    german_adjective_stem,
    german_gender,
    german_noun,
)
from ontogen.language.phrases import spelled_out, spellings
from ontogen.options import Language

WORD = re.compile(r"[^\W_]+(?:[+#]+(?!\w))?")

# What follows one of these only narrows down what stands before it. The others also open a term:
# "outside temperature", "over voltage".
NARROWING: dict[Language, frozenset[str]] = {
    "en": spellings(PREPOSITIONS, "en")
    - {"above", "after", "inside", "outside", "over", "through"},
    "de": spellings(PREPOSITIONS, "de") | {"der", "des", "einer", "eines"},
}
_AMERICAN = (
    (re.compile(r"(?<=\w{3})([iy])s(?=ation|er$|ed$|ing$)"), r"\1z"),
    (re.compile(r"(?<=\w{2}[^aeiouhft])our(?=$|ed$|al$|ing$)|(?<=vi)our|(?<=^od)our"), "or"),
    (re.compile(r"(?<=\w[^aeiou][tb]|me[t]|li[t]|fi[b])re$"), "er"),
    (re.compile(r"(?<=\w{3})logue$"), "log"),
    (re.compile(r"(?<=\w{2}[nvbdc][ae])ll(?=ing$|ed$|er$)"), "l"),
    (re.compile(r"(?<=^lic|^def|^off)ence$"), "ense"),
    (re.compile(r"^programme$"), "program"),
    (re.compile(r"^tyre$"), "tire"),
    (re.compile(r"^disc$"), "disk"),
)
_MAYBE_BRITISH = re.compile("[iy]s[aei]|our|re$|logue|ll[ie]|ence|mme|disc")
_DESIGNATOR = re.compile(r"\d[\w.-]*|[A-Za-z]\d*|[IVX]{2,4}")
_RARE = 12.0
_GERMAN_VARIANTS = {
    "graph": "graf",
    "phon": "fon",
    "photo": "foto",
    "tiell": "ziell",
    "tial": "zial",
}
_GERMAN_VARIANT = re.compile("|".join(_GERMAN_VARIANTS))
_COMMON_ENDINGS = tuple(
    "able ables al ance ed er ers ing ion ions ity ive ly ment ness or ors".split()
)
_SMALL_WORDS = NARROWING["en"] | {"all", "and", "or", "the", "off", "out", "up", "non"}


@lru_cache(maxsize=1 << 16)
def fold_word(word: str, language: Language, is_last: bool) -> str:
    """A word as it counts in a comparison. A number keeps its bounds: 1-2 is not 12."""
    lower = unicodedata.normalize("NFKC", word).casefold()
    if not lower.isalpha():
        return re.sub(r"\d+", r"\g<0>.", lower)
    if language == "en":
        lower = english_noun(lower) if word.islower() or word.istitle() else lower
        for british, american in _AMERICAN if _MAYBE_BRITISH.search(lower) else ():
            lower = british.sub(american, lower)
        return lower
    if not is_last and _is_german_adjective(word):
        lower = german_adjective_stem(lower)
    lower = _GERMAN_VARIANT.sub(lambda found: _GERMAN_VARIANTS[found[0]], lower)
    return spelled_out(lower)


def _is_german_adjective(word: str) -> bool:
    stem = german_adjective_stem(word.lower())
    if word.islower():
        return len(stem) > 2
    known = dictionary("de")
    derived = stem.endswith(
        ("isch", "lich", "ig", "los", "bar", "ell", "iert", "ar", "al", "är", "iv")
    )
    return (derived or stem in known.adjectives) and german_noun(word).lower() not in known.nouns


@lru_cache(maxsize=1 << 19)
def fold(term: str, language: Language) -> str:
    """Equal for base forms that differ only in case, spaces, hyphens or national spelling."""
    words = WORD.findall(term)
    if len(words) == 1 and is_shouted_word(term, language):
        return term
    last = len(words) - 1
    return "".join([fold_word(w, language, n == last) for n, w in enumerate(words)]) or term


def is_shouted_word(word: str, language: Language) -> bool:
    """Whether capitals alone tell an acronym from a word: CAN, AIR, ROM."""
    return word.isupper() and 2 < len(word) < 6 and word.lower() in dictionary(language)


def _core_length(words: list[str], language: Language) -> int:
    """How many words stand before a preposition, a bracket or the comma of "Kabel, isoliert"."""
    for place, word in enumerate(words[1:], start=1):
        is_last = place == len(words) - 1
        if word.startswith("(") or (word.lower() in NARROWING[language] and not is_last):
            return place
        if is_last and words[place - 1].endswith(",") and word.islower():
            return place
    return len(words)


def head_place(words: list[str], language: Language) -> int:
    """The head is the last word before a preposition, a number or a letter."""
    place = _core_length(words, language) - 1
    while place and _DESIGNATOR.fullmatch(words[place]):
        place -= 1
    return place


def base_form(term: str, language: Language) -> str:
    """ "Brake Pads" is "brake pad", and "Elektrische Lampen" is "elektrische Lampe"."""
    words = term.split()
    head = head_place(words, language)
    if language == "en":
        words = [usual_english_case(word) for word in words]
        words[head] = english_noun(words[head])
        return " ".join(words)
    base = german_noun(words[head])
    gender = german_gender(base) or "Masc"
    # Other words before the head show an English name, such as Local Area Network.
    if all(word[-1] in "emnrs" and _is_german_adjective(word) for word in words[:head]):
        for place, word in enumerate(words[:head]):
            settled = base == words[head] and word.endswith(("er", "es"))
            words[place] = word.lower() if settled else german_adjective(word.lower(), gender)
    words[head] = base
    return " ".join(words)


@lru_cache(maxsize=1 << 16)
def usual_english_case(word: str) -> str:
    """Capitals stay on acronyms and names, but not on words that only open a sentence or title."""
    if word.islower():
        return word
    return re.sub(r"[^\W_]+", lambda part: _usual_case(part[0]), word)


def _usual_case(word: str) -> str:
    if not word.isalpha() or not (
        (len(word) > 1 and word.istitle()) or (len(word) > 5 and word.isupper())
    ):
        return word
    known, lower = dictionary("en"), word.lower()
    base = english_noun(lower)
    if known.nouns.get(base, 0) > _RARE and known.names.get(lower, UNKNOWN) < _RARE - 2:
        return word
    derived = lower.endswith(_COMMON_ENDINGS) and lower not in known.names
    return lower if base in known or lower in _SMALL_WORDS or derived else word
