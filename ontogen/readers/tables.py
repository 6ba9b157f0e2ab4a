"""Finds the tables that hold requirements, among worksheets or in a document."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ontogen.errors import InputError
from ontogen.options import ReadOptions
from ontogen.readers import columns as find
from ontogen.readers.columns import Column
from ontogen.readers.definitions import definition, names_terms
from ontogen.readers.headers import Header, find_header, names_columns
from ontogen.readers.link_cells import add_value
from ontogen.readers.listing import is_listing, listed_items
from ontogen.readers.model import Block, Document, Item, Reason, Sheet
from ontogen.readers.names import (
    Role,
    role_of,
    same_name,
)
from ontogen.readers.rows import Rows, joined, merge
from ontogen.readers.wording import Part, part_of_document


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


def _split_at_headers(sheet: Sheet) -> list[Sheet]:
    """A sheet may hold several tables below each other, each with columns of its own."""
    starts, header = [0], None
    for number, row in enumerate(sheet.rows):
        if names_columns(row):
            roles = [(n, r) for n, r in enumerate(map(role_of, row)) if r in (Role.ID, Role.TEXT)]
            is_apart = header and row != header[0] and not any(sheet.rows[number - 1])
            if header and number > header[2] + 1 and (roles != header[1] or is_apart):
                starts.append(number)
            header = (row, roles, number)
    if len(starts) == 1:
        return [sheet]
    return [
        Sheet(
            sheet.name,
            sheet.rows[start:end],
            frozenset((row - start, column) for row, column in sheet.struck if start <= row < end),
            sheet.hidden,
            [sheet.line(number) for number in range(start, end)],
        )
        for start, end in pairwise([*starts, len(sheet.rows)])
    ]


def _asides(blocks: Sequence[Block]) -> Iterator[Item]:
    section = ""
    for block in blocks:
        if isinstance(block, Sheet):
            section = block.name
        else:
            yield Item(block.text, block.line, "", section, block.left_out or Reason.PROSE)


def read_workbook(
    blocks: Sequence[Block], document: Document, options: ReadOptions
) -> dict[Table, list[Item]]:
    """Read each sheet that holds requirements; if none clearly does, each that has any text.

    Return the items of those tables.
    """
    sheets = [block for block in blocks if isinstance(block, Sheet)]
    document.sheets = [sheet.name for sheet in sheets if sheet.name]
    if len(sheets) == 1 and is_listing(sheets[0]) and not options.text_column:
        document.columns += sheets[0].rows[0]
        document.items += listed_items(sheets[0])
        return {}
    sheets = [part for sheet in sheets for part in _split_at_headers(sheet)]
    asked = [sheet for sheet in sheets if same_name(sheet.name, options.sheet or "\0")]
    tables = [Table.of(sheet, options) for sheet in sheets if sheet.rows]
    asides = list(_asides(blocks))
    if not tables:
        held = f" but for {asides[0].text[:200]}" if asides else ""
        raise InputError(f"{document.name} is empty{held}.")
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
    has_several_sheets = len({table.sheet.name for table in tables}) > 1
    found: dict[Table, list[Item]] = {}
    seen: dict[tuple[str, str, str], Item] = {}
    for table in tables:
        name = table.sheet.name
        if table in chosen:
            items = found[table] = table_items(table, document, options)
        else:
            items = list(table.other_items(part_of_document(name)))
            if table.sheet.hidden or (asked and table.sheet not in asked):
                for item in items:
                    if item.left_out is Reason.TABLE:
                        item.left_out = Reason.HIDDEN if table.sheet.hidden else Reason.SHEET
                        item.links = []
        for item in items:
            if has_several_sheets:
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
    document.items += asides
    return found


def table_items(table: Table, document: Document, options: ReadOptions) -> list[Item]:
    if len(parts := _split_at_headers(table.sheet)) > 1:
        tables = [Table.of(part, options) for part in parts]
        return [
            item
            for part in tables
            for item in (
                table_items(part, document, options) if part.texts else part.other_items(None)
            )
        ]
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
