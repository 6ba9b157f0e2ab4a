"""Finds the tables that hold requirements, among worksheets or in a document."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from ontogen.errors import InputError
from ontogen.options import ReadOptions
from ontogen.readers import columns as find
from ontogen.readers.columns import Column
from ontogen.readers.definitions import definition, names_terms
from ontogen.readers.headers import Header, find_header
from ontogen.readers.link_cells import add_value
from ontogen.readers.listing import is_listing, listed_items
from ontogen.readers.model import Document, Item, Reason, Sheet
from ontogen.readers.names import (
    Role,
    same_name,
)
from ontogen.readers.rows import Rows, joined, merge
from ontogen.readers.wording import Part, part_of_document, series_of


@dataclass(eq=False)
class Table:
    """A sheet with the candidates for its identifier and text columns."""

    sheet: Sheet
    header: Header
    columns: list[Column]
    texts: list[Column]
    ids: list[Column]

    @classmethod
    def of(cls, sheet: Sheet, options: ReadOptions) -> "Table":
        header = find_header(sheet.rows, options)
        columns = find.columns_of(sheet.rows, header)
        texts = find.text_candidates(columns, options)
        ids = find.id_candidates(columns, texts[0] if texts else None, options)
        return cls(sheet, header, columns, texts, ids)

    @property
    def is_log(self) -> bool:
        return find.is_log(self.columns, self.ids)

    def goes_on_with(self, series: Container[str]) -> bool:
        """Whether the table has no header, and identifiers like those of the table before it."""
        return bool(self.texts and self.ids and not self.header.end) and all(
            series_of(value) in series for value in self.ids[0].values
        )

    def is_glossary(self, part: Part | None) -> bool:
        if any(column.obliging > 0.5 for column in self.texts) and self.ids:
            return False
        return part is Part.GLOSSARY or any(names_terms(c.name) for c in self.columns[:2])

    def holds_requirements(self, part: Part | None, options: ReadOptions) -> bool:
        if find.named_column(self.columns, options.text_column):
            return True
        if self.is_glossary(part) or (
            part is Part.APPARATUS and not any(column.obliging > 0.5 for column in self.texts)
        ):
            return False
        return find.holds_requirements(self.columns, self.texts, self.ids)

    def other_items(self, part: Part | None) -> Iterator[Item]:
        """The rows of a table without requirements: a glossary, a trace matrix or anything else."""
        glossary = self.is_glossary(part)
        terms = next((c.index for c in self.columns[:2] if names_terms(c.name)), None)
        start = 0 if glossary and terms is None else self.header.end
        linking = [c for c in self.columns if c.role is Role.LINK and c not in self.ids]
        for number, row in enumerate(self.sheet.rows):
            if not any(row):
                continue
            item = Item(joined(row), self.sheet.line(number), left_out=Reason.TABLE)
            if number >= start and glossary and any(cells := row[terms or 0 :]):
                item.text, item.left_out = definition(cells), Reason.DEFINITION
            elif number >= start and self.ids and linking:
                item.identifier = row[self.ids[0].index]
                for column in linking:
                    add_value(item, column.name, row[column.index])
            yield item


def read_workbook(sheets: Sequence[Sheet], document: Document, options: ReadOptions) -> None:
    """Read each sheet that holds requirements; if none clearly does, each that has any text."""
    document.sheets = [sheet.name for sheet in sheets if sheet.name]
    if len(sheets) == 1 and is_listing(sheets[0]) and not options.text_column:
        document.columns += sheets[0].rows[0]
        document.items += listed_items(sheets[0])
        return
    asked = [sheet for sheet in sheets if same_name(sheet.name, options.sheet or "\0")]
    tables = [Table.of(sheet, options) for sheet in sheets if sheet.rows]
    if not tables:
        raise InputError(f"{document.name} is empty.")
    shown = [t for t in tables if (t.sheet in asked if asked else not t.sheet.hidden)]
    chosen = [t for t in shown if t.holds_requirements(part_of_document(t.sheet.name), options)]
    chosen = chosen or [
        table
        for table in shown
        if table.texts and (len(shown) == 1 or not part_of_document(table.sheet.name))
    ]
    if not chosen and any(len(table.sheet.rows) > table.header.end for table in shown):
        names = dict.fromkeys(column.name for table in shown for column in table.columns)
        raise InputError(
            f"{document.name}: no column seems to hold requirements. Name one with --text-column; "
            f"the columns are {', '.join(names)}."
        )
    seen: dict[tuple[str, str, str], Item] = {}
    for table in tables:
        name = table.sheet.name
        if table in chosen:
            items = table_items(table, document, options)
        else:
            items = list(table.other_items(part_of_document(name)))
            if table.sheet.hidden or (asked and table.sheet not in asked):
                for item in items:
                    if item.left_out is Reason.TABLE:
                        item.left_out = Reason.HIDDEN if table.sheet.hidden else Reason.SHEET
                        item.links = []
        for item in items:
            if len(tables) > 1:
                item.section = " > ".join(filter(None, (name, item.section)))
            # Bare numbers start again on each sheet.
            if not item.module and item.identifier.replace(".", "").isdigit():
                item.module = name
            if len(chosen) > 1 and item.identifier and not item.left_out:
                first = seen.setdefault((item.module, item.identifier, item.text), item)
                if first is not item:
                    merge(first, item)
                    item.left_out = Reason.REPEATED
        document.items += items


def table_items(table: Table, document: Document, options: ReadOptions) -> list[Item]:
    place = f"{document.name}, sheet “{table.sheet.name}”" if table.sheet.name else document.name
    text = find.settle(table.texts, "the requirements' text", "--text-column", place)
    identifier = find.settle(table.ids, "the identifiers", "--id-column", place)
    assert text
    for column in table.columns:
        document.columns += [column.name, find.column_letter(column.index)]
    above = [
        Item(joined(row), table.sheet.line(number), left_out=Reason.TABLE)
        for number, row in enumerate(table.sheet.rows[: table.header.start])
        if any(row)
    ]
    return above + Rows(table.sheet, table.columns, identifier, text).read(table.header)
