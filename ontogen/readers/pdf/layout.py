"""What stands where on a PDF page. Distances are in points, from the top left corner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ontogen.readers.runs import Run, Script, Shown, shown

# As shares of the font size: the narrowest gap between words, and between a table's cells.
WORD_GAP, CELL_GAP = 0.13, 0.85


class Look(NamedTuple):
    size: float
    bold: bool
    italic: bool


@dataclass(slots=True, eq=False)
class Word:
    """Characters of one look. `spaced` says that the file has a space before them.

    `order` is their place in the page's content.
    """

    text: str
    left: float
    right: float
    base: float
    look: Look
    order: int
    spaced: bool
    struck: bool = False


class Rule(NamedTuple):
    """A straight stroke from `start` to `end`, at the height or the distance from the left `at`."""

    at: float
    start: float
    end: float


@dataclass(slots=True, eq=False)
class Line:
    """`edge` is where its column ends. `ruled` is the stroke between it and the line above."""

    words: list[Word]
    page: int
    base: float
    size: float
    column: int = 0
    edge: float = 0
    ruled: Rule | None = None
    is_boxed: bool = False
    _shown: Shown | None = None

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def shown(self) -> Shown:
        if self._shown is None:
            self._shown = _shown(self)
        return self._shown

    @property
    def text(self) -> str:
        return self.shown.text

    def rewrite(self, words: list[Word]) -> None:
        self.words, self._shown = words, None

    def part(self, words: list[Word]) -> "Line":
        return Line(words, self.page, self.base, _largest(words).look.size, self.column, self.edge)

    def gaps(self) -> list[tuple[float, float]]:
        """The wide gaps, such as those between cells."""
        wide = self.size * CELL_GAP
        return [(a.right, b.left) for a, b in pairwise(self.words) if b.left - a.right > wide]


@dataclass(slots=True, eq=False)
class Table:
    """`edges` are the columns' left edges and the table's right edge."""

    edges: list[float]
    rows: list[list[list["Line | Table"]]]
    page: int
    base: float
    column: int = 0
    ruled: Rule | None = None

    @property
    def left(self) -> float:
        return self.edges[0]

    @property
    def right(self) -> float:
        return self.edges[-1]


Part = Line | Table


@dataclass(slots=True, eq=False)
class Page:
    """All that runs in one direction on a page, turned upright.

    `boxes` are the top and the bottom of each wide area that is framed or shaded.
    """

    number: int
    width: float
    height: float
    lines: list[Line]
    horizontals: list[Rule] = field(default_factory=list)
    verticals: list[Rule] = field(default_factory=list)
    boxes: list[tuple[float, float]] = field(default_factory=list)


def lines_in(parts: Iterable[Part]) -> Iterable[Line]:
    for part in parts:
        if isinstance(part, Line):
            yield part
        else:
            yield from lines_in(inner for row in part.rows for cell in row for inner in cell)


def _largest(words: Sequence[Word]) -> Word:
    """A word on the line's own baseline and of its own size, not an index or a large bracket."""
    if len({word.look.size for word in words}) == 1:
        return words[len(words) // 2]
    sizes = Counter[float]()
    for word in words:
        sizes[word.look.size] += len(word.text)
    size = max(sizes, key=lambda size: sizes[size] * size**4)
    return next(word for word in words if word.look.size == size)


def lines_of(words: Iterable[Word], page: int) -> list[Line]:
    """Raised and lowered words belong to the line that they overlap."""
    levels: list[list[Word]] = []
    for word in sorted(words, key=attrgetter("base")):
        if levels and word.base - levels[-1][0].base < 0.7:
            levels[-1].append(word)
        else:
            levels.append([word])
    lines: list[Line] = []
    for level in levels:
        main = _largest(level)
        last = lines[-1] if lines else None
        if last and main.base - last.base < 0.52 * min(max(main.look.size, last.size), 14):
            if (main.look.size, len(level)) > (last.size, len(last.words)):
                last.base = main.base
            last.words += level
            last.size = _largest(last.words).look.size
        else:
            lines.append(Line(level, page, main.base, main.look.size))
    for line in lines:
        line.words = _without_doubles(sorted(line.words, key=attrgetter("left")))
    return lines


def _without_doubles(words: list[Word]) -> list[Word]:
    """Bold type is imitated by printing the same characters again, slightly moved."""
    kept = words[:1]
    for word in words[1:]:
        last = kept[-1]
        overlap = min(last.right, word.right) - word.left
        narrower = min(last.right - last.left, word.right - word.left)
        is_double = overlap > narrower * 0.7 and word.order != last.order
        if is_double and last.text in word.text:
            kept[-1] = word
        elif not (is_double and word.text in last.text):
            kept.append(word)
    return kept


def _shown(line: Line) -> Shown:
    size, right = line.size, line.left
    pieces, is_plain = [], True
    for before, word in pairwise([line.words[0], *line.words]):
        gap = (word.left - right) / size
        # Italic letters lean over the space after them.
        leans = before.look.italic and before is not word and abs(before.base - word.base) < 0.5
        is_spaced = gap > WORD_GAP or (word.spaced and gap > (-0.3 if leans else 0.02))
        pieces.append("\t" if gap > CELL_GAP else " " if is_spaced else "")
        pieces.append(word.text)
        right = word.right
        if word.struck or word.look.size < size * 0.9:
            is_plain = False
    if is_plain:
        return Shown("".join(pieces))
    runs: list[Run] = []
    level = next(word for word in line.words if word.look.size >= size * 0.9).base
    for space, word in zip(pieces[::2], line.words, strict=True):
        rise = (level - word.base) / size if word.look.size < size * 0.9 else 0
        script = Script.RAISED if rise > 0.15 else Script.LOWERED if rise < -0.05 else Script.LEVEL
        if script is Script.LEVEL:
            level = word.base
        elif runs and runs[-1].script is script and word.left - right < size / 5:
            space = ""
        right = word.right
        runs.append(Run(space, struck=word.struck and bool(runs) and runs[-1].struck))
        runs.append(Run(word.text, script, struck=word.struck))
    return shown(runs)
