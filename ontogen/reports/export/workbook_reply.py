"""Adds the results to a workbook as columns on the right.

Only the XML of the answered sheets is edited. A library that loads and saves the workbook would
drop what it does not know, such as shapes, controls and the results of formulas.
"""

import re
from collections import defaultdict
from pathlib import Path

from ontogen.errors import InputError, OutputError
from ontogen.options import ReadOptions
from ontogen.readers.archives import Element, local_name, parse_xml
from ontogen.readers.columns import column_letter
from ontogen.readers.decoding import read_bytes, reporting_damage
from ontogen.readers.model import Document, Item
from ontogen.readers.names import OWN_NAME
from ontogen.readers.office import EXCEL, Package
from ontogen.readers.tables import Table, read_workbook
from ontogen.readers.workbook import placed_cells, position, workbook_blocks, worksheets
from ontogen.reports.export.elements import add, child, legal, written
from ontogen.reports.export.matching import Answer, Answers, as_texts
from ontogen.reports.export.zipping import zipped

_COLUMNS, _CELL_CHARACTERS = 16_384, 32_767
_COLUMN_WIDTH = "24"
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_PRESERVED = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


def workbook_reply(path: Path, answers: Answers, reading: ReadOptions) -> bytes:
    content = read_bytes(path)
    package = Package(content, path, EXCEL)
    if package.parts("", "origin"):
        raise InputError(
            f"{path} has a digital signature, which no reply can keep. Remove it from a copy."
        )
    tables = read_workbook(workbook_blocks(content, path), Document(path.name), reading)
    found = answers.to([item for items in tables.values() for item in items])
    by_sheet: dict[str, list[Table]] = defaultdict(list)
    for table, items in tables.items():
        if _own_columns(table) or any(item in found for item in items):
            by_sheet[table.sheet.name].append(table)
    changed: dict[str, bytes] = {}
    with reporting_damage(path, EXCEL):
        for name, part, _ in worksheets(package):
            if name in by_sheet:
                sheet = _Sheet(package, name, part)
                first_free = sheet.first_free_column(by_sheet[name])
                for table in by_sheet[name]:
                    rows = _answers_by_row(tables[table], found)
                    sheet.answer(table, rows, answers.names, first_free)
                changed |= {part: written(root) for part, root in sheet.changed.items()}
        return zipped(changed, package.archive)


def _answers_by_row(
    items: list[Item], found: dict[Item, dict[str, list[str]]]
) -> dict[int, Answer]:
    return {item.line: as_texts(found[item]) for item in items if item in found and item.line}


def _own_columns(table: Table) -> dict[str, int]:
    return {c.name: c.index for c in table.columns if c.name.startswith(OWN_NAME)}


def _corners(area: Element) -> tuple[int, int, int]:
    """A range's first and last row, counted from 1, and its last column."""
    first, _, last = area.get("ref").partition(":")
    bottom, right = position(last or first)
    return position(first)[0] + 1, bottom + 1, right


def _widen(area: Element, right: int) -> None:
    first = area.get("ref").partition(":")[0]
    area.set("ref", f"{first}:{column_letter(right)}{_corners(area)[1]}")


def _is_filled(cell: Element) -> bool:
    return any(local_name(content) != "v" or content.text for content in cell)


