"""Fits the user's glossary to the build: its acronyms, and the language of its terms."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ontogen.extractors.concepts.acronyms import definitions, is_acronym
from ontogen.extractors.concepts.matching import TermFinder
from ontogen.options import Language
from ontogen.readers.glossary import GlossaryEntry

_WITH_BRACKET = re.compile(r"([^()]+?) ?\(([^()]+)\)")


def fitted(
    glossary: Sequence[GlossaryEntry], texts: Mapping[Language, Collection[str]]
) -> list[GlossaryEntry]:
    entries = [_with_acronym(entry) for entry in glossary]
    if len(texts) != 1:
        return entries
    # A bare term such as "Gateway" shows no language, but its use in the text does.
    ((language, found),) = texts.items()
    doubtful = [e.term for e in entries if e.language_is_guessed and e.language != language]
    finder = TermFinder.for_names(doubtful, language)
    used = {match.term for text in found for match in finder.find(text)}
    used -= {entry.term for entry in entries if entry.language == language}
    return [_in_language(e, language) if e.term in used else e for e in entries]


def _with_acronym(entry: GlossaryEntry) -> GlossaryEntry:
    """Read "door control unit (DCU)" as two names, and so "DCU: door control unit"."""
    language = entry.language
    bracketed = _WITH_BRACKET.fullmatch(entry.term)
    if bracketed and (is_acronym(bracketed[2]) or any(definitions(entry.term, language))):
        synonyms = (*entry.synonyms, (bracketed[2], language), entry.label)
        return replace(entry, term=bracketed[1], synonyms=synonyms)
    if is_acronym(entry.term):
        long_forms = definitions(f"{entry.term}: {entry.definition}", language)
        synonyms = (
            *entry.synonyms,
            *((d.term, language) for d in long_forms if d.acronym == entry.term),
        )
        return replace(entry, synonyms=synonyms)
    return entry


def _in_language(entry: GlossaryEntry, language: Language) -> GlossaryEntry:
    synonyms = tuple((text, language) for text, _ in entry.synonyms)
    return replace(entry, language=language, synonyms=synonyms)
