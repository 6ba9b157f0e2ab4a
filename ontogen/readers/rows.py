"""Turns the rows of a table of requirements into items."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ontogen.readers import lists
from ontogen.readers.columns import Column
from ontogen.readers.headers import Header
from ontogen.readers.link_cells import add_value
from ontogen.readers.markup import (
    is_html,
    without_html,
    without_jira_notation,
    without_wiki_notation,
)
from ontogen.readers.model import UNNUMBERED, Item, Outline, Paragraph, Reason, Sheet
from ontogen.readers.names import (
    Role,
    names_requirement,
    names_test,
    normal,
    reason_of_type,
    reason_to_leave_out,
    role_of,
    says_deleted,
)
from ontogen.readers.runs import Shown
from ontogen.readers.wording import (
    BINDING,
    ends_sentence,
    first_word,
    is_identifier,
    is_list_item,
    is_sentence,
    is_title,
    numbered_heading,
    obliges,
)

Row = Sequence[str]

_FORMULA_ERROR = re.compile(r"#(?:N/A|NV|NAME\?|[A-Z/0]{3,8}!)|Err:5\d\d")
_JIRA_KEYS = ("issue key", "vorgangsschluessel")


def joined(row: Row) -> str:
    return " | ".join(cell for cell in row if cell)


def merge(first: Item, repeat: Item) -> None:
    """Doubles are dropped later, so that a thousand repeats cost no more than their length."""
    first.attributes += repeat.attributes
    first.links += repeat.links
    repeat.links = []


class Rows:
    """Reads the rows below the header, keeping track of headings and of repeated requirements."""

    def __init__(
        self, sheet: Sheet, columns: Sequence[Column], identifier: Column | None, text: Column
    ) -> None:
        self.sheet, self.id, self.text = sheet, identifier, text
        self.others = [c for c in columns if c.values and c not in (identifier, text)]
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
        self.topics = {c.name for c in self.others if c.role is Role.TYPE and self._is_topic(c)}
        self.is_jira = any(normal(column.name) in _JIRA_KEYS for column in columns)
        self.has_html = any(map(is_html, text.values))
        self.has_outline = _has_outline(text.values)
        self.outline = Outline()
        self.items: list[Item] = []
        self.asides: list[Item] = []
        self.last: Item | None = None
        self.seen: dict[tuple[str, str, str], Item] = {}
        self.above: list[tuple[int, Item]] = []

    def read(self, header: Header) -> list[Item]:
        header_rows = self.sheet.rows[header.start : header.end]
        for number in range(header.end, len(self.sheet.rows)):
            row = self.sheet.rows[number]
            if any(row) and row not in header_rows:
                self._add(self._item(number, row), row)
        return self.items + self.asides

    def _is_topic(self, column: Column) -> bool:
        """Whether "Test" or "Document" in a column of types is what a requirement is about."""
        kinds = set(column.values)
        leaving = set(filter(reason_of_type, kinds))
        texts = [row[self.text.index] for row in self.sheet.rows if row[column.index] in leaving]
        return (
            len(leaving) > 1 and not any(map(names_requirement, kinds)) and all(map(obliges, texts))
        )

    def _cell(self, row: Row, role: Role) -> str:
        return row[column.index] if (column := self.by_role.get(role)) else ""

    def _text(self, row: Row) -> tuple[Shown, list[Paragraph]]:
        """Tools write "--" for no text, and some users put the requirement in the title."""
        text, title = row[self.text.index], self._cell(row, Role.TITLE)
        if not text.strip("-–—"):
            has_heading = self._cell(row, Role.HEADING)
            return Shown(title if has_heading else self._stray_text(row) or title), []
        text = without_jira_notation(text) if self.is_jira else without_wiki_notation(text)
        content, asides = without_html(text, self.has_html)
        if BINDING.search(title) and not obliges(content.text):
            return content._replace(text=f"{title}\n{content.text}"), asides
        return content, asides

    def _stray_text(self, row: Row) -> str:
        """A row may have its text in another column, such as the one for another language."""
        named = (row[c.index] for c in self.others if c.role is Role.TEXT and not c.holds_codes)
        unknown = (row[c.index] for c in self.others if c.role is None)
        demands = (cell for cell in unknown if BINDING.search(cell) and is_sentence(cell))
        return next(filter(None, named), "") or next(demands, "")

    def _item(self, number: int, row: Row) -> Item:
        sheet = self.sheet
        content, asides = self._text(row)
        item = Item(content.text, sheet.line(number), row[self.id.index] if self.id else "")
        self.asides += [Item(aside.text, item.line, left_out=aside.left_out) for aside in asides]
        if self.others:
            for column in self.others:
                if not row[column.index]:
                    continue
                if (number, column.index) in sheet.struck:
                    self.asides.append(Item(row[column.index], item.line, left_out=Reason.STRUCK))
                elif column in self.echoes:
                    item.attributes.append((column.name, row[column.index]))
                else:
                    add_value(item, column.name, row[column.index])
            item.aliases = tuple(filter(None, (row[column.index] for column in self.aliases)))
            item.module = self._cell(row, Role.MODULE)
            item.left_out = reason_to_leave_out(
                pair for pair in item.attributes if pair[0] not in self.topics
            )
        if (
            content.is_struck
            or (number, self.text.index) in sheet.struck
            or (self.id and (number, self.id.index) in sheet.struck and not item.text)
        ):
            item.left_out = Reason.STRUCK
        elif _FORMULA_ERROR.fullmatch(item.text):
            item.text, item.left_out = f"{item.text} (a formula's error)", Reason.NOT_READ
        elif says_deleted(item.text):
            item.left_out = Reason.DELETED
        elif len(item.text) < 30 and (role_of(item.text), role_of(item.identifier)) == (
            Role.TEXT,
            Role.ID,
        ):
            item.left_out = Reason.TABLE  # The header again, in other words.
        elif self.of_tests:
            item.left_out = item.left_out or Reason.TEST
        return item

    def _heading(self, item: Item, row: Row) -> str:
        """The heading that the row is or, as a DOORS object can, has beside or above its text."""
        if item.left_out not in (None, Reason.HEADING):
            return ""
        if heading := self._cell(row, Role.HEADING):
            if item.text in ("", heading):
                if not item.left_out and BINDING.search(heading) and is_sentence(heading):
                    item.text = heading
                    return ""
                item.left_out = Reason.HEADING
            return heading
        if item.left_out:
            return item.text
        first, _, rest = item.text.partition("\n")
        if (item.identifier or not rest) and self._is_numbered_heading(first, item):
            if rest:
                item.text = rest
                self.items.append(Item(first, item.line, left_out=Reason.HEADING))
            elif not self._cell(row, Role.TYPE):
                item.left_out = Reason.HEADING
            return first if rest or item.left_out else ""
        if not item.identifier or not item.text:
            alone, *more = filter(None, row)
            is_set_off = not item.text or (self.id and self.text.obliging > 0.5)
            is_code = is_identifier(alone) and not numbered_heading(alone)
            if is_set_off and not more and not is_code and is_title(alone):
                item.text, item.identifier, item.left_out = alone, "", Reason.HEADING
        return item.text if item.left_out else ""

    def _is_numbered_heading(self, text: str, item: Item) -> bool:
        """DOORS shows headings in the text's column, but "12 V supply" there is a requirement."""
        depth = numbered_heading(text)
        if not depth or self.has_outline:
            return bool(depth)
        if text != item.text and depth > 1 and not is_list_item(lists.last_line(item)):
            return len(text.split()[1]) > 3
        if self.text.obliging < 0.3 or (item.identifier and not self.others):
            return False
        word = text.split()[1]
        is_bare = not item.identifier or not item.attributes
        return len(word) > 3 and word[0].isupper() and (depth > 1 or is_bare)

    def _level(self, row: Row) -> int:
        if (level := self._cell(row, Role.LEVEL)).isdecimal():
            return int(level[:3])
        number = self._cell(row, Role.OUTLINE)
        return number.rstrip(".").count(".") + 1 if number else 0

    def _add(self, item: Item, row: Row) -> None:
        last = self.last if self.last and not self.last.left_out else None
        if last and item.text and not item.left_out and (joint := self._joint(last, item)):
            last.text += joint + item.text
            merge(last, item)
            return
        if heading := self._heading(item, row):
            item.text = item.text or heading
            level = self._level(row) or numbered_heading(heading) or UNNUMBERED
            self.outline.enter(level, heading)
        item.section = self._cell(row, Role.SECTION) or self.outline.path
        if not item.text and not item.left_out:
            adds_links = item.links and not any(map(obliges, row))
            if adds_links and last and item.identifier in ("", last.identifier):
                merge(last, item)
                item.left_out = Reason.REPEATED
            item.text, item.left_out = joined(row), item.left_out or Reason.NO_TEXT
        elif not item.left_out:
            item.identifier = item.identifier or next(iter(item.aliases), "")
            first = self.seen.setdefault((item.module, item.identifier, item.text), item)
            if first is not item and item.identifier:
                merge(first, item)
                item.left_out = Reason.REPEATED
            elif self.others and (level := self._level(row)):
                self.above = [entry for entry in self.above if entry[0] < level]
                item.parent = self.above[-1][1] if self.above else None
                self.above.append((level, item))
        if item.left_out is Reason.HEADING:
            self.above = []
        if item.left_out is not Reason.REPEATED:
            self.last = item
        self.items.append(item)

    def _joint(self, last: Item, item: Item) -> str:
        """What joins a row with no identifier of its own to the row above, if it continues that."""
        if item.identifier not in ("", last.identifier) or item.text == last.text:
            return ""
        above = lists.last_line(last)
        if is_list_item(item.text):
            in_list = above != last.text and is_list_item(above)
            leads_in = not ends_sentence(above) and not is_list_item(above)
            stands_alone = obliges(item.text) and not obliges(last.text[:2000])
            return "\n" * ((in_list or leads_in) and not stands_alone)
        has_own = item.aliases not in ((), last.aliases) or "\n" in item.text
        if has_own or not last.identifier or ends_sentence(above) or obliges(item.text):
            return ""
        if above.endswith(":") or (":\n" in last.text[:2000] and not is_list_item(above)):
            return "\n"
        return " " * (item.text[0].islower() and obliges(above))


def _has_outline(texts: Sequence[str]) -> bool:
    """Whether some of the texts begin with headings whose numbers count on as chapters do."""
    firsts = (text.partition("\n")[0] for text in texts if text[0].isdigit())
    numbers = [
        first_word(first).rstrip(".").split(".") for first in firsts if numbered_heading(first)
    ]

    def follows(above: list[str], below: list[str]) -> bool:
        *chapter, place = below
        before = [*above, "0"][len(chapter) :][:1]
        counts_on = bool(before) and before[0].isdecimal() and str(int(before[0]) + 1) == place
        return counts_on and above[: len(chapter)] == chapter

    steps = sum(follows(*pair) for pair in pairwise(numbers))
    is_nested = any(len(number) > 1 for number in numbers)
    return is_nested and 2 <= steps >= len(numbers) * 0.6 and len(numbers) < len(texts) * 0.6


def _pattern(values: Sequence[str]) -> list[int]:
    """Which of the values are equal."""
    first: dict[str, int] = {}
    return [first.setdefault(value, len(first)) for value in values]
