"""The sheets of an OpenDocument spreadsheet, which holds each cell's text as it is shown."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.archives import Element, local_name, open_archive, parse_xml
from ontogen.readers.decoding import reporting_damage
from ontogen.readers.grid import Grid
from ontogen.readers.model import Block, Reason
from ontogen.readers.runs import Run, Script, Shown, shown, text_of

_KIND = "an OpenDocument spreadsheet"
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}


def _settings(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def ods_blocks(content: bytes, name: object) -> list[Block]:
    archive = open_archive(content, name)
    with reporting_damage(name, _KIND):
        names = archive.namelist()
        manifest = (
            archive.read("META-INF/manifest.xml") if "META-INF/manifest.xml" in names else b""
        )
        if b"encryption-data" in manifest:
            raise InputError(f"{name} is encrypted. Save a copy without the password.")
        body = parse_xml(archive.read("content.xml"), name)
        named = [parse_xml(archive.read("styles.xml"), name)] if "styles.xml" in names else []
        if (spreadsheet := body.find("{*}body/{*}spreadsheet")) is None:
            raise InputError(f"{name} is an OpenDocument file but no spreadsheet.")
        book = _Book(*named, body)
        tables = spreadsheet.iterfind("{*}table")
        return [block for table in tables for block in book.blocks(table, Grid(name))]


class _Book:
    def __init__(self, *parts: Element) -> None:
        styles = (style for part in parts for style in part.iterfind("*/{*}style"))
        self.styles = {_settings(style).get("name"): style for style in styles}
        self.properties = cache(self._properties)

    def _properties(self, name: str | None, depth: int = 0) -> dict[str, str]:
        if (style := self.styles.get(name)) is None or depth > limits.XML_DEPTH:
            return {}
        inherited = self.properties(_settings(style).get("parent-style-name"), depth + 1)
        return inherited | {key: value for part in style for key, value in _settings(part).items()}

    def _styled(self, look: Run, style: str | None) -> Run:
        own = self.properties(style)
        if height := own.get("text-position", "").partition(" ")[0]:
            lift = {"super": 1, "sub": -1}.get(height) or float(height.rstrip("%"))
            script = Script.RAISED if lift > 0 else Script.LOWERED if lift else Script.LEVEL
            look = look._replace(script=script)
        if line := own.get("text-line-through-style"):
            look = look._replace(struck=line != "none")
        font = own.get("font-name", "").rstrip("1") or own.get("font-family", "").strip("'")
        return look._replace(font=font) if font else look

    def _runs(self, element: Element, look: Run) -> Iterator[Run]:
        settings = _settings(element)
        look = self._styled(look, settings.get("style-name"))
        yield look._replace(text=_CHARACTERS.get(local_name(element)) or element.text or "")
        for child in element:
            yield from self._runs(child, look)
            yield look._replace(text=child.tail or "")

    def _lines(self, parent: Element, look: Run) -> list[Run]:
        lines = parent.iterchildren("{*}p", "{*}h")
        return [run for line in lines for run in (Run("\n"), *self._runs(line, look))][1:]

    def blocks(self, table: Element, grid: Grid) -> list[Block]:
        column_styles: list[str | None] = []
        for column in map(_settings, table.iter("{*}table-column")):
            count = min(int(column.get("number-columns-repeated", 1)), 16384 - len(column_styles))
            column_styles += [column.get("default-cell-style-name")] * count
        top = 0
        for row in table.iter("{*}table-row"):
            of_row = _settings(row)
            rows, left = range(top, top + int(of_row.get("number-rows-repeated", 1))), 0
            for cell in row:
                own = _settings(cell)
                columns = range(left, left + int(own.get("number-columns-repeated", 1)))
                if len(cell) or "formula" in own or "value-type" in own:
                    default = of_row.get("default-cell-style-name")
                    style = (
                        own.get("style-name") or default or [*column_styles[left : left + 1], ""][0]
                    )
                    self._put(grid, cell, self._styled(Run(""), style), rows, columns)
                left = columns.stop
            top = rows.stop
        for box in table.iter("{*}annotation", "{*}text-box", "{*}custom-shape"):
            reason = Reason.NOTE if local_name(box) == "annotation" else Reason.FIGURE
            grid.set_aside(None, text_of(self._lines(box, Run(""))), reason)
        own = _settings(table)
        is_hidden = self.properties(own.get("style-name")).get("display") == "false"
        return grid.blocks(own.get("name", ""), is_hidden)

    def _put(self, grid: Grid, cell: Element, look: Run, rows: range, columns: range) -> None:
        own, content = _settings(cell), shown(self._lines(cell, look))
        if (date := own.get("date-value")) and len(re.findall(r"\w+", content.text)) not in (1, 2):
            content = content._replace(text=date.replace("T", " ").removesuffix(" 00:00:00"))
        elif not content.text:
            content = Shown(own.get("string-value") or own.get("value", ""), is_struck=look.struck)
        if "formula" in own and not len(cell) and "value-type" not in own:
            cause = "a formula without a saved result; open and save the file"
            grid.set_aside(rows[0], f"{own['formula']} ({cause})", Reason.NOT_READ)
        elif content.text and local_name(cell) == "covered-table-cell":
            grid.set_aside(rows[0], content.text, Reason.HIDDEN)
        elif content.text:
            limits.check_cells(len(rows) * len(columns), grid.file)
            for row, column in product(rows, columns):
                grid.put(row, column, content)
            if "number-rows-spanned" in own:
                grid.merge_down(rows[0], columns[0], rows[0] + int(own["number-rows-spanned"]) - 1)
