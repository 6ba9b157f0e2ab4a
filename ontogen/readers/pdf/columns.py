"""Puts a page that is set in columns into reading order."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from ontogen.readers.pdf.layout import Line, Part, Table, Word
from ontogen.readers.wording import BINDING

_FEWEST_LINES, _MOST_COLUMNS, _NARROWEST = 3, 4, 100


def find_gutters(lines: Sequence[Line], before: Sequence[float]) -> list[float]:
    """Where further columns of running text begin. `before` are those of the page before."""
    if not lines:
        return []
    if (
        before
        and sum(_crosses(line, before) for line in lines) * 4 < len(lines)
        and _is_running_text(lines, before)
    ):
        return list(before)
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    starts = Counter(round(x) for line in lines for x in (line.left, *(b for _, b in line.gaps())))
    frequent = sorted(x for x, count in starts.items() if count >= _FEWEST_LINES)
    for count in range(_MOST_COLUMNS, 1, -1):
        for second in frequent:
            step = second - left
            # Columns are equally wide, but the last one's lines may all be short.
            if step < _NARROWEST or not count - 0.6 < (right - left) / step < count + 0.1:
                continue
            gutters = [left + step * n - 3 for n in range(1, count)]
            within = [line for line in lines if not _crosses(line, gutters)]
            is_full = sum(
                second - step * 0.6 < word.right < second for word in _ends(within, second)
            )
            if (
                len(within) * 3 > len(lines)
                and is_full >= _FEWEST_LINES
                and all(any(abs(x - 3 - gutter) < 4 for x in frequent) for gutter in gutters)
                and _is_running_text(within, gutters)
            ):
                return gutters
    return []


def _ends(lines: Sequence[Line], gutter: float) -> list[Word]:
    """The last word of each line's part before the gutter."""
    parts = ([word for word in line.words if word.left < gutter - 3] for line in lines)
    return [words[-1] for words in parts if len(words) > 2]


def _crosses(line: Line, gutters: Sequence[float]) -> bool:
    return any(w.left < x and w.right > x - 3 for x in gutters for w in line.words)


def _is_running_text(lines: Sequence[Line], gutters: Sequence[float]) -> bool:
    """A table is written row by row, and has its demands in one column."""
    words = sorted((word for line in lines for word in line.words), key=lambda word: word.order)
    columns = [bisect_right(gutters, word.left) for word in words]
    if sum(a > b for a, b in pairwise(columns)) <= len(lines) // 20:
        return True
    demands = Counter(n for n, word in zip(columns, words, strict=True) if BINDING.match(word.text))
    return min(demands[n] for n in range(len(gutters) + 1)) * 2 > max(1, *demands.values(), 0)


def in_columns(parts: Sequence[Part], gutters: Sequence[float]) -> list[Part]:
    """Each column is moved below the first. What spans them, such as a title, parts them."""
    if not gutters:
        return list(parts)
    left = min(part.left for part in parts)
    shifts = [0, *(gutter + 3 - left for gutter in gutters)]

    def spans(part: Part) -> bool:
        if isinstance(part, Line):
            return _crosses(part, gutters)
        return any(part.left + 10 < gutter < part.right - 10 for gutter in gutters)

    ordered: list[Part] = []
    for is_spanning, run in groupby(parts, spans):
        if is_spanning:
            ordered += run
            continue
        placed: list[Part] = []
        for part in run:
            if isinstance(part, Table):
                part.column = bisect_right(gutters, part.left + 10) + 1
                placed.append(part)
                continue
            for column, words in groupby(part.words, lambda w: bisect_right(gutters, w.left)):
                line = part.part(list(words))
                line.column, line.base = column + 1, max(word.base for word in line.words)
                placed.append(line)
        for part in placed:
            for word in part.words if isinstance(part, Line) else ():
                word.left -= shifts[part.column - 1]
                word.right -= shifts[part.column - 1]
        ordered += sorted(placed, key=lambda part: part.column)
    return ordered
