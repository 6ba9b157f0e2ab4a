"""The lines and the ruled tables of one PDF page, with their positions."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from pdfplumber.utils.clustering import cluster_objects

from ontogen.readers.decoding import superscript
from ontogen.readers.pdf_glyphs import glyph
from ontogen.readers.wording import BINDING

Character = dict[str, Any]

# As shares of the font size.
_WORD_GAP, _COLUMN_GAP = 0.13, 1.5
_SHORTEST_COLUMN = 6


@dataclass(slots=True)
class PageLine:
    """`pieces` are the stretches between wide gaps, each with its left edge."""

    pieces: list[tuple[float, str]]
    right: float
    top: float
    size: float
    is_bold: bool
    page: int
    is_struck: bool = False
    column: int = 0

    @property
    def left(self) -> float:
        return self.pieces[0][0]

    @property
    def text(self) -> str:
        return "\t".join(text for _, text in self.pieces)


@dataclass(slots=True)
class PageTable:
    """`edges` are the columns' left edges and the table's right edge. A cell is its lines."""

    edges: list[float]
    rows: list[list[list[PageLine]]]
    pages: list[int]
    top: float


@dataclass(slots=True)
class Page:
    number: int
    height: float
    lines: list[PageLine]
    tables: list[PageTable]

    def from_top(self) -> list[PageLine | PageTable]:
        parts: list[PageLine | PageTable] = [*self.lines, *self.tables]
        return sorted(parts, key=lambda part: (getattr(part, "column", 0), part.top))


def read_page(page: Any) -> Page:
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
    if not tables and (gutter := _gutter(lines, page.width)):
        lines = _lines([c for c in characters if c["x0"] < gutter], page.page_number)
        second = [character for character in characters if character["x0"] >= gutter]
        shift = gutter - min(line.left for line in lines)
        for line in _lines(second, page.page_number):
            pieces = [(left - shift, text) for left, text in line.pieces]
            lines.append(replace(line, pieces=pieces, right=line.right - shift, column=1))
    return Page(page.page_number, page.height, lines, tables)


def _gutter(lines: Sequence[PageLine], width: float) -> float | None:
    """Where the second column begins, if the page is set in two and both hold requirements."""
    middle = [(x, text) for line in lines for x, text in line.pieces if 0.48 < x / width < 0.58]
    if len(middle) < _SHORTEST_COLUMN:
        return None
    gutter = _usual(round(x) for x, _ in middle) - 1
    crossing = sum(len(line.pieces) == 1 and line.left < gutter < line.right for line in lines)
    first = " ".join(line.pieces[0][1] for line in lines if line.left < gutter)
    # The second column of a table, such as a rationale, seldom has as many as the first.
    demands = [len(BINDING.findall(text)) for text in (first, " ".join(t for _, t in middle))]
    return gutter if crossing * 10 < len(lines) and min(demands) * 3 > max(demands) else None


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
    return list(page.find_tables({"explicit_horizontal_lines": closing}))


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


def _lines(characters: Sequence[Character], page: int) -> list[PageLine]:
    rows: list[list[Character]] = []
    for row in cluster_objects(list(characters), "bottom", 1):
        # Raised and lowered characters, and those of another font, belong to the line they overlap.
        if rows and row[0]["bottom"] - rows[-1][-1]["bottom"] < 0.55 * max(
            row[0]["size"], rows[-1][-1]["size"]
        ):
            rows[-1] += row
        else:
            rows.append(row)
    return [line for row in rows if (line := _line(sorted(row, key=lambda c: c["x0"]), page))]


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
    for before, character in pairwise([shown[0], *shown]):
        text = glyph(character["text"])
        if text.strip():
            if character["x0"] - inked_to > size * _COLUMN_GAP:
                pieces.append((character["x0"], []))
            inked_to = character["x1"]
        if character["x0"] - before["x1"] > size * _WORD_GAP:
            pieces[-1][1].append(" ")
        if character["size"] < size * 0.85 and character["bottom"] < bottom - size * 0.15:
            text = superscript(text + "0")[:-1]  # The digit lets a lone sign be raised too.
        pieces[-1][1].append(text)
    texts = [(left, text) for left, parts in pieces if (text := " ".join("".join(parts).split()))]
    is_bold = all("bold" in c["fontname"].lower() or "medi" in c["fontname"].lower() for c in inked)
    return (
        PageLine(texts, inked[-1]["x1"], bottom - size, size, is_bold, page, is_struck)
        if texts
        else None
    )


def _usual(values: Iterable[float]) -> float:
    return Counter(values).most_common(1)[0][0]
