"""The sheets of an XLSX file, with each cell as Excel shows it.

The XML is read directly. openpyxl cannot open strict files, does not tell a formula without a
result from an empty cell, and makes an object for every cell that a link or a format spans.
"""

import datetime
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ontogen.errors import InputError
from ontogen.readers.archives import Element, local_name, stream_xml
from ontogen.readers.decoding import reporting_damage
from ontogen.readers.grid import Grid
from ontogen.readers.model import Block, Reason
from ontogen.readers.office import EXCEL, Package, relationship_id
from ontogen.readers.runs import Run, Script, Shown
from ontogen.readers.workbook_values import GENERAL, shown_date, shown_number, shown_text

_ON = ("1", "true")
_SCRIPTS = {"superscript": Script.RAISED, "subscript": Script.LOWERED}
_ESCAPED = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")
_MARGIN_CODE = re.compile(r'&(?:"[^"]*"|K\w{6}|\d+|[^&])')
_MARGINS = [page + end for page in ("odd", "even", "first") for end in ("Header", "Footer")]

# A string's pieces. One without a look of its own has the cell's.
_Pieces = list[tuple[str, Run | None]]


class Worksheet(NamedTuple):
    name: str
    part: str
    hidden: bool


class _Format(NamedTuple):
    look: Run = Run("")
    number_format: str = GENERAL


def worksheets(package: Package) -> Iterator[Worksheet]:
    related = package.related(package.main)
    for sheet in package.xml(package.main).iterfind("{*}sheets/{*}sheet"):
        kind, part = related.get(relationship_id(sheet), ("", ""))
        if not kind and relationship_id(sheet):
            raise InputError(
                f"{package.name} is corrupt: its sheet “{sheet.get('name')}” is missing."
            )
        if kind == "worksheet":
            yield Worksheet(sheet.get("name", ""), part, sheet.get("state", "visible") != "visible")


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(letters.upper()))) - 1


def position(reference: str) -> tuple[int, int]:
    """The row and column of a reference such as B7, counted from 0."""
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]) - 1, _column(letters.strip("$"))


def placed_cells(row: Element) -> Iterator[tuple[int, Element]]:
    """A cell that does not state its column follows the one before it."""
    column = -1
    for cell in row.iterchildren("{*}c"):
        reference = cell.get("r")
        column = _column(reference.rstrip("0123456789")) if reference else column + 1
        yield column, cell


def _look(font: Element) -> Run:
    own = {local_name(setting): setting.get("val", "1") for setting in font}
    script = _SCRIPTS.get(own.get("vertAlign", ""), Script.LEVEL)
    return Run("", script, own.get("rFont") or own.get("name", ""), own.get("strike") in _ON)


def _unescaped(text: str | None) -> str:
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text or "")


def _pieces(string: Element) -> _Pieces:
    pieces: _Pieces = []
    for child in string:
        if child.tag.endswith("}t"):
            pieces.append((_unescaped(child.text), None))
        elif child.tag.endswith("}r"):
            font = child.find("{*}rPr")
            look = None if font is None else _look(font)
            pieces.append((_unescaped(child.findtext("{*}t")), look))
    return pieces


