"""Makes paragraphs out of runs, and one text out of the blocks in a cell."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from ontogen.readers.decoding import tidy
from ontogen.readers.model import Block, Paragraph, Reason, Sheet, Style
from ontogen.readers.runs import OBJECT_MARK, Run, Shown, shown, text_of, without_loose_objects


def removed(content: Shown, line: int | None) -> list[Paragraph]:
    """The words that were taken out of a text, for the list of what was skipped."""
    stretches = ((content.struck, Reason.STRUCK), (content.hidden, Reason.HIDDEN))
    return [Paragraph(tidy(text), line, left_out=reason) for text, reason in stretches if text]


def paragraphs_of(runs: Sequence[Run], place: Paragraph, label: str = "") -> list[Paragraph]:
    """The paragraph, and after it the words taken out of it. `place` has all but text and look."""
    content = shown(runs)
    text = without_loose_objects(content.text).strip()
    if not text:
        is_figure = OBJECT_MARK in content.text and not (content.is_struck or content.is_hidden)
        return [Paragraph(OBJECT_MARK, place.line, left_out=Reason.FIGURE)] if is_figure else []
    standing = [run for run in runs if not (run.struck or run.hidden)]
    inked = [run for run in standing if run.text.strip() not in ("", OBJECT_MARK)] or runs
    style = Style(
        place.style.name,
        max(inked, key=lambda run: len(run.text)).size,
        all(run.bold for run in inked),
        all(run.italic for run in inked),
    )

    def is_stressed(run: Run) -> bool:
        return run.bold > style.bold or run.italic > style.italic or not run.text.strip()

    opening = text_of(takewhile(is_stressed, standing)).strip()
    prefix = f"{label}\t" if label and not (label == "-" and content.is_struck) else ""
    gone = Reason.STRUCK if content.is_struck else Reason.HIDDEN if content.is_hidden else None
    paragraph = replace(
        place,
        text=prefix + text,
        style=style,
        lead=len(prefix + opening) if opening and len(opening) < len(text) else 0,
        left_out=gone or place.left_out,
    )
    return [paragraph, *removed(content, place.line)]


def _rows(sheet: Sheet) -> Iterable[Paragraph]:
    for number, row in enumerate(sheet.rows):
        for reason in (None, Reason.STRUCK):
            cells = (c for n, c in enumerate(row) if ((number, n) in sheet.struck) == bool(reason))
            if text := " | ".join(" ".join(cell.split()) for cell in cells if cell):
                yield Paragraph(text, sheet.line(number), left_out=reason)


def flattened(blocks: Iterable[Block]) -> tuple[Shown, list[Paragraph]]:
    """The blocks as one text with a line for each paragraph or row, and what is left out of it."""
    paragraphs = [p for b in blocks for p in (_rows(b) if isinstance(b, Sheet) else [b])]
    standing = (None, Reason.CODE, Reason.FIGURE)
    lines = "\n".join(p.text for p in paragraphs if p.left_out in standing)
    text = tidy(without_loose_objects(lines))
    asides = [p for p in paragraphs if p.left_out not in standing]
    if text or not (struck := [p.text for p in asides if p.left_out is Reason.STRUCK]):
        return Shown(text), asides
    others = [p for p in asides if p.left_out is not Reason.STRUCK]
    return Shown(tidy("\n".join(struck)), is_struck=True), others
