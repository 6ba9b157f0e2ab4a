"""CSV and TSV as exporters write them and as people type them."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

from ontogen.errors import InputError
from ontogen.language.sentences import ends_sentence
from ontogen.readers import limits
from ontogen.readers.decoding import plain_characters
from ontogen.readers.headers import names_columns
from ontogen.readers.model import Sheet, padded
from ontogen.readers.names import Role, role_of
from ontogen.readers.wording import obliges

_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_GUARDED_FORMULA = re.compile(r"'\s*[=+@-]")
_EXCEL_TEXT = re.compile(r'="([^"]*)"')
_ABBREVIATION = re.compile(r"\b(?:\w\. ?\w|etc|usw)\.$")
_SAMPLE_ROWS = 60
# Stands for the space after a separator while the rows are split, which would drop it.
_SPACE = "\x01"


def delimited_sheet(text: str, path: Path) -> Sheet:
    csv.field_size_limit(limits.FILE_BYTES)
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text[:200_000], candidate))
    if not separator or _fit(text[:200_000], separator) == (0, 0):
        separator = "\x00"
    is_punctuation = separator in ",;"
    text = plain_characters(text)
    if is_punctuation:
        text = re.sub(f'{separator} (?! *["\n]|$)', separator + _SPACE, text)
    rows = _split(text, separator, path)
    limits.check_cells(len(rows) * max(map(len, rows), default=0), path)
    if is_punctuation:
        _rejoin_texts(rows, separator, path)
    rows = [[cell.replace(_SPACE, " ").strip() for cell in row] for row in rows]
    if "'" in text or '="' in text:
        rows = [[_unguarded(cell) if cell[:1] in "'=" else cell for cell in row] for row in rows]
    return Sheet("", padded(rows))


def _rejoin_texts(rows: list[list[str]], separator: str, path: Path) -> None:
    """In a file typed by hand, a comma in an unquoted text cuts it into several cells."""
    header: list[Role | None] = []
    is_spaced = False
    for number, row in enumerate(rows, start=1):
        if names_columns(names := [cell.strip(_SPACE + " ") for cell in row]) or (
            not header and number <= _SAMPLE_ROWS and row[1:] and Role.TEXT in map(role_of, names)
        ):
            header = [role_of(name) for name in names]
            is_spaced = any(cell.startswith(_SPACE) for cell in row)
        elif header:
            is_last = header[-1] is Role.TEXT
            place = len(header) - 1 if is_last else header.index(Role.TEXT)
            end = len(row) if is_last else _end_of_text(row, place, len(header), is_spaced)
            if any(names[place + 1 : end]):
                row[place:end] = [separator.join(row[place:end]).rstrip(separator)]
            if any(cell.strip(_SPACE + " ") for cell in row[len(header) :]):
                raise InputError(
                    f"{path}, row {number} has more cells than the header has columns. "
                    f"Put quotation marks around a text that contains “{separator}”."
                )


def _end_of_text(row: list[str], place: int, width: int, is_spaced: bool) -> int:
    """A sentence goes on in the next cell after a comma with a space, or one inside a number."""
    end = place + 1
    for after, (left, right) in enumerate(pairwise(row[place:]), start=place + 2):
        goes_on = right.startswith(_SPACE) and (len(row) > width or not is_spaced)
        is_decimal = left[-1:].isdigit() and re.match(r"\d+ ?[^\W\d]+.*\.$", right)
        is_over = ends_sentence(left.strip()) and not _ABBREVIATION.search(left)
        if is_over or not (goes_on or is_decimal):
            break
        is_clause = right.count(" ") > 1 and right.lstrip(_SPACE)[:1].islower()
        is_surplus = any(row[width + end - place - 1 :])
        if is_clause or is_surplus or ends_sentence(right.strip()) or obliges(right):
            end = after
    return end


def _unguarded(cell: str) -> str:
    """Undo the two ways in which exporters keep a spreadsheet from interpreting a cell."""
    if quoted := _EXCEL_TEXT.fullmatch(cell):
        return quoted[1]
    return cell[1:] if _GUARDED_FORMULA.match(cell) else cell


def _fit(sample: str, separator: str) -> tuple[int, float]:
    """How many column names a separator brings out, and how evenly it splits the rows."""
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows = [row for row in islice(reader, _SAMPLE_ROWS) if any(row)]
    if not rows:
        return 0, 0
    names = max(
        len({role_of(cell) for cell in row} & {Role.ID, Role.TEXT}) if len(row) > 1 else 0
        for row in rows[:20]
    )
    if not names and len(rows[0]) == 1 and role_of(rows[0][0]) is Role.TEXT:
        return 0, 0
    # Without a header, a comma and a space after some words is punctuation.
    is_prose = all(" " in row[0] for row in rows) and not re.search(r',[^ \d]|"', sample)
    if not names and separator == "," and is_prose:
        return 0, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    share = max(widths.values(), default=0) / len(rows)
    return names, share if names or share > 0.5 else 0


def _split(text: str, separator: str, path: Path) -> list[list[str]]:
    """Quotes inside a cell are doubled as a rule, but some tools put a backslash before them."""

    def rows(source: str, strict: bool) -> list[list[str]]:
        lines = io.StringIO(source)
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict))

    with suppress(csv.Error):
        return rows(text, strict=True)
    with suppress(csv.Error):
        return rows(text.replace('\\"', '""'), strict=True)
    if separator == "\t" and all("\t" in line for line in text.split("\n") if line):
        return [line.split("\t") for line in text.split("\n")]
    # Stray quotes do no harm within a line, but one that stays open swallows the rows after it.
    lenient = rows(text, strict=False)
    lines, start = text.split("\n"), 0
    for row in lenient:
        length = 1 + sum(cell.count("\n") for cell in row)
        if length > 1:
            written = "\n".join(lines[start : start + length])
            try:
                rows(re.sub(rf'" +(?=[{re.escape(separator)}]|$)', '"', written), strict=True)
            except csv.Error as error:
                raise InputError(
                    f"{path}, line {start + 1}: a quotation mark is not closed, so the rows "
                    'cannot be told apart. Inside a quoted cell, write it twice ("").'
                ) from error
        start += length
    return lenient
