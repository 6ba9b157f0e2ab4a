"""The sheets of a workbook in the binary format of Excel 97 to 2003."""

import io
from itertools import pairwise
from typing import Any

import xlrd

from ontogen.errors import InputError
from ontogen.readers.decoding import reporting_damage
from ontogen.readers.grid import Grid
from ontogen.readers.model import Block, Reason
from ontogen.readers.runs import Run, Script, Shown
from ontogen.readers.workbook_values import GENERAL, shown_number, shown_text

_SCRIPTS = {1: Script.RAISED, 2: Script.LOWERED}


def xls_blocks(content: bytes, name: object) -> list[Block]:
    with reporting_damage(name, "an Excel workbook"):
        try:
            book = xlrd.open_workbook(
                file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
        except xlrd.XLRDError as error:
            if "encrypted" in str(error):
                raise InputError(
                    f"{name} is encrypted. Save a copy without the password."
                ) from error
            raise
        return [block for sheet in book.sheets() for block in _blocks(sheet, Grid(name))]


def _blocks(sheet: Any, grid: Grid) -> list[Block]:
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                grid.put(row, column, _shown(sheet, row, column))
    for top, end, left, _ in sheet.merged_cells:
        grid.merge_down(top, left, end - 1)
    for (row, _), note in sheet.cell_note_map.items():
        grid.set_aside(row, note.text, Reason.NOTE)
    return grid.blocks(sheet.name, bool(sheet.visibility))


def _shown(sheet: Any, row: int, column: int) -> Shown:
    book, cell = sheet.book, sheet.cell(row, column)
    style = book.xf_list[cell.xf_index]
    number_format = getattr(book.format_map.get(style.format_key), "format_str", None) or GENERAL
    if cell.ctype == xlrd.XL_CELL_TEXT:
        changes = sheet.rich_text_runlist_map.get((row, column), ())
        # The offsets of font changes count UTF-16 units.
        units, runs = cell.value.encode("utf-16-le"), []
        for (start, index), (end, _) in pairwise(
            [(0, style.font_index), *changes, (len(units), 0)]
        ):
            font, text = book.font_list[index], units[2 * start : 2 * end].decode("utf-16-le")
            script = _SCRIPTS.get(font.escapement, Script.LEVEL)
            runs.append(Run(text, script, font.name, bool(font.struck_out)))
        return shown_text(runs, number_format)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        text = str(bool(cell.value)).lower()
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        text = xlrd.error_text_from_code.get(cell.value, "#N/A")
    else:
        text = shown_number(cell.value, number_format, bool(book.datemode))
    return Shown(text, is_struck=bool(book.font_list[style.font_index].struck_out))
