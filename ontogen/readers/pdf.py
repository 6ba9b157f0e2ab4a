"""PDF with a text layer: running text and tables, joined across pages."""

import io
import logging
import re
import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import Path

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.decoding import read_bytes, reporting_damage, superscript, tidy
from ontogen.readers.model import Block, Paragraph, Reason, Sheet
from ontogen.readers.names import Role, role_of
from ontogen.readers.pdf_glyphs import UNKNOWN, mend
from ontogen.readers.pdf_layout import Page, PageLine, PageTable
from ontogen.readers.pdf_pages import read_page
from ontogen.readers.unwrapping import Line, unwrap, vocabulary
from ontogen.readers.wording import (
    BINDING,
    CLAUSE_NUMBER,
    IDENTIFIER,
    ends_sentence,
    first_word,
    leading_identifier,
    numbered_heading,
)

_MARGIN = 0.12
_STREAM = re.compile(rb">>\s*stream\r?\n")
_CHUNK = 1 << 14
_PAGE_NUMBER = re.compile(r"(?:page|seite)?\W*#(?:\W*(?:of|von)?\W*#)?\W*")
_ENDS_IN_VALUE = re.compile(r"[\d.,]+ ?\S*\.")
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹]|\d{1,2} ?[A-Z]")

# pdfminer logs each oddity of a file, which would otherwise end up on the terminal.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


def pdf_blocks(path: Path, notes: list[str]) -> list[Block]:
    pages = _read_pages(path, notes)
    margins = _take_margins(pages)
    lines = [line for page in pages for line in _all_lines(page)]
    layout = _Layout(lines)
    footnotes = [line for page in pages for line in _take_footnotes(page, layout.size)]
    flow = [part for page in pages for part in page.from_top()]
    blocks: list[Block] = []
    for is_table, run in groupby(_with_open_tables(flow), lambda part: isinstance(part, PageTable)):
        parts = list(run)
        if is_table:
            blocks += map(layout.sheet, _joined([p for p in parts if isinstance(p, PageTable)]))
        else:
            blocks += layout.paragraphs([part for part in parts if isinstance(part, PageLine)])
    blocks += [
        Paragraph(p.text, p.line, left_out=Reason.NOTE) for p in layout.paragraphs(footnotes)
    ]
    if unnamed := sorted({line.page for line in lines if UNKNOWN in line.text}):
        notes.append(
            f"{path.name}: its fonts do not name some characters (pages "
            f"{', '.join(map(str, unnamed[:10]))}). Ligatures were restored; "
            f"others show as {UNKNOWN}."
        )
    return [*blocks, *margins]


def _check_streams(content: bytes, path: Path) -> None:
    """pdfminer would unpack a stream of any size."""
    for found in _STREAM.finditer(content):
        unpacker, size = zlib.decompressobj(), 0
        with suppress(zlib.error):
            for start in range(found.end(), len(content), _CHUNK):
                size += len(unpacker.decompress(content[start : start + _CHUNK]))
                if unpacker.eof or size > limits.FILE_BYTES:
                    break
        if size > limits.FILE_BYTES:
            raise InputError(
                f"{path} has a part that unpacks to more than the limit of "
                f"{limits.FILE_BYTES // limits.MEGABYTE} MB."
            )


def _read_pages(path: Path, notes: list[str]) -> list[Page]:
    content, scanned = read_bytes(path), []
    pages: list[Page] = []
    _check_streams(content, path)
    with reporting_damage(path, "a PDF file"):
        try:
            document = pdfplumber.open(io.BytesIO(content))
        except Exception as error:
            if any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args)):
                raise InputError(
                    f"{path} is encrypted. Save a copy without the password."
                ) from error
            raise
        if len(document.pages) > limits.PDF_PAGES:
            raise InputError(f"{path} has more than the limit of {limits.PDF_PAGES:,} pages.")
        for page in document.pages:
            pages.append(read_page(page, pages[-1].gutter if pages else None))
            pictured = sum(image["width"] * image["height"] for image in page.images)
            if len(page.chars) < 100 and pictured > page.width * page.height * 0.7:
                scanned.append(page.page_number)
            page.close()
    text = "".join(line.text for page in pages for line in _all_lines(page))
    if len(scanned) == len(pages) or text.count(UNKNOWN) * 2 >= len(text):
        raise InputError(
            f"{path} has no usable text layer; it seems to be scanned. "
            "Run text recognition (OCR) on it, or use the document that it was made from."
        )
    if scanned:
        numbers = ", ".join(map(str, scanned))
        notes.append(f"{path.name}: these pages seem to be scanned and were not read: {numbers}.")
    return pages


