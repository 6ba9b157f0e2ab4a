"""Markdown, read as the HTML that it stands for."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from ontogen.readers import limits
from ontogen.readers.decoding import tidy
from ontogen.readers.html import html_blocks
from ontogen.readers.html_pages import LINE, too_deep
from ontogen.readers.markup import ended_tags, with_only_tags
from ontogen.readers.model import Block, Paragraph, Reason
from ontogen.readers.wording import obliges

_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n)(?:.*\n){0,100}?)---\n")
_MAY_BE_MARKUP = re.compile(r"[\n\\`*_~\[<&]")
_TASK_BOX = re.compile(r"^\[[ xX]\] ")
_COMMENT = re.compile(r"<!--((?:(?!<!--|-->).)*+)-->", re.DOTALL)
# GitHub strikes between single tildes; inside a word they are Pandoc's index, as in H~2~O.
_STRUCK = re.compile(r"(?<![^\s(])~([^\s~](?:[^~]{0,200}[^\s~])?)~(?![\w~])")
_SCRIPTS = {"sub": re.compile(r"(?<=\w)~(\d{1,2})~"), "sup": re.compile(r"(?<=\w)\^(-?[\w.]+)\^")}


def markdown_blocks(text: str, name: object) -> list[Block]:
    above: list[Block] = []
    # Two rules with requirements between them look like front matter.
    if (front := _FRONT_MATTER.match(text)) and not _holds_statements(front[1]):
        above.append(Paragraph(tidy(front[1]), 2, left_out=Reason.CODE))
        text = "\n" * front[0].count("\n") + text[front.end() :]
    elif front:
        text = re.sub(r"\n---\n", "\n***\n", "***" + text[3:], count=1)
    parser = MarkdownIt("commonmark", {"maxNesting": limits.XML_DEPTH}).enable(
        ["table", "strikethrough"]
    )
    parser.core.ruler.at("inline", _parse_inline)
    tokens = parser.parse(text)
    # The parser drops what lies deeper.
    if any(token.level >= limits.XML_DEPTH - 1 for token in tokens):
        raise too_deep(name)
    lines, ended = text.split("\n"), ended_tags(text)
    comments: list[Block] = []
    for place, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else None
        if line:
            token.attrSet(LINE, line)
        if token.type == "tr_close":
            _add_surplus(tokens, place, lines, parser)
    for token in tokens:
        line = token.map[0] + 1 if token.map else None
        for markup in [token, *(token.children or ())]:
            found = _COMMENT.findall(markup.content) if markup.type.startswith("html_") else ()
            comments += [Paragraph(t, line, left_out=Reason.HIDDEN) for t in map(tidy, found) if t]
        if token.children:
            token.children = list(_as_meant(token.children, ended_tags(token.content)))
        elif token.type == "html_block":
            token.content = f'<br {LINE}="{line}">{with_only_tags(token.content, ended)}'
        elif token.type == "code_block" and obliges(token.content):
            # Authors indent a requirement without meaning code.
            token.type = "html_block"
            token.content = f'<p {LINE}="{line}">{with_only_tags(token.content, set())}</p>'
    page = parser.renderer.render(tokens, parser.options, {})
    return above + html_blocks(page, name, is_markdown=True) + comments


def _parse_inline(state: StateCore) -> None:
    """The parser goes through a text in small steps, which most statements have no need of."""
    for token in state.tokens:
        if token.type != "inline":
            continue
        token.children = []
        if _MAY_BE_MARKUP.search(token.content):
            state.md.inline.parse(token.content, state.md, state.env, token.children)
        elif token.content:
            token.children.append(Token("text", "", 0, content=token.content))


def _holds_statements(front_matter: str) -> bool:
    fields = (line.partition(":") for line in front_matter.split("\n"))
    return any(
        obliges(key + value) and (not colon or " " in key.strip() or re.search(r"\d", key))
        for key, colon, value in fields
        if not key.startswith((" ", "-"))
    ) or bool(re.search(r"^[A-Z][\w-]*\d: .*\.$", front_matter, re.MULTILINE))


def _add_surplus(tokens: list[Token], end: int, lines: list[str], parser: MarkdownIt) -> None:
    """A bar in the last cell makes more cells than there are columns, which Markdown cuts off."""
    start = next(place for place in range(end, 0, -1) if tokens[place].type == "tr_open")
    written = lines[(tokens[start].map or [0])[0]].strip("> \t").removeprefix("|")
    surplus = re.split(r"(?<!\\)\|", written)[(end - start) // 3 :]
    if rest := " | ".join(filter(None, map(str.strip, surplus))):
        cell = tokens[end - 2]
        cell.content = f"{cell.content} | {rest}".removeprefix(" | ")
        cell.children = parser.parseInline(cell.content)[0].children


def _as_meant(children: Sequence[Token], ended: set[str]) -> Iterator[Token]:
    """Keeps what only looks like markup, and adds the marks of other dialects."""
    is_product, before = False, ""
    for place, child in enumerate(children):
        if child.type == "html_inline":
            child.content = with_only_tags(child.content, ended)
        elif (child.type == "em_open" and before.isalnum()) or (
            child.type == "em_close" and is_product
        ):
            is_product = child.type == "em_open"  # 2*3*4
            child = Token("text", "", 0, content=child.markup)
        elif child.type == "text" and ("~" in child.content or "^" in child.content):
            markup = _STRUCK.sub(
                r"<s>\1</s>", child.content.replace("&", "&amp;").replace("<", "&lt;")
            )
            for tag, pattern in _SCRIPTS.items():
                markup = pattern.sub(rf"<{tag}>\1</{tag}>", markup)
            child = Token("html_inline", "", 0, content=markup)
        if not place:
            child.content = _TASK_BOX.sub("", child.content)
        before = child.content[-1:]
        yield child
