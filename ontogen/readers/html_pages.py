"""Finds the page in a file, and parses it as a browser would."""

import re

from lxml import etree

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.archives import Element
from ontogen.readers.decoding import decoded, reporting_damage

# Where an element says on which line of its source it began.
LINE = "data-source-line"

_PAGE = re.compile(
    rb"\W*<(?:\?xml[^>]*>\s*<)?(?:!--|!doctype html|html|head|meta|body|table)", re.I
)
_WEB_ARCHIVE = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}MIME-Version:", re.I)
_BLOCK_TAG = re.compile(
    r"<(?P<closes>/?)(?:p|li|d[dt]|t[rd]|h[1-6]|pre|(?P<nests>div|[ou]l|table|section|blockquote))"
    r"(?=[\s>])",
    re.IGNORECASE,
)
# In XHTML these are empty, while in HTML they would take in all that follows.
_SELF_CLOSED = re.compile(
    r"<(?:title|script|style|textarea|iframe|object|s|del|su[bp])(?:\s[^<>]*)?/>", re.IGNORECASE
)


def is_page(content: bytes) -> bool:
    opening = content[:2000].replace(b"\0", b"")
    return bool(_PAGE.match(opening) or _WEB_ARCHIVE.match(opening))


def page_of(content: bytes, name: object) -> str:
    """The HTML of a file, which may be a web archive such as Confluence's export to Word."""
    if not _WEB_ARCHIVE.match(content[:2000]):
        return decoded(content, name)
    import email

    with reporting_damage(name, "a web archive"):
        parts = email.message_from_bytes(content).walk()
        pages = [p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html"]
    if not pages or not isinstance(pages[0], bytes):
        raise InputError(f"{name} is a web archive without a page.")
    return decoded(pages[0], name)


def too_deep(name: object) -> InputError:
    return InputError(f"{name} is nested deeper than the limit of {limits.XML_DEPTH} levels.")


def _with_lines(markup: str, name: object, are_wanted: bool) -> str:
    """Also refuses deep nesting, which would take the parser quadratic time."""
    line, counted, depth = 1, 0, 0

    def numbered(tag: re.Match[str]) -> str:
        nonlocal line, counted, depth
        line, counted = line + markup.count("\n", counted, tag.start()), tag.start()
        depth = max(0, depth + bool(tag["nests"]) * (-1 if tag["closes"] else 1))
        if depth > limits.XML_DEPTH * 16:
            raise too_deep(name)
        return f"{tag[0]} {LINE}={line}" if are_wanted and not tag["closes"] else tag[0]

    return _BLOCK_TAG.sub(numbered, markup)


def parse_html(markup: str, name: object, with_lines: bool = False) -> Element:
    """Lexbor closes the tags that authors leave open as HTML5 prescribes; lxml does not."""
    from selectolax.lexbor import LexborHTMLParser

    markup = _SELF_CLOSED.sub("", _with_lines(markup, name, with_lines))
    mended = LexborHTMLParser(markup).html or " "
    # A picture may stand in an attribute, which `huge_tree` allows to be long.
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = etree.fromstring(mended.encode(), parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise too_deep(name)
    return root
