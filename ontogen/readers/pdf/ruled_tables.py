"""Tables whose columns are parted by strokes."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ontogen.readers.pdf.layout import Line, Page, Part, Rule, Table, Word, lines_of
from ontogen.readers.pdf.strokes import NARROWEST_BOX, SNAP
from ontogen.readers.wording import IDENTIFIER

Place = tuple[int, int]
Grid = tuple[list[Rule], list[Rule]]

_DOTTED = re.compile(r"\d+(?:\.\d+)+\.?")
_LOWEST_ROW, _PAGE_LONG = 7, 300
# A page with more strokes shows a drawing.
_MOST_STROKES = 1500


def page_parts(page: Page) -> list[Part]:
    """The page's tables and the lines outside them, from the top."""
    lines: list[Line] = page.lines
    tables: list[Part] = []
    for grid in sorted(_grids(page), key=lambda grid: -_area(grid)):
        left, top, right, bottom = _bounds(grid)
        inside: list[Word] = []
        outside: list[Line] = []
        for line in lines:
            if not top < line.base - line.size / 3 < bottom:
                outside.append(line)
                continue
            beside: list[Word] = []
            for word in line.words:
                is_inside = left - SNAP < (word.left + word.right) / 2 < right + SNAP
                (inside if is_inside else beside).append(word)
            outside += [line.part(beside)] if beside else []
        if table := _table(grid, inside, page.number):
            tables.append(table)
            lines = outside
        elif right - left > NARROWEST_BOX:
            page.boxes.append((top, bottom))
    boxes = [(top, bottom) for top, bottom in page.boxes if bottom - top < page.height * 0.7]
    for line in lines if len(boxes) < _MOST_STROKES else ():
        line.is_boxed = any(top < line.base - 2 < bottom for top, bottom in boxes)
    return sorted([*lines, *tables], key=lambda part: part.base)


def _grids(page: Page) -> Iterator[Grid]:
    """The sets of strokes that touch each other."""
    verticals = [rule for rule in page.verticals if rule.end - rule.start > _LOWEST_ROW]
    if not verticals or len(verticals) + len(page.horizontals) > _MOST_STROKES:
        return
    across = sorted([*page.horizontals, *_missing_rules(verticals)])
    crossed: dict[Rule, list[Rule]] = defaultdict(list)
    crossing: dict[Rule, list[Rule]] = defaultdict(list)
    for vertical in verticals:
        first, last = (
            bisect_left(across, (y,)) for y in (vertical.start - SNAP, vertical.end + SNAP)
        )
        for horizontal in across[first:last]:
            if horizontal.start - SNAP <= vertical.at <= horizontal.end + SNAP:
                crossed[vertical].append(horizontal)
                crossing[horizontal].append(vertical)
    while crossed:
        found, horizontals = [next(iter(crossed))], []
        for vertical in found:
            for horizontal in crossed.pop(vertical, ()):
                if horizontal in crossing:
                    horizontals.append(horizontal)
                    found += crossing.pop(horizontal)
        yield sorted(horizontals), sorted(set(found))


def _missing_rules(verticals: Sequence[Rule]) -> Iterator[Rule]:
    """A row that fills a page has no stroke above or below it."""
    places = defaultdict(list)
    for rule in verticals:
        if rule.end - rule.start > _PAGE_LONG:
            places[round(rule.start / SNAP)].append(rule)
    for rules in places.values():
        if len(rules) > 2:
            yield Rule(rules[0].start, min(rules).at, max(rules).at)


def _bounds(grid: Grid) -> tuple[float, float, float, float]:
    horizontals, verticals = grid
    xs = [x for rule in horizontals for x in rule[1:]] + [rule.at for rule in verticals]
    ys = [y for rule in verticals for y in rule[1:]] + [rule.at for rule in horizontals]
    return min(xs), min(ys), max(xs), max(ys)


def _area(grid: Grid) -> float:
    left, top, right, bottom = _bounds(grid)
    return (right - left) * (bottom - top)


