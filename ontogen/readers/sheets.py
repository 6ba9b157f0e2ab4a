"""A workbook or a text file of rows as sheets, whatever its format."""

import json
from pathlib import Path

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.decoding import decoded, plain_characters, read_bytes
from ontogen.readers.delimited import delimited_sheet
from ontogen.readers.model import Block, Sheet

__all__ = ["TABLES", "WORKBOOKS", "Sheet", "read_sheets", "table_blocks"]

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_RECORDS = (".jsonl", ".ndjson")
TABLES = (*WORKBOOKS, *_RECORDS, ".csv", ".tsv", ".tab")


def read_sheets(path: Path) -> list[Sheet]:
    """Cells are stripped text. A CSV file is one sheet without a name."""
    return [block for block in table_blocks(path) if isinstance(block, Sheet)]


def table_blocks(path: Path) -> list[Block]:
    """Each sheet, followed by what stands in it but in no cell, such as comments."""
    content, suffix = read_bytes(path), path.suffix.lower()
    if suffix == ".ods":
        from ontogen.readers.workbook_ods import ods_blocks

        return ods_blocks(content, path)
    if content.startswith(b"PK\x03\x04"):
        from ontogen.readers.workbook import workbook_blocks

        return workbook_blocks(content, path)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        from ontogen.readers.workbook_xls import xls_blocks

        return xls_blocks(content, path)
    if suffix == ".xls":
        from ontogen.readers.html import html_blocks
        from ontogen.readers.html_pages import is_page, page_of

        if is_page(content):
            return html_blocks(page_of(content, path), path)
    text = decoded(content, path)
    if text.lstrip().lower().startswith(("<?xml", "<!doctype", "<html", "<req-if")):
        raise InputError(f"{path} is not a table but XML or HTML. Save it as XLSX or CSV.")
    return [records_sheet(text, path) if suffix in _RECORDS else delimited_sheet(text, path)]


def records_sheet(text: str, path: Path) -> Sheet:
    """JSON Lines: an object on each line, whose keys name the columns."""
    records = {}
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            record = json.loads(line, parse_float=str) if line.strip() else {}
            records[number] = {name: _cell(value) for name, value in record.items()}
        except (ValueError, AttributeError, RecursionError) as error:
            raise InputError(f"{path}, line {number} is not a JSON object.") from error
    names = list(dict.fromkeys(name for record in records.values() for name in record))
    limits.check_cells(len(records) * len(names), path)
    rows = [[record.get(name, "") for name in names] for record in records.values()]
    return Sheet("", [names, *rows] if names else [], lines=[1, *records])


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_cell, value))
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_cell(inner)}" for name, inner in value.items())
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value)
    return plain_characters(text.encode(errors="replace").decode()).strip()
