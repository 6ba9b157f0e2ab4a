"""OpenThesaurus in the MyThes format of LibreOffice, such as th_de_DE_v2.dat.

A line `-|Sensor|Fühler|Gerät (Oberbegriff)` is one meaning. It lists its synonyms, then all the
words of all its hypernyms in a row. There are no identifiers and no word classes.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from ontogen.language.thesauri.compression import open_bytes
from ontogen.language.thesauri.index import Entry, Relation
from ontogen.language.thesauri.interface import Sense, WordClass

_HYPERNYM = " (Oberbegriff)"
_ANTONYM = " (Antonym)"
_MAIN_FORM = "Hauptform"
_BRACKETS = re.compile(r"\([^()]*\)")
_OFF_REGISTER = re.compile(
    r"[( ](?:ugs\.|fig\.|geh\.|derb|vulg\.|veralte|regional|schweiz\.|österr\.|engl\.|lat\.)"
)

_Terms = tuple[str, ...]


def read_openthesaurus(path: Path) -> Iterator[Entry]:
    meanings = _meanings(path)
    identifiers = {terms: f"{number:06}" for number, terms in enumerate(meanings)}
    for terms, (hypernyms, antonyms) in meanings.items():
        ranks: dict[str, int] = {}
        for term in sorted(terms, key=_rank):
            if word := " ".join(_BRACKETS.sub("", term).split()):
                ranks.setdefault(word, _rank(term))
        if ranks:
            links: list[tuple[Relation, str]] = [
                ("hypernym", found) for found in _split_into_meanings(hypernyms, identifiers)
            ]
            links += [("related", found) for found in _split_into_meanings(antonyms, identifiers)]
            sense = Sense(identifiers[terms], tuple(ranks), _word_class(tuple(ranks)))
            yield Entry(sense, "de", links, ranks)


def _meanings(path: Path) -> dict[_Terms, tuple[_Terms, _Terms]]:
    """Map each meaning's terms to those of its hypernyms and of its antonyms."""
    with open_bytes(path) as file:
        encoding = file.readline(40).decode("utf-8-sig").strip()
        lines = dict.fromkeys(line.rstrip() for line in file if line.startswith(b"-|"))
    meanings = {}
    for line in lines:
        terms = line.decode(encoding).split("|")[1:]
        hypernyms, antonyms = (
            tuple(term.removesuffix(mark) for term in terms if term.endswith(mark))
            for mark in (_HYPERNYM, _ANTONYM)
        )
        own = tuple(term for term in terms if not term.endswith((_HYPERNYM, _ANTONYM)))
        meanings[own] = hypernyms, antonyms
    return meanings


def _split_into_meanings(terms: _Terms, identifiers: Mapping[_Terms, str]) -> Iterator[str]:
    start = 0
    while start < len(terms):
        ends = range(len(terms), start, -1)
        if end := next((end for end in ends if terms[start:end] in identifiers), None):
            yield identifiers[terms[start:end]]
        start = end or start + 1


def _rank(term: str) -> int:
    """The main form first, then plain words, then colloquial, figurative and regional ones."""
    return 0 if _MAIN_FORM in term else 2 if _OFF_REGISTER.search(term) else 1


def _word_class(words: _Terms) -> WordClass:
    """German spelling tells: nouns are capitalised, infinitives end in -n. The majority wins."""

    def guess(word: str) -> WordClass:
        if word[0].isupper() or word[0].isdigit():
            return "noun"
        return "verb" if word.endswith(("en", "ern", "eln", "sein", "tun")) else "adjective"

    voters = [word for word in words if " " not in word] or [word.split()[-1] for word in words]
    return Counter(map(guess, voters)).most_common(1)[0][0]
