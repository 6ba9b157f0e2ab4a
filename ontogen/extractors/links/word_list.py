"""Looks up a German word's English equivalents, through its inflection, derivation and parts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ontogen.language.compounds import Compounds
from ontogen.language.general_ontology import general_concepts
from ontogen.language.inflection import german_adjective_stem, german_noun, german_noun_candidates
from ontogen.language.morphology import fold

Equivalents = tuple[str, ...]

LISTS = Path(__file__).with_name("german_english")

# Kühlung, Kühler, kühlbar, kühlend, gekühlt and kühlt all lead to kühlen.
_VERB_ENDING = re.compile(r"(?:ung|er|bar|barkeit|end|nd|et|t|en|e)$")
_VERB_INFIX = re.compile(r"ge|(?<=..)zu")
_QUALITY_ENDING = re.compile(r"(?:igkeit|keit|heit)$")
_LINK = re.compile(r"(?:e?s|e?n)$")
_SHORTEST_STEM = 3
_LONGEST_WORD = 80


class Part(NamedTuple):
    """A word, or a part of a compound. An unknown one has no equivalents."""

    german: str
    english: Equivalents


class WordList:
    """`nouns` are those of the document. The `glossary` goes before the bundled words."""

    def __init__(self, nouns: Iterable[str], glossary: Mapping[str, Equivalents]) -> None:
        self._entries = _bundled() | {fold(word): found for word, found in glossary.items()}
        listed = (word for word in _listed() if word.istitle())
        self._compounds = Compounds([*nouns, *listed])

    def __contains__(self, word: str) -> bool:
        return fold(word) in self._entries

    def base_form(self, word: str) -> str:
        """The listed word that this is a form of, or nothing."""
        return next((form for form in _base_forms(word.lower()) if form in self), "")

    def parts(self, word: str) -> list[Part]:
        """The longest known parts: Fernlicht|schalter."""
        if len(word) > _LONGEST_WORD:
            return [Part(word, ())]
        starts = [0, *self._cuts(word)]
        parts: list[Part] = []
        end = len(word)
        while end:
            pieces = [self._part(word, start, end) for start in starts if start < end]
            known = next((place for place, part in enumerate(pieces) if part.english), -1)
            parts.insert(0, pieces[known])
            end = starts[known % len(pieces)]
        return parts if any(part.english for part in parts) else [Part(word, ())]

    def _cuts(self, word: str) -> tuple[int, ...]:
        """The splitter leaves adjectives and common nouns whole, though their parts are listed."""
        if cuts := self._compounds.cuts(german_noun(word) if word.istitle() else word):
            return tuple(cut for cut in cuts if cut < len(word))
        for cut in range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM):
            if self._part(word, 0, cut).english and self._part(word, cut, len(word)).english:
                return (cut,)
        return ()

    def _part(self, word: str, start: int, end: int) -> Part:
        piece = word[start:end].capitalize() if start else word[:end]
        forms = _base_forms(piece.lower()) if end == len(word) else _front_forms(piece.lower())
        base = next((form for form in forms if form in self), None)
        if base is None:
            return Part(piece, ())
        shown = piece[: len(base)] if piece.lower().startswith(base) else piece
        return Part(shown, self._entries[fold(base)])


def _base_forms(word: str) -> Iterator[str]:
    """What a word may come from, the likeliest first. The tagger's lemma is often inflected."""
    uninflected = [*german_noun_candidates(word), german_adjective_stem(word)]
    yield from uninflected
    yield f"{uninflected[-1]}e"
    for form in uninflected:
        yield _QUALITY_ENDING.sub("", form)
        stem = _VERB_ENDING.sub("", form)
        yield from _infinitives(stem)
        for infix in _VERB_INFIX.finditer(stem):
            yield from _infinitives(stem[: infix.start()] + stem[infix.end() :])


def _front_forms(piece: str) -> Iterator[str]:
    """Before another part: Rück-, Sicherheits-, Lade-, Brems-."""
    yield from (f"{piece}-", piece, piece.removesuffix("s"), piece.removesuffix("n"), f"{piece}e")
    yield from _infinitives(piece.removesuffix("e"))
    yield from _base_forms(_LINK.sub("", piece))
    yield from _base_forms(piece)


def _infinitives(stem: str) -> Iterator[str]:
    if len(stem) >= _SHORTEST_STEM:
        yield from (f"{stem}en", f"{stem}n", f"{stem[:-1]}e{stem[-1]}n")


@cache
def _listed() -> dict[str, Equivalents]:
    files = (path.read_text("utf-8") for path in sorted(LISTS.glob("*.txt")))
    lines = (line.partition(": ") for content in files for line in content.splitlines())
    return {german: tuple(english.split(", ")) for german, _, english in lines}


@cache
def _bundled() -> dict[str, Equivalents]:
    """The general ontology's labels fill the gaps of the lists."""
    entries: dict[str, Equivalents] = {}
    for german, english in _listed().items():
        entries[fold(german)] = tuple(dict.fromkeys(entries.get(fold(german), ()) + english))
    for concept in general_concepts().values():
        entries.setdefault(fold(concept.names["de"][0]), concept.names["en"][:1])
    return entries
