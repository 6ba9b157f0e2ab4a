"""Reads the user's own terms from a list, a table or a SKOS file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ontogen.errors import InputError
from ontogen.language.detection import detect_languages
from ontogen.language.dictionary import dictionary
from ontogen.language.inflection import english_noun, german_noun
from ontogen.language.thesauri.vocabulary import (
    VOCABULARY_SUFFIXES,
    VocabularyConcept,
    read_vocabulary,
)
from ontogen.language.tokens import LETTERS
from ontogen.options import Language
from ontogen.readers.decoding import read_text
from ontogen.readers.glossary_rows import Name, Row, list_rows, table_rows
from ontogen.readers.sheets import TABLES, read_sheets

LONGEST_TERM = 300
_SHORTEST_TAIL = 5
_LISTS = ("", ".txt", ".text", ".md", ".lst", ".list")

Term = tuple[str, Language]


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """`language_is_guessed` says that neither the file nor the user named the language."""

    term: str
    language: Language
    translation: Term | None = None
    synonyms: tuple[Term, ...] = ()
    parents: tuple[Term, ...] = ()
    definition: str = ""
    language_is_guessed: bool = False

    @property
    def label(self) -> Term:
        return self.term, self.language


def read_glossary(path: Path, language: Language | None) -> list[GlossaryEntry]:
    """A term that is listed twice is one entry, and a parent that is not listed becomes one."""
    rows = [row for row in _rows(path) if re.search(r"\w", row.names[0].text)]
    if not rows:
        raise InputError(f"{path.name} holds no terms. A glossary has one term a line or row.")
    for name in (name for row in rows for name in (*row.names, *row.synonyms, *row.parents)):
        if len(name.text) > LONGEST_TERM:
            raise InputError(
                f"{path.name}: “{name.text[:40]}...” is longer than {LONGEST_TERM} characters, "
                "so it is no term. A glossary has one term a line or row."
            )
    return _merged(_entries(rows, language, path.name))


def _rows(path: Path) -> Iterable[Row]:
    suffix = path.suffix.lower()
    if suffix in TABLES:
        return table_rows([sheet.rows for sheet in read_sheets(path)])
    if suffix in _LISTS:
        return list_rows(read_text(path))
    if suffix in VOCABULARY_SUFFIXES:
        return _vocabulary_rows(path)
    raise InputError(
        f"Cannot read {path.name} as a glossary. Use a text file with one term a line, "
        "a table (.csv, .tsv, .xlsx) or SKOS (.ttl, .rdf)."
    )


def _vocabulary_rows(path: Path) -> Iterator[Row]:
    concepts = {concept.iri: concept for concept in read_vocabulary(path) if concept.preferred}
    names = {iri: _own_name_first(concept) for iri, concept in concepts.items()}
    for iri, concept in concepts.items():
        languages = (names[iri][0].language, None)
        yield Row(
            tuple(names[iri]),
            tuple(Name(*label) for label in concept.alternatives),
            tuple(names[parent][0] for parent in concept.parents if parent in names),
            next((text for text, language in concept.definitions if language in languages), ""),
        )


def _own_name_first(concept: VocabularyConcept) -> list[Name]:
    """The name that the IRI was made from, or else the English one."""
    ending = concept.iri.rpartition("/")[2].replace("_", " ")
    names = (Name(*label) for label in concept.preferred)
    return sorted(names, key=lambda name: (name.text != ending, name.language != "en"))


def _entries(
    rows: Sequence[Row], chosen: Language | None, document: str
) -> Iterator[GlossaryEntry]:
    first = _languages([row.names[0] for row in rows], chosen, document)
    seconds = [row.names[1] for row in rows if len(row.names) > 1]
    try:
        second = iter(_languages(seconds, None, document))
    except InputError:
        # Names of no language that we know, such as codes, are synonyms.
        second = (own for row, own in zip(rows, first, strict=True) if len(row.names) > 1)
    for row, language in zip(rows, first, strict=True):
        others = [_term(name, next(second)) for name in row.names[1:2]]
        translation = next((term for term in others if term[1] != language), None)
        others += [_term(name, language) for name in (*row.names[2:], *row.synonyms)]
        yield GlossaryEntry(
            *_term(row.names[0], language),
            translation,
            tuple(term for term in others if term != translation and re.search(r"\w", term[0])),
            tuple(_term(name, language) for name in row.parents if re.search(r"\w", name.text)),
            " ".join(row.definition.split()),
            language_is_guessed=not (chosen or row.names[0].language or translation),
        )


def _languages(names: Sequence[Name], chosen: Language | None, document: str) -> list[Language]:
    if chosen:
        return [name.language or chosen for name in names]
    unnamed = [name.text for name in names if not name.language]
    detected = detect_languages(unnamed, document) if unnamed else []
    if len({term.split()[-1].islower() for term in unnamed if term.strip()}) > 1:
        detected = list(map(_checked, unnamed, detected))
    found = iter(detected)
    return [name.language or next(found) for name in names]


def _checked(term: str, language: Language) -> Language:
    """Where only some terms have capitals, a term may be in the other language than most."""
    words = LETTERS.findall(term)
    if not words:
        return language
    english = dictionary("en")
    is_english = [english_noun(word.lower()) in english for word in words]
    if words[-1].islower():
        return "en" if all(is_english) else language
    if language == "en" and words[-1].istitle() and not any(is_english):
        noun = german_noun(words[-1]).lower()
        known = dictionary("de")
        tails = (noun[start:] for start in range(len(noun) - _SHORTEST_TAIL + 1))
        return "de" if any(tail in known.listed for tail in tails) else "en"
    return language


def _term(name: Name, language: Language) -> Term:
    return unicodedata.normalize("NFC", " ".join(name.text.split())), name.language or language


def _joined(first: GlossaryEntry, second: GlossaryEntry) -> GlossaryEntry:
    translation = first.translation or second.translation
    further = [second.translation] if second.translation else []
    synonyms = dict.fromkeys([*first.synonyms, *second.synonyms, *further])
    return replace(
        first,
        translation=translation,
        synonyms=tuple(term for term in synonyms if term not in (translation, first.label)),
        parents=tuple(dict.fromkeys(first.parents + second.parents)),
        definition=first.definition or second.definition,
    )


def _merged(entries: Iterable[GlossaryEntry]) -> list[GlossaryEntry]:
    merged: dict[Term, GlossaryEntry] = {}
    for entry in entries:
        merged[entry.label] = _joined(merged.get(entry.label, entry), entry)
    # Who adds a term to another's synonyms may leave its row. Only a definition keeps it apart.
    for label in list(merged):
        for synonym in merged[label].synonyms if label in merged else ():
            if synonym in merged and not merged[synonym].definition:
                merged[label] = _joined(merged[label], merged.pop(synonym))
    listed = {
        term[0].casefold(): term
        for entry in merged.values()
        for term in (*entry.synonyms, entry.translation, entry.label)
        if term
    }
    for label, entry in list(merged.items()):
        for parent in entry.parents:
            if parent[0].casefold() not in listed:
                listed[parent[0].casefold()] = parent
                merged[parent] = GlossaryEntry(*parent)
        parents = (p if p in merged else listed[p[0].casefold()] for p in entry.parents)
        merged[label] = replace(entry, parents=tuple(parents))
    return list(merged.values())
