"""Markdown: headings, paragraphs, lists and pipe tables."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ontogen.readers.decoding import tidy
from ontogen.readers.model import Block, Paragraph, Reason, Sheet, padded
from ontogen.readers.unwrapping import Line, unwrap
from ontogen.readers.wording import ends_sentence, obliges

_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n)(?:.*\n){0,100}?---\n")
# Anything else in angle brackets is the author's placeholder, such as <MAX_SPEED>.
_TAG = re.compile(
    r"<!--.*?-->|</?(?:a|b|i|u|p|br|em|strong|span|div|su[bp]|img|head|link|title|[uo]l|li|font|code"
    r"|table|t[rdh]|thead|tbody|details|summary|h[1-6r]|center|ins|del|s|strike)\b[^<>]*>",
    re.DOTALL,
)
_STRIKING = {"s_open": 1, "s_close": -1, "<del>": 1, "</del>": -1, "<s>": 1, "</s>": -1}


@dataclass(frozen=True)
class _Text:
    text: str
    struck: bool


def _inline(token: Token) -> _Text:
    kept, whole, striking = [], [], 0
    for child in token.children or ():
        is_html = child.type == "html_inline"
        striking += _STRIKING.get(child.content if is_html else child.type, 0)
        if child.type.endswith("break") or (is_html and child.content.startswith(("<br", "<li"))):
            piece = "\n"
        elif child.type == "image" or (is_html and _TAG.fullmatch(child.content)):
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
            case "table_close" if rows is not None:
                struck = {(n, c) for n, r in enumerate(rows) for c, x in enumerate(r) if x.struck}
                cells = padded([[cell.text for cell in row] for row in rows])
                blocks.append(Sheet("", cells, frozenset(struck), lines=row_lines))
                rows = None
            case "inline" if rows is not None:
                rows[-1].append(_inline(token))
            case "inline":
                blocks += _paragraphs(_inline(token), marker, level, line)
                marker, level = "", 0
            case "fence" | "code_block" | "html_block":
                content = tidy(
                    _TAG.sub(" ", token.content) if token.type == "html_block" else token.content
                )
                if token.type != "fence" and obliges(content):
                    blocks += _paragraphs(_Text(content, False), "", 0, line)
                elif content:
                    blocks.append(Paragraph(content, line, left_out=Reason.CODE))
    return blocks


def _paragraphs(content: _Text, marker: str, level: int, line: int) -> list[Paragraph]:
    if not content.text:
        return []
    if content.struck or level:
        left_out = Reason.STRUCK if content.struck else None
        return [Paragraph(content.text.replace("\n", " "), line, level, left_out=left_out)]
    texts = (marker + content.text).split("\n")
    # Sentences on lines of their own are one paragraph, unless each is a requirement.
    one_a_line = all(ends_sentence(text) and obliges(text) for text in texts)
    lines = [Line(text, line + n, runs_on=not one_a_line) for n, text in enumerate(texts)]
    return unwrap(lines, frozenset())
