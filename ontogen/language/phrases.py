"""Words and phrases of both languages as data. A word is looked up by its key, as in "de:bei".

A German word also matches where its umlauts and its ß are spelled out: "duerfen", "groesser".
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from ontogen.options import Language

if TYPE_CHECKING:
    from ontogen.language.tokens import Token

Meaning = TypeVar("Meaning")

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def spelled_out(lower: str) -> str:
    return lower.translate(_SPELLED_OUT)


def german_spellings(lower: str) -> list[str]:
    """As in Germany, as in Switzerland, and without umlauts with either."""
    without_umlauts = "ß".join(map(spelled_out, lower.split("ß")))
    forms = (lower, lower.replace("ß", "ss"), without_umlauts, spelled_out(lower))
    return list(dict.fromkeys(forms))


def keys(en: str = "", de: str = "") -> frozenset[str]:
    german = (f"de:{form}" for word in de.split() for form in german_spellings(word))
    return frozenset([*(f"en:{word}" for word in en.split()), *german])


def spellings(listed: Iterable[str], language: Language | None = None) -> frozenset[str]:
    """The words that these keys stand for, in one language or in both."""
    pairs = (key.split(":", 1) for key in listed)
    return frozenset(word for own, word in pairs if language in (None, own))


def any_of(listed: Iterable[str], language: Language | None = None) -> str:
    """A regular expression for any of the words, in lower case."""
    words = sorted(spellings(listed, language), key=lambda word: (-len(word), word))
    return rf"\b(?:{'|'.join(map(re.escape, words))})\b"


class Phrases(Generic[Meaning]):
    """What phrases mean.

    Each meaning has its English and its German phrases, separated by commas. A semicolon stands
    for a comma within a phrase.
    """

    def __init__(self, table: Mapping[Meaning, tuple[str, str]]) -> None:
        rows = [
            (language, form.replace(";", ",").split(), meaning)
            for meaning, columns in table.items()
            for language, listed in zip(("en", "de"), columns, strict=True)
            for phrase in filter(str.strip, listed.split(","))
            for form in german_spellings(phrase)
        ]
        self._by_first: dict[str, list[tuple[list[str], Meaning]]] = {}
        self._by_last: dict[str, list[tuple[list[str], Meaning]]] = {}
        for language, phrase, meaning in sorted(rows, key=lambda row: -len(row[1])):
            self._by_first.setdefault(f"{language}:{phrase[0]}", []).append((phrase, meaning))
            self._by_last.setdefault(f"{language}:{phrase[-1]}", []).append((phrase, meaning))

    def starting(self, words: Sequence[Token], start: int) -> tuple[Meaning, int] | None:
        """The meaning and the end of the longest phrase that starts here."""
        if start < len(words):
            for phrase, meaning in self._by_first.get(words[start].key, ()):
                if [word.low for word in words[start : start + len(phrase)]] == phrase:
                    return meaning, start + len(phrase)
        return None

    def ending(self, words: Sequence[Token], end: int) -> tuple[Meaning, int] | None:
        """The meaning and the start of the longest phrase that ends before `end`."""
        if end > 0:
            for phrase, meaning in self._by_last.get(words[end - 1].key, ()):
                if [word.low for word in words[max(end - len(phrase), 0) : end]] == phrase:
                    return meaning, end - len(phrase)
        return None


def phrases(en: str = "", de: str = "") -> Phrases[bool]:
    return Phrases({True: (en, de)})
