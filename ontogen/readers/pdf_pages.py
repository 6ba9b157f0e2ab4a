"""The lines and the ruled tables of one PDF page, with their positions."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from pdfplumber.utils.clustering import cluster_objects

from ontogen.readers.decoding import superscript
from ontogen.readers.pdf_glyphs import glyph
from ontogen.readers.pdf_layout import Page, PageLine, PageTable, find_gutter

Character = dict[str, Any]

_MARGIN = 0.07
# As shares of the font size.
_WORD_GAP, _GUTTER, _COLUMN_GAP = 0.13, 0.8, 1.5


def read_page(page: Any, gutter: float | None) -> Page:
    """`gutter` is where the second column began on the page before."""
    characters = _characters(page)
    tables = []
    for found in _ruled_tables(page):
        cells = [[cell for cell in row.cells if cell] for row in found.rows]
        shapes = Counter(tuple(round(cell[0]) for cell in row) for row in cells if len(row) > 1)
        if not shapes:
            continue
        lefts = max(shapes, key=lambda shape: (shapes[shape], len(shape)))
        left, top, right, bottom = found.bbox
        tops = sorted(min(cell[1] for cell in row) for row in cells)
        grid: list[list[list[Character]]] = [[[] for _ in lefts] for _ in tops]
        outside = []
        for character in characters:
            x, y = (
                (character["x0"] + character["x1"]) / 2,
                (character["top"] + character["bottom"]) / 2,
            )
            if not (left - 4 <= x <= right + 4 and top <= y <= bottom):
                outside.append(character)
                continue
            row = max(0, bisect_right(tops, y) - 1)
            # A cell that spans columns belongs to its first, unless it is only the table's frame.
            start = next((c[0] + 2 for c in cells[row] if c[0] <= x <= c[2] and c[0] > left - 1), x)
            grid[row][max(0, bisect_right(lefts, start) - 1)].append(character)
        characters = outside
        rows = [[_lines(cell, page.page_number) for cell in row] for row in grid]
        tables.append(PageTable([*lefts, right], rows, [page.page_number] * len(rows), top))
    lines = _lines(characters, page.page_number)
    found_gutter = find_gutter(lines, page.width, gutter)
    if found_gutter:
        lines = _in_columns(characters, tables, found_gutter, page.page_number, page.height)
    return Page(page.page_number, page.height, lines, tables, found_gutter)


def _in_columns(
    characters: Sequence[Character],
    tables: Sequence[PageTable],
    gutter: float,
    page: int,
    height: float,
) -> list[PageLine]:
    """The second column is moved below the first. What spans both, such as a title, parts them."""
    spanning: list[PageLine] = []
    sides: tuple[list[Character], list[Character]] = ([], [])
    for row in _rows(characters):
        in_margin = not _MARGIN < row[0]["top"] / height < 1 - _MARGIN
        if in_margin or any(
            c["x0"] < gutter and c["x1"] > gutter - 4 and c["text"].strip() for c in row
        ):
            spanning += _lines(row, page)
        else:
            for character in row:
                sides[character["x0"] >= gutter].append(character)
    first, second = (_lines(side, page) for side in sides)
    shift = gutter - min((line.left for line in first), default=0)
    for line in second:
        line.pieces = [(left - shift, text) for left, text in line.pieces]
        line.right -= shift
    wide = [
        table for table in tables if table.edges[0] < gutter - 20 and table.edges[-1] > gutter + 20
    ]
    partings = sorted([line.top for line in spanning] + [table.top for table in wide])
    edge = max((line.right for line in first), default=0)
    for column, lines in enumerate((first, second)):
        for line in lines:
            line.column, line.edge = 2 * bisect_right(partings, line.top) + column, edge
    for line in spanning:
        line.column = 2 * bisect_right(partings, line.top)
    for table in tables:
        table.column = 2 * bisect_right(partings, table.top) + (table.edges[0] >= gutter - 20)
    return sorted([*spanning, *first, *second], key=lambda line: (line.column, line.top))


def _ruled_tables(page: Any) -> list[Any]:
    """A row that runs over the end of the page lacks a rule there, so one is drawn."""
    ends = [e for e in page.vertical_edges if e["height"] > 8]
    if not ends:
        return []
    closing = []
    for side, extreme in (("top", min), ("bottom", max)):
        height = extreme(edge[side] for edge in ends)
        xs = [edge["x0"] for edge in ends if abs(edge[side] - height) < 3]
        closing.append(
            {"object_type": "line", "x0": min(xs), "x1": max(xs), "width": max(xs) - min(xs)}
            | {"top": height, "bottom": height, "height": 0, "y0": 0, "y1": 0}
        )
    tables = page.find_tables({"explicit_horizontal_lines": closing})
    # A shaded row has edges too, but the rows between such bands have none.
    rules = [e for e in ends if e["object_type"] == "line" or e.get("stroke") or _is_thin(e)]
    return [
        table
        for table in tables
        if len(table.rows) > 1
        or table.bbox[3] - table.bbox[1] > page.height / 2
        or any(table.bbox[1] - 3 < (e["top"] + e["bottom"]) / 2 < table.bbox[3] + 3 for e in rules)
    ]


def _is_thin(edge: dict[str, Any]) -> bool:
    xs = [x for x, _ in edge.get("pts", ())]
    return max(xs, default=0) - min(xs, default=0) < 4


def _characters(page: Any) -> list[Character]:
    """Without slanted text, which is a watermark, and without the doubles of imitated bold."""
    strokes = [edge for edge in page.horizontal_edges if edge["width"] > 5]
    strokes.sort(key=lambda edge: edge["top"])
    heights = [edge["top"] for edge in strokes]
    unique = {}
    for character in page.chars:
        a, b = character["matrix"][:2]
        if abs(b) <= abs(a) * 0.1:
            top, size = character["top"], character["size"]
            crossing = strokes[
                bisect_right(heights, top + size * 0.3) : bisect_right(heights, top + size * 0.7)
            ]
            middle = (character["x0"] + character["x1"]) / 2
            character["struck"] = any(edge["x0"] < middle < edge["x1"] for edge in crossing)
            unique[character["text"], round(character["x0"]), round(top)] = character
    return list(unique.values())


def _rows(characters: Sequence[Character]) -> list[list[Character]]:
    rows: list[list[Character]] = []
    for row in cluster_objects(list(characters), "bottom", 1):
        # Raised and lowered characters, and those of another font, belong to the line they overlap.
        if rows and row[0]["bottom"] - rows[-1][-1]["bottom"] < 0.55 * max(
            row[0]["size"], rows[-1][-1]["size"]
        ):
            rows[-1] += row
        else:
            rows.append(row)
    return [sorted(row, key=itemgetter("x0")) for row in rows]


def _lines(characters: Sequence[Character], page: int) -> list[PageLine]:
    return [line for row in _rows(characters) if (line := _line(row, page))]


def _line(row: Sequence[Character], page: int) -> PageLine | None:
    inked = [character for character in row if character["text"].strip(" \xa0")]
    if not inked:
        return None
    kept = [character for character in inked if not character["struck"]]
    is_struck = len(kept) * 5 < len(inked)
    shown = [c for c in row if is_struck or not c["struck"]]
    size = _usual(round(character["size"], 1) for character in inked)
    bottom = _usual(round(character["bottom"], 1) for character in inked)
    pieces = [(inked[0]["x0"], [""])]
    inked_to = inked[0]["x0"]
    gaps = [inked_to]
    for before, character in pairwise([shown[0], *shown]):
        text = glyph(character["text"])
        if text.strip():
            if character["x0"] - inked_to > size * _COLUMN_GAP:
                pieces.append((character["x0"], []))
            if character["x0"] - inked_to > size * _GUTTER:
                gaps.append(character["x0"])
            inked_to = character["x1"]
        if character["x0"] - before["x1"] > size * _WORD_GAP:
            pieces[-1][1].append(" ")
        if character["size"] < size * 0.85 and character["bottom"] < bottom - size * 0.15:
            text = superscript(text)
        pieces[-1][1].append(text)
    texts = [(left, text) for left, parts in pieces if (text := " ".join("".join(parts).split()))]
    is_bold = all("bold" in c["fontname"].lower() or "medi" in c["fontname"].lower() for c in inked)
    return (
        PageLine(texts, inked[-1]["x1"], bottom - size, size, is_bold, page, is_struck, tuple(gaps))
        if texts
        else None
    )


def _usual(values: Iterable[float]) -> float:
    return Counter(values).most_common(1)[0][0]
