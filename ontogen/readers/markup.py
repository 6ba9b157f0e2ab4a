"""Takes out the markup that tools leave in exported text: HTML and wiki notation."""

import re

# Anything else in angle brackets is the author's placeholder, such as <MAX_SPEED>.
TAG = re.compile(
    r"<!--(?:(?!<!--|-->).)*+-->"
    r"|</?(?:a|b|i|u|p|br|em|strong|span|div|su[bp]|img|head|link|title|[uo]l|li|font|code"
    r"|table|t[rdh]|thead|tbody|details|summary|h[1-6r]|center|ins|del|s|strike)\b[^<>]*>",
    re.DOTALL,
)
_OPENING_BLOCK = re.compile(r"<(?:p|div|span|ul|ol|html|body)\b[^<>]*>", re.IGNORECASE)
_LAYOUT = re.compile(r"<(span|su[bp]|li|p)\b[^<>]*>[^<]+</\1>|[\w.:]<br ?/?>\w")
_EMPHASIS = re.compile(r"<(b|i|u|em|strong)\b[^<>]*>[^<]+</\1>")
_BRACKET = re.compile(f"({TAG.pattern})|<")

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
    (r"(?<![^\s(])([*_]|\+(?!\d))([^\W_](?:[^*_+\n]{0,200}[^\W_])?)\1(?![\w*+])", r"\2"),
    (r"^\|+|\|+$", ""),
    (r"(?<! )\|{1,2}(?! )", " | "),
)
# Codebeamer's. Only its styles and line breaks show that a text is written in it.
_IS_WIKI = re.compile(r"%%\(|[.:]\\\\")
_WIKI = _notation(
    (r"%%\((?:[^()]|\([^()]*\))*\)|(?<!~)%!|(?<!~)''", ""),
    (r"(?<![\w~])__([^_\n]{1,200})__(?!\w)", r"\1"),
    (r" *\\\\\s*", "\n"),
    _BULLETS,
    _LINKS,
    (r"~([^\w\s]|_)", r"\1"),
)


def is_html(text: str) -> bool:
    return bool(_OPENING_BLOCK.match(text))


def without_html(text: str, among_html: bool = False) -> str:
    """A requirement may mention tags, so emphasis counts as markup only among texts in HTML."""
    if "<" not in text:
        return text
    if not is_html(text):
        if not (_LAYOUT.search(text) or (among_html and _EMPHASIS.search(text))):
            return text
        text = _BRACKET.sub(lambda found: found[1] or "&lt;", text).replace("\n", "<br>")
    from ontogen.readers.xhtml import parse_html, xhtml_text

    return xhtml_text(parse_html(text))[0]


def _without(notation: Notation, text: str) -> str:
    for pattern, replacement in notation:
        text = pattern.sub(replacement, text)
    return text.strip()


def without_jira_notation(text: str) -> str:
    return _without(_JIRA, text)


def without_wiki_notation(text: str) -> str:
    return _without(_WIKI, text) if _IS_WIKI.search(text) else text
