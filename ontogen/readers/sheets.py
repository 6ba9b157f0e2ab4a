"""A CSV, TSV or XLSX file as rows of cells."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from ontogen.readers.decoding import read_text


@dataclass(frozen=True, slots=True)
class Sheet:
    """`rows[n]` is row n + 1 as a spreadsheet shows it. All rows have the same length."""

    name: str
    rows: list[list[str]]


def read_sheets(path: Path) -> list[Sheet]:
    if path.suffix.lower() == ".xlsx":
        import openpyxl

        return [
            Sheet(sheet.title, [["" if c is None else str(c) for c in row] for row in sheet.values])
            for sheet in openpyxl.load_workbook(path, data_only=True)
        ]
    return [Sheet("", list(csv.reader(io.StringIO(read_text(path)))))]
