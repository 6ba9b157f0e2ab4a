"""Looks ahead from the identifiers, to see what the template says of their entries."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ontogen.language.sentences import ends_sentence
from ontogen.readers.model import Sheet
from ontogen.readers.names import Role, normal
from ontogen.readers.pattern.pieces import Piece
from ontogen.readers.pattern.template import Template
from ontogen.readers.wording import obliges, series_of

Stream = Sequence[Piece | Sheet]

# How far a requirement's later fields are looked for.
_LONGEST_ENTRY = 80


class Reach(NamedTuple):
    """The last place that surely belongs to an entry, and whether a label opens its statement."""

    sure_until: int
    is_stated_later: bool


def reach(stream: Stream, start: int, template: Template) -> Reach:
    """An entry lasts up to its end marker, or to the last of the fields that most entries have."""
    opening = stream[start]
    if isinstance(opening, Sheet) or not opening.tag:
        return Reach(0, False)
    is_framed = "⌈" in opening.text and "⌋" not in opening.text
    sure, is_stated, seen = 0, False, set[str]()
    for place in range(start + 1, min(len(stream), start + 1 + _LONGEST_ENTRY)):
        piece, is_next = stream[place], place == start + 1
        if isinstance(piece, Sheet):
            continue
        if piece.tag and not (is_framed and "⌈" not in piece.text and not piece.number):
            break
        if piece.is_heading and not piece.field and (piece.number or piece.paragraph.level):
            break
        if piece.field:
            label = normal(piece.field.label)
            is_regular = label in template.regular
            if label in seen and is_regular:
                break
            seen.add(label)
            is_stated |= piece.field.role is Role.TEXT and bool(piece.card or is_regular or is_next)
            sure = place if is_regular or is_stated else sure
        if opening.card and piece.card == opening.card:
            sure = place
        is_framed |= is_next and piece.text.startswith("⌈")
        if template.end_marker(piece.text) or (is_framed and "⌋" in piece.text):
            return Reach(place, is_stated)
    return Reach(sure, is_stated)


def titled_series(stream: Stream) -> set[str]:
    """The schemes in which an identifier is followed by a title, and that by the statement."""
    votes = Counter[str]()
    for piece, below in zip(stream, [*stream[1:], None], strict=False):
        if isinstance(piece, Piece) and piece.tag and piece.tag.rest:
            is_text = isinstance(below, Piece) and not (
                below.tag or below.is_heading or below.may_head or below.left_out
            )
            is_short = not ends_sentence(piece.tag.rest) and not obliges(piece.tag.rest)
            votes[series_of(piece.tag.code)] += 1 if is_text and is_short else -1
    return {series for series, vote in votes.items() if vote > 0}
