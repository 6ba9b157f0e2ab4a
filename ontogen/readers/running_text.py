"""Finds the requirements among the paragraphs and tables of a document.

The first pass groups paragraphs into items: a lead-in with its list, an identifier with the text
and the fields below it. The second, in `prose`, decides which of the rest are requirements.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ontogen.options import ReadOptions
from ontogen.readers import headings, lists, wording
from ontogen.readers.decoding import tidy
from ontogen.readers.definitions import glossary_entry
from ontogen.readers.document_tables import card_paragraphs, demanding_rows, embedded_prose
from ontogen.readers.link_cells import add_value
from ontogen.readers.model import (
    UNNUMBERED,
    Block,
    Document,
    Item,
    Outline,
    Paragraph,
    Reason,
    Sheet,
)
from ontogen.readers.names import Role, names_criterion, reason_to_leave_out, says_deleted
from ontogen.readers.prose import Candidate, sort_out
from ontogen.readers.tables import Table, table_items
from ontogen.readers.wording import FUNCTION_WORDS, Part, is_list_item, is_title, obliges

_AUTOSAR = re.compile(r"([^⌈]*)⌈([^⌋]*)⌋\s*(?:\(([^()]*)\))?")
_ASIDES = {Role.RATIONALE: Reason.RATIONALE, Role.NOTE: Reason.NOTE}
_INLINE_ASIDE = re.compile(
    r"(?<=[.!)])\s(?=(?:Rationale|Justification|Note|NOTE|Comment|Begründung|Hinweis|Anmerkung):)"
)


def read_blocks(
    blocks: Sequence[Block], document: Document, options: ReadOptions, is_plain: bool = False
) -> None:
    reader = _Reader(blocks, document, options)
    for block in blocks:
        reader.add(block)
    reader.close()
    sort_out(reader.candidates, document, is_plain)
    by_identifier: dict[str, Item] = {}
    for item in document.items:
        _unframe(item)
        item.text = tidy(item.text)
        if not item.left_out:
            deleted = Reason.DELETED if says_deleted(item.text) else None
            item.left_out = deleted or reason_to_leave_out(item.attributes)
        if item.identifier and not item.left_out:
            item.parent = item.parent or by_identifier.get(item.identifier.rpartition(".")[0])
            by_identifier[item.identifier] = item
    lists.complete_lead_ins(document.items)


def _unframe(item: Item) -> None:
    """AUTOSAR's documents write "title ⌈ text ⌋ (the requirements that it satisfies)"."""
    if "⌋" in item.text and (framed := _AUTOSAR.fullmatch(item.text.strip())):
        title, item.text, satisfied = framed.groups("")
        for name, value in (("Title", tidy(title)), ("Satisfies", satisfied)):
            if value:
                add_value(item, name, value)


def _split_at_identifiers(text: str) -> list[str]:
    """Some authors part requirements, or a requirement's fields, with a mere line break."""
    first, *rest = text.split("\n")
    passages = [[first]]
    for line in rest:
        field, code = wording.labelled_field(line), wording.leading_identifier(line)[0]
        is_next = (
            code and wording.ends_sentence(passages[-1][-1]) and (obliges(line) or "-" in code)
        )
        if is_next or (field and field[1] in (Role.ID, Role.TEXT)):
            passages.append([])
        passages[-1].append(line)
    return ["\n".join(lines) for lines in passages]


