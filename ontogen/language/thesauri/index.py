"""One SQLite index for all formats, so that a large thesaurus opens at once and is read lazily."""

import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, cast

from ontogen.language.thesauri.interface import Direction, Sense
from ontogen.options import Language
from ontogen.progress import progress

# Part of every stored index's name. Raise it when the tables or a reader's output change.
INDEX_VERSION = 1

Relation = Literal["hypernym", "hyponym", "part", "whole", "entails", "related"]
LANGUAGE_CODES: dict[str, Language] = {"en": "en", "eng": "en", "de": "de", "deu": "de"}

# Each relation as it is stored from its source and from its target. The directions are Hirst and
# St-Onge's, who count a step to a part as upward and a step to the whole as downward.
_STORED_AS: dict[Relation, tuple[str, str | None]] = {
    "hypernym": ("is-a", "down"),
    "hyponym": ("down", "is-a"),
    "part": ("up", "down"),
    "whole": ("down", "up"),
    "entails": ("down", None),
    "related": ("across", "across"),
}
_TABLES = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE sense (
        identifier TEXT PRIMARY KEY, words TEXT, word_class TEXT, gloss TEXT
    ) WITHOUT ROWID;
    CREATE TABLE word (
        language TEXT, word TEXT, rank INT, sense TEXT, PRIMARY KEY (language, word, sense)
    ) WITHOUT ROWID;
    CREATE TABLE link (
        source TEXT, kind TEXT, target TEXT, PRIMARY KEY (source, kind, target)
    ) WITHOUT ROWID;
"""
_SENSES_OF_WORD = """
    SELECT sense.* FROM word JOIN sense ON identifier = word.sense
    WHERE language = ? AND word = ? ORDER BY rank, identifier
"""
_LINKED_SENSES = """
    SELECT sense.* FROM link JOIN sense ON identifier = target
    WHERE source = ? AND kind = ? ORDER BY target
"""


@dataclass(frozen=True, slots=True)
class Entry:
    """What a reader yields. A link names its target's identifier, and implies its inverse.

    `ranks` gives the sense's place among the meanings of each of its words; lower comes first.
    """

    sense: Sense
    language: Language
    links: Sequence[tuple[Relation, str]] = ()
    ranks: Mapping[str, int] = field(default_factory=dict)


class IndexedThesaurus:
    def __init__(self, name: str, database: sqlite3.Connection) -> None:
        self.name = name
        self._database = database
        self._answers: dict[tuple[str, str, str], tuple[Sense, ...]] = {}
        self._senses: dict[str, Sense] = {}
        self.languages = frozenset(
            language
            for language in LANGUAGE_CODES.values()
            if database.execute("SELECT 1 FROM word WHERE language = ?", [language]).fetchone()
        )

    def senses(self, word: str, language: Language) -> Sequence[Sense]:
        return self._select(_SENSES_OF_WORD, language, _spelling(word))

    def hypernyms(self, sense: Sense) -> Sequence[Sense]:
        return self._select(_LINKED_SENSES, sense.identifier, "is-a")

    def neighbours(self, sense: Sense, direction: Direction) -> Sequence[Sense]:
        found = self._select(_LINKED_SENSES, sense.identifier, direction)
        return (*self.hypernyms(sense), *found) if direction == "up" else found

    def _select(self, query: str, first: str, second: str) -> tuple[Sense, ...]:
        question = query, first, second
        if (answer := self._answers.get(question)) is None:
            rows = self._database.execute(query, (first, second))
            answer = self._answers[question] = tuple(
                self._senses.get(key)
                or self._senses.setdefault(key, Sense(key, tuple(words.split("\n")), kind, gloss))
                for key, words, kind, gloss in rows
            )
        return answer


def relations_by_name(**names: str) -> dict[str, Relation]:
    """Map a format's own names of links, given with spaces between them, to the relations."""
    return {name: cast(Relation, ours) for ours, theirs in names.items() for name in theirs.split()}


def index_in_memory(name: str, entries: Iterable[Entry]) -> IndexedThesaurus:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    _fill(database, entries)
    return IndexedThesaurus(name, database)


def write_index(entries: Iterable[Entry], path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        _fill(database, _with_progress(entries))


def open_index(name: str, path: Path) -> IndexedThesaurus:
    address = f"{path.resolve().as_uri()}?immutable=1"
    return IndexedThesaurus(name, sqlite3.connect(address, uri=True, check_same_thread=False))


def _with_progress(entries: Iterable[Entry]) -> Iterator[Entry]:
    with progress("Indexing the thesaurus, once", None) as advance:
        for entry in entries:
            advance(1)
            yield entry


def _spelling(word: str) -> str:
    """`lower` and not `casefold`, which would confuse Maße with Masse."""
    return _tidy(word.lower().replace("-", " ").replace("_", " "))


def _tidy(word: str) -> str:
    return " ".join(unicodedata.normalize("NFC", word).split())


def _fill(database: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    database.executescript(_TABLES)
    for entry in entries:
        sense = entry.sense
        if not (words := {_tidy(word): word for word in sense.words if word.strip()}):
            continue
        database.execute(
            "INSERT OR IGNORE INTO sense VALUES (?, ?, ?, ?)",
            (sense.identifier, "\n".join(words), sense.word_class, sense.gloss),
        )
        database.executemany(
            "INSERT OR IGNORE INTO word VALUES (?, ?, ?, ?)",
            [
                (entry.language, _spelling(word), entry.ranks.get(word, 0), sense.identifier)
                for word in words.values()
            ],
        )
        database.executemany("INSERT OR IGNORE INTO link VALUES (?, ?, ?)", _link_rows(entry))
    database.commit()


def _link_rows(entry: Entry) -> Iterator[tuple[str, str, str]]:
    source = entry.sense.identifier
    for relation, target in entry.links:
        forward, backward = _STORED_AS[relation]
        if target != source:
            yield source, forward, target
            if backward:
                yield target, backward, source
