"""The layouts of a glossary as a list or a table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontogen.language.tokens import LETTERS
from ontogen.options import Language


class Name(NamedTuple):
    text: str
    language: Language | None = None


class Row(NamedTuple):
    """`names` are the term, then what it equals: its translation, or else a synonym."""

    names: tuple[Name, ...]
    synonyms: tuple[Name, ...] = ()
    parents: tuple[Name, ...] = ()
    definition: str = ""


class _Column(NamedTuple):
    role: str
    language: Language | None = None


Table = Sequence[Sequence[str]]

_LANGUAGES: dict[str, Language] = {
    **dict.fromkeys(("en", "eng", "english", "englisch", "englischer", "englische"), "en"),
    **dict.fromkeys(("de", "deu", "ger", "german", "deutsch", "deutscher", "deutsche"), "de"),
}
_HEADINGS = {
    "term": """
        begriff begriffe benennung bezeichnung concept fachbegriff glossaryterm label name
        preferredlabel preferredterm preflabel stichwort term terminus terms vorzugsbenennung word
        child hyponym subclass subconcept unterbegriff
    """,
    "translation": "translation übersetzung",
    "synonym": """
        alias aliases alternative alternativelabel alternativelabels alternatives altlabel altlabels
        fullname langform longform synonym synonyme synonyms
    """,
    "acronym": """
        abbr abbreviation abbreviations abk abkürzung abkürzungen acronym acronyms akronym kürzel
    """,
    "definition": """
        bedeutung beschreibung definition description erklärung erläuterung explanation meaning
    """,
    "parent": """
        broader broaderterm hypernym isa oberbegriff oberbegriffe oberklasse parent parents
        subclassof superclass superconcept
    """,
    "language": "language lang sprache",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_ROWS_ABOVE_HEADER = 20
_LONGEST_TRANSLATION = 4

_BULLET = re.compile(r"(?:[-*•–]|\d{1,5}[.)])\s+")
_BEFORE_DEFINITION = re.compile(r":\s|\t|\s[-–—]\s")
# In a list of bare terms, a dash with few words after it belongs to the term.
_BEFORE_RARE_DEFINITION = re.compile(r":\s|\t|\s[-–—]\s(?=(?:\S+ ){4})")
_TITLE = re.compile(r"(?:glossary|glossar|terms?|begriffe?|abkürzungen|abbreviations):?", re.I)
_SEVERAL = re.compile(r"[;,|\n]")
# In a CSV file, an apostrophe keeps a spreadsheet from running the cell.
_GUARDED_FORMULA = re.compile(r"^'(?=[=+@-])")


def list_rows(text: str) -> Iterator[Row]:
    """One term a line, as in "term", "term: definition" or "Begriff = term"."""
    lines = [line.strip() for line in text.splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    if lines and all(line.startswith("|") or "\t" in line for line in lines):
        rows = [re.split(r"[|\t]", line.strip("|")) for line in lines]
        yield from table_rows([[[cell.strip() for cell in row] for row in rows]])
        return
    defines = 3 * sum(bool(_BEFORE_DEFINITION.search(line)) for line in lines) > len(lines)
    separator = _BEFORE_DEFINITION if defines else _BEFORE_RARE_DEFINITION
    for line in lines[1:] if len(lines) > 1 and _TITLE.fullmatch(lines[0]) else lines:
        line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        names, *definition = separator.split(line.replace("**", ""), maxsplit=1)
        named = tuple(Name(name.strip()) for name in names.split("=") if name.strip())
        if named:
            yield Row(named, definition="".join(definition))


def table_rows(tables: Sequence[Table]) -> Iterator[Row]:
    """Where some sheets have a header, the others are covers and notes."""
    headed = [(table, header) for table in tables if (header := _header(table))]
    for table, (place, columns) in headed:
        yield from _read(table[place + 1 :], columns)
    if not headed:
        for table in tables:
            yield from _read(table, _guess_columns(table))


def _column(heading: str) -> _Column | None:
    words = LETTERS.findall(heading.lower().removeprefix("skos:"))
    language = next((_LANGUAGES[word] for word in words if word in _LANGUAGES), None)
    rest = "".join(word for word in words if word not in _LANGUAGES)
    role = _ROLES.get(rest) or ("term" if language and not rest else None)
    return _Column(role, language) if role else None


def _header(table: Table) -> tuple[int, dict[int, _Column]] | None:
    """A lone "Name" further down a list is a term, and not a heading."""
    filled = [(place, row) for place, row in enumerate(table) if any(row)][:_ROWS_ABOVE_HEADER]
    found = []
    for rank, (place, row) in enumerate(filled):
        columns = {n: column for n, cell in enumerate(row) if (column := _column(cell))}
        if rank == 0 and _lacks_only_terms(columns, row):
            # "Item, Definition": whatever heads the first column, it holds the terms.
            columns[0] = _Column("term")
        roles = [column.role for column in columns.values()]
        only_titles_above = all(sum(map(bool, above)) == 1 for _, above in filled[:rank])
        plausible = len(roles) > 1 or rank == 0 or (only_titles_above and sum(map(bool, row)) > 1)
        if _names_terms(columns) and (plausible or _TITLE.fullmatch("".join(row))):
            found.append((place, columns))
    return max(found, key=lambda header: len(header[1]), default=None)


def _lacks_only_terms(columns: dict[int, _Column], row: Sequence[str]) -> bool:
    return bool(columns and row[0]) and 0 not in columns and not _names_terms(columns)


def _names_terms(columns: dict[int, _Column]) -> bool:
    roles = [column.role for column in columns.values()]
    return "term" in roles or "acronym" in roles or ("translation" in roles and len(roles) > 1)


def _guess_columns(table: Table) -> dict[int, _Column]:
    """With no header: the term, then a translation, synonym or definition, by its length."""
    filled = {
        place: [row[place] for row in table if place < len(row) and row[place]]
        for place in range(max(map(len, table), default=0))
    }
    worded = [n for n, cells in filled.items() if not all(re.search(r"\d$", c) for c in cells)]
    columns: dict[int, _Column] = {}
    for place in (worded or list(filled))[:3]:
        is_short = all(len(cell.split()) <= _LONGEST_TRANSLATION for cell in filled[place])
        role = "translation" if is_short and len(columns) == 1 else "definition"
        columns[place] = _Column(role if columns else "term")
    return columns


def _several(cell: str) -> list[str]:
    return cell.split(";") if cell.endswith(";") else _SEVERAL.split(cell)


def _read(rows: Table, columns: dict[int, _Column]) -> Iterator[Row]:
    # "Term" is the main name wherever "Deutsch" stands.
    ordered = sorted(columns.items(), key=lambda item: item[1].language is not None)
    for row in rows:
        cells: dict[str, list[Name]] = {role: [] for role in _HEADINGS}
        for place, (role, language) in ordered:
            if place < len(row) and row[place]:
                cell = _GUARDED_FORMULA.sub("", row[place])
                for text in _several(cell) if role in ("synonym", "acronym") else [cell]:
                    cells[role].append(Name(text.strip(), language))
        synonyms = cells["acronym"] + cells["synonym"]
        names = cells["term"] + cells["translation"] or synonyms[:1]
        if not names:
            continue
        if cells["language"] and not names[0].language:
            code = re.split(r"[-_]", cells["language"][0].text.lower())[0]
            names[0] = Name(names[0].text, _LANGUAGES.get(code))
        yield Row(
            tuple(names),
            tuple(name for name in synonyms if name.text != names[0].text),
            tuple(cells["parent"]),
            cells["definition"][0].text if cells["definition"] else "",
        )
