"""The straight strokes on a page, and how much of it pictures cover."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from ontogen.readers.pdf.layout import Rule

Point = tuple[float, float]

_THICKEST, _SHORTEST = 3.2, 2.5
# Strokes that are this near to each other are one, as in a double border.
SNAP = 3.5
NARROWEST_BOX, _WHITE = 200, 254
_NARROWEST_CELL = 12
_DEEPEST_FORM = 8
# A path with more segments is a drawing.
_MOST_SEGMENTS = 3000


@dataclass(slots=True)
class Drawing:
    """A stroke is its two ends and a shade two corners, in the file's own coordinates."""

    strokes: list[tuple[Point, Point]] = field(default_factory=list)
    shades: list[tuple[Point, Point]] = field(default_factory=list)
    pictured_area: float = 0


def drawing_of(page: Any) -> Drawing:
    drawing = Drawing()
    objects = (
        pdfium.FPDFPage_GetObject(page, n) for n in range(pdfium.FPDFPage_CountObjects(page))
    )
    _add(objects, PdfMatrix(), drawing, 0)
    return drawing


def _matrix(thing: Any) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(thing, matrix)
    return PdfMatrix.from_raw(matrix)


def _add(objects: Iterator[Any], outer: Any, drawing: Drawing, depth: int) -> None:
    bounds = [ctypes.c_float() for _ in range(4)]
    for thing in objects:
        kind = pdfium.FPDFPageObj_GetType(thing)
        if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            count = pdfium.FPDFFormObj_CountObjects(thing)
            inner = (pdfium.FPDFFormObj_GetObject(thing, n) for n in range(count))
            _add(inner, _matrix(thing).multiply(outer), drawing, depth + 1)
        elif kind in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE):
            pdfium.FPDFPageObj_GetBounds(thing, *bounds)
            box = [bound.value for bound in bounds]
            left, bottom, right, top = outer.on_rect(*box) if depth else box
            if min(right - left, top - bottom) <= _THICKEST:
                drawing.strokes += _bar([(left, bottom), (right, top)])
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                drawing.pictured_area += (right - left) * (top - bottom)
            elif right - left > _NARROWEST_CELL:
                if right - left > NARROWEST_BOX and _is_shaded(thing):
                    drawing.shades.append(((left, bottom), (right, top)))
                drawing.strokes += _path_strokes(thing, _matrix(thing).multiply(outer))


def _is_shaded(path: Any) -> bool:
    fill, is_stroked = ctypes.c_int(), ctypes.c_int()
    colour = [ctypes.c_uint() for _ in range(4)]
    pdfium.FPDFPath_GetDrawMode(path, fill, is_stroked)
    pdfium.FPDFPageObj_GetFillColor(path, *colour)
    return bool(fill.value) and min(part.value for part in colour[:3]) < _WHITE


def _bar(points: list[Point]) -> list[tuple[Point, Point]]:
    """The middle line of a shape, if that is thin and long."""
    xs, ys = zip(*points, strict=True)
    left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
    thickness, length = sorted((right - left, top - bottom))
    if thickness > _THICKEST or length < _SHORTEST:
        return []
    x, y = (left + right) / 2, (bottom + top) / 2
    return [((left, y), (right, y)) if right - left == length else ((x, bottom), (x, top))]


def _path_strokes(path: Any, matrix: Any) -> Iterator[tuple[Point, Point]]:
    count = pdfium.FPDFPath_CountSegments(path)
    fill, is_stroked, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPath_GetDrawMode(path, fill, is_stroked)
    if count > _MOST_SEGMENTS or (count <= 5 and not is_stroked.value):
        return
    shapes: list[list[Point]] = []
    for number in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, number)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO and number == 1:
            return  # A shape that begins with a curve is part of a drawing.
        if not shapes or kind != pdfium.FPDF_SEGMENT_LINETO:
            shapes.append([])
        shapes[-1].append(matrix.on_point(x.value, y.value))
        if pdfium.FPDFPathSegment_GetClose(segment):
            shapes[-1].append(shapes[-1][0])
    for shape in shapes:
        for points in map(list, pairwise(shape)) if is_stroked.value else [shape]:
            yield from _bar(points)


def merged(rules: list[Rule]) -> list[Rule]:
    """Borders are drawn cell by cell."""
    levels: list[list[Rule]] = []
    for rule in sorted(rules):
        if levels and rule.at - levels[-1][0].at <= SNAP:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    whole: list[Rule] = []
    for level in levels:
        first, *rest = sorted(level, key=lambda rule: rule.start)
        whole.append(first)
        for rule in rest:
            last = whole[-1]
            if rule.start > last.end + SNAP:
                whole.append(rule)
            elif rule.end > last.end:
                whole[-1] = Rule(last.at, last.start, rule.end)
    return sorted(whole)
