"""Takes out the markup that tools leave in exported text: HTML, and Jira's wiki notation."""

import re

_HTML = re.compile(r"<(?:p|div|span|ul|ol|html|body)\b[^<>]*>", re.IGNORECASE)
_JIRA = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^h[1-6]\. +|\{(?:color|noformat|code|quote|panel)(?::[^{}]*)?\}|\{\{|\}\}", ""),
        (r"![^!\s][^!\n]{0,200}\.(?:png|jpe?g|gif)(?:\|[^!\n]{0,200})?!", ""),
        (r"^ *[*#]+ +", "- "),
        (r"\[([^\[\]|\n]+)\|[^\[\]\n]+\]", r"\1"),
        (r"(?<![\w*])\*(\w(?:[^*\n]{0,200}\w)?)\*(?![\w*])", r"\1"),
    )
]


def without_html(text: str) -> str:
    """Only text that is HTML from its start is changed, so a requirement may mention a tag."""
    if not _HTML.match(text):
        return text
    from lxml import html

    from ontogen.readers.xhtml import xhtml_text

    root = html.fromstring(f"<div>{text}</div>", parser=html.HTMLParser(remove_comments=True))
    return xhtml_text(root)[0]


def without_jira_notation(text: str) -> str:
    for pattern, replacement in _JIRA:
        text = pattern.sub(replacement, text)
    return text.strip()
