"""HTML and XHTML as blocks: a page, a ReqIF value, a cell's markup or rendered Markdown."""

import re
from typing import NamedTuple

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.archives import Element
from ontogen.readers.decoding import tidy
from ontogen.readers.grid import Grid
from ontogen.readers.html_looks import Looks
from ontogen.readers.html_pages import LINE, parse_html, too_deep
from ontogen.readers.html_polarion import tabulate_work_items
from ontogen.readers.model import Block, Paragraph, Reason
from ontogen.readers.run_blocks import flattened, paragraphs_of
from ontogen.readers.runs import OBJECT_MARK, Run, Shown
from ontogen.readers.word_numbering import written_number

_BLOCKS = frozenset(
    "p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 pre blockquote hr section article main aside nav "
    "header footer figure figcaption caption details summary address center form fieldset title "
    "body tr td th".split()
)
_LEFT_OUT = {"pre": Reason.CODE, "nav": Reason.CONTENTS, "title": Reason.PAGE_MARGIN}
# Confluence's and Sphinx's frame around a page.
_FRAME = frozenset({"breadcrumb-section", "breadcrumbs", "footer"})
_NO_TEXT = frozenset({"script", "style", "xml", "annotation"})
_OBJECTS = frozenset({"object", "img", "embed", "svg", "iframe"})
_MORE_THAN_FORMATTING = _BLOCKS | _NO_TEXT | _OBJECTS | {"br", "table"}
_NUMBERS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_IN_LINE = re.compile(r"display: ?inline")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_WIDEST_CELL = 64
_WRAPPERS = frozenset({"the-value", "div", "p", "span"})
_PLAIN, _NO_STYLE_SHEET = Run(""), Looks()


def html_blocks(
    markup: str, name: object, line: int | None = None, is_markdown: bool = False
) -> list[Block]:
    """With `line`, all blocks stand there; else each stands where the markup has it."""
    root = parse_html(markup, name, with_lines=not (line or is_markdown))
    tabulate_work_items(root)
    looks = Looks("".join(sheet.text or "" for sheet in root.iter("style")))
    blocks = _Walk(name, looks, line, is_markdown).read(root)
    if not blocks and (frames := [frame.get("src", "") for frame in root.iter("frame")]):
        raise InputError(f"{name} only frames other pages. Name those: {', '.join(frames)}.")
    return blocks


def html_text(markup: str | Element, name: object = "A text") -> tuple[Shown, list[Paragraph]]:
    """The text of one value with its lists and tables on lines, and what is left out of it."""
    root = parse_html(f"<div>{markup}", name) if isinstance(markup, str) else markup
    # Most values are plain text in a wrapper or two.
    while (
        _is_bare(root) and len(root) == 1 and not f"{root.text or ''}{root[0].tail or ''}".strip()
    ):
        root = root[0]
    if _is_bare(root) and not len(root):
        return Shown(tidy(_SPACE.sub(" ", root.text or ""))), []
    return flattened(_Walk(name, _NO_STYLE_SHEET, line=None).read(root))


def _is_bare(element: Element) -> bool:
    return _tag(element) in _WRAPPERS and "style" not in element.attrib


