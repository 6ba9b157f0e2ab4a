"""What every thesaurus offers, whatever its file format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from ontogen.options import Language

WordClass = Literal["noun", "verb", "adjective", "adverb"]
Direction = Literal["up", "down", "across"]


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning, with the words that express it (spaces between a term's words)."""

    identifier: str
    words: tuple[str, ...]
    word_class: WordClass
    gloss: str = ""


class Thesaurus(Protocol):
    name: str
    languages: frozenset[Language]

    def senses(self, word: str, language: Language) -> Sequence[Sense]:
        """The meanings of a base form, the most common first where that is known."""

    def hypernyms(self, sense: Sense) -> Sequence[Sense]:
        """The direct is-a parents."""

    def neighbours(self, sense: Sense, direction: Direction) -> Sequence[Sense]:
        """The senses one link away, in Hirst and St-Onge's three directions."""
