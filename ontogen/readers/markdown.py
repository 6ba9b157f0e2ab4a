"""Markdown: headings, paragraphs, lists and pipe tables."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ontogen.readers.decoding import tidy
from ontogen.readers.markup import TAG
from ontogen.readers.model import Block, Paragraph, Reason, Sheet, padded
from ontogen.readers.unwrapping import Line, unwrap
from ontogen.readers.wording import ends_sentence, obliges

_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n)(?:.*\n){0,100}?---\n")
_TASK_BOX = re.compile(r"^\[[ xX]\] ")
_STRIKING = {"s_open": 1, "s_close": -1, "<del>": 1, "</del>": -1, "<s>": 1, "</s>": -1}


@dataclass(frozen=True)
class _Text:
    text: str
    struck: bool


def _inline(token: Token) -> _Text:
    kept: list[str] = []
    whole, striking, is_product = [], 0, False
    for child in token.children or ():
        is_html = child.type == "html_inline"
        striking += _STRIKING.get(child.content if is_html else child.type, 0)
        if child.type.endswith("break") or (is_html and child.content.startswith(("<br", "<li"))):
            piece = "\n"
        elif child.type == "em_open" and kept and kept[-1][-1:].isalnum():
            piece, is_product = "*", True  # 2*3*4
        elif child.type == "em_close" and is_product:
            piece, is_product = "*", False
        elif child.type == "image" or (is_html and TAG.fullmatch(child.content)):
            continue
        else:
            piece = child.content
        whole.append(piece)
        kept.append("" if striking else piece)
    text, all_text = tidy("".join(kept)), tidy("".join(whole))
    is_struck = text != all_text and len(text.split()) < 2
    return _Text(all_text if is_struck else text, is_struck)


def markdown_blocks(text: str) -> list[Block]:
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    written = text.split("\n")
    blocks: list[Block] = []
    rows: list[list[_Text]] | None = None
    row_lines: list[int] = []
    numbers: list[int | None] = []
    marker, level = "", 0
    for token in (
        MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).parse(text)
    ):
        line = token.map[0] + 1 if token.map else 0
        match token.type:
            case "heading_open":
                level = int(token.tag[1])
            case "bullet_list_open" | "ordered_list_open":
                numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            case "bullet_list_close" | "ordered_list_close":
                numbers.pop()
            case "list_item_open":
                marker = "- " if numbers[-1] is None else f"{numbers[-1]}. "
                numbers[-1] = None if numbers[-1] is None else numbers[-1] + 1
            case "table_open":
                rows, row_lines = [], []
            case "tr_open" if rows is not None:
                rows.append([])
                row_lines.append(line)
            case "tr_close" if rows is not None:
                rows[-1][-1] = _with_surplus(rows[-1], written[row_lines[-1] - 1])
            case "table_close" if rows is not None:
                blocks.append(_sheet(rows, row_lines))
                rows = None
            case "inline" if rows is not None:
                rows[-1].append(_inline(token))
            case "inline":
                blocks += _paragraphs(_inline(token), marker, level, line, len(numbers))
                marker, level = "", 0
            case "html_block":
                blocks += _html_blocks(token.content, line)
            case "code_block" if obliges(token.content):
                blocks += _paragraphs(_Text(tidy(token.content), False), "", 0, line)
            case "fence" | "code_block" if token.content.strip():
                blocks.append(Paragraph(tidy(token.content), line, left_out=Reason.CODE))
    return blocks


def _with_surplus(cells: list[_Text], line: str) -> _Text:
    """A bar in the last cell makes more cells than there are columns, which Markdown cuts off."""
    surplus = re.split(r"(?<!\\)\|", line.strip("> \t").removeprefix("|"))[len(cells) :]
    return _Text(" | ".join(filter(None, [cells[-1].text, *map(tidy, surplus)])), cells[-1].struck)


def _html_blocks(markup: str, line: int) -> list[Block]:
    if markup.lstrip().startswith("<table"):
        from ontogen.readers.xhtml import parse_html, xhtml_text

        rows = [[xhtml_text(cell) for cell in row] for row in parse_html(markup).iter("tr")]
        return [_sheet([[_Text(*cell) for cell in row] for row in rows], [line] * len(rows))]
    text = tidy(TAG.sub(lambda tag: "\n" * tag[0].startswith(("</p", "</li", "<br")), markup))
    if obliges(text):
        return [*_paragraphs(_Text(text, False), "", 0, line)]
    reason = Reason.CODE if text else Reason.HIDDEN
    shown = text or (tidy(markup) if obliges(markup) else "")
    return [Paragraph(shown, line, left_out=reason)] if shown else []


def _sheet(rows: list[list[_Text]], lines: list[int]) -> Sheet:
    struck = {(n, c) for n, row in enumerate(rows) for c, cell in enumerate(row) if cell.struck}
    cells = padded([[cell.text for cell in row] for row in rows])
    return Sheet("", cells, frozenset(struck), lines=lines)


def _paragraphs(
    content: _Text, marker: str, level: int, line: int, depth: int = 0
) -> list[Paragraph]:
    if not content.text:
        return []
    if content.struck or level:
        left_out = Reason.STRUCK if content.struck else None
        return [Paragraph(content.text.replace("\n", " "), line, level, left_out=left_out)]
    texts = (marker + _TASK_BOX.sub("", content.text)).split("\n")
    # Sentences on lines of their own are one paragraph, unless each is a requirement.
    one_a_line = all(ends_sentence(text) and obliges(text) for text in texts)
    lines = [
        Line(text, line + n, runs_on=not one_a_line, indent=depth) for n, text in enumerate(texts)
    ]
    return unwrap(lines, frozenset())
