"""The rules of English and German, side by side. A word is looked up by its key, as in "de:bei"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from ontogen.extractors.parts.words import Word

Value = TypeVar("Value")


def keys(en: str = "", de: str = "") -> frozenset[str]:
    return frozenset([*(f"en:{w}" for w in en.split()), *(f"de:{w}" for w in de.split())])


class Phrases(Generic[Value]):
    """What phrases mean.

    Each meaning has its English and its German phrases, separated by commas. A semicolon stands
    for a comma within a phrase.
    """

    def __init__(self, table: Mapping[Value, tuple[str, str]]) -> None:
        rows = [
            (language, phrase.replace(";", ",").split(), value)
            for value, columns in table.items()
            for language, phrases in zip(("en", "de"), columns, strict=True)
            for phrase in filter(str.strip, phrases.split(","))
        ]
        self._by_first: dict[str, list[tuple[list[str], Value]]] = {}
        self._by_last: dict[str, list[tuple[list[str], Value]]] = {}
        for language, phrase, value in sorted(rows, key=lambda row: -len(row[1])):
            self._by_first.setdefault(f"{language}:{phrase[0]}", []).append((phrase, value))
            self._by_last.setdefault(f"{language}:{phrase[-1]}", []).append((phrase, value))

    def starting(self, words: Sequence[Word], start: int) -> tuple[Value, int] | None:
        """The meaning and the end of the longest phrase that starts here."""
        if start < len(words):
            for phrase, value in self._by_first.get(words[start].key, ()):
                if [word.low for word in words[start : start + len(phrase)]] == phrase:
                    return value, start + len(phrase)
        return None

    def ending(self, words: Sequence[Word], end: int) -> tuple[Value, int] | None:
        """The meaning and the start of the longest phrase that ends before `end`."""
        if end > 0:
            for phrase, value in self._by_last.get(words[end - 1].key, ()):
                if [word.low for word in words[max(end - len(phrase), 0) : end]] == phrase:
                    return value, end - len(phrase)
        return None


def phrases(en: str = "", de: str = "") -> Phrases[bool]:
    return Phrases({True: (en, de)})
