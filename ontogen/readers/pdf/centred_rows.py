"""Finds where the rows begin in a table with no strokes whose cells are centred in height."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ontogen.readers.pdf.layout import Line, Part
from ontogen.readers.pdf.ruled_tables import opens_row
from ontogen.readers.wording import ends_sentence

# In points: what may be left over when two distances are meant to be the same.
_SLACK = 1.0


class _Placed(NamedTuple):
    """One cell's share of the table's line at `place`."""

    place: int
    line: Line


def _column(run: Sequence[Part], cuts: Sequence[float], column: int) -> list[_Placed]:
    shares = (
        (place, part, [word for word in part.words if bisect_right(cuts, word.left) == column])
        for place, part in enumerate(run)
        if isinstance(part, Line)
    )
    return [_Placed(place, line.part(words)) for place, line, words in shares if words]


def _labels(column: Sequence[_Placed]) -> Iterator[_Placed]:
    """An identifier that is wrapped counts as one line, halfway between its two."""
    for (place, line), (_, below) in pairwise([*column, *column[-1:]]):
        if line.text.endswith(("-", "_")):
            yield _Placed(place, replace(line, base=line.base + _step(line, below) / 2))
        elif opens_row(line):
            yield _Placed(place, line)


def _step(above: Part, below: Part) -> float:
    return below.base - above.base if above.page == below.page else 0


def row_starts(run: Sequence[Part], cuts: Sequence[float]) -> set[int]:
    """The places in `run` at which a row begins; none if identifiers stand at their rows' tops."""
    labels = list(_labels(_column(run, cuts, 0)))
    if len(labels) < 2:
        return set()
    columns = (_column(run, cuts, column + 1) for column in range(len(cuts)))
    text = max(columns, key=lambda column: sum(len(share.line.words) for share in column))
    places = [share.place for share in text]
    beside = [min(bisect_left(places, label.place), len(text) - 1) for label in labels]
    within = sum(
        n > 0 and text[n].line.text[:1].islower() and not ends_sentence(text[n - 1].line.text)
        for n in beside
    )
    if not text or within * 5 < len(labels):
        return set()
    steps = (_step(above.line, below.line) for above, below in pairwise(text))
    spacing = min((step for step in steps if step > 0), default=0)
    starts, top = set(), 0
    for above, label, first, last in zip(
        [None, *labels], labels, [0, *beside], beside, strict=False
    ):

        def evidence(n: int, above: _Placed | None = above, top: int = top) -> float:
            upper, lower = text[n - 1].line, text[n].line
            middle = (text[top].line.base + upper.base) / 2
            return (
                1.5 * (upper.page < lower.page or _step(upper, lower) > spacing + _SLACK)
                + (not lower.text[:1].islower())
                + (ends_sentence(upper.text) if above else n == 1)
                + 1.2 * bool(above and abs(middle - above.line.base) < _SLACK * 2)
            )

        top = max(range(last, first, -1), key=evidence, default=last)
        # Another cell may be higher than the text's.
        lowest = max(above.place if above else 0, places[top - 1] if top else 0)
        between = range(lowest + 1, min(places[top], label.place) + 1)
        widest = max(between, key=lambda n: _step(run[n - 1], run[n]) or 99, default=label.place)
        starts.add(widest)
    return starts
