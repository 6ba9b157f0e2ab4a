"""Applies the document's pattern to the rows of its tables."""

import re
from collections.abc import Iterator, Sequence

from ontogen.options import ReadOptions
from ontogen.readers.link_cells import add_value
from ontogen.readers.model import Item, Paragraph, Reason, Sheet
from ontogen.readers.names import Role, normal, says_deleted
from ontogen.readers.pattern.identifiers import Schemes
from ontogen.readers.pattern.template import ASIDES, Template
from ontogen.readers.tables import Table
from ontogen.readers.wording import BINDING, Part, is_sentence, numbered_heading, obliges, series_of

_VALUE = re.compile(r"[-+±<>≤≥~ ]*\d+(?:[.,]\d+)? ?[^\s\d.]{0,5}")


class Tables:
    """Tells which tables list requirements, also by those that came before."""

    def __init__(self, schemes: Schemes, options: ReadOptions) -> None:
        self.schemes, self.options = schemes, options
        self.shapes: set[str] = set()
        self.last: Table | None = None

    def of_requirements(self, table: Table, part: Part | None) -> Table | None:
        """With the columns settled, since no option could name them for each table."""
        if asked := self.schemes.asked:
            matching = [column for column in table.columns if column.share(asked.search) > 0.5]
            table.ids = (
                sorted(matching, key=lambda column: -len(set(column.values)))[:1] or table.ids
            )
        if not (self._goes_on(table, part) or table.holds_requirements(part, self.options)):
            return None
        table.ids, table.texts = table.ids[:1], table.texts[:1]
        last = self.last
        if last and not table.header.end and _has_same_columns(table, last):
            for column, above in zip(table.columns, last.columns, strict=True):
                column.name = above.name
        self.shapes |= {_shape(value) for column in table.ids for value in column.sample}
        self.last = table
        return table

    def _goes_on(self, table: Table, part: Part | None) -> bool:
        """Whether its identifiers are made like those of earlier tables."""
        if not (table.texts and table.ids) or part:
            return False
        ids, text = table.ids[0], table.texts[0]
        if self.schemes.asked:
            return ids.share(self.schemes.asked.search) > 0.5
        is_alike = ids.share(lambda code: _shape(code) in self.shapes and not code[0].isdigit())
        return is_alike > 0.8 and (not table.header.end or text.role is Role.TEXT)


def _shape(code: str) -> str:
    """FUN.4 and INT.12.1 have one shape. Codes with no separator, such as T1, have their own."""
    series = series_of(code)
    return series if series.isalpha() else re.sub(r"[^\W_]+", "A", series)


def _has_same_columns(one: Table, other: Table) -> bool:
    chosen = [[column.index for column in (*t.ids, *t.texts)] for t in (one, other)]
    return len(one.columns) == len(other.columns) and chosen[0] == chosen[1]


def take_identifiers(items: Sequence[Item], schemes: Schemes) -> None:
    """A table with no column for identifiers may have them in the statements' cells."""
    for item in items:
        first, end, others = item.text.partition("\n")
        tag = None if item.left_out else schemes.opening(first)
        if tag and series_of(tag.code) in schemes.series and (tag.rest or others):
            item.identifier, item.text = tag.code, (tag.rest + end + others).strip()


def take_fields(items: Sequence[Item], template: Template) -> Iterator[str]:
    """A rationale may stand in the statement's cell, or in a row of its own below.

    Yields the labels that are taken off the statements.
    """
    owner: Item | None = None
    for item in items:
        if item.left_out not in (None, Reason.NO_TEXT):
            continue
        owner = item if item.identifier or not owner else owner
        statement: list[str] = []
        fields: list[tuple[str, list[str]]] = []
        for line in (part for text in item.text.split("\n") for part in template.split(text)):
            field = template.field(line)
            if field and field.role is Role.TEXT and field.value and not fields:
                statement.append(field.value)
                yield field.label
            elif (
                field
                and (statement or owner is not item)
                and (field.role in ASIDES or not BINDING.search(field.value))
                and (field.role or normal(field.label) in template.regular)
            ):
                fields.append((field.label, [field.value]))
            else:
                (fields[-1][1] if fields else statement).append(line)
        if statement:
            item.text = "\n".join(statement)
        elif fields:
            item.left_out = Reason.NOTE
        for label, lines in fields:
            add_value(item if statement else owner, label, "\n".join(filter(None, lines)))


def struck_words(sheet: Sheet) -> Iterator[Item]:
    """What the cells that stand have left out."""
    for (row, column), blocks in sheet.cells.items():
        for block in () if (row, column) in sheet.struck else blocks:
            if isinstance(block, Sheet):
                yield from struck_words(block)
            elif block.left_out:
                yield Item(block.text, block.line, left_out=block.left_out)


def demanding_rows(rows: Sequence[Item]) -> Iterator[Item]:
    """A table of signals or parameters may have a requirement in a cell; its row is the context."""
    for row in rows:
        cells = row.text.split(" | ")
        if row.left_out is Reason.TABLE and any(
            BINDING.search(c) and is_sentence(c) for c in cells
        ):
            row.left_out, row.identifier = None, ""
            yield row


def coded_rows(table: Table, rows: Sequence[Item], schemes: Schemes) -> Iterator[tuple[Item, str]]:
    """The rows that give values beside one identifier of the document's schemes, each with that."""
    for row in rows if len(table.columns) > 2 and not table.is_log else ():
        codes, cells = schemes.mention.findall(row.text), row.text.split(" | ")
        if row.left_out is Reason.TABLE and len(codes) == 1 and codes[0] in cells and not row.links:
            cells.remove(codes[0])
            if any(map(_VALUE.fullmatch, cells)) and not any(map(says_deleted, cells)):
                yield row, codes[0]


def embedded_prose(item: Item) -> list[Paragraph]:
    """Reports of requirements tools put headings and prose in rows without a requirement's ID."""
    has_own = item.identifier and item.identifier not in item.aliases
    first = item.text.partition("\n")[0]
    if item.left_out not in (None, Reason.HEADING) or has_own:
        return []
    is_prose = item.left_out or numbered_heading(first) or (item.aliases and not obliges(item.text))
    return [Paragraph(line, item.line) for line in item.text.split("\n") if is_prose and line]
