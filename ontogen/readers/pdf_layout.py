"""What stands where on a PDF page, and whether the page is set in two columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ontogen.readers.names import role_of
from ontogen.readers.wording import BINDING

_SHORTEST_COLUMN = 6
_MARGIN_LINES = 2


@dataclass(slots=True, eq=False)
class PageLine:
    """`pieces` are the stretches between wide gaps, each with its left edge.

    `gaps` are where the text goes on after a narrower one; `edge` is its column's right edge.
    """

    pieces: list[tuple[float, str]]
    right: float
    top: float
    size: float
    is_bold: bool
    page: int
    is_struck: bool = False
    gaps: tuple[float, ...] = ()
    column: int = 0
    edge: float = 0

    @property
    def left(self) -> float:
        return self.pieces[0][0]

    @property
    def text(self) -> str:
        return "\t".join(text for _, text in self.pieces)


@dataclass(slots=True, eq=False)
class PageTable:
    """`edges` are the columns' left edges and the table's right edge. A cell is its lines."""

    edges: list[float]
    rows: list[list[list[PageLine]]]
    pages: list[int]
    top: float
    column: int = 0


@dataclass(slots=True, eq=False)
class Page:
    number: int
    height: float
    lines: list[PageLine]
    tables: list[PageTable]
    gutter: float | None = None

    def from_top(self) -> list[PageLine | PageTable]:
        parts: list[PageLine | PageTable] = [*self.lines, *self.tables]
        return sorted(parts, key=lambda part: (part.column, part.top))


def find_gutter(lines: Sequence[PageLine], width: float, before: float | None) -> float | None:
    """Where a second column of running text begins. `before` is that of the page before."""
    starts = Counter(round(x) for line in lines for x in line.gaps if 0.48 < x / width < 0.58)
    start, count = starts.most_common(1)[0] if starts else (0, 0)
    if before and sum(line.left < before < line.right for line in lines) <= _MARGIN_LINES:
        return before  # The last page may have little or nothing in its second column.
    if before and any(abs(x - before) < 3 for x in starts):
        start = round(before) + 1
    elif count < _SHORTEST_COLUMN:
        return None
    gutter = start - 1
    second = [line for line in lines if any(gutter <= x < gutter + 40 for x in line.gaps)]
    first = [line for line in lines if line.left < gutter]
    crossing = sum(line.right > gutter for line in set(first).difference(second))
    if crossing > len(second) or any(
        all(role_of(t) for _, t in line.pieces) and line.pieces[1:] for line in second
    ):
        return None
    return gutter if gutter == before or _is_running_text(first, second, gutter) else None


def _is_running_text(first: Sequence[PageLine], second: Sequence[PageLine], gutter: float) -> bool:
    """In a table without rules one column holds the demands, and all begin their rows together."""
    demands = [0, 0]
    for line in {*first, *second}:
        for left, text in line.pieces:
            demands[left >= gutter] += len(BINDING.findall(text))
    if min(demands) * 3 > max(demands):
        return True
    beside = [line for line in second if line.left < gutter]
    close = sum(all(abs(left - gutter) > 3 for left, _ in line.pieces) for line in beside)
    if close * 3 > len(beside):
        return True  # The cells of a table stand further apart.
    is_wordy = sum(line.pieces[0][1].count(" ") >= 3 for line in beside) * 2 > len(beside)
    openings = [_openings(first), _openings(second)]
    return is_wordy and len(openings[1] - openings[0]) * 2 > len(openings[1])


def _openings(lines: Sequence[PageLine]) -> set[PageLine]:
    return {below for above, below in pairwise(lines) if below.top - above.top > below.size * 1.7}
