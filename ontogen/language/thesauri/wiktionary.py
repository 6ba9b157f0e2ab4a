"""A Wiktionary extract in Wiktextract's JSON Lines, as published on kaikki.org.

A link there names a word and none of its meanings, so it is taken to mean the word's first.
"""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontogen.language.thesauri.compression import open_bytes
from ontogen.language.thesauri.index import LANGUAGE_CODES, Entry, relations_by_name
from ontogen.language.thesauri.interface import Sense, WordClass

_WORD_CLASSES: dict[str, WordClass] = {
    "noun": "noun",
    "verb": "verb",
    "adj": "adjective",
    "adv": "adverb",
}
# Hyponyms are left out: they would give a parent to a meaning that was only guessed.
_RELATIONS = relations_by_name(
    hypernym="hypernyms", part="meronyms", whole="holonyms", related="antonyms"
)
_NUMBER_FIELDS = ("sense_index", "sense_id", "senseid")
# A word's own meanings come before those that merely list it as a synonym.
_SYNONYM_RANK = 1000

_Record = dict[str, Any]


def read_wiktionary(path: Path) -> Iterator[Entry]:
    counts: Counter[str] = Counter()
    for record in _records(path):
        language = LANGUAGE_CODES.get(record.get("lang_code", ""))
        word_class = _WORD_CLASSES.get(record.get("pos", ""))
        if not language or not word_class:
            continue
        word, prefix = record["word"], f"{language}:{word_class}:"
        meanings = [meaning for meaning in record.get("senses", ()) if not _is_inflection(meaning)]
        for place, meaning in enumerate(meanings):
            number = counts[prefix + word]
            counts[prefix + word] += 1
            ranks = {word: number}
            for synonym in _linked("synonyms", record, meaning, place):
                ranks.setdefault(synonym, _SYNONYM_RANK)
            links = [
                (relation, f"{prefix}{other}:0")
                for field, relation in _RELATIONS.items()
                for other in _linked(field, record, meaning, place)
            ]
            gloss = " ".join(meaning.get("glosses", ()))
            sense = Sense(f"{prefix}{word}:{number}", tuple(ranks), word_class, gloss)
            yield Entry(sense, language, links, ranks)


def _records(path: Path) -> Iterator[_Record]:
    with open_bytes(path) as file:
        for number, line in enumerate(file, start=1):
            try:
                record = json.loads(line.strip() or "{}")
            except ValueError:
                record = None
            if not isinstance(record, dict):
                raise ValueError(f"line {number} is no JSON object")
            yield record


def _is_inflection(meaning: _Record) -> bool:
    return "form_of" in meaning or "form-of" in meaning.get("tags", ())


def _linked(field: str, record: _Record, meaning: _Record, place: int) -> list[str]:
    """A link of the whole word belongs to the meanings that it numbers, else to the first."""
    shared = [
        link
        for link in record.get(field, ())
        if (_numbers(link) & _numbers(meaning) if _numbers(link) else place == 0)
    ]
    return [link["word"] for link in (*meaning.get(field, ()), *shared) if link.get("word")]


def _numbers(item: _Record) -> set[str]:
    """The meanings in a reference such as "1, 3–5"."""
    written = next((str(item[field]) for field in _NUMBER_FIELDS if field in item), "")
    numbers: set[str] = set()
    for piece in written.replace("–", "-").replace(" ", "").split(","):
        first, _, last = piece.partition("-")
        if first.isdecimal() and last.isdecimal() and len(last) < 3:
            numbers.update(map(str, range(int(first), int(last) + 1)))
        elif piece:
            numbers.add(piece)
    return numbers