class _Sheet:
    def __init__(self, package: Package, name: str, part: str) -> None:
        self.package, self.part = package, part
        self.place = f"{package.name}, sheet “{name}”"
        self.root = parse_xml(package.read(part), package.name, with_comments=True)
        self.lists = {listed: package.xml(listed) for listed in package.parts(part, "table")}
        self.changed = {part: self.root}
        self.rows: dict[int, Element] = {}
        number = 0
        for row in self.root.iterfind("{*}sheetData/{*}row"):
            number = int(row.get("r", number + 1))
            self.rows[number] = row

    def first_free_column(self, tables: list[Table]) -> int:
        """Right of every value, and of merged cells beside the requirements, and not hidden."""
        taken = [
            n for row in self.rows.values() for n, cell in placed_cells(row) if _is_filled(cell)
        ]
        top = min(table.sheet.line(max(table.header.end - 1, 0)) for table in tables)
        for area in (*self.root.iterfind("{*}mergeCells/*"), *self.lists.values()):
            _, bottom, right = _corners(area)
            taken += [right] * (bottom >= top)
        free = max(taken) + 1
        for columns in self.root.iterfind("{*}cols/*"):
            is_there = int(columns.get("min")) <= free + 1 <= int(columns.get("max")) < _COLUMNS
            if is_there and columns.get("hidden") in ("1", "true"):
                free = int(columns.get("max"))
        return free

    def answer(self, table: Table, rows: dict[int, Answer], names: list[str], free: int) -> None:
        if not table.header.end:
            raise InputError(
                f"{self.place} has no header row that could name new columns. Add one."
            )
        header, own = table.sheet.line(table.header.end - 1), _own_columns(table)
        new = {name: free + n for n, name in enumerate(name for name in names if name not in own)}
        if free + len(new) > _COLUMNS:
            raise InputError(f"{self.place} has no room for {len(new)} more columns.")
        model = table.texts[0].index
        self._write(header, {column: name for name, column in new.items()}, model)
        for number in range(table.header.end, len(table.sheet.rows)):
            line, cells = table.sheet.line(number), table.sheet.rows[number]
            texts = {c: rows.get(line, {}).get(name, "") for name, c in (own | new).items()}
            # A header that is repeated further down keeps its names.
            kept = {c for name, c in own.items() if cells[c] in (name, texts[c])}
            self._write(
                line, {c: t for c, t in texts.items() if c not in kept and (t or c < free)}, model
            )
        if new:
            self._make_room(header, list(new), free)

    def _write(self, line: int, texts: dict[int, str], model: int) -> None:
        """A new cell has the format of the one in the column `model`."""
        if not texts or line not in self.rows:
            return
        row = self.rows[line]
        cells = dict(placed_cells(row))
        # It is only a hint at the columns in use, and would now be wrong.
        row.attrib.pop("spans", None)
        for column, text in sorted(texts.items()):
            name = f"{column_letter(column)}{line}"
            if column not in cells:
                before = [cell for place, cell in sorted(cells.items()) if place < column]
                cells[column] = add(row, "c", {"r": name})
                row.insert(row.index(before[-1]) + 1 if before else 0, cells[column])
            cell = cells[column]
            if cell.find("{*}f") is not None:
                raise InputError(f"{self.place} has a formula in {name}, which would be lost.")
            if len(text) > _CELL_CHARACTERS:
                raise OutputError(f"{self.place}: the answer in {name} is too long for a cell.")
            if "s" not in cell.attrib and model in cells and (style := cells[model].get("s")):
                cell.set("s", style)
            cell[:] = []
            cell.attrib.pop("t", None)
            if text:
                cell.set("t", "inlineStr")
                add(add(cell, "is"), "t", _PRESERVED, _LIKE_AN_ESCAPE.sub("_x005F_", legal(text)))

    def _make_room(self, header: int, names: list[str], left: int) -> None:
        """A filter or Excel table takes in the new columns, or sorting would leave them behind."""
        right = left + len(names) - 1
        for area in self.root.iterfind("{*}dimension"):
            _widen(area, max(right, _corners(area)[2]))
        for area in self.root.iterfind("{*}autoFilter"):
            if _corners(area)[0] == header and _corners(area)[2] < right:
                _widen(area, right)
        for part, listed in self.lists.items():
            is_beside = _corners(listed)[::2] == (header, left - 1)
            if is_beside and listed.get("tableType", "worksheet") == "worksheet":
                for area in (listed, *listed.iterfind("{*}autoFilter")):
                    _widen(area, right)
                columns = child(listed, "tableColumns")
                for number, name in enumerate(names, max(int(c.get("id")) for c in columns) + 1):
                    add(columns, "tableColumn", {"id": str(number), "name": name})
                columns.set("count", str(len(columns)))
                self.changed[part] = listed
        widths = child(self.root, "cols", place=self.root.index(child(self.root, "sheetData")))
        if all(int(columns.get("max")) <= left for columns in widths):
            span = {"min": str(left + 1), "max": str(right + 1)}
            add(widths, "col", span | {"width": _COLUMN_WIDTH, "customWidth": "1"})
