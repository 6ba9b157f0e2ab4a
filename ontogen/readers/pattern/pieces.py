"""Takes each paragraph apart by the document's pattern: bullet, number, identifier and label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from ontogen.readers import wording
from ontogen.readers.model import Block, Paragraph, Reason, Sheet
from ontogen.readers.names import Role, normal, reason_of_type
from ontogen.readers.pattern import headings
from ontogen.readers.pattern.conventions import Conventions
from ontogen.readers.pattern.identifiers import HEADED, LABELLED, Tag
from ontogen.readers.pattern.numbering import clause_number
from ontogen.readers.pattern.template import ASIDES, Field
from ontogen.readers.wording import is_title, obliges, series_of

_MOST_AHEAD = 5
_CONTENTS_STYLE = re.compile(r"toc|table of figures")
_REQUIREMENT_STYLE = re.compile(r"(?:req|requirement|anforderung)(?: ?text| \d)?")
_LEFT_OUT_STYLES = (Reason.NOTE, Reason.RATIONALE, Reason.FIGURE, Reason.DEFINITION)


@dataclass(slots=True, eq=False)
class Piece:
    """`rest` is the text after the `bullet` and the `number`.

    `card` numbers the table that holds it as one requirement, and `cell` the value within that.
    `is_heading` rests on its style; `may_head` on its wording, where a document marks none.
    """

    paragraph: Paragraph
    text: str
    rest: str
    bullet: str = ""
    number: str = ""
    tag: Tag | None = None
    field: Field | None = None
    left_out: Reason | None = None
    is_heading: bool = False
    may_head: bool = False
    is_declared: bool = False
    card: int = 0
    cell: int = 0


class Cutter:
    def __init__(self, conventions: Conventions, blocks: Sequence[Block]) -> None:
        self.conventions = conventions
        self.schemes, self.template = conventions.schemes, conventions.template
        self.guesses_headings = headings.guesses_headings(blocks)
        self.no_headings = set(headings.heading_nothing(blocks) if self.guesses_headings else ())
        self.typed_headings = set(headings.typed_headings(blocks))
        self.list_labels = set(headings.list_labels(blocks))

    def pieces(self, paragraph: Paragraph) -> Iterator[Piece]:
        text = paragraph.text.strip()
        if left_out := paragraph.left_out or _reason(paragraph):
            yield Piece(paragraph, text, text, left_out=left_out)
            return
        for place, part in enumerate(self.schemes.split(text)):
            own = replace(paragraph, text=part, level=0, lead=0) if place else paragraph
            yield from self._with_fields(own, part)

    def _with_fields(self, paragraph: Paragraph, text: str) -> Iterator[Piece]:
        first, *others = self.template.split(text)
        yield self._piece(paragraph, first)
        for other in others:
            inner = replace(paragraph, text=other, level=0, lead=0, close=True)
            yield Piece(inner, other, other, field=self.template.field(other))

    def _piece(self, paragraph: Paragraph, text: str) -> Piece:
        bare = wording.without_bullet(text)
        clause = clause_number(bare, self.conventions.counted)
        if clause and self.schemes.opening(bare):
            clause = None
        rest = bare[clause.end() :] if clause else bare
        piece = Piece(paragraph, text, rest, text[: len(text) - len(bare)].strip())
        piece.number = clause[1] if clause else ""
        piece.is_declared = bool(_REQUIREMENT_STYLE.fullmatch(normal(paragraph.style.name)))
        is_marked = self.conventions.stands_out(paragraph) or paragraph in self.list_labels
        piece.is_heading = is_marked and not (obliges(text) and len(rest.split()) > 3)
        piece.tag = self._tag(rest, piece.is_heading)
        if piece.tag and piece.tag.form == HEADED:
            piece.tag = piece.tag._replace(code=piece.number) if piece.number else None
        if not piece.tag:
            piece.field = self.template.field(rest, paragraph.lead - (len(text) - len(rest)))
            is_label = piece.field and normal(piece.field.label) in self.template.regular
            is_entry = bool(piece.bullet) and piece.field is not None and piece.field.label == rest
            if is_entry or (paragraph.level and not is_label):
                piece.field = None
        if self.guesses_headings and not (piece.is_declared or paragraph in self.no_headings):
            piece.may_head = not piece.bullet and _reads_as_heading(text, rest)
        piece.may_head |= paragraph in self.typed_headings and not piece.is_declared
        return piece

    def _tag(self, text: str, is_heading: bool) -> Tag | None:
        tag = self.schemes.opening(text) or self.schemes.within(text)
        if not tag and (is_heading or self.schemes.closes or obliges(text)):
            tag = self.schemes.closing(text, is_heading or (self.schemes.closes and is_title(text)))
        if tag and is_heading and tag.form not in (":", LABELLED, HEADED) and tag.code.isalnum():
            return tag if series_of(tag.code) in self.schemes.series else None
        return tag

    def labelled(self, label: str, value: Paragraph) -> Piece:
        """A cell's first paragraph, with the label that stands in the cell before it."""
        text = f"{label}: {value.text}"
        piece = Piece(value, text, text)
        role = self.template.role(label)
        is_code = role is Role.TEXT and wording.IDENTIFIER.fullmatch(value.text)
        if self.schemes.is_label(label) or is_code:
            piece.tag = self.schemes.opening(f"ID: {value.text}")
        elif (worded := self.schemes.opening(text)) and worded.form == LABELLED:
            piece.tag = worded
        if not piece.tag:
            piece.field = Field(label, role, value.text)
        return piece