def _distinct(places: Sequence[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > SNAP * 1.5:
            kept.append(place)
    return kept


def _table(grid: Grid, words: Sequence[Word], page: int) -> Table | None:
    """None for a mere frame. A merged cell has its text at its first place."""
    horizontals, verticals = grid
    left, top, right, bottom = _bounds(grid)
    edges = _distinct([left, right, *(rule.at for rule in verticals)])
    heights = _distinct([top, bottom, *(rule.at for rule in horizontals)])
    if len(edges) < 3 or len(heights) < 2:
        return None
    owners: list[list[Place]] = []
    for row, (upper, lower) in enumerate(pairwise(heights)):
        walls = [rule.at for rule in verticals if rule.start < (upper + lower) / 2 < rule.end]
        roof = [rule for rule in horizontals if -1 < rule.at - upper <= SNAP * 1.5]
        owners.append([])
        for column, (start, end) in enumerate(pairwise(edges)):
            if column and not any(-1 < wall - start <= SNAP * 1.5 for wall in walls):
                owners[row].append(owners[row][-1])
            elif row and not any(rule.start < (start + end) / 2 < rule.end for rule in roof):
                owners[row].append(owners[row - 1][column])
            else:
                owners[row].append((row, column))
    cells: dict[Place, list[Word]] = defaultdict(list)
    for word in words:
        row = bisect_right(heights, word.base - word.look.size / 3, 1, len(heights) - 1) - 1
        column = bisect_right(edges, (word.left + word.right) / 2, 1, len(edges) - 1) - 1
        cells[row, column].append(word)
    _merge(cells, owners, edges)
    filled = sorted({row for row, _ in cells})
    if (
        len({column for _, column in cells}) < 2
        and len(set(owners[filled[0]] if filled else ())) < 2
    ):
        return None
    rows: list[list[list[Part]]] = []
    for row in filled:
        texts = [lines_of(cells.get((row, n), ()), page) for n in range(len(edges) - 1)]
        for column, lines in enumerate(texts):
            for line in lines:
                line.edge = edges[column + max(1, owners[row].count((row, column)))] - 4
        rows += _parted(texts)
    return Table(edges, rows, page, top)


def _merge(
    cells: dict[Place, list[Word]], owners: Sequence[Sequence[Place]], edges: Sequence[float]
) -> None:
    """A header may lack the strokes between its cells, but its words keep to the columns."""
    members = defaultdict(list)
    for row, column in sorted(cells):
        members[owners[row][column]].append((row, column))
    for owner, places in members.items():
        is_header = len(places) > 1 and all(
            row == owner[0]
            and min(word.left for word in cells[row, column]) > edges[column] + 2
            and max(word.right for word in cells[row, column]) < edges[column + 1] - 2
            for row, column in places
        )
        if not is_header:
            words = [word for place in places for word in cells.pop(place)]
            cells[owner] = words


def _parted(cells: list[list[Line]]) -> list[list[list[Part]]]:
    """Without strokes between the rows, each identifier or label in the first column opens one."""
    opening = [line for line in cells[0] if opens_row(line) or _numbers_a_sentence(line, cells)]
    beside = {round(line.base) for cell in cells[1:] for line in cell}
    if len(opening) < max(2, len(cells[0]) * 0.7) or any(
        round(line.base) not in beside for line in opening
    ):
        return [[list(cell) for cell in cells]]
    starts = [line.base - line.size / 2 for line in opening[1:]]
    rows: list[list[list[Part]]] = [[[] for _ in cells] for _ in opening]
    for column, lines in enumerate(cells):
        for line in lines:
            rows[bisect_right(starts, line.base)][column].append(line)
    return rows


def _numbers_a_sentence(line: Line, cells: Sequence[Sequence[Line]]) -> bool:
    beside = (other for cell in cells[1:] for other in cell if abs(other.base - line.base) < 1)
    return line.text.rstrip(".").isdecimal() and any(o.text[:1].isupper() for o in beside)


def opens_row(line: Line) -> bool:
    code = line.text.strip("/[]()")
    return code.endswith(":") or bool(IDENTIFIER.fullmatch(code) or _DOTTED.fullmatch(code))