def _table_lines(table: PageTable) -> list[PageLine]:
    return [line for row in table.rows for cell in row for line in cell]


def _all_lines(page: Page) -> list[PageLine]:
    return page.lines + [line for table in page.tables for line in _table_lines(table)]


def _take_margins(pages: Sequence[Page]) -> list[Paragraph]:
    """Remove what recurs, numbers aside, at the same height near the top or bottom of pages."""

    def shape(line: PageLine, page: Page) -> tuple[str, int] | None:
        if _MARGIN < line.top / page.height < 1 - _MARGIN:
            return None
        if line.text.endswith(".") and (
            line.text[0].islower() or _ENDS_IN_VALUE.fullmatch(line.text)
        ):
            return None  # The rest of a sentence from the page before.
        if BINDING.search(line.text) or numbered_heading(line.text) > 1:
            return line.text, round(line.top / 6)
        identifier, rest = leading_identifier(line.text)
        return identifier + re.sub(r"\d+", "#", rest.lower()), round(line.top / 6)

    counts = Counter(found for p in pages for found in {shape(line, p) for line in _all_lines(p)})

    def recurs(line: PageLine, page: Page) -> bool:
        found = shape(line, page)
        return bool(
            found and (counts[found] >= max(2, len(pages) / 3) or _PAGE_NUMBER.fullmatch(found[0]))
        )

    margins: dict[object, Paragraph] = {}
    for page in pages:
        framed = [t for t in page.tables if all(recurs(line, page) for line in _table_lines(t))]
        taken = [line for line in page.lines if recurs(line, page)]
        for line in taken + [line for table in framed for line in _table_lines(table)]:
            margins.setdefault(
                shape(line, page), Paragraph(line.text, line.page, left_out=Reason.PAGE_MARGIN)
            )
        page.lines = [line for line in page.lines if line not in taken]
        page.tables = [table for table in page.tables if table not in framed]
    return list(margins.values())


def _take_footnotes(page: Page, usual_size: float) -> list[PageLine]:
    start = len(page.lines)
    while start and page.lines[start - 1].size < usual_size - 0.8:
        start -= 1
    marked = (n for n in range(start, len(page.lines)) if _FOOTNOTE.match(page.lines[n].text))
    start = next((n for n in marked if page.lines[n].top > page.height * 0.7), len(page.lines))
    page.lines, footnotes = page.lines[:start], page.lines[start:]
    for note in footnotes:
        if number := re.match(r"[⁰¹²³⁴-⁹]+|\d+", note.text):
            # A mark follows a word or punctuation; an exponent follows a number or a unit.
            mark = re.compile(
                rf"(?:(?<=[^\W\d]{{3}})|(?<=[.,;:)])| ){superscript(number[0])}(?!\w)"
            )
            for line in page.lines:
                line.pieces = [(left, mark.sub("", text)) for left, text in line.pieces]
    return footnotes


def _ends_table(line: PageLine, table: PageTable) -> bool:
    crosses_columns = len(line.pieces) == 1 and line.left < table.edges[1] < line.right
    return crosses_columns or (len(line.pieces) <= 2 and line.is_bold)


def _with_open_tables(flow: Sequence[PageLine | PageTable]) -> Iterator[PageLine | PageTable]:
    """A table without vertical rules begins at a line of column names, which gives its columns."""
    table: PageTable | None = None
    for part in flow:
        if isinstance(part, PageLine) and {Role.ID, Role.TEXT} <= {
            role_of(t) for _, t in part.pieces
        }:
            yield from [table] if table else []
            table = PageTable(
                [left - 4 for left, _ in part.pieces] + [part.right], [], [], part.top
            )
        elif table and (isinstance(part, PageTable) or _ends_table(part, table)):
            yield table
            table = None
        if not table or isinstance(part, PageTable):
            yield part
            continue
        opening = table.rows[-1][0] if table.rows else []
        is_broken = bool(opening) and opening[-1].text.endswith(("-", "_"))
        if (part.left < table.edges[1] and not is_broken) or len(table.rows) < 2:
            table.rows.append([[] for _ in table.edges[1:]])
            table.pages.append(part.page)
        for left, text in part.pieces:
            column = max(0, bisect_right(table.edges[:-1], left) - 1)
            piece = PageLine(
                [(left, text)], left + 1000, part.top, part.size, False, part.page, part.is_struck
            )
            table.rows[-1][column].append(piece)
    yield from [table] if table else []


def _texts(row: Sequence[Sequence[PageLine]]) -> list[str]:
    return [" ".join(line.text for line in cell) for cell in row]


