"""Takes out the markup that tools leave in exported text: HTML and wiki notation."""

import re

from ontogen.readers.model import Paragraph
from ontogen.readers.runs import Shown

# Anything else in angle brackets is the author's, such as <MAX_SPEED> or "t<a and p>b".
_TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>a|abbr|b|big|blockquote|body|br|caption|center|cite|code|col|colgroup"
    r"|d[dlt]|del|details|div|em|figcaption|figure|font|h[1-6r]|head|html|i|img|ins|kbd|li|link"
    r"|mark|meta|[ou]l|p|picture|pre|q|s|samp|section|small|source|span|strike|strong|style"
    r"|su[bp]|summary|t[dhrt]|table|tbody|tfoot|thead|title|u|var|wbr)"
    r"""(?P<settings>(?:\s+(?:[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)|open|nowrap|hidden))*+)"""
    r"\s*(?P<is_empty>/?)>",
    re.IGNORECASE,
)
_NEEDS_NO_END = frozenset({"br", "hr", "wbr", "li"})
_ENDED_BY_PARENT = {"table": ("tr", "td", "th", "col"), "dl": ("dt", "dd")}
# Their content is not shown, so within a text they are words, as on GitHub.
_OF_A_HEAD = frozenset({"style", "title"})
_COMMENT = r"<!--(?:(?!<!--|-->).)*+-->"
_BRACKET = re.compile(f"(?P<comment>{_COMMENT})|{_TAG.pattern}|<", re.IGNORECASE | re.DOTALL)
# Word's and Confluence's own, such as <o:p>.
_FOREIGN_TAG = re.compile(r"</?[a-z]{1,4}:[a-z][\w-]*(?:\s[^<>]*)?/?>")
_OPENING_BLOCK = re.compile(r"<(?:p|div|span|ul|ol|html|body)\b[^<>]*>", re.IGNORECASE)
_LAYOUT = re.compile(
    r"<(span|su[bp]|li|p|del|s|strike|font)\b[^<>]*>[^<]+</\1>|[\w.:]<br ?/?>\w", re.IGNORECASE
)
_EMPHASIS = re.compile(r"<(b|i|u|em|strong)\b[^<>]*>[^<]+</\1>")

Notation = list[tuple[re.Pattern[str], str]]


def _notation(*rules: tuple[str, str]) -> Notation:
    return [(re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in rules]


_BULLETS = (r"^ *[*#]+ +", "- ")
_LINKS = (r"\[([^\[\]|\n]+)\|[^\[\]\n]+\]", r"\1")
_JIRA = _notation(
    (r"^h[1-6]\. +|\{(?:color|noformat|code|quote|panel)(?::[^{}]*)?\}|\{\{|\}\}", ""),
    (r"![^!\s][^!\n]{0,200}\.(?:png|jpe?g|gif)(?:\|[^!\n]{0,200})?!", ""),
    _BULLETS,
    _LINKS,
    (r"\{-\}([^{}\n]{1,500})\{-\}", r"<s>\1</s>"),
    # German has "-schließung und Ein-", so several words count only from a capital to a full stop.
    (r"(?<![^\s(])-([\w.,]+|\d[\d.,]* \w+|[A-Z][^\n]{0,500}?\.)-(?![\w-])", r"<s>\1</s>"),
    (r"\{?\^\}?([^\s^{]{1,20})\{?\^\}?(?!\w)", r"<sup>\1</sup>"),
    (r"(?<=\w)\{?~\}?(\w{1,20})\{?~\}?", r"<sub>\1</sub>"),
    (r"(?<![^\s(])([*_]|\+(?!\d))([^\W_](?:[^*_+\n]{0,200}[^\W_])?)\1(?![\w*+])", r"\2"),
    (r"^\|+|\|+$", ""),
    (r"(?<! )\|{1,2}(?! )", " | "),
)
# Codebeamer's. Only its styles and line breaks show that a text is written in it.
_IS_WIKI = re.compile(r"%%\(|[.:]\\\\")
_WIKI = _notation(
    (r"%%\([^%\n]{0,500}line-through[^%\n]{0,500}?;?\)(?!;)([^%]{1,5000})%!", r"<s>\1</s>"),
    (r"(?<![^\s(])--([^\s-][^\n]{0,500}?)--(?!-)", r"<s>\1</s>"),
    (r"\^\^([^\s^]{1,20})\^\^", r"<sup>\1</sup>"),
    (r",,(\w{1,20}),,", r"<sub>\1</sub>"),
    (r"%%\((?:[^()]|\([^()]*\))*\)|(?<!~)%!|(?<!~)''", ""),
    (r"(?<![\w~])__([^_\n]{1,200})__(?!\w)", r"\1"),
    (r" *\\\\\s*", "\n"),
    _BULLETS,
    _LINKS,
    (r"~([^\w\s]|_)", r"\1"),
)


def is_html(text: str) -> bool:
    return bool(_OPENING_BLOCK.match(text))


def ended_tags(text: str) -> set[str]:
    ended = {tag["name"].lower() for tag in _TAG.finditer(text) if tag["closes"]}
    ended |= {name for parent in ended for name in _ENDED_BY_PARENT.get(parent, ())}
    return ended if "head" in ended else ended - _OF_A_HEAD


def with_only_tags(text: str, ended: set[str]) -> str:
    """Escapes each "<" that opens no tag. A bare name that nothing ends is a word, as in <code>."""

    def escaped(found: re.Match[str]) -> str:
        name = (found["name"] or "").lower()
        is_whole = name not in _OF_A_HEAD and (found["settings"] or found["is_empty"])
        is_tag = is_whole or name in ended or name in _NEEDS_NO_END
        return found[0] if is_tag or found["comment"] else "&lt;" + found[0][1:]

    return _BRACKET.sub(escaped, text)


def without_html(text: str, among_html: bool = False) -> tuple[Shown, list[Paragraph]]:
    """A requirement may mention tags, so emphasis counts as markup only among texts in HTML."""
    if "<" not in text or not (
        is_html(text) or _LAYOUT.search(text) or (among_html and _EMPHASIS.search(text))
    ):
        return Shown(text), []
    from ontogen.readers.html import html_text

    if is_html(text):
        text = _FOREIGN_TAG.sub("", text)
        return html_text(
            with_only_tags(text, ended_tags(text) | {"p", "div", "html", "body", "style"})
        )
    return html_text(with_only_tags(text, ended_tags(text)).replace("\n", "<br>"))


def _without(notation: Notation, text: str) -> str:
    for pattern, replacement in notation:
        text = pattern.sub(replacement, text)
    return text.strip()


def without_jira_notation(text: str) -> str:
    return _without(_JIRA, text)


def without_wiki_notation(text: str) -> str:
    return _without(_WIKI, text) if _IS_WIKI.search(text) else text
