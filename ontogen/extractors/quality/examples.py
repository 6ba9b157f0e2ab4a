"""Reads a table of requirements that the user has labelled."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ontogen.errors import InputError
from ontogen.extractors.quality.standard import resolve_quality
from ontogen.language.detection import detect_languages
from ontogen.options import Language
from ontogen.readers.sheets import Sheet, read_sheets

MOST_EXAMPLES = 50_000
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm")
_ROWS_ABOVE_HEADER = 30
# Of several columns that fit, the one named first here is taken.
_HEADINGS = {
    "text": """text requirementtext anforderungstext objecttext description beschreibung sentence
        satz requirement anforderung""".split(),
    "labels": """labels label qualities quality qualitätsmerkmale qualitätsmerkmal merkmale merkmal
        iso9126 characteristic classes class klasse category kategorie""".split(),
    "project": "project projectid projekt document dokument module modul".split(),
}
_PLAIN = frozenset({"", "-", "–", "none", "plain", "functional", "keine", "kein", "funktional"})


@dataclass(frozen=True, slots=True)
class Example:
    """`labels` are the qualities as given, with no characteristic added. None means plain."""

    text: str
    language: Language
    labels: frozenset[str]
    project: str


def read_examples(path: Path, language: Language | None = None) -> list[Example]:
    """Rows with one text are one example with all their labels. The order does not matter."""
    if path.suffix.lower() not in _TABLES:
        raise InputError(f"{path.name}: labelled requirements go in a .csv, .tsv or .xlsx table.")
    rows = sorted(row for sheet in read_sheets(path) for row in _labelled_rows(sheet, path))
    labels: dict[str, set[str]] = {}
    projects: dict[str, str] = {}
    for text, project, given in rows:
        labels.setdefault(text, set()).update(given)
        projects.setdefault(text, project)
    if not labels:
        raise InputError(
            f"{path.name} holds no labelled requirements. It needs a header row with the columns "
            "`text` and `labels`, and may have `project`."
        )
    if len(labels) > MOST_EXAMPLES:
        raise InputError(f"{path.name} has more than {MOST_EXAMPLES:,} requirements. Use a sample.")
    texts = list(labels)
    languages = [language] * len(texts) if language else detect_languages(texts, path.name)
    return [
        Example(text, its_language, frozenset(labels[text]), projects[text])
        for text, its_language in zip(texts, languages, strict=True)
    ]


def _labelled_rows(sheet: Sheet, path: Path) -> Iterator[tuple[str, str, list[str]]]:
    columns: dict[str, int] = {}
    for number, row in enumerate(sheet.rows, start=1):
        headings = _columns(row) if columns or number <= _ROWS_ABOVE_HEADER else {}
        if {"text", "labels"} <= headings.keys():
            columns = headings
        elif columns:
            cells = {name: _tidy(row[column]) for name, column in columns.items()}
            if not cells["text"]:
                continue
            try:
                labels = _labels(row[columns["labels"]])
            except InputError as error:
                place = ", ".join(filter(None, [path.name, sheet.name, f"row {number}"]))
                raise InputError(f"{place}: {error}") from error
            yield cells["text"], cells.get("project", "").casefold(), labels


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _columns(row: Sequence[str]) -> dict[str, int]:
    cells = [re.sub(r"[\W_]", "", _tidy(cell).lower()) for cell in row]
    return {
        role: cells.index(name)
        for role, names in _HEADINGS.items()
        for name in reversed(names)
        if name in cells
    }


def _labels(cell: str) -> list[str]:
    names = map(_tidy, re.split(r"[,;|\n]", cell))
    return [resolve_quality(name) for name in names if name.lower() not in _PLAIN]