def _runs_on(above: Sequence[PageLine], below: Sequence[PageLine]) -> bool:
    """Whether the first cell on a page is empty, or goes on with the sentence of the one above."""
    if not above or not below:
        return bool(above)
    is_open = len(above) > 1 and not ends_sentence(above[-1].text)
    return is_open and below[0].text[0].islower() and not above[0].text[0].islower()


def _joined(tables: Sequence[PageTable]) -> list[PageTable]:
    """A table goes on where the next page has the same columns, and so may its last row."""
    joined: list[PageTable] = []
    for table in tables:
        last = joined[-1] if joined else None
        if not (
            last
            and last.pages[-1] < table.pages[0]
            and len(last.edges) == len(table.edges)
            and all(abs(a - b) < 6 for a, b in zip(last.edges, table.edges, strict=True))
        ):
            joined.append(table)
            continue
        rows = table.rows[_texts(table.rows[0]) in map(_texts, last.rows[:3]) :]
        if rows and _runs_on(last.rows[-1][0], rows[0][0]):
            for cell, rest in zip(last.rows[-1], rows.pop(0), strict=True):
                cell += rest
        last.rows += rows
        last.pages += table.pages[len(table.pages) - len(rows) :]
    return joined


class _Layout:
    """The document's usual font size, line spacing and words."""

    def __init__(self, lines: Sequence[PageLine]) -> None:
        sizes = Counter[float]()
        for line in lines:
            sizes[line.size] += len(line.text)
        self.size = sizes.most_common(1)[0][0] if sizes else 10
        steps = sorted(
            below.top - above.top
            for above, below in pairwise(lines)
            if below.text[0].islower() and self.size * 0.9 < below.top - above.top < self.size * 2.6
        )
        self.spacing = steps[len(steps) // 2] if steps else self.size * 1.25
        self.words: Set[str] = vocabulary(line.text for line in lines if UNKNOWN not in line.text)

    def paragraphs(self, lines: Sequence[PageLine], right: float | None = None) -> list[Paragraph]:
        right = right or max((line.right for line in lines), default=0)
        paragraphs = []
        for is_struck, run in groupby(lines, lambda line: line.is_struck):
            placed = list(run)
            unwrapped = unwrap(
                (self._line(a, b, right) for a, b in zip([None, *placed], placed, strict=False)),
                self.words,
            )
            for paragraph in unwrapped:
                paragraph.left_out = Reason.STRUCK if is_struck else None
            paragraphs += unwrapped
        return paragraphs

    def _line(self, above: PageLine | None, line: PageLine, right: float) -> Line:
        text = mend(line.text, self.words)
        is_heading = line.size > self.size + 1.5 or (
            line.is_bold
            and bool(CLAUSE_NUMBER.match(text) or (above and above.is_bold and text[0].islower()))
        )
        if not above:
            return Line(text, line.page, is_heading=is_heading, indent=round(line.left / 4))
        same_page = (above.page, above.column) == (line.page, line.column)
        apart = same_page and line.top - above.top > self.spacing * 1.3 * max(
            1, line.size / self.size
        )
        wraps = above.right + (len(first_word(text)) + 2) * line.size * 0.55 > (above.edge or right)
        if apart and not ends_sentence(above.text) and wraps and text[0].islower():
            apart = False
        runs_on = (wraps and line.left >= above.left - 2) or (
            same_page and line.left > above.left + 2
        )
        return Line(text, line.page, apart, wraps, runs_on, is_heading, round(line.left / 4))

    def sheet(self, table: PageTable) -> Sheet:
        rows, struck = [], set()
        for number, row in enumerate(table.rows):
            cells = []
            for column, lines in enumerate(row):
                standing = [line for line in lines if not line.is_struck]
                if lines and not standing:
                    struck.add((number, column))
                cells.append(self._cell(standing or lines, table.edges[column + 1] - 6))
            rows.append(cells)
        return Sheet("", rows, frozenset(struck), lines=table.pages)

    def _cell(self, lines: Sequence[PageLine], right: float) -> str:
        text = tidy("\n".join(paragraph.text for paragraph in self.paragraphs(lines, right)))
        # A narrow column breaks an identifier in two, which a list of identifiers is not.
        pieces = [line.text for line in lines]
        is_broken = any(piece.endswith(("-", "_", ".", "/")) or len(piece) < 3 for piece in pieces)
        is_one = not any(map(IDENTIFIER.fullmatch, pieces[1:]))
        code = "".join(pieces)
        return code if is_broken and is_one and IDENTIFIER.fullmatch(code) else text
