"""All that is learned about one document before its requirements are read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ontogen.language.sentences import ends_sentence
from ontogen.readers import wording
from ontogen.readers.model import Block, Paragraph, Sheet
from ontogen.readers.names import normal
from ontogen.readers.pattern.identifiers import Schemes
from ontogen.readers.pattern.numbering import counting_on
from ontogen.readers.pattern.template import Template

_TITLE_STYLES = ("title", "subtitle", "titel", "untertitel")
_LONGEST_HEADING = 160
LONGEST_LABEL = 45
_NARROWEST_WRAP, _WIDEST_WRAP = 50, 125


def cell_blocks(sheet: Sheet, row: int, column: int) -> list[Block]:
    if blocks := sheet.cells.get((row, column)):
        return blocks
    text = sheet.rows[row][column]
    return [Paragraph(text, sheet.line(row))] if text else []


def lines_of(paragraph: Paragraph) -> list[Paragraph]:
    if "\n" not in paragraph.text:
        return [paragraph]
    first, *rest = [text.strip() for text in paragraph.text.split("\n") if text.strip()] or [""]
    lines = [replace(paragraph, text=first)]
    for place, text in enumerate(rest, start=1):
        number = (paragraph.line or 0) + place if paragraph.soft_breaks else paragraph.line
        lines.append(
            replace(paragraph, text=text, line=number, lead=0, close=True, automatic=False)
        )
    if paragraph.soft_breaks:
        width = max(len(line.text) for line in lines)
        for above, line in pairwise(lines):
            needed = len(above.text) + len(wording.first_word(line.text)) + 4
            line.wraps = _NARROWEST_WRAP <= width <= _WIDEST_WRAP and needed > width
    return lines


def _all_lines(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    """A row of a label and its value comes as one line, as it would outside a table."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from () if block.left_out else lines_of(block)
            continue
        for row, texts in enumerate(block.rows):
            filled = [column for column, text in enumerate(texts) if text]
            lines = [list(_all_lines(cell_blocks(block, row, column))) for column in filled]
            label = " ".join(texts[filled[0]].split()).rstrip(":") if len(filled) == 2 else ""
            if 0 < len(label) <= LONGEST_LABEL and lines[1] and ":" not in label:
                mark = "\t" if any(map(str.isdigit, label)) else ": "
                lines[:2] = [[Paragraph(label + mark + lines[1][0].text)], lines[1][1:]]
            yield from (line for cell in lines for line in cell)


def is_within_sentence(above: Paragraph, line: Paragraph) -> bool:
    """Whether the line stands where the one above was wrapped before its sentence had ended."""
    if not line.close or above.text.endswith((":", "⌋")):
        return False
    return wording.breaks_off(above.text) or (line.wraps and not ends_sentence(above.text))


class Conventions:
    def __init__(self, blocks: Sequence[Block], id_pattern: str | None) -> None:
        lines = [line for line in _all_lines(blocks) if line.text]
        lines = [line for line in lines if not wording.is_in_contents(line.text)]
        pairs = list(pairwise([Paragraph("."), *lines]))
        self.schemes = Schemes([(b.text, is_within_sentence(a, b)) for a, b in pairs], id_pattern)
        self.texts = [line.text for line in lines]
        if not id_pattern:
            self.schemes.learn_headings(self.texts)
        self.template = Template(lines, self.schemes)
        self.counted = counting_on(lines)
        sizes, names = Counter[float](), Counter[str]()
        for block in blocks:
            if isinstance(block, Paragraph) and not block.left_out:
                sizes[block.style.size] += len(block.text)
                names[block.style.name] += len(block.text)
        self.body_style = max(names, key=names.__getitem__, default="")
        self.size = sizes.most_common(1)[0][0] if sizes else 0
        # Where space parts the paragraphs, the end of a sentence does not.
        after_sentences = [
            b.close
            for a, b in pairs[1:]
            if ends_sentence(a.text) or a.text[-1] == "]" or self.schemes.frames.within(a.text)
        ]
        self.is_spaced = bool(self.size) or sum(after_sentences) * 2 <= len(after_sentences)

    def stands_out(self, paragraph: Paragraph) -> bool:
        """Whether its style or its type marks a paragraph as a heading."""
        style, text = paragraph.style, paragraph.text
        if paragraph.level or (style.name and normal(style.name) in _TITLE_STYLES):
            return True
        if len(text) > _LONGEST_HEADING:
            return False
        is_large = style.size > self.size + 1.5 and self.size and not wording.is_sentence(text)
        return bool(is_large or (style.bold and wording.CLAUSE_NUMBER.match(text)))