def _formats(styles: Element) -> list[_Format]:
    own = {int(f.get("numFmtId")): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/*")}
    looks = dict(enumerate(map(_look, styles.iterfind("{*}fonts//{*}font"))))
    formats = []
    for entry in styles.iterfind("{*}cellXfs//{*}xf"):
        number = int(entry.get("numFmtId", 0))
        if number and number not in own:
            from openpyxl.styles.numbers import BUILTIN_FORMATS

            own[number] = BUILTIN_FORMATS.get(number, GENERAL)
        look = looks.get(int(entry.get("fontId", 0)), Run(""))
        formats.append(_Format(look, own.get(number, GENERAL)))
    return formats


def workbook_blocks(content: bytes, name: object) -> list[Block]:
    package = Package(content, name, EXCEL)
    with reporting_damage(name, EXCEL):
        book = _Book(package)
        return [block for sheet in worksheets(package) for block in book.blocks(sheet)]


class _Book:
    def __init__(self, package: Package) -> None:
        self.package = package
        book = package.xml(package.main)
        self.from_1904 = any(e.get("date1904") in _ON for e in book.iterfind("{*}workbookPr"))
        # Programs that cannot calculate ask Excel to, and give each formula the result 0.
        self.awaits_results = any(
            e.get("fullCalcOnLoad") in _ON for e in book.iterfind("{*}calcPr")
        )
        self.strings = [
            _pieces(string)
            for part in package.parts(package.main, "sharedStrings")
            for string in stream_xml(package.read(part), package.name, "si")
        ]
        self.formats = {
            str(index): found
            for part in package.parts(package.main, "styles")
            for index, found in enumerate(_formats(package.xml(part)))
        }

    def blocks(self, sheet: Worksheet) -> list[Block]:
        grid, row = Grid(self.package.name), -1
        content = self.package.read(sheet.part)
        for element in stream_xml(content, self.package.name, "row", "mergeCell", *_MARGINS):
            if (tag := local_name(element)) == "row":
                row = int(element.get("r", row + 2)) - 1
                for column, cell in placed_cells(element):
                    if len(cell):
                        self._put(grid, row, column, cell)
            elif tag == "mergeCell":
                first, _, last = element.get("ref").partition(":")
                grid.merge_down(*position(first), position(last or first)[0])
            else:
                grid.set_aside(None, _MARGIN_CODE.sub(" ", element.text or ""), Reason.PAGE_MARGIN)
        self._add_notes(grid, sheet.part)
        return grid.blocks(sheet.name, sheet.hidden)

    def _put(self, grid: Grid, row: int, column: int, cell: Element) -> None:
        children = {child.tag.rpartition("}")[2]: child for child in cell}
        kind, value = cell.get("t", "n"), children["v"].text if "v" in children else None
        look, number_format = self.formats.get(cell.get("s", "0")) or _Format()
        is_empty = not value and "is" not in children and not (kind == "str" and "v" in children)
        if "f" in children and (is_empty or (value == "0" and self.awaits_results)):
            formula = f"{cell.get('r', '')} ={children['f'].text or '…'}"
            cause = "a formula without a saved result; open and save the file in Excel"
            grid.set_aside(row, f"{formula} ({cause})", Reason.NOT_READ)
        elif "is" in children or (value and kind in ("s", "str", "inlineStr")):
            if "is" in children:
                pieces = _pieces(children["is"])
            else:
                pieces = (
                    self.strings[int(value or 0)] if kind == "s" else [(_unescaped(value), None)]
                )
            runs = [Run(text, *(own or look)[1:]) for text, own in pieces]
            grid.put(row, column, shown_text(runs, number_format))
        elif value and value.strip():
            text = self._value(kind, value, number_format)
            grid.put(row, column, Shown(text, is_struck=look.struck))

    def _value(self, kind: str, value: str, number_format: str) -> str:
        if kind == "n":
            return shown_number(float(value), number_format, self.from_1904)
        if kind == "b":
            return str(value in _ON).lower()
        if kind == "d" and "-" in value:
            return shown_date(datetime.datetime.fromisoformat(value).replace(tzinfo=None))
        return value

    def _add_notes(self, grid: Grid, part: str) -> None:
        """Comments on cells, and text in boxes and shapes."""
        for comments in self.package.parts(part, "comments"):
            for comment in self.package.xml(comments).iter("{*}comment"):
                text = "".join(piece.text or "" for piece in comment.iter("{*}t"))
                grid.set_aside(position(comment.get("ref", "A1"))[0], text, Reason.NOTE)
        for drawing in self.package.parts(part, "drawing"):
            for box in self.package.xml(drawing).iter("{*}txBody"):
                lines = ("".join(t.text or "" for t in p.iter("{*}t")) for p in box.iter("{*}p"))
                grid.set_aside(None, "\n".join(lines), Reason.FIGURE)
