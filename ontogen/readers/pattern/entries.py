"""Fills the template for one requirement: its title, its statement and its fields."""

import re

from ontogen.language.sentences import ends_sentence
from ontogen.readers import lists, wording
from ontogen.readers.link_cells import add_value
from ontogen.readers.model import Item, Reason, Sheet, Style
from ontogen.readers.names import Role, names_criterion, normal, role_of
from ontogen.readers.pattern.conventions import Conventions
from ontogen.readers.pattern.identifiers import LABELLED
from ontogen.readers.pattern.numbering import counts_on
from ontogen.readers.pattern.pieces import Piece
from ontogen.readers.pattern.reach import Stream, reach
from ontogen.readers.pattern.template import ASIDES, Field
from ontogen.readers.wording import CODE, is_list_item, is_title, obliges, series_of

_PASSED = (Reason.STRUCK, Reason.HIDDEN, Reason.DELETED, Reason.CODE, Reason.NOT_READ)
_ASIDE_REASONS = {Role.RATIONALE: Reason.RATIONALE, Role.NOTE: Reason.NOTE}
# AUTOSAR's documents write "title ⌈ text ⌋ (the requirements that it satisfies)".
_FRAME = re.compile(r"⌋\s*(?:\(([^()]*)\)?)?")
_REFERENCES = re.compile(rf"(?<=\.)\s+[\[(]((?:{CODE})(?:[,;] ?(?:{CODE})){{0,30}})[\])]$")
_BRACKETED_FIELD = re.compile(r"(?<=\.)\s+[\[(]([\w ]{2,30}): ([^()\[\]]{1,40})[\])]$")
_LONGEST_TABLE = 80
# What is indented further is centred.
_WIDEST_HANG = 30
_LONGEST_TITLE = 160


def _is_passed(piece: Piece) -> bool:
    """What the file itself takes out of a paragraph does not end that paragraph's entry."""
    return piece.left_out in _PASSED or piece.paragraph.left_out is Reason.FIGURE


def take_bracketed(item: Item) -> None:
    """In brackets after the last sentence, identifiers are links and "Priority: 1" is a field."""
    if not item.text.endswith(("]", ")")):
        return
    if references := _REFERENCES.search(item.text[-600:]):
        item.text = item.text.removesuffix(references[0])
        add_value(item, "References", references[1])
    field = _BRACKETED_FIELD.search(item.text[-200:])
    if field and role_of(field[1]) in (Role.OTHER, Role.STATUS, Role.LINK):
        item.text = item.text.removesuffix(field[0])
        add_value(item, field[1], field[2])


