"""Collects the cells of a worksheet or of a document's table, which may be sparse or merged."""

from collections import defaultdict
from collections.abc import Sequence

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.decoding import plain_characters
from ontogen.readers.model import Block, Paragraph, Reason, Sheet
from ontogen.readers.run_blocks import flattened, removed
from ontogen.readers.runs import Shown

_MOST_EMPTY_ROWS = 100


class Grid:
    """Rows and columns count from 0. `file` names the file in messages."""

    def __init__(self, file: object) -> None:
        self.file = file
        self.asides: list[Paragraph] = []
        self.lines: dict[int, int] = {}
        self._texts: dict[int, dict[int, str]] = defaultdict(dict)
        self._struck: set[tuple[int, int]] = set()
        self._cells: dict[tuple[int, int], list[Block]] = {}
        self._merges: list[tuple[int, int, int]] = []
        self._width = 0

    def put(self, row: int, column: int, content: Shown) -> None:
        text = plain_characters(content.text).strip()
        self.asides += removed(content, self.lines.get(row, row + 1))
        if text:
            self._texts[row][column] = text
            self._width = max(self._width, column + 1)
            limits.check_cells(len(self._texts) * self._width, self.file)
            if content.is_struck:
                self._struck.add((row, column))

    def put_blocks(self, row: int, column: int, blocks: Sequence[Block]) -> None:
        content, asides = flattened(blocks)
        self.put(row, column, content)
        self.asides += asides
        hoisted = set(asides)
        self._cells[row, column] = [block for block in blocks if block not in hoisted]

    def set_aside(self, row: int | None, text: str, reason: Reason) -> None:
        if text := text.strip():
            self.asides.append(Paragraph(text, None if row is None else row + 1, left_out=reason))

    def merge_down(self, row: int, column: int, last_row: int) -> None:
        """A merged cell's value holds for each of its rows."""
        self._merges.append((row, column, last_row))

    def _fill_merged(self) -> None:
        end = max(self._texts, default=0)
        merges = [
            (top, column, range(top + 1, min(bottom, end) + 1))
            for top, column, bottom in self._merges
            if column in self._texts.get(top, ())
        ]
        if sum(len(below) for *_, below in merges) > limits.MERGED_CELLS:
            raise InputError(
                f"{self.file} merges more than the limit of {limits.MERGED_CELLS:,} cells."
            )
        for top, column, below in merges:
            for row in below:
                # Text that a merge covers is not shown, and must not vanish either.
                text = self._texts[top][column]
                if self._texts[row].get(column, text) != text:
                    self.set_aside(row, self._texts[row][column], Reason.HIDDEN)
                self._texts[row][column] = text
                if (top, column) in self._struck:
                    self._struck.add((row, column))

    def blocks(self, name: str = "", hidden: bool = False) -> list[Block]:
        """The sheet, and after it what stands in it but in no cell's text."""
        self._fill_merged()
        numbers: list[int] = []
        for row in sorted(self._texts):
            numbers += range(
                max(numbers[-1] + 1 if numbers else 0, row - _MOST_EMPTY_ROWS), row + 1
            )
            limits.check_cells(len(numbers) * self._width, self.file)
        rows = [[""] * self._width for _ in numbers]
        places = {row: place for place, row in enumerate(numbers)}
        for row, texts in self._texts.items():
            for column, text in texts.items():
                rows[places[row]][column] = text
        sheet = Sheet(
            name,
            rows,
            frozenset((places[row], column) for row, column in self._struck),
            hidden,
            [self.lines.get(row, row + 1) for row in numbers],
            {
                (places[row], column): blocks
                for (row, column), blocks in self._cells.items()
                if row in places and column < self._width
            },
        )
        return [sheet, *self.asides] if rows or name else [*self.asides]
