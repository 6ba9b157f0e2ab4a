"""PDF with a text layer: its lines and tables, in reading order and joined across pages."""

import re
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path

import pypdfium2

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.decoding import read_bytes, reporting_damage
from ontogen.readers.model import Block, Paragraph, Reason
from ontogen.readers.pdf.blocks import Typesetting, usual_size
from ontogen.readers.pdf.column_groups import with_column_groups_joined
from ontogen.readers.pdf.columns import find_gutters, in_columns
from ontogen.readers.pdf.continued_tables import joined_over_pages
from ontogen.readers.pdf.glyphs import UNKNOWN, blank_if_garbled
from ontogen.readers.pdf.layout import Line, Page, Part, Word
from ontogen.readers.pdf.ligatures import Ligatures
from ontogen.readers.pdf.margins import align_facing_pages, take_footnotes, take_margins
from ontogen.readers.pdf.open_tables import with_labels_lifted, with_open_tables
from ontogen.readers.pdf.ruled_tables import page_parts
from ontogen.readers.pdf.strokes import drawing_of
from ontogen.readers.pdf.words import PageReader

_STREAM = re.compile(rb">>\s*stream\r?\n")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_CHUNK = 1 << 14
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


def pdf_blocks(path: Path, notes: list[str]) -> list[Block]:
    pages, unread = _read_pages(path, notes)
    margins = [
        Paragraph(line.text, line.page, left_out=Reason.PAGE_MARGIN) for line in take_margins(pages)
    ]
    flow, footnotes = _flow(pages)
    flow = list(with_open_tables(with_labels_lifted(joined_over_pages(flow))))
    typesetting = Typesetting([*flow, *footnotes], {page.number: page.width for page in pages})
    blocks = with_column_groups_joined(list(typesetting.blocks(flow)))
    for note in typesetting.blocks(footnotes):
        if isinstance(note, Paragraph):
            note.left_out = Reason.NOTE
            blocks.append(note)
    return [*blocks, *margins, *unread]


def _flow(pages: Sequence[Page]) -> tuple[list[Part], list[Line]]:
    """The parts in reading order, and the footnotes. Text across a page's own comes last."""
    size = usual_size([line for page in pages for line in page.lines])
    upright, across = [], []
    for _, directions in groupby(pages, lambda page: page.number):
        main, *others = sorted(directions, key=lambda p: -sum(len(n.words) for n in p.lines))
        upright.append(main)
        across += others
    align_facing_pages(upright)
    flow: list[Part] = []
    footnotes: list[Line] = []
    gutters: list[float] = []
    for page in [*upright, *across]:
        parts = page_parts(page)
        _mark_strokes(page, parts)
        gutters = find_gutters([part for part in parts if isinstance(part, Line)], gutters)
        parts = in_columns(parts, gutters)
        footnotes += take_footnotes(page, parts, size)
        flow += parts
    return flow, footnotes


def _mark_strokes(page: Page, parts: Sequence[Part]) -> None:
    above = 0.0
    for part in parts:
        first, last = (bisect_left(page.horizontals, (y,)) for y in (above, part.base - 4))
        between = page.horizontals[first:last]
        part.ruled = max(between, key=lambda rule: rule.end - rule.start, default=None)
        above = part.base


def _check_streams(content: bytes, path: Path) -> None:
    """PDFium would unpack a stream of any size, though it has no need of the pictures."""
    for found in _STREAM.finditer(content):
        if _PICTURE.search(content, _start_of_object(content, found.start()), found.start()):
            continue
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


def _start_of_object(content: bytes, place: int) -> int:
    nearest = max(0, place - 2000)
    return max(nearest, content.rfind(b" obj", nearest, place))


def _open(content: bytes, path: Path) -> pypdfium2.PdfDocument:
    _check_streams(content, path)
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise InputError(f"{path} is encrypted. Save a copy without the password.") from error
        raise


def _read_pages(path: Path, notes: list[str]) -> tuple[list[Page], list[Paragraph]]:
    """The pages, and what is left out: watermarks and scans."""
    pages: list[Page] = []
    watermarks: dict[str, int] = {}
    by_font: dict[str, list[Word]] = defaultdict(list)
    scanned = []
    content = read_bytes(path)
    ligatures = Ligatures(content)
    with reporting_damage(path, "a PDF file"), closing(_open(content, path)) as document:
        if (count := len(document)) > limits.PDF_PAGES:
            raise InputError(f"{path} has more than the limit of {limits.PDF_PAGES:,} pages.")
        for number in range(1, count + 1):
            with closing(document[number - 1]) as page:
                drawing = drawing_of(page.raw)
                reader = PageReader(page, drawing, ligatures)
                directions, slanted = reader.read(number)
                is_pictured = drawing.pictured_area > page.get_width() * page.get_height() * 0.7
                if is_pictured and reader.text_page.count_chars() < 100:
                    scanned.append(number)
            pages += directions
            for font, words in reader.unnamed.items():
                by_font[font] += words
            watermarks.setdefault(slanted, number)
    for words in by_font.values():
        blank_if_garbled(words)
    lines = [line for page in pages for line in page.lines]
    text = "".join(line.text for line in lines)
    if len(scanned) == count or text.count(UNKNOWN) * 2 >= len(text):
        raise InputError(
            f"{path} has no usable text layer; it seems to be scanned, or its fonts name no "
            "characters. Run text recognition (OCR) on it, or use the document that it came from."
        )
    if scanned:
        numbers = ", ".join(map(str, scanned))
        notes.append(f"{path.name}: these pages seem to be scanned and were not read: {numbers}.")
    if unnamed := sorted({line.page for line in lines if UNKNOWN in line.text}):
        notes.append(
            f"{path.name}: its fonts do not name some characters (pages "
            f"{', '.join(map(str, unnamed[:10]))}). Ligatures were restored; "
            f"others show as {UNKNOWN}."
        )
    unread = [
        Paragraph(text, n, left_out=Reason.PAGE_MARGIN) for text, n in watermarks.items() if text
    ]
    unread += [Paragraph("A scanned page", n, left_out=Reason.NOT_READ) for n in scanned]
    return pages, unread