class Entry:
    """What follows the piece at `start` and belongs to it. `others` are left out on the way."""

    def __init__(
        self, stream: Stream, start: int, item: Item, conventions: Conventions, is_titled: bool
    ) -> None:
        opening = stream[start]
        assert isinstance(opening, Piece)
        self.stream, self.opening, self.item, self.last = stream, opening, item, opening
        self.template, self.body_style = conventions.template, conventions.body_style
        self.schemes = conventions.schemes
        self.end = start + 1
        self.others: list[Item] = []
        self.title, self.title_label = "", "Title"
        self.labels: list[str] = []
        self.statement: list[str] = []
        self.fields: list[tuple[Field, list[str], int | None]] = []
        self.target = self.statement
        self.takes_paragraphs = self.is_closed = False
        self.is_stated = True
        self.indent, self.style = opening.paragraph.indent, opening.paragraph.style
        self.sure_until, self.is_stated_later = reach(stream, start, self.template)
        self._begin(is_titled)

    def _begin(self, is_titled: bool) -> None:
        opening = self.opening
        if not opening.tag:
            field = opening.field
            if field and opening.card:
                self._field(field, opening)
                return
            is_text = field and field.role is Role.TEXT and field.value
            self.labels += [field.label] if field and is_text else []
            self._add(field.value if field and is_text else opening.rest, opening)
            return
        if opening.number and opening.number != opening.tag.code:
            self.labels.append(opening.number)
        if opening.tag.form == LABELLED:
            self.labels.append(opening.rest.partition(opening.tag.code)[0].strip(" \t:"))
        body = opening.tag.rest
        field = self.template.field(body)
        if "⌈" in body:
            self.title, _, body = (part.strip() for part in body.partition("⌈"))
            self._add(body, opening)
        elif field and (field.role in (Role.TEXT, Role.TITLE) or opening.tag.form == LABELLED):
            self._field(field, opening)
        elif self._is_title(body, is_titled):
            self.title = body
            self.takes_paragraphs = not body or opening.is_heading or is_titled
        else:
            self._add(body, opening)

    def _is_title(self, body: str, is_titled: bool) -> bool:
        if not body or self.opening.is_heading or self.is_stated_later:
            return True
        is_short = len(body) <= _LONGEST_TITLE and not (ends_sentence(body) or obliges(body))
        if is_titled and is_short and not wording.breaks_off(body):
            return True
        if not is_title(body):
            return False
        below = self.stream[self.end] if self.end < len(self.stream) else None
        is_followed = isinstance(below, Piece) and (
            obliges(below.text) or below.paragraph.close or bool(below.card)
        )
        is_named = wording.first_word(body).lower() not in wording.FUNCTION_WORDS
        return is_followed and is_named

    def read(self, is_in_glossary: bool) -> None:
        while self.end < len(self.stream) and not self.is_closed:
            part = self.stream[self.end]
            if self._has_left_card(part):
                break
            if isinstance(part, Sheet):
                if self.end > self.sure_until and not self._encloses(part):
                    break
                self.target += [" | ".join(filter(None, row)) for row in part.rows]
            elif part.left_out:
                if self.end > self.sure_until and not (_is_passed(part) or self._spans(part)):
                    break
                self.others.append(Item(part.text, part.paragraph.line, left_out=part.left_out))
            elif (is_in_glossary and not self.opening.tag) or not self._takes(part):
                break
            self.end += 1
        self._finish()

    def _has_left_card(self, part: Piece | Sheet) -> bool:
        """A card without an identifier has nothing outside itself."""
        card = 0 if self.opening.tag else self.opening.card
        return bool(card) and (isinstance(part, Sheet) or part.card != card)

    def _encloses(self, sheet: Sheet) -> bool:
        """Whether a table stands within the statement below an identifier's heading."""
        is_open = (
            self.opening.is_heading and self.takes_paragraphs and self.target is self.statement
        )
        if not (is_open and self.opening.tag and self.statement) or sheet.rows[_LONGEST_TABLE:]:
            return False
        return not any(wording.IDENTIFIER.fullmatch(cell) for row in sheet.rows for cell in row[:2])

    def _spans(self, piece: Piece) -> bool:
        """A caption stands within a requirement that lasts up to the next heading or identifier."""
        return piece.left_out is Reason.FIGURE and self.takes_paragraphs and bool(self.opening.tag)

    def _takes(self, piece: Piece) -> bool:
        is_sure = self.end <= self.sure_until or bool(piece.cell and piece.cell == self.last.cell)
        is_sure |= bool(piece.card) and piece.card == self.opening.card
        if not is_sure and self.last.card and self.statement and not piece.field:
            return False
        if is_sure and not piece.tag and piece.text == self.item.identifier:
            return True  # A card's head repeats the identifier.
        if piece.tag and not (is_sure or self._mentions(piece)):
            return False
        if piece.field and self._is_own(piece.field, piece, is_sure):
            self._field(piece.field, piece)
            return True
        if piece.is_heading and not is_sure:
            is_styled = piece.number or piece.paragraph.level or piece.paragraph.style.name
            if is_styled or self.title or self.statement or self.fields:
                return False
            self.title = piece.text
            return True
        is_listed = piece.bullet or (piece.number and self._leads_in())
        if piece.field and not (is_sure or is_listed or piece.paragraph.close):
            return False
        target = self._target(piece, is_sure)
        if target is None:
            return False
        self.target = target
        self._add(piece.text.removeprefix("⌈").strip(), piece)
        return True

    def _mentions(self, piece: Piece) -> bool:
        """Whether an identifier is a field's value, or an entry such as "- T1: 100 ms"."""
        is_plain = self.target is self.statement and not piece.bullet
        if is_plain or not piece.tag or piece.is_heading or obliges(piece.tag.rest):
            return False
        if piece.tag.form == LABELLED:
            return False
        if self.target is not self.statement:
            is_link = self.fields[-1][0].role is Role.LINK
            code = piece.tag.code
            is_defined = self.schemes.openings[code] > 1 or series_of(code) != series_of(
                self.item.identifier
            )
            is_listed = piece.bullet and (self.last.bullet or not self.target)
            return is_link and bool(
                is_listed or (is_defined and not piece.tag.rest and not self.target)
            )
        is_other = series_of(piece.tag.code) != series_of(self.item.identifier)
        is_demand = obliges(self.statement[0]) if self.statement else False
        return bool(piece.bullet) and is_other and is_demand and self._leads_in()

    def _leads_in(self) -> bool:
        last = self.statement[-1].rpartition("\n")[2] if self.statement else ""
        return self.target is self.statement and (last.endswith((":", ",")) or is_list_item(last))

    def _is_own(self, field: Field, piece: Piece, is_sure: bool) -> bool:
        """Whether a labelled paragraph is a field, and not a demand or an entry of a list."""
        is_regular = normal(field.label) in self.template.regular
        if field.role in ASIDES:
            return True
        if (piece.bullet or piece.number) and self._leads_in() and not is_regular:
            return False
        if field.role is Role.TEXT:
            return is_sure or not self.statement
        if piece.card or names_criterion(field.label):
            return is_sure or bool(self.opening.tag) or self.opening.card == piece.card
        is_apart = (is_regular and is_sure) or (self.is_stated_later and bool(self.statement))
        return is_apart or not wording.BINDING.search(field.value)

    def _field(self, field: Field, piece: Piece) -> None:
        if piece.number and not piece.tag:
            self.labels.append(piece.number)
        if field.role is Role.TEXT:
            self.target, self.takes_paragraphs = self.statement, not piece.card
            self.labels.append(field.label)
        else:
            self.target = []
            self.fields.append((field, self.target, piece.paragraph.line))
        self._add(field.value, piece)

    def _add(self, text: str, piece: Piece) -> None:
        if self.opening.tag and (frame := _FRAME.search(text)):
            if satisfied := (frame[1] or "").strip():
                add_value(self.item, "Satisfies", satisfied)
            if rest := text[frame.end() :].strip():
                self.others.append(Item(rest, piece.paragraph.line, left_out=Reason.PROSE))
            text, self.is_closed = text[: frame.start()].strip(), True
        elif marker := self.template.end_marker(text):
            self.others.append(Item(marker, piece.paragraph.line, left_out=Reason.MARKER))
            text, self.is_closed = text.removesuffix(marker).strip(), True
        if text:
            if self.target is self.statement and not self.statement and piece is not self.opening:
                self.indent, self.style = piece.paragraph.indent, piece.paragraph.style
            self.target.append(text)
        self.last = piece

    def _target(self, piece: Piece, is_sure: bool) -> list[str] | None:
        """The statement or the field that a paragraph without a label continues, if any."""
        text, is_listed = piece.text, is_list_item(piece.text)
        if piece.cell and piece.cell == self.last.cell:
            return self.target
        if self.target is self.statement:
            if is_sure or self._continues(piece):
                return self.statement
            return None
        field = self.fields[-1][0]
        heads = piece.may_head and (piece.number or self.target)
        if not self.target and not self.last.card:
            is_demand = obliges(text) and field.role not in ASIDES and not is_listed
            if is_sure or not (heads or is_demand):
                return self.target
        is_prose = obliges(text) or wording.is_sentence(text) or bool(piece.card)
        # A statement may lead into a list, or lack its full stop.
        is_apart = text.endswith(":") or not (piece.paragraph.close or is_listed)
        is_prose |= is_apart and text.count(" ") >= 3 and not wording.IDENTIFIER.match(text)
        if (
            not self.statement
            and not self.is_stated_later
            and is_prose
            and not heads
            and field.role not in ASIDES
            and not (is_listed and self.last.bullet)
        ):
            self.takes_paragraphs = not piece.card
            return self.statement
        cites = field.role is Role.LINK and wording.IDENTIFIER.match(piece.rest)
        if is_sure or (cites and not obliges(text)):
            return self.target
        if self.last.card or heads:
            return None
        if is_listed and (self.last.bullet or self.last.number or field.role in ASIDES):
            is_next = bool(self.target and piece.bullet) and piece.bullet == self.last.bullet
            is_demand = bool(wording.BINDING.search(text)) if is_next else obliges(text)
            return self.target if not is_demand or names_criterion(field.label) else None
        follows = piece.paragraph.close or (self.takes_paragraphs and field.role in ASIDES)
        if field.role in ASIDES and follows and self.opening.tag:
            return None if wording.SHALL.search(text) and not self.template.regular else self.target
        return None

    def _continues(self, piece: Piece) -> bool:
        text, paragraph = piece.text, piece.paragraph
        is_listed, is_numbered = is_list_item(text), bool(piece.number)
        if not self.statement:
            return not is_numbered or (is_listed and not piece.may_head)
        item = self.item
        item.text = "\n".join(dict.fromkeys([self.statement[0], *self.statement[-2:]]))
        bullet = self.opening.bullet
        is_beside = bool(bullet) and paragraph.indent <= self.opening.paragraph.indent
        is_alike = bool(self.opening.tag) and piece.bullet == bullet
        if is_beside and (is_alike or lists.is_sibling(item, bullet, text)):
            return False
        is_next = is_numbered and counts_on(self.opening.text, text)
        if is_next and not (self.statement[1:] and counts_on(self.statement[-1], text)):
            return False
        if piece.may_head and "." in piece.number:
            return False
        if is_listed or is_numbered:
            is_entry = is_listed and not (piece.may_head and is_numbered)
            return lists.takes_entry(item, text, is_numbered) or (
                self.takes_paragraphs and is_entry
            )
        if lists.takes_unmarked_entry(item, text):
            return True
        if not self.opening.tag or piece.is_declared:
            return False
        if self.style.boxed or paragraph.style.boxed:
            return self.style.boxed == paragraph.style.boxed and not piece.may_head
        if self._leaves_style(paragraph.style):
            return False
        if self.takes_paragraphs:
            return not piece.may_head and paragraph.indent >= self.indent - 1
        hangs = 1 < paragraph.indent - self.indent < _WIDEST_HANG and not paragraph.style.bold
        is_own_demand = obliges(text) and not paragraph.style.size and not paragraph.soft_breaks
        return hangs or (paragraph.close and not piece.may_head and not is_own_demand)

    def _leaves_style(self, style: Style) -> bool:
        """Whether the statement has a style of its own, and the body's style comes back."""
        return (
            self.style.name != style.name == self.body_style
            and "list" not in self.style.name.lower()
        )

    def _is_bare_list(self) -> bool:
        """Then what looked like a title is its lead-in."""
        first = self.statement[0] if self.statement else ""
        return is_list_item(first) and not obliges(first) and not self.is_stated_later

    def _promote_field(self) -> None:
        """A card with neither an identifier nor a statement says most in its first demand."""
        demands = (f for f in self.fields if f[0].role not in ASIDES and any(map(obliges, f[1])))
        chosen = next(demands, self.fields[0])
        self.fields.remove(chosen)
        self.is_stated = chosen[0].role not in ASIDES
        self.labels.append(chosen[0].label)
        self.statement += chosen[1]

    def _promote_summary(self) -> None:
        """Beside a title, a "Summary" is the statement."""
        if summary := next((f for f in self.fields if f[0].role is Role.TITLE and f[1]), None):
            self.fields.remove(summary)
            self.labels.append(summary[0].label)
            self.statement += summary[1]

    def _finish(self) -> None:
        """An identifier with a title and nothing below it has that title as its text."""
        item = self.item
        if not self.statement and not self.opening.tag and self.fields:
            self._promote_field()
        elif not self.statement and self.title:
            self._promote_summary()
        item.text = "\n".join(self.statement)
        for field, values, line in self.fields:
            value = "\n".join(values)
            if not value or field.role is Role.TITLE:
                self.labels.append(field.label)
            if field.role is Role.TITLE and not self.title and self.opening.tag:
                self.title = value
                self.title_label = "Title" if role_of(field.label) else field.label
            elif field.role in ASIDES:
                reason = _ASIDE_REASONS[field.role]
                self.others.append(Item(f"{field.label}: {value}".strip(), line, left_out=reason))
                item.attributes += [(field.label, value)] if value else []
            elif value:
                if field.role is Role.ID:
                    item.aliases += (value,)
                add_value(item, field.label, value)
                if field.role is Role.LINK and ": " in value:
                    # A link keeps its target's identifier, but not the title beside that.
                    self.others.append(Item(value, line, left_out=Reason.MENTION))
        if self.title and self.title_label == "Title" and self._is_bare_list():
            item.text = f"{self.title}\n{item.text}"
        elif item.text and self.title:
            item.attributes.insert(0, (self.title_label, self.title))
        item.text = item.text or self.title
