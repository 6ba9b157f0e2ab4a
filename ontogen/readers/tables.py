"""Turns the rows of a worksheet, or of a table in a document, into items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ontogen.errors import InputError
from ontogen.options import ReadOptions
from ontogen.readers import columns as find
from ontogen.readers.columns import Column
from ontogen.readers.definitions import definition, names_terms
from ontogen.readers.link_cells import add_value
from ontogen.readers.listing import is_listing, listed_items
from ontogen.readers.markup import without_html, without_jira_notation
from ontogen.readers.model import UNNUMBERED, Document, Item, Outline, Reason, Sheet
from ontogen.readers.names import (
    Role,
    names_test,
    normal,
    reason_to_leave_out,
    same_name,
    says_deleted,
)
from ontogen.readers.wording import (
    Part,
    ends_sentence,
    is_identifier,
    is_list_item,
    is_title,
    numbered_heading,
    obliges,
    part_of_document,
)

_JIRA_KEYS = ("issue key", "vorgangsschluessel")


@dataclass(eq=False)
class Table:
    """A sheet with the candidates for its identifier and text columns."""

    sheet: Sheet
    header: int | None
    columns: list[Column]
    texts: list[Column]
    ids: list[Column]

    @classmethod
    def of(cls, sheet: Sheet, options: ReadOptions) -> "Table":
        header = find.find_header(sheet.rows, options)
        columns = find.columns_of(sheet.rows, header)
        texts = find.text_candidates(columns, options)
        ids = find.id_candidates(columns, texts[0] if texts else None, options)
        return cls(sheet, header, columns, texts, ids)

    @property
    def start(self) -> int:
        return 0 if self.header is None else self.header + 1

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
        start = 0 if glossary and terms is None else self.start
        linking = [c for c in self.columns if c.role is Role.LINK and c not in self.ids]
        for number, row in enumerate(self.sheet.rows):
            if not any(row):
                continue
            item = Item(_joined(row), self.sheet.line(number), left_out=Reason.TABLE)
            if number >= start and glossary and any(cells := row[terms or 0 :]):
                item.text, item.left_out = definition(cells), Reason.DEFINITION
            elif number >= start and self.ids and linking:
                item.identifier = row[self.ids[0].index]
                for column in linking:
                    add_value(item, column.name, row[column.index])
            yield item


def _joined(row: Sequence[str]) -> str:
    return " | ".join(cell for cell in row if cell)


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
    if not chosen and any(len(table.sheet.rows) > table.start for table in shown):
        names = dict.fromkeys(column.name for table in shown for column in table.columns)
        raise InputError(
            f"{document.name}: no column seems to hold requirements. Name one with --text-column; "
            f"the columns are {', '.join(names)}."
        )
    seen: dict[tuple[str, str, str], Item] = {}
    for table in tables:
        name = table.sheet.name
        if any(table is other for other in chosen):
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
                    _merge(first, item)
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
        Item(_joined(row), table.sheet.line(number), left_out=Reason.TABLE)
        for number, row in enumerate(table.sheet.rows[: table.header or 0])
        if any(row)
    ]
    return above + _Rows(table, identifier, text, place).read()


class _Rows:
    """Reads the rows below the header, keeping track of headings and of repeated requirements."""

    def __init__(self, table: Table, identifier: Column | None, text: Column, place: str) -> None:
        self.table, self.id, self.text, self.place = table, identifier, text, place
        self.others = [c for c in table.columns if c.values and c not in (identifier, text)]
        self.by_role = {column.role: column for column in reversed(self.others)}
        self.aliases = [column for column in self.others if column.role is Role.ID]
        self.of_tests = bool(identifier and names_test(identifier.name))
        # A test's name and its key stand in two columns, but make one link.
        tests = [c for c in self.others if c.role is Role.LINK and names_test(c.name)]
        self.echoes = [
            c
            for c in tests[1:]
            if _pattern(c.values) == _pattern(tests[0].values)
            and normal(c.name).endswith((" key", " id"))
        ]
        self.is_jira = any(normal(column.name) in _JIRA_KEYS for column in table.columns)
        self.outline = Outline()
        self.items: list[Item] = []
        self.seen: dict[tuple[str, str, str], Item] = {}
        self.above: list[tuple[int, Item]] = []

    def read(self) -> list[Item]:
        sheet, header = self.table.sheet, self.table.header
        names = None if header is None else sheet.rows[header]
        for number in range(self.table.start, len(sheet.rows)):
            row = sheet.rows[number]
            if any(row) and row != names:
                self._add(self._item(number, row), row)
        return self.items

    def _cell(self, row: Sequence[str], role: Role) -> str:
        return row[column.index] if (column := self.by_role.get(role)) else ""

    def _item(self, number: int, row: Sequence[str]) -> Item:
        sheet = self.table.sheet
        item = Item(row[self.text.index], sheet.line(number), row[self.id.index] if self.id else "")
        if self.others:
            for column in self.others:
                if not row[column.index] or (number, column.index) in sheet.struck:
                    continue
                if column in self.echoes:
                    item.attributes.append((column.name, row[column.index]))
                else:
                    add_value(item, column.name, row[column.index])
            item.aliases = tuple(filter(None, (row[column.index] for column in self.aliases)))
            item.module = self._cell(row, Role.MODULE)
            item.left_out = reason_to_leave_out(item.attributes)
            item.text = item.text or self._cell(row, Role.TITLE)
        item.text = without_jira_notation(item.text) if self.is_jira else without_html(item.text)
        if sheet.struck and (
            (number, self.text.index) in sheet.struck
            or (self.id and (number, self.id.index) in sheet.struck and not item.text)
        ):
            item.left_out = Reason.STRUCK
        elif says_deleted(item.text):
            item.left_out = Reason.DELETED
        elif self.of_tests:
            item.left_out = item.left_out or Reason.TEST
        return item

    def _heading(self, item: Item, row: Sequence[str]) -> str:
        """The heading that the row is or, as a DOORS object can, has beside its text."""
        if item.left_out not in (None, Reason.HEADING):
            return ""
        if heading := self._cell(row, Role.HEADING):
            if item.text in ("", heading):
                item.left_out = Reason.HEADING
            return heading
        if not item.left_out and (self.others or not item.identifier or not item.text):
            cells = [cell for cell in row if cell]
            alone = len(cells) == 1 and not is_identifier(cells[0]) and is_title(cells[0])
            if self._is_numbered_heading(item, row):
                item.left_out = Reason.HEADING
            elif alone and (not item.text or (self.id and self.text.obliging > 0.5)):
                item.text, item.identifier, item.left_out = cells[0], "", Reason.HEADING
        return item.text if item.left_out else ""

    def _is_numbered_heading(self, item: Item, row: Sequence[str]) -> bool:
        """DOORS shows headings in the text's column, but "12 V supply" there is a requirement."""
        depth = numbered_heading(item.text)
        if not depth or self._cell(row, Role.TYPE) or self.text.obliging < 0.3:
            return False
        word = item.text.split()[1]
        is_bare = not item.identifier or not item.attributes
        return len(word) > 3 and word[0].isupper() and (depth > 1 or is_bare)

    def _level(self, row: Sequence[str]) -> int:
        if (level := self._cell(row, Role.LEVEL)).isdecimal():
            return int(level[:3])
        number = self._cell(row, Role.OUTLINE)
        return number.rstrip(".").count(".") + 1 if number else 0

    def _add(self, item: Item, row: Sequence[str]) -> None:
        if heading := self._heading(item, row):
            item.text = item.text or heading
            level = self._level(row) or numbered_heading(heading) or UNNUMBERED
            self.outline.enter(level, heading)
        item.section = self._cell(row, Role.SECTION) or self.outline.path
        last = next((i for i in self.items[:-200:-1] if i.left_out is not Reason.REPEATED), None)
        if not item.text and not item.left_out:
            adds_links = item.links and not any(map(obliges, row))
            if (
                adds_links
                and last
                and not last.left_out
                and item.identifier in ("", last.identifier)
            ):
                _merge(last, item)
                item.left_out = Reason.REPEATED
            item.text, item.left_out = _joined(row), item.left_out or Reason.NO_TEXT
        elif not item.left_out:
            if last and self._continues(last, item):
                last.text += f"\n{item.text}"
                _merge(last, item)
                return
            item.identifier = item.identifier or next(iter(item.aliases), "")
            first = self.seen.setdefault((item.module, item.identifier, item.text), item)
            if first is not item and item.identifier:
                _merge(first, item)
                item.left_out = Reason.REPEATED
            elif self.others and (level := self._level(row)):
                self.above = [entry for entry in self.above if entry[0] < level]
                item.parent = self.above[-1][1] if self.above else None
                self.above.append((level, item))
        if item.left_out is Reason.HEADING:
            self.above = []
        self.items.append(item)

    def _continues(self, last: Item, item: Item) -> bool:
        """Whether the row is a list item, with no identifier of its own, of the row above."""
        if last.left_out or item.identifier not in ("", last.identifier):
            return False
        in_list = "\n" in last.text and is_list_item(last.text.rpartition("\n")[2])
        leads_in = not ends_sentence(last.text) and not is_list_item(last.text)
        return is_list_item(item.text) and (in_list or leads_in)


def _pattern(values: Sequence[str]) -> list[int]:
    """Which of the values are equal."""
    first: dict[str, int] = {}
    return [first.setdefault(value, len(first)) for value in values]


def _merge(first: Item, repeat: Item) -> None:
    """Doubles are dropped later, so that a thousand repeats cost no more than their length."""
    first.attributes += repeat.attributes
    first.links += repeat.links
    repeat.links = []
