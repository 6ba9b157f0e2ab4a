"""Finds the requirements among the blocks of a document, in any format.

The document's conventions are learned first. By them its lines become paragraphs, and these and its
cards become pieces. Each identifier then gathers the pieces of its entry. `prose` decides which of
the other paragraphs are requirements.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ontogen.options import ReadOptions
from ontogen.readers import lists, wording
from ontogen.readers.decoding import tidy
from ontogen.readers.definitions import glossary_entry
from ontogen.readers.model import UNNUMBERED, Block, Document, Item, Outline, Reason, Sheet
from ontogen.readers.names import Role, names_requirement, reason_to_leave_out, says_deleted
from ontogen.readers.pattern import listed
from ontogen.readers.pattern.card_heads import with_cards_named
from ontogen.readers.pattern.cards import Cards
from ontogen.readers.pattern.conventions import Conventions
from ontogen.readers.pattern.entries import Entry, take_bracketed
from ontogen.readers.pattern.identifiers import HEADED, LABELLED, skeleton
from ontogen.readers.pattern.members import (
    IN_CARD,
    IN_HEADING,
    IN_PARAGRAPH,
    IN_ROW,
    Setting,
    describe,
    settle_members,
)
from ontogen.readers.pattern.pieces import (
    Cutter,
    Piece,
    with_demands_as_headings,
    with_identifiers_first,
    with_statements_last,
)
from ontogen.readers.pattern.prose import CONVENTION, Candidate, sort_out
from ontogen.readers.pattern.reach import Stream, titled_series
from ontogen.readers.pattern.unwrapping import Unwrapper
from ontogen.readers.rows import joined
from ontogen.readers.tables import Table, table_items
from ontogen.readers.wording import Part, obliges, series_of

_ASIDES = {Role.RATIONALE: Reason.RATIONALE, Role.NOTE: Reason.NOTE}


def read_blocks(
    blocks: Sequence[Block], document: Document, options: ReadOptions, is_plain: bool = False
) -> None:
    blocks = blocks if options.id_pattern else with_cards_named(blocks)
    conventions = Conventions(blocks, options.id_pattern)
    blocks = Unwrapper(conventions).blocks(blocks)
    cutter = Cutter(conventions, blocks)
    reader = _Reader(cutter, document, options)
    stream = list(_stream(blocks, cutter, Cards(cutter, blocks)))
    reader.read(with_demands_as_headings(with_identifiers_first(with_statements_last(stream))))
    reader.take_coded_rows()
    settle_members(reader.settings, conventions.schemes)
    if len(reader.settings) > max(len(reader.loose_rows), CONVENTION - 1):
        for row in reader.loose_rows:
            row.left_out = Reason.NO_IDENTIFIER if obliges(row.text) else Reason.TABLE
    in_paragraphs = sum(
        s.layout == IN_PARAGRAPH and s.form != LABELLED for s in reader.settings.values()
    )
    sort_out(reader.candidates, document, is_plain, in_paragraphs * 2 < len(reader.settings))
    by_identifier: dict[str, Item] = {}
    for item in document.items:
        item.text = tidy(item.text)
        if item in reader.settings:
            take_bracketed(item)
        item.attributes = [(name, tidy(value)) for name, value in item.attributes]
        if not item.left_out:
            deleted = Reason.DELETED if says_deleted(item.text) else None
            item.left_out = deleted or reason_to_leave_out(item.attributes)
        if item.identifier and not item.left_out:
            item.parent = item.parent or by_identifier.get(item.identifier.rpartition(".")[0])
            by_identifier[item.identifier] = item
    lists.complete_lead_ins(document.items)
    if options.id_pattern and not reader.settings:
        document.notes.append(f"{document.name}: no identifier fits --id-pattern.")
    describe(document, reader.settings, conventions.schemes)


def _stream(blocks: Sequence[Block], cutter: Cutter, cards: Cards) -> Iterator[Piece | Sheet]:
    """The pieces of paragraphs and cards, and the other tables."""
    is_awaited = False
    waiting: list[Block | Piece] = list(reversed(blocks))
    while waiting:
        block = waiting.pop()
        if isinstance(block, Sheet):
            content = cards.pieces(block, is_awaited)
            if content is None:
                is_awaited = False
                yield block
            waiting += reversed(content or ())
            continue
        for piece in [block] if isinstance(block, Piece) else cutter.pieces(block):
            if piece.tag:
                is_awaited = not wording.is_sentence(piece.tag.rest)
            elif piece.is_heading or wording.is_sentence(piece.text):
                is_awaited = False
            yield piece


class _Reader:
    def __init__(self, cutter: Cutter, document: Document, options: ReadOptions) -> None:
        self.cutter, self.conventions = cutter, cutter.conventions
        self.document, self.options = document, options
        self.outline = Outline()
        self.part: Part | None = None
        self.candidates: list[Candidate] = []
        self.settings: dict[Item, Setting] = {}
        self.tables = listed.Tables(self.conventions.schemes, options)
        self.titled: set[str] = set()
        self.loose_rows: list[Item] = []
        self.coded_rows: list[tuple[Item, str]] = []
        self.labels: set[str] = set()

    def read(self, stream: Stream) -> None:
        self.titled |= titled_series(stream)
        place, lead_in = 0, None
        while place < len(stream):
            part, above, lead_in = stream[place], lead_in, None
            place += 1
            if isinstance(part, Sheet):
                self._table(part, above)
            elif part.left_out:
                self._item(part.text, part, part.left_out)
                lead_in = above
            elif not self._is_identified(part) and self._is_heading(part):
                self._heading(part)
            else:
                entry = self._entry(stream, place - 1)
                place = entry.end
                is_open = entry.item.text.endswith(":") or not entry.item.text
                lead_in = entry.item if is_open and not entry.fields else None

    def take_coded_rows(self) -> None:
        """A row of limits is a requirement if its identifier is of the scheme and has no other."""
        known = {skeleton(item.identifier) for item in self.settings}
        sizes = Counter(series_of(item.identifier) for item in self.settings)
        for row, code in self.coded_rows:
            if (
                row.left_out
                and sizes[series_of(code)] >= CONVENTION
                and skeleton(code) not in known
            ):
                row.text = " | ".join(cell for cell in row.text.split(" | ") if cell != code)
                row.identifier, row.left_out = code, None
                self.settings[row] = Setting(IN_ROW, "", None)

    def _item(self, text: str, piece: Piece, left_out: Reason | None = None) -> Item:
        item = Item(text, piece.paragraph.line, section=self.outline.path, left_out=left_out)
        self.document.items.append(item)
        return item

    def _label(self, text: str, line: int | None) -> None:
        """Labels and headers that name no attribute are listed where they first stand."""
        if text and text not in self.labels:
            self.labels.add(text)
            self.document.items.append(Item(text, line, "", self.outline.path, Reason.LABEL))

    def _is_identified(self, piece: Piece) -> bool:
        """A log of changes only mentions requirements, but "History" may also be a function."""
        tag, schemes = piece.tag, self.conventions.schemes
        if tag and self.part in (Part.APPARATUS, Part.GLOSSARY) and not obliges(tag.rest):
            is_new = schemes.openings[tag.code] == 1 and wording.is_sentence(tag.rest)
            last = next(reversed(self.settings), None)
            goes_on = last and series_of(last.identifier) == series_of(tag.code) in schemes.series
            if not (tag.form == LABELLED or (is_new and goes_on)):
                piece.tag, piece.may_head = None, False
        return bool(piece.tag)

    def _is_heading(self, piece: Piece) -> bool:
        if piece.is_heading or not piece.may_head:
            return piece.is_heading
        is_term = self.part is Part.GLOSSARY and not piece.number and glossary_entry(piece.text)
        return not is_term

    def _heading(self, piece: Piece) -> None:
        self._item(piece.text, piece, Reason.HEADING)
        larger = max(0, round(piece.paragraph.style.size - self.conventions.size))
        depth = wording.numbered_heading(piece.text) or (
            piece.number.count(".") + 1 if piece.number else UNNUMBERED - min(larger, 50)
        )
        self.outline.enter(piece.paragraph.level or depth, piece.text)
        parts = map(wording.part_of_document, reversed(self.outline.titles))
        self.part = next(filter(None, parts), None)

    def _entry(self, stream: Stream, place: int) -> Entry:
        piece = stream[place]
        assert isinstance(piece, Piece)
        item, tag, paragraph = self._item("", piece), piece.tag, piece.paragraph
        item.identifier = tag.code if tag else piece.number
        entry = Entry(
            stream, place, item, self.conventions, series_of(item.identifier) in self.titled
        )
        entry.read(self.part is Part.GLOSSARY)
        for other in entry.others:
            other.section = item.section
        self.document.items += entry.others
        for label in entry.labels:
            self._label(label, paragraph.line)
        if tag:
            is_counted = paragraph.text.lstrip("[(").startswith(tag.code)
            item.positional = (paragraph.automatic and is_counted) or tag.form == HEADED
            layout = IN_CARD if piece.card else IN_HEADING if piece.is_heading else ""
            self.settings[item] = Setting(layout or IN_PARAGRAPH, tag.form, self.part)
        elif piece.field and piece.field.role in _ASIDES and not piece.card:
            item.left_out = _ASIDES[piece.field.role]
        elif piece.card and not (obliges(item.text) and entry.is_stated):
            item.left_out = Reason.TABLE
        else:
            item.positional = paragraph.automatic or "." not in piece.number
            if not piece.is_declared:
                self.candidates.append(Candidate(item, self.part, has_bullet=bool(piece.bullet)))
        return entry

    def _table(self, sheet: Sheet, lead_in: Item | None) -> None:
        table = Table.of(sheet, self.options)
        if chosen := self.tables.of_requirements(table, self.part):
            items = table_items(chosen, self.document, self.options)
            for row in range(table.header.start, table.header.end):
                self._label(joined(sheet.rows[row]), sheet.line(row))
            if not chosen.ids:
                listed.take_identifiers(items, self.conventions.schemes)
            for label in listed.take_fields(items, self.conventions.template):
                self._label(label, sheet.line(0))
            text = chosen.texts[0]
            if not chosen.ids and not (names_requirement(text.name) and text.obliging > 0.3):
                self.loose_rows += [
                    item for item in items if not item.left_out and not item.identifier
                ]
            names = " ".join(column.name for column in chosen.columns[:2])
            for item in items:
                if item.identifier and not item.left_out:
                    self.settings[item] = Setting(IN_ROW, names, self.part)
        else:
            items = list(table.other_items(self.part))
            if lead_in and lists.takes_rows(lead_in, items):
                lead_in.text += "".join(f"\n{item.text}" for item in items)
                items = []
            elif not self.part and not table.is_log:
                self.coded_rows += listed.coded_rows(table, items, self.conventions.schemes)
                self.candidates += [Candidate(item, None) for item in listed.demanding_rows(items)]
        self._add_rows([*items, *listed.struck_words(sheet)])

    def _add_rows(self, items: Sequence[Item]) -> None:
        identified = sum(bool(item.identifier) for item in items) * 2 > len(items)
        prose = {item: listed.embedded_prose(item) for item in items if identified}
        has_prose = any(prose.values())
        for item in items:
            if paragraphs := prose.get(item):
                self.settings.pop(item, None)
                self.read([piece for p in paragraphs for piece in self.cutter.pieces(p)])
                beside = dict.fromkeys([item.identifier, *(v for _, v in item.attributes)])
                item.text, item.left_out = " | ".join(filter(None, beside)), Reason.TABLE
                item.identifier, item.attributes = "", []
                if not item.text:
                    continue
            within = "" if has_prose else item.section
            item.section = " > ".join(filter(None, (self.outline.path, within)))
            item.in_table = True
            self.document.items.append(item)
