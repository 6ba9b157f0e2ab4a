"""Turns lines and tables into the blocks that all formats yield."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ontogen.language.tokens import LETTERS
from ontogen.readers.model import Block, Paragraph, Reason, Sheet, Style
from ontogen.readers.pdf.glyphs import UNKNOWN, mend
from ontogen.readers.pdf.layout import Line, Part, Table, lines_in
from ontogen.readers.wording import breaks_off


def usual_size(lines: Sequence[Line]) -> float:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.words)
    return sizes.most_common(1)[0][0] if sizes else 10


class Typesetting:
    """The document's usual line spacing and right margin, which tell wrapping from a new line."""

    def __init__(self, flow: Sequence[Part], widths: dict[int, float]) -> None:
        lines = list(lines_in(flow))
        steps = sorted(
            step
            for above, below in pairwise(lines)
            if below.text[:1].islower()
            and 0.9 < (step := (below.base - above.base) / below.size) < 2.9
        )
        self.spacing = steps[len(steps) // 2] if steps else 1.25
        rights = defaultdict(list)
        outside = [part for part in flow if isinstance(part, Line)]
        for line in outside:
            rights[round(widths[line.page]), bool(line.column)].append(line.right)
        edges = {kind: sorted(xs)[len(xs) * 97 // 100] for kind, xs in rights.items()}
        for line in outside:
            line.edge = edges[round(widths[line.page]), bool(line.column)]
        self.words: set[str] = set()
        if any(UNKNOWN in line.text for line in lines):
            self.words = {word for line in lines for word in LETTERS.findall(line.text.lower())}

    def blocks(self, parts: Sequence[Part]) -> Iterator[Block]:
        above: Line | None = None
        for part in parts:
            if isinstance(part, Table):
                yield self._sheet(part)
            elif part.text.strip():
                yield self._paragraph(above, part)
                if part.shown.struck:
                    yield Paragraph(part.shown.struck, part.page, left_out=Reason.STRUCK)
            above = part if isinstance(part, Line) else None

    def _paragraph(self, above: Line | None, line: Line) -> Paragraph:
        words = line.words
        marked = list(takewhile(lambda word: word.look.bold or word.look.italic, words))
        is_marked = bool(marked) and [word.text for word in words[len(marked) :]] in ([], [":"])
        is_bold = is_marked and all(word.look.bold for word in marked)
        paragraph = Paragraph(
            mend(line.text, self.words).strip(),
            line.page,
            left_out=Reason.STRUCK if line.shown.is_struck else None,
            indent=round(line.left / 4),
            style=Style("", line.size, is_bold, is_marked and not is_bold, line.is_boxed),
            lead=len(line.part(marked).text) if marked and not is_marked else 0,
        )
        if above:
            is_turned = (above.page, above.column) != (line.page, line.column)
            step = (line.base - above.base) / max(line.size, above.size)
            first = next((w for w in words[1:] if w.spaced), None)
            needed = (first.left if first else line.right + line.size / 3) - line.left
            paragraph.wraps = above.right + needed + line.size / 2 > above.edge
            paragraph.close = step < self.spacing * 1.17
            if is_turned:  # No space shows at the top of a page.
                is_open = line.text[0].islower() or breaks_off(above.text)
                paragraph.close = paragraph.wraps or is_open
        return paragraph

    def _sheet(self, table: Table) -> Sheet:
        cells = {
            (row, column): list(self.blocks(cell))
            for row, parts in enumerate(table.rows)
            for column, cell in enumerate(parts)
            if cell
        }
        rows = [
            ["\n".join(line.text for line in lines_in(cell)) for cell in row] for row in table.rows
        ]
        pages = [min((cell[0].page for cell in row if cell), default=0) for row in table.rows]
        struck = frozenset(
            place
            for place, blocks in cells.items()
            if all(isinstance(b, Paragraph) and b.left_out is Reason.STRUCK for b in blocks)
        )
        return Sheet("", rows, struck, lines=pages, cells=cells)