def _count(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else default


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


class _Place(NamedTuple):
    style: str = ""
    level: int = 0
    left_out: Reason | None = None


class _Walk:
    """`place` is the element to whose paragraph the runs now being gathered belong."""

    def __init__(
        self, name: object, looks: Looks, line: int | None, is_markdown: bool = False
    ) -> None:
        self.name, self.looks = name, looks
        self.is_markdown = is_markdown
        self.blocks: list[Block] = []
        self.runs: list[Run] = []
        self.place = _Place()
        self.line = self.first_line = line or 1
        self.label = ""
        self.lists: list[tuple[str, int]] = []
        self.depth = 0

    def read(self, element: Element, look: Run = _PLAIN) -> list[Block]:
        """The blocks inside the element, apart from those gathered around it."""
        self._end_paragraph()
        around, self.blocks = self.blocks, []
        self._visit(element, _tag(element), look)
        self._end_paragraph()
        inside, self.blocks = self.blocks, around
        return inside

    def _end_paragraph(self) -> None:
        if not self.runs:
            return
        style, level, left_out = self.place
        empty = Paragraph("", self.first_line, level, bool(self.label), left_out)
        empty.indent, empty.soft_breaks = len(self.lists), self.is_markdown
        for paragraph in paragraphs_of(self.runs, empty, style, self.label):
            if "\n" in paragraph.text:
                paragraph.text = re.sub(r" ?\n[ \n]*", "\n", paragraph.text)
            self.blocks.append(paragraph)
            self.label = self.label if paragraph.left_out is Reason.FIGURE else ""
        self.runs = []

    def _add(self, text: str | None, look: Run) -> None:
        if not text:
            return
        if self.place.left_out is not Reason.CODE and not self.is_markdown:
            text = _SPACE.sub(" ", text)
        if not self.runs or self.runs[-1].text[-1:].isspace():
            text = text.lstrip(" \n")
        if text:
            self.first_line = self.first_line if self.runs else self.line
            self.runs.append(Run(text, *look[1:]))

    def _note_line(self, element: Element) -> int:
        self.line = _count(element, LINE, self.line)
        return self.line

    def _visit(self, element: Element, tag: str, look: Run) -> None:
        self.depth += 1
        if self.depth > limits.XML_DEPTH:
            raise too_deep(self.name)
        self._note_line(element)
        look = self.looks.within(element, tag, look)
        around = self.place
        is_block = tag in _BLOCKS and not (
            tag == "div" and _IN_LINE.search(element.get("style", ""))
        )
        if is_block:
            self._open_block(element, tag)
        if tag == "br":
            self.runs += [Run("\n")] * bool(self.runs)
        elif tag in _OBJECTS:
            # What an object holds is only the stand-in for a picture or an embedded file.
            self._add(OBJECT_MARK, look._replace(font=""))
        elif tag == "table":
            self._table(element, look)
        elif tag not in _NO_TEXT:
            self._content(element, look)
        if is_block:
            self._end_paragraph()
            self.place = around
            self.label = "" if tag == "li" else self.label
            del self.lists[len(self.lists) - (tag in ("ul", "ol")) :]
        self.depth -= 1

    def _content(self, element: Element, look: Run) -> None:
        """Formatting takes no recursion, since tags that are never closed nest without end."""
        self._add(element.text, look)
        opened = [(element, iter(element), look)]
        while opened:
            parent, children, look = opened[-1]
            if (child := next(children, None)) is None:
                opened.pop()
                if opened:
                    self._add(parent.tail, opened[-1][2])
            elif (tag := _tag(child)) in _MORE_THAN_FORMATTING:
                self._visit(child, tag, look)
                self._add(child.tail, look)
            else:
                opened.append((child, iter(child), self.looks.within(child, tag, look)))
                self._add(child.text, opened[-1][2])

    def _open_block(self, element: Element, tag: str) -> None:
        self._end_paragraph()
        around = self.place
        is_frame = element.get("id") in _FRAME or element.get("role") in (
            "navigation",
            "contentinfo",
        )
        self.place = _Place(
            ".".join([tag, *element.get("class", "").split()[:1]]),
            int(tag[1]) if tag[-1].isdigit() else around.level,
            around.left_out or (Reason.PAGE_MARGIN if is_frame else _LEFT_OUT.get(tag)),
        )
        if tag in ("ul", "ol"):
            kind = _NUMBERS.get(element.get("type", ""), "decimal") if tag == "ol" else ""
            self.lists.append((kind, _count(element, "start", 1)))
        elif tag == "li":
            kind, number = self.lists[-1] if self.lists else ("", 1)
            number = _count(element, "value", number)
            self.label = f"{written_number(number, kind)}." if kind else "-"
            self.lists[-1:] = [(kind, number + 1)] * bool(self.lists)

    def _table(self, table: Element, look: Run) -> None:
        self._end_paragraph()
        self.label, lists, self.lists = "", self.lists, []
        grid = Grid(self.name)
        taken_until: dict[int, int] = {}
        for row, (element, row_look) in enumerate(self._rows(table, look)):
            grid.lines[row], column = self._note_line(element), 0
            for cell in self._parts(element, row_look, "td", "th"):
                while taken_until.get(column, -1) >= row:
                    column += 1
                grid.put_blocks(row, column, self.read(cell, row_look))
                last_row = row + (_count(cell, "rowspan", 1) or limits.TABLE_CELLS) - 1
                width = min(_count(cell, "colspan", 1) or 1, _WIDEST_CELL)
                if last_row > row:
                    grid.merge_down(row, column, last_row)
                    taken_until |= dict.fromkeys(range(column, column + width), last_row)
                column += width
        self._end_paragraph()
        self.lists = lists
        blocks = grid.blocks()
        if self.place.left_out and (text := tidy(flattened(blocks[:1])[0].text)):
            blocks[0] = Paragraph(text, self.line, left_out=self.place.left_out)
        self.blocks += blocks

    def _rows(self, parent: Element, look: Run) -> list[tuple[Element, Run]]:
        rows = []
        for child in self._parts(parent, look, "tr", "thead", "tbody", "tfoot"):
            own = self.looks.within(child, _tag(child), look)
            rows += [(child, own)] if _tag(child) == "tr" else self._rows(child, own)
        return rows

    def _parts(self, parent: Element, look: Run, *tags: str) -> list[Element]:
        """The rows or cells, through wrappers. Anything else stands above the table."""
        parts = []
        self._add(parent.text, look)
        for child in parent:
            if _tag(child) in tags:
                parts.append(child)
            elif _tag(child) != "table" and any(_tag(inner) in tags for inner in child):
                parts += self._parts(child, look, *tags)
            else:
                self._visit(child, _tag(child), look)
            self._add(child.tail, look)
        return parts
