"""The sheets of an XLSX file, with each cell as Excel shows it."""

import datetime
import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.archives import checked_office_file
from ontogen.readers.decoding import plain_characters, reporting_damage
from ontogen.readers.model import Sheet, padded

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
# Number formats that identifiers use: 000, 0.00 and "REQ-"000.
_PADDED_NUMBER = re.compile(r'((?:"[^"]*"|\\.|-)*)(0+)(?:\.(0+))?')


def workbook_sheets(path: Path) -> list[Sheet]:
    content = checked_office_file(path, "xl/")
    # openpyxl warns of each Excel feature that it would not write back.
    with reporting_damage(path, "an Excel workbook"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(
            io.BytesIO(content),
            read_only=_can_stream(content, path),
            data_only=True,
            rich_text=True,
            keep_links=False,
        )
        return [_sheet(sheet, book.read_only, path) for sheet in book.worksheets]


def _can_stream(content: bytes, path: Path) -> bool:
    """Streaming takes far less memory, but sees no merged cells and no inline struck words."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    can_stream, merged = True, 0
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            markup = archive.read(name)
            for area in _MERGED.findall(markup):
                size = CellRange(area.decode()).size
                merged += size["rows"] * size["columns"]
            can_stream &= not re.search(rb"<(?:\w+:)?strike\b", markup)
    if merged > limits.MERGED_CELLS:
        raise InputError(f"{path} merges more than the limit of {limits.MERGED_CELLS:,} cells.")
    return can_stream and not merged


def _sheet(sheet: Any, is_streamed: bool, path: Path) -> Sheet:
    if is_streamed:
        # Exporters often state a wrong size, which would cut rows or columns off.
        sheet.reset_dimensions()
    else:
        limits.check_cells(sheet.max_row * sheet.max_column, path)
    rows: list[list[str]] = []
    struck = set()
    width = 0
    for number, cells in enumerate(sheet.iter_rows()):
        row: list[str] = []
        for column, cell in enumerate(cells):
            if cell.value is not None:
                text, is_struck = _shown(cell)
                row += [""] * (column - len(row)) + [text]
                if is_struck:
                    struck.add((number, column))
        if row:
            width = max(width, len(row))
            limits.check_cells((number + 1) * width, path)
            rows += [[] for _ in range(number - len(rows))] + [row]
    rows = padded(rows)
    # A merged cell's value holds for each of its rows.
    for area in () if is_streamed else sheet.merged_cells.ranges:
        left, top, _, bottom = area.bounds
        for below in range(top, min(bottom, len(rows)) if left <= width else 0):
            rows[below][left - 1] = rows[top - 1][left - 1]
            if (top - 1, left - 1) in struck:
                struck.add((below, left - 1))
    return Sheet(sheet.title, rows, frozenset(struck), sheet.sheet_state != "visible")


def _shown(cell: Any) -> tuple[str, bool]:
    """The text without its struck words or, if all of it is struck, the whole text and True."""
    value, struck = cell.value, bool(cell.font and cell.font.strike)
    if isinstance(value, CellRichText):
        kept = "".join(
            str(run)
            for run in value
            if not (run.font.strike if isinstance(run, TextBlock) else struck)
        )
        struck = not kept.strip()
        value = str(value) if struck else re.sub("  +", " ", kept)
    if isinstance(value, str):
        text = unescape(value).replace("\r\n", "\n").replace("\r", "\n")
        return plain_characters(text).strip(), struck
    if isinstance(value, bool):
        return str(value).lower(), struck
    if isinstance(value, int | float):
        return _number(value, cell.number_format or ""), struck
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00"), struck
    return str(value), struck


def _number(value: float, number_format: str) -> str:
    if shape := _PADDED_NUMBER.fullmatch(number_format):
        decimals = len(shape[3] or "")
        if round(value, decimals) == value:
            width = len(shape[2]) + (decimals and decimals + 1)
            return re.sub(r'["\\]', "", shape[1]) + f"{value:0{width}.{decimals}f}"
    return f"{value * 100:.12g}%" if number_format.endswith("%") else f"{value:.15g}"
