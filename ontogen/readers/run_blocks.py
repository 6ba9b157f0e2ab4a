"""Makes paragraphs out of runs, and one text out of the blocks in a cell."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from ontogen.readers.decoding import tidy
from ontogen.readers.model import Block, Paragraph, Reason, Sheet, Style
from ontogen.readers.runs import OBJECT_MARK, Run, Shown, shown, text_of, without_loose_objects

_style = lru_cache(maxsize=256)(Style)


def removed(content: Shown, line: int | None) -> list[Paragraph]:
    """The words that were taken out of a text, for the list of what was skipped."""
    if not (content.struck or content.hidden):
        return []
    stretches = ((content.struck, Reason.STRUCK), (content.hidden, Reason.HIDDEN))
    return [Paragraph(tidy(text), line, left_out=reason) for text, reason in stretches if text]


def _style_and_opening(runs: Sequence[Run], name: str) -> tuple[Style, str]:
    """The look of the whole text, and its first words if they are stressed more than the rest."""
    if len(runs) == 1:
        return _style(name, runs[0].size, runs[0].bold, runs[0].italic), ""
    standing = [run for run in runs if not (run.struck or run.hidden)]
    inked = [run for run in standing if run.text.strip() not in ("", OBJECT_MARK)] or runs
    bold, italic = all(run.bold for run in inked), all(run.italic for run in inked)
    opening = takewhile(
        lambda r: r.bold > bold or r.italic > italic or not r.text.strip(), standing
    )
    size = max(inked, key=lambda run: len(run.text)).size
    return _style(name, size, bold, italic), text_of(opening).strip()


def paragraphs_of(
    runs: Sequence[Run], paragraph: Paragraph, style_name: str, label: str = ""
) -> list[Paragraph]:
    """Gives the paragraph its text and look, and returns it with the words taken out of it."""
    content = shown(runs)
    text = without_loose_objects(content.text).strip()
    if not text:
        is_figure = OBJECT_MARK in content.text and not (content.is_struck or content.is_hidden)
        return [Paragraph(OBJECT_MARK, paragraph.line, left_out=Reason.FIGURE)] * is_figure
    prefix = f"{label}\t" if label and not (label == "-" and content.is_struck) else ""
    paragraph.text = prefix + text
    paragraph.style, opening = _style_and_opening(runs, style_name)
    paragraph.lead = len(prefix + opening) if 0 < len(opening) < len(text) else 0
    if content.is_struck or content.is_hidden:
        paragraph.left_out = Reason.STRUCK if content.is_struck else Reason.HIDDEN
    return [paragraph, *removed(content, paragraph.line)]


def _rows(sheet: Sheet) -> Iterable[Paragraph]:
    for number, row in enumerate(sheet.rows):
        for reason in (None, Reason.STRUCK):
            cells = (c for n, c in enumerate(row) if ((number, n) in sheet.struck) == bool(reason))
            if text := " | ".join(" ".join(cell.split()) for cell in cells if cell):
                yield Paragraph(text, sheet.line(number), left_out=reason)


def flattened(blocks: Sequence[Block]) -> tuple[Shown, list[Paragraph]]:
    """The blocks as one text with a line for each paragraph or row, and what is left out of it."""
    if len(blocks) == 1 and isinstance(only := blocks[0], Paragraph) and not only.left_out:
        return Shown(tidy(only.text)), []
    paragraphs = [p for b in blocks for p in (_rows(b) if isinstance(b, Sheet) else [b])]
    standing = (None, Reason.CODE, Reason.FIGURE)
    lines = "\n".join(p.text for p in paragraphs if p.left_out in standing)
    text = tidy(without_loose_objects(lines))
    asides = [p for p in paragraphs if p.left_out not in standing]
    if text or not (struck := [p.text for p in asides if p.left_out is Reason.STRUCK]):
        return Shown(text), asides
    others = [p for p in asides if p.left_out is not Reason.STRUCK]
    return Shown(tidy("\n".join(struck)), is_struck=True), others
