"""Asks PDFium for the words of a page, each with its place and its look.

A call into the library for each character is what costs time, so a word that is drawn in one go is
measured by its first and last character alone.
"""

import ctypes
import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ontogen.readers.pdf.glyphs import ACCENTS, HYPHEN, glyphs
from ontogen.readers.pdf.layout import Look, Page, Rule, Word, lines_of
from ontogen.readers.pdf.ligatures import Ligatures
from ontogen.readers.pdf.strokes import Drawing, merged

# Text runs in one of four directions, counted in quarter turns, or is slanted like a watermark.
_SLANTED = 4
_TAKEN = "\uffff"
_WORD = re.compile(f"[^ \t\xa0\u2002-\u200b{HYPHEN}{_TAKEN}]+{HYPHEN}?|{HYPHEN}")
_MAYBE_UNNAMED = re.compile("[\x00-\x1f\x7f-\xff]")
_ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
_BOLD = re.compile(r"bold|black|heavy|demi|-medi|(?:cm|sf|ec)\w*?(?:bx|sx)|cmb\d", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|(?:cm|sf|ec)(?:ti|sl|si)\d", re.IGNORECASE)


class _Drawn(NamedTuple):
    """What the characters of one drawing command share. `strikes` are the strokes through them."""

    turn: int
    base: float
    look: Look
    font: str
    strikes: list[Rule]
    is_unnamed: bool


class PageReader:
    def __init__(self, page: Any, drawing: Drawing, ligatures: Ligatures) -> None:
        self.ligatures = ligatures
        self.unnamed: dict[str, list[Word]] = defaultdict(list)
        self.text_page = page.get_textpage()
        self.handle = self.text_page.raw
        self.bounds = page.get_bbox()
        self.drawing = drawing
        self.rules: dict[int, tuple[list[Rule], list[Rule]]] = {}
        self.drawn: dict[bytes, _Drawn] = {}
        self.fonts: dict[bytes, tuple[str, bool, bool]] = {}
        self.box, self.matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self.x, self.y = ctypes.c_double(), ctypes.c_double()

    def read(self, number: int) -> tuple[list[Page], str]:
        """A page for each direction in which text runs, and the slanted text."""
        count = self.text_page.count_chars()
        codes = map(pdfium.FPDFText_GetUnicode, repeat(self.handle), range(count))
        characters = [chr(code) if code <= 0x10FFFF else "\0" for code in codes]
        text = self._with_codes_named(characters, self._with_accents_placed(characters))
        words = defaultdict(list)
        for found in _WORD.finditer(text):
            start, end = found.span()
            for first, last, drawn, left, right in self._stretches(start, end - 1):
                word = glyphs("".join(characters[first : last + 1]), drawn.font)
                is_spaced = first == start and text[start - 1] != _TAKEN
                middle = (left + right) / 2
                is_struck = bool(drawn.strikes) and any(
                    rule.start < middle < rule.end for rule in drawn.strikes
                )
                words[drawn.turn].append(
                    Word(word, left, right, drawn.base, drawn.look, start, is_spaced, is_struck)
                )
                if drawn.is_unnamed:
                    self.unnamed[drawn.font].append(words[drawn.turn][-1])
        slanted = "".join(" " * word.spaced + word.text for word in words.pop(_SLANTED, ()))
        left, bottom, right, top = self.bounds
        pages = []
        for turn, upright in words.items():
            width, height = (right - left, top - bottom)[:: -1 if turn % 2 else 1]
            page = Page(number, width, height, lines_of(upright, number), *self._rules(turn))
            for corners in self.drawing.shades:
                upper, lower = sorted(self._upright(x, y, turn)[1] for x, y in corners)
                page.boxes.append((upper, lower))
            pages.append(page)
        return pages, slanted.strip()

    def _upright(self, x: float, y: float, turn: int) -> tuple[float, float]:
        left, bottom, right, top = self.bounds
        if turn == 1:
            return y - bottom, x - left
        if turn == 2:
            return right - x, y - bottom
        return (top - y, right - x) if turn == 3 else (x - left, top - y)

    def _rules(self, turn: int) -> tuple[list[Rule], list[Rule]]:
        if turn not in self.rules:
            horizontals, verticals = [], []
            for ends in self.drawing.strokes:
                (x0, y0), (x1, y1) = sorted(self._upright(x, y, turn) for x, y in ends)
                if y0 == y1:
                    horizontals.append(Rule(y0, x0, x1))
                else:
                    verticals.append(Rule(x0, y0, y1))
            self.rules[turn] = merged(horizontals), merged(verticals)
        return self.rules[turn]

    def _with_codes_named(self, characters: list[str], text: str) -> str:
        """A control character is a font's own code for a glyph, or else white space."""

        def named(found: re.Match[str]) -> str:
            index = found.start()
            if pdfium.FPDFText_HasUnicodeMapError(self.handle, index) != 1:
                return " " if found[0] in "\r\n\v\f" else found[0]
            if font := self._drawn(index).font:
                characters[index] = self.ligatures.letters(font, found[0])
            return found[0]

        return _MAYBE_UNNAMED.sub(named, text.replace("\r\n", "  "))

    def _with_accents_placed(self, characters: list[str]) -> str:
        """TeX draws an accent by itself, and PDFium may list it far from its letter."""
        text = "".join(characters)
        places = list(text) if _ACCENT.search(text) else []
        for found in _ACCENT.finditer(text):
            accent = found.start()
            pdfium.FPDFText_GetCharOrigin(self.handle, accent, self.x, self.y)
            pdfium.FPDFText_GetLooseCharBox(self.handle, accent, self.box)
            x = (self.box.left + self.box.right) / 2
            y = self.y.value + self._drawn(accent).look.size / 5
            letter = pdfium.FPDFText_GetCharIndexAtPos(self.handle, x, y, 0, 0)
            if letter >= 0 and text[letter].isalpha() and letter != accent:
                characters[letter] = characters[letter].replace("ı", "i") + ACCENTS[found[0]]
                places[accent] = _TAKEN
                if text[accent + 1 : accent + 2] == " ":
                    places[accent + 1] = _TAKEN
        return "".join(places) or text

    def _extent(self, first: int, last: int, turn: int) -> tuple[float, float]:
        box = self.box
        pdfium.FPDFText_GetLooseCharBox(self.handle, first, box)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        if last != first:
            pdfium.FPDFText_GetLooseCharBox(self.handle, last, box)
        if not turn:
            return left - self.bounds[0], box.right - self.bounds[0]
        corners = (left, bottom), (right, top), (box.left, box.bottom), (box.right, box.top)
        xs = [self._upright(x, y, turn)[0] for x, y in corners]
        return min(xs), max(xs)

    def _stretches(self, first: int, last: int) -> Iterator[tuple[int, int, _Drawn, float, float]]:
        """The parts of a word that differ in look, are struck through or stand apart."""
        drawn = self._drawn(first)
        if last == first or (self._drawn(last) is drawn and not drawn.strikes):
            left, right = self._extent(first, last, drawn.turn)
            if last == first or 0 < right - left < (last - first + 1) * drawn.look.size:
                yield first, last, drawn, left, right
                return
        start, (left, right) = first, self._extent(first, first, drawn.turn)
        for index in range(first + 1, last + 1):
            own = self._drawn(index)
            begins, ends = self._extent(index, index, own.turn)
            is_near = -drawn.look.size < begins - right < drawn.look.size / 4
            if own != drawn or own.strikes or not is_near:
                yield start, index - 1, drawn, left, right
                start, drawn, left = index, own, begins
            right = ends
        yield start, last, drawn, left, right

    def _drawn(self, index: int) -> _Drawn:
        command = pdfium.FPDFText_GetTextObject(self.handle, index)
        address = bytes(command)
        if known := self.drawn.get(address):
            return known
        matrix = self.matrix
        pdfium.FPDFText_GetMatrix(self.handle, index, matrix)
        size = pdfium.FPDFText_GetFontSize(self.handle, index)
        quarters = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
        turn = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.07 else _SLANTED
        size = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c))
        size /= math.hypot(matrix.a, matrix.b) or 1
        if size < 2:  # A bitmap font has a scale of its own.
            size = 10
        pdfium.FPDFText_GetCharOrigin(self.handle, index, self.x, self.y)
        base = round(self._upright(self.x.value, self.y.value, turn)[1], 1)
        name, is_bold, is_italic = self._font(pdfium.FPDFTextObj_GetFont(command))
        rules = self._rules(turn)[0]
        above, below = (bisect_left(rules, (base - size * share,)) for share in (0.45, 0.15))
        look = Look(round(size, 1), is_bold, is_italic)
        is_unnamed = pdfium.FPDFText_HasUnicodeMapError(self.handle, index) == 1
        self.drawn[address] = _Drawn(turn, base, look, name, rules[above:below], is_unnamed)
        return self.drawn[address]

    def _font(self, font: Any) -> tuple[str, bool, bool]:
        if (address := bytes(font)) not in self.fonts:
            buffer = ctypes.create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
            name = buffer.value.decode("latin-1")
            self.fonts[address] = name, bool(_BOLD.search(name)), bool(_ITALIC.search(name))
        return self.fonts[address]