def with_identifiers_first(stream: list[Piece | Sheet]) -> list[Piece | Sheet]:
    """Some forms begin with other fields, as the first of them shows."""

    def labels_before(place: int, count: int) -> list[str]:
        parts = reversed(stream[max(0, place - count) : place])
        fields = (
            part.field if isinstance(part, Piece) and not part.card else None for part in parts
        )
        return [field.label for field in takewhile(bool, fields) if field]

    places = [
        place
        for place, part in enumerate(stream)
        if isinstance(part, Piece) and part.tag and part.tag.form == LABELLED and not part.card
    ]
    ahead = labels_before(places[0], _MOST_AHEAD) if places else []
    alike = [place for place in places if labels_before(place, len(ahead)) == ahead]
    if ahead and len(alike) >= max(2, len(places) * 0.8):
        for place in alike:
            start = place - len(ahead)
            stream[start : place + 1] = [stream[place], *stream[start:place]]
    return stream


def with_statements_last(stream: list[Piece | Sheet]) -> list[Piece | Sheet]:
    """Identifiers stand below their statements if no section has a statement after its last one."""
    places, votes, is_pending = [], 0, False
    for place, part in enumerate([*stream, None]):
        if isinstance(part, Piece) and part.tag:
            if part.is_heading or obliges(part.tag.rest):
                return stream
            places.append(place)
            is_pending = True
        elif is_pending and (part is None or (isinstance(part, Piece) and _heads(part))):
            votes, is_pending = votes + 1, False
        elif is_pending and not (isinstance(part, Piece) and _is_attribute(part)):
            is_pending = False
            votes -= not _has_tag_before_heading(stream, place)
    starts = {place: _statement_above(stream, place) for place in places}
    stated = {place: start for place, start in starts.items() if start is not None}
    if votes > 0 and len(stated) >= max(3, len(places) * 0.9):
        for place, start in stated.items():
            stream[start : place + 1] = [stream[place], *stream[start:place]]
    return stream


def with_demands_as_headings(stream: list[Piece | Sheet]) -> list[Piece | Sheet]:
    """A heading with a modal verb is only a heading if an identifier and a statement follow it."""
    for place, (piece, below) in enumerate(pairwise(stream)):
        if not (isinstance(piece, Piece) and isinstance(below, Piece)):
            continue
        if piece.paragraph.level and not piece.tag and below.tag and not below.tag.rest:
            piece.is_heading |= _is_stated_from(stream, place + 2)
    return stream


def _is_stated_from(stream: Sequence[Piece | Sheet], start: int) -> bool:
    for piece in stream[start : start + _MOST_AHEAD]:
        if isinstance(piece, Sheet) or piece.tag or piece.paragraph.level:
            break
        if not _is_attribute(piece):
            return wording.is_statement(piece.text) or piece.text.endswith(":")
    return False


def _heads(piece: Piece) -> bool:
    return piece.is_heading or (piece.may_head and bool(piece.number))


def _is_attribute(piece: Piece) -> bool:
    if piece.left_out or not (field := piece.field):
        return bool(piece.left_out)
    return field.role in ASIDES or not (field.role is Role.TEXT or wording.is_sentence(field.value))


def _has_tag_before_heading(stream: Sequence[Piece | Sheet], place: int) -> bool:
    for later in range(place, len(stream)):
        if isinstance(piece := stream[later], Piece) and (piece.tag or _heads(piece)):
            return bool(piece.tag)
    return False


def _statement_above(stream: Sequence[Piece | Sheet], place: int) -> int | None:
    """Where the statement begins that a bare identifier follows, with its list and its fields."""
    tagged = stream[place]
    if isinstance(tagged, Piece) and tagged.tag and not tagged.tag.rest:
        for start in range(place - 1, -1, -1):
            piece = stream[start]
            if isinstance(piece, Sheet) or piece.tag or piece.card or _heads(piece):
                break
            if not (_is_attribute(piece) or piece.bullet):
                return start if obliges(piece.text) or wording.is_sentence(piece.text) else None
    return None


def _reason(paragraph: Paragraph) -> Reason | None:
    text, style = paragraph.text, normal(paragraph.style.name)
    if _CONTENTS_STYLE.match(style) or wording.is_in_contents(text):
        return Reason.CONTENTS
    if style and reason_of_type(style) in _LEFT_OUT_STYLES:
        return reason_of_type(style)
    return Reason.FIGURE if wording.CAPTION.match(text) and not obliges(text) else None


def _reads_as_heading(text: str, rest: str) -> bool:
    if not is_title(rest):
        return False
    if rest != text:
        return bool(wording.numbered_heading(text))
    return text[0].isalnum() and len(text.split()) <= 8 and ": " not in text