class _Reader:
    def __init__(self, blocks: Sequence[Block], document: Document, options: ReadOptions) -> None:
        self.document, self.options = document, options
        texts = (block.text for block in blocks if isinstance(block, Paragraph))
        self.codes = Counter(wording.leading_identifier(text)[0] for text in texts)
        counts = Counter(wording.series_of(code) for code in self.codes if code)
        self.series = {series for series, count in counts.items() if count >= 3}
        self.main_series = max(counts, key=counts.__getitem__, default="")
        self.guesses_headings = headings.guesses_headings(blocks)
        self.no_headings = set(headings.heading_nothing(blocks) if self.guesses_headings else ())
        self.labels = set(headings.list_labels(blocks))
        self.outline = Outline()
        self.part: Part | None = None
        self.candidates: list[Candidate] = []
        self.current: Item | None = None  # Fields belong to this item.
        self.open: Item | None = None  # List items and further text belong to this one.
        self.title = ""
        self.takes_paragraphs = False
        self.bullet, self.indent = "", 0  # Of the open item, if that has no identifier.
        self.table_series: set[str] = set()
        self.field: tuple[Item, str, Item | None] | None = None

    def add(self, block: Block) -> None:
        if isinstance(block, Sheet):
            self._table(block)
        elif block.left_out:
            self._item(block.text, block, block.left_out)
        else:
            for passage in _split_at_identifiers(block.text.strip()):
                for text in filter(None, _INLINE_ASIDE.split(passage)):
                    self._paragraph(text, block)

    def close(self) -> None:
        """An identifier with a title and nothing below it has that title as its text."""
        if self.current and self.title:
            if self.current.text:
                self.current.attributes.insert(0, ("Title", self.title))
            self.current.text = self.current.text or self.title
        self.current = self.open = self.field = None
        self.title, self.bullet, self.takes_paragraphs = "", "", False

    def _item(self, text: str, paragraph: Paragraph, left_out: Reason | None = None) -> Item:
        item = Item(text, paragraph.line, section=self.outline.path, left_out=left_out)
        self.document.items.append(item)
        return item

    def _table(self, sheet: Sheet) -> None:
        lead_in = self.open if self.open and self.open.text.endswith(":") else None
        self.close()
        if paragraphs := card_paragraphs(sheet):
            for paragraph in paragraphs:
                if paragraph.left_out is Reason.TABLE and self.current:
                    add_value(self.current, *paragraph.text.split(": ", maxsplit=1))
                else:
                    self.add(paragraph)
            self.close()
            return
        table = Table.of(sheet, self.options)
        goes_on = not self.part and table.goes_on_with(self.table_series)
        if goes_on or table.holds_requirements(self.part, self.options):
            items = table_items(table, self.document, self.options)
            self.table_series = {wording.series_of(item.identifier) for item in items} - {""}
        else:
            items = list(table.other_items(self.part))
            if lead_in and lists.takes_rows(lead_in, items):
                lead_in.text += "".join(f"\n{item.text}" for item in items)
                return
            if not self.part and not table.is_log:
                self.candidates += [Candidate(item, None) for item in demanding_rows(items)]
        identified = sum(bool(item.identifier) for item in items) * 2 > len(items)
        prose = {item: embedded_prose(item) for item in items if identified}
        has_prose = any(prose.values())
        for item in items:
            if prose.get(item):
                for paragraph in prose[item]:
                    self.add(paragraph)
                self.close()
                continue
            within = "" if has_prose else item.section
            item.section = " > ".join(filter(None, (self.outline.path, within)))
            item.in_table = True
            self.document.items.append(item)

    def _paragraph(self, text: str, paragraph: Paragraph) -> None:
        if wording.CONTENTS_LINE.search(text[-40:]):
            self._item(text, paragraph, Reason.CONTENTS)
            return
        bare = wording.without_bullet(text)
        clause = wording.clause_number(bare)
        rest = bare[clause.end() :] if clause else bare
        identifier, body = wording.leading_identifier(rest, self.series)
        is_marked = paragraph.level or paragraph.looks_like_heading or paragraph in self.labels
        is_heading = bool(is_marked) and not obliges(text)
        if not identifier and (is_heading or obliges(rest)):
            identifier, body = wording.trailing_identifier(rest, is_heading)
        if self.part in (Part.APPARATUS, Part.GLOSSARY) and not obliges(body):
            identifier = identifier if self._is_new(identifier, body) else ""
        if is_heading and identifier.isalnum() and wording.series_of(identifier) not in self.series:
            identifier = identifier if rest[len(identifier) :].startswith(":") else ""
        if identifier and bare != text and not obliges(body) and self._lists_codes(identifier):
            identifier = ""
        field = None if paragraph.level or identifier else wording.labelled_field(rest)
        if field and field[1] is Role.ID and wording.is_identifier(field[2]):
            identifier, body, field = field[2], "", None
        names_link = self.field and not self.field[2] and (bare != text or not body)
        if identifier and not (names_link and not is_heading and not obliges(body)):
            self._identified(identifier, body, paragraph, is_heading)
        elif field and not (self._leads_in() and bare != text and field[1] not in _ASIDES):
            self._field(*field, text, paragraph)
        elif not (paragraph.level or is_heading) and (
            self._fills_field(text) or self._continues(text, bool(clause), paragraph.indent)
        ):
            return
        elif wording.CAPTION.match(text) and not obliges(text):
            self._item(text, paragraph, Reason.FIGURE)
        elif is_heading or (self._reads_as_heading(text, rest, paragraph) and bare == text):
            self.close()
            self._item(text, paragraph, Reason.HEADING)
            depth = wording.numbered_heading(text) or (
                clause[1].count(".") + 1 if clause else UNNUMBERED
            )
            self.outline.enter(paragraph.level or depth, text)
            parts = map(wording.part_of_document, reversed(self.outline.titles))
            self.part = next(filter(None, parts), None)
        else:
            bullet = text[: len(text) - len(bare)].strip()
            self._candidate(rest, clause[1] if clause else "", paragraph, bullet)

    def _is_new(self, identifier: str, body: str) -> bool:
        """A log of changes only mentions requirements, but "History" may also be a function."""
        return (
            wording.series_of(identifier) == self.main_series in self.series
            and self.codes[identifier] == 1
            and any(
                wording.series_of(c.item.identifier) == self.main_series
                for c in self.candidates[-20:]
            )
            and wording.is_sentence(body)
        )

    def _reads_as_heading(self, text: str, rest: str, paragraph: Paragraph) -> bool:
        if paragraph.declared or paragraph in self.no_headings:
            return False
        if not self.guesses_headings or not is_title(rest):
            return False
        if rest != text:
            return bool(wording.numbered_heading(text))
        in_glossary = self.part is Part.GLOSSARY and glossary_entry(text)
        return not in_glossary and text[0].isalnum() and len(text.split()) <= 8 and ": " not in text

    def _identified(
        self, identifier: str, body: str, paragraph: Paragraph, is_heading: bool
    ) -> None:
        self.close()
        item = self.current = self.open = self._item(body, paragraph)
        item.identifier, item.positional = (
            identifier,
            paragraph.automatic and (paragraph.text.lstrip("[(").startswith(identifier)),
        )
        self.candidates.append(Candidate(item, self.part, is_identified=True))
        has_title = is_title(body) and wording.first_word(body).lower() not in FUNCTION_WORDS
        if "⌈" not in body and (not body or is_heading or has_title):
            self.title, item.text = body, ""
            self.takes_paragraphs = not body or is_heading

    def _field(self, label: str, role: Role, value: str, text: str, paragraph: Paragraph) -> None:
        owner, self.field = self.current, None
        if role is Role.TEXT and owner and not owner.text:
            owner.text, self.open = value, owner
        elif role is Role.TITLE and owner and not owner.text:
            self.title = value
        elif role in _ASIDES:
            aside = self._item(text, paragraph, _ASIDES[role])
            self.field = (owner or aside, label, aside)
            self.open = aside
            if owner and value:
                owner.attributes.append((label, value))
        elif (
            owner
            and role is not Role.TEXT
            and (names_criterion(label) or not wording.BINDING.search(value))
        ):
            if value:
                add_value(owner, label, value)
            else:
                self.field = (owner, label, None)
            self.open = None if owner.text else owner
        else:
            self._candidate(value if role is Role.TEXT and value else text, "", paragraph)

    def _lists_codes(self, code: str) -> bool:
        """Whether a bullet such as "- T1: 100 ms" is an entry of the requirement above it."""
        lead_in = self.open
        if not lead_in or not self._leads_in() or not lists.is_requirement(lead_in):
            return False
        return wording.series_of(code) != wording.series_of(lead_in.identifier)

    def _leads_in(self) -> bool:
        last = lists.last_line(self.open) if self.open else ""
        return last.endswith((":", ",")) or is_list_item(last)

    def _fills_field(self, text: str) -> bool:
        """Add the paragraph to the field above it, if that is a list or has no value yet."""
        if not self.field:
            return False
        owner, label, aside = self.field
        listed = is_list_item(text)
        if not aside:
            is_criterion = listed and names_criterion(label)
            if not is_criterion and (obliges(text) or wording.numbered_heading(text)):
                return False
            add_value(owner, label, wording.without_bullet(text))
            self.field = self.field if listed else None
            return True
        is_empty = aside.text.rstrip(":. ") == label
        is_new = wording.numbered_heading(text) or wording.SHALL.search(text)
        follows = self.takes_paragraphs and not is_new
        if is_empty or follows or (wording.BULLET.match(text) and not obliges(text)):
            aside.text += f"\n{text}"
            if owner is not aside:
                owner.attributes.append((label, text))
            return True
        return False

    def _continues(self, text: str, is_numbered: bool, indent: int) -> bool:
        """Add the paragraph to the item above it, if it belongs there."""
        item = self.open
        if not item or item.left_out or self.part is Part.GLOSSARY:
            return False
        listed = is_list_item(text)
        heads = self.guesses_headings and (wording.numbered_heading(text) or is_title(text))
        if "⌈" in item.text[:300] and "⌋" not in item.text[-300:]:
            joins = True
        elif not item.text:
            joins = not is_numbered or (listed and not heads)
        elif self.bullet and indent <= self.indent and lists.is_sibling(item, self.bullet, text):
            joins = False
        elif listed or is_numbered:
            joins = lists.takes_entry(item, text, is_numbered)
            joins |= self.takes_paragraphs and listed and not (heads and is_numbered)
        else:
            joins = lists.takes_unmarked_entry(item, text) or (self.takes_paragraphs and not heads)
        if joins:
            item.text += ("\n" if item.text else "") + text
        return joins

    def _candidate(self, text: str, number: str, paragraph: Paragraph, bullet: str = "") -> None:
        self.close()
        item = self.current = self.open = self._item(text, paragraph)
        self.bullet, self.indent = bullet, paragraph.indent
        item.identifier = number
        item.positional = paragraph.automatic or "." not in number
        if not paragraph.declared:
            self.candidates.append(Candidate(item, self.part, has_bullet=bool(bullet)))
