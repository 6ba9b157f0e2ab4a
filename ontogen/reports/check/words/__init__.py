"""Turns a text into tokens that are equal wherever two wordings mean the same.

A token is a stem, a function word such as `_not`, or a quantity in SI units such as `#0.2 s`.
"""

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from functools import cache, lru_cache, partial
from typing import Any

from ontogen.language.units import in_base_units, is_unit
from ontogen.options import Language
from ontogen.reports.check.words import lists

Tokens = tuple[str, ...]

ARTICLE, IGNORED, NOT = "_the", "_", "_not"

SENTENCE_END = re.compile(r"(?<=[\w)%]{2}[.!?])\s+(?=[A-ZÄÖÜ])")
_TOKEN = re.compile(
    r"(?P<number>(?:(?<![\w)])[-−])?\d+(?:[.,]\d+)*)(?![\d_])(?:\s?(?P<unit>[^\s\d,;:().]+))?"
    r"|(?<=\w )(?P<letter>A)\b|\w+|[<>=!]=|[<>=≤≥≠+]"
)
_WORD = re.compile(r"\w+")
_NOT_PLAIN = re.compile(r"[\d<>=≤≥≠+]| A\b")
_CONTRACTION = re.compile(r"(?<=can)not\b|n['’]t\b")
_POSSESSIVE = re.compile(r"['’]s\b")
_THOUSANDS = {"en": ",", "de": "."}
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_GERMAN_INFIX = re.compile(rf"^(?:({'|'.join(lists.GERMAN_PARTICLES)})(?:ge|zu)|ge)(?=\w{{3}})")
_GERMAN_STRONG = re.compile(rf"({'|'.join(lists.GERMAN_STRONG_FORMS)})$")
_GERMAN_ENDING = re.compile(r"(?<=\w{3})(?:(?:e?t){1,2}|(?<=[lr])n)$")
_LONGEST_WORD = 60


def tokens(text: str, language: Language) -> Tokens:
    if "'" in text or "’" in text or "cannot" in text:
        text = _POSSESSIVE.sub("", _CONTRACTION.sub(" not", text))
    if not _NOT_PLAIN.search(text):
        return tuple(map(_TOKEN_OF[language], _WORD.findall(text)))
    found: list[str] = []
    for match in _TOKEN.finditer(text):
        if match.lastgroup is None:
            found.append(token(match[0], language))
        elif match["letter"]:
            found.append("a")
        else:
            found += _quantity(match["number"], match["unit"] or "", language)
    return tuple(found)


def token(word: str, language: Language) -> str:
    return _TOKEN_OF[language](word)


def _token(language: Language, word: str) -> str:
    lower = word.lower()
    if word not in lists.ACRONYMS_LIKE_WORDS and lower in lists.FUNCTION_WORDS[language]:
        return lists.FUNCTION_WORDS[language][lower]
    found = stem(lower, language)
    return _synonyms(language).get(found, found)


_TOKEN_OF = {
    language: lru_cache(maxsize=1 << 17)(partial(_token, language))
    for language in lists.FUNCTION_WORDS
}


@lru_cache(maxsize=1 << 17)
def stem(lower: str, language: Language) -> str:
    if not lower.isalpha() or len(lower) > _LONGEST_WORD:
        return lower.strip("_") or IGNORED
    if language == "en":
        return str(_stemmer("english").stemWord(lists.ENGLISH_IRREGULAR.get(lower, lower)))
    found = _GERMAN_STRONG.sub(lambda form: lists.GERMAN_STRONG_FORMS[form[0]], lower)
    # The second pass takes the ending that a verb's -t hid: "speichert", "speichern".
    for _ in range(2):
        found = _GERMAN_ENDING.sub("", _stemmer("german").stemWord(found))
    return _GERMAN_INFIX.sub(r"\1", found)


def content(found: Iterable[str]) -> list[str]:
    return [token for token in found if token[0] != "_"]


def is_quantity(token: str) -> bool:
    return token[0] == "#"


@cache
def token_set(words: lists.Words, language: Language) -> frozenset[str]:
    return frozenset(token(word, language) for word in getattr(words, language).split())


@lru_cache(maxsize=1 << 16)
def _quantity(number: str, unit: str, language: Language) -> Tokens:
    digits = number.replace("−", "-")
    if (grouped := _GROUPED.fullmatch(digits)) and grouped[1] == _THOUSANDS[language]:
        digits = digits.replace(grouped[1], "")
    measured = bool(unit) and is_unit(unit)
    try:
        value, dimension = in_base_units(Decimal(digits.replace(",", ".")), unit * measured)
        written = f"#{value.normalize():f} {dimension}"
    except InvalidOperation:  # A date or the number of a section.
        written = f"#{number} name"
    return (written,) if measured else (written, *tokens(unit, language))


@cache
def _synonyms(language: Language) -> dict[str, str]:
    groups = (group.split() for group in getattr(lists.SYNONYMS, language).split(","))
    return {stem(word, language): stem(group[0], language) for group in groups for word in group}


@cache
def _stemmer(language: str) -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer(language)
