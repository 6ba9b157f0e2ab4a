"""Rows for people, programs and spreadsheets. Users' text stays text in each."""

import csv
import io
import json
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ontogen.errors import InputError, OutputError
from ontogen.outputs import Output

TableFormat = Literal["table", "csv", "json"]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")
# Rich lays out about 5,000 cells a second.
_MOST_WRAPPED_CELLS = 3000
_WIDEST_PADDING = 60
_NARROWEST_COLUMN = 10
_EXCEL_ROWS = 1_048_576
_EXCEL_CELL = 32_767


@dataclass(frozen=True)
class Table:
    """Cells are strings, numbers, truth values or None.

    `choices` gives a column the values that a spreadsheet offers in a drop-down list.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def printable(text: str) -> str:
    """Keep a document's control characters from steering the terminal."""
    return _CONTROL.sub(" ", text)


def render(table: Table, style: TableFormat) -> str:
    if style == "json":
        return json.dumps(table.records(), ensure_ascii=False, indent=2) + "\n"
    return _as_csv(table) if style == "csv" else _as_text(table)


def _plain(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    return "" if cell is None else str(cell)


def _as_csv(table: Table) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(
        [
            f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else _plain(cell)
            for cell in row
        ]
        for row in (table.columns, *table.rows)
    )
    return output.getvalue()


def _as_text(table: Table) -> str:
    rows = [
        [" ".join(printable(_plain(cell)).split()) for cell in row]
        for row in (table.columns, *table.rows)
    ]
    if sys.stdout.isatty() and len(rows) * len(table.columns) <= _MOST_WRAPPED_CELLS:
        return _wrapped(rows)
    # A line for each row, which also suits `grep`.
    widths = [min(max(map(len, column)), _WIDEST_PADDING) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)


def _wrapped(rows: list[list[str]]) -> str:
    """Cells go in as `Text`, which rich reads neither as markup nor as emoji codes."""
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in rows[0]:
        grid.add_column(Text(heading), overflow="fold")
    for row in rows[1:]:
        grid.add_row(*map(Text, row))
    console = Console(color_system=None)
    # Rich would squeeze columns until their text is gone.
    console.width = max(console.width, len(rows[0]) * _NARROWEST_COLUMN)
    with console.capture() as printed:
        console.print(grid)
    return "".join(f"{line.rstrip()}\n" for line in printed.get().splitlines())


def workbook(sheets: Mapping[str, Table]) -> bytes:
    """An XLSX file in which no text turns into a formula, a number, a date or a link."""
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1})
        as_text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        as_number = book.add_format({"valign": "top"})
        for name, table in sheets.items():
            if len(table.rows) >= _EXCEL_ROWS:
                raise OutputError(f"{len(table.rows):,} rows are too many for Excel. Use CSV.")
            sheet = book.add_worksheet(name)
            for column, title in enumerate(table.columns):
                longest = max((len(_plain(row[column])) for row in table.rows[:500]), default=0)
                sheet.set_column(column, column, min(max(longest, len(title)) + 3, 70), as_text)
                sheet.write_string(0, column, title, heading)
                if offered := table.choices.get(title):
                    rule = {"validate": "list", "source": list(offered), "error_type": "warning"}
                    sheet.data_validation(1, column, max(len(table.rows), 1), column, rule)
            for number, row in enumerate(table.rows, start=1):
                for column, cell in enumerate(row):
                    if isinstance(cell, int | float) and abs(cell) < 1e15:
                        sheet.write(number, column, cell, as_number)
                    elif len(written := _plain(cell)) > _EXCEL_CELL:
                        raise OutputError(f"Row {number} is too long for an Excel cell. Use CSV.")
                    elif written:
                        sheet.write_string(number, column, written, as_text)
            sheet.freeze_panes(1, 0)
            if table.columns:
                sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
    return output.getvalue()


def file_content(table: Table, suffix: str, sheet: str = "Results") -> bytes:
    """A CSV file gets the byte order mark by which Excel knows UTF-8."""
    match suffix.lower():
        case ".xlsx":
            return workbook({sheet: table})
        case ".csv":
            return render(table, "csv").encode("utf-8-sig")
        case ".json":
            return render(table, "json").encode()
    raise InputError(f"A result's name must end in .xlsx, .csv or .json, not “{suffix}”.")


def save_table(table: Table, target: Output | Path, sheet: str = "Results") -> None:
    output = Output.of(target)
    output.write(file_content(table, output.suffix, sheet))
