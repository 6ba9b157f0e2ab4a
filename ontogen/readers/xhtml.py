"""The text of an XHTML value, with its lists on lines of their own and without struck words."""

import re

from lxml import html

from ontogen.readers.archives import Element, local_name
from ontogen.readers.decoding import superscript, tidy

_BLOCKS = frozenset("p div br li ul ol tr table h1 h2 h3 h4 h5 h6 pre blockquote dt dd hr".split())
_STRUCK = frozenset({"del", "s", "strike"})
_SPACE = re.compile(r"\s+")


def parse_html(text: str) -> Element:
    return html.fromstring(f"<div>{text}</div>", parser=html.HTMLParser(remove_comments=True))


def xhtml_text(element: Element) -> tuple[str, bool]:
    """The text that stands or, if all of it is struck through, that text and True."""
    if text := tidy(_text(element, with_struck=False)):
        return text, False
    text = tidy(_text(element, with_struck=True))
    return text, bool(text)


def _text(element: Element, with_struck: bool) -> str:
    name = local_name(element)
    # An object's content is only the stand-in for a picture or an embedded file.
    if name == "object":
        return ""
    if not with_struck and (name in _STRUCK or "line-through" in element.get("style", "")):
        return ""
    pieces = [_SPACE.sub(" ", element.text or "")]
    number = 0
    for child in element:
        inner, kind = _text(child, with_struck), local_name(child)
        if kind == "li" and inner.strip():
            number += 1
            inner = f"\n{f'{number}.' if name == 'ol' else '-'} {inner.strip()}\n"
        elif kind in ("td", "th"):
            inner = (" | " if number else "") + " ".join(inner.split())
            number += 1
        pieces += [inner, _SPACE.sub(" ", child.tail or "")]
    text = "".join(pieces)
    return f"\n{text}\n" if name in _BLOCKS else superscript(text) if name == "sup" else text
