"""Reads the links out of a cell or field, as the requirements tools write them."""

import re
from functools import lru_cache

from ontogen.readers.model import Item, Link
from ontogen.readers.names import Role, names_test, normal, role_of
from ontogen.readers.wording import IDENTIFIER, without_bullet

_SEPARATOR = re.compile(r"([\n,;|])")
# DOORS: "/Project/Folder/Module/SYS_12", or the module and the object with a space between them.
PATH = re.compile(r"(?:/[^/\n]+)*?/(?P<module>[^/\n]+?)(?:/|:? |#)(?P<name>[\w.-]*\d)")
_NOTHING = frozenset(
    "|n a|na|none|no|yes|x|tbd|tbc|new|true|false|keine?|keine|nein|ja|offen|neu".split("|")
)
# Jira: "Inward issue link (Blocks)". DOORS Next: "Link:Satisfied By (<)".
_KIND_IN_NAME = re.compile(
    r"(?:in|out)ward issue link \((.+)\)|(?:incoming )?link ?: ?(.+?)(?: \([<>].*\))?", re.I
)
_INCOMING = re.compile(r"(?:in ?links?|incoming|inward|eingehend)")
# Polarion: "implements: DOOR-12 - Title".
_KIND_IN_CELL = re.compile(r"([^\W\d]+(?: [^\W\d]+){0,3}) ?: +(?=\S)")
_WITH_TITLE = re.compile(r"\[?(?:ISSUE:)?([\w./~-]*\d\w*)(?:\] |\]$| [-–] |: )")


@lru_cache(maxsize=1024)
def _kind(column: str) -> tuple[str, bool]:
    named = _KIND_IN_NAME.fullmatch(column)
    return (named[1] or named[2] if named else column), bool(_INCOMING.match(normal(column)))


def links_in(column: str, cell: str) -> tuple[list[Link], bool]:
    """The links, and whether they are all that the cell says."""
    kind, incoming = _kind(column)
    links, complete, in_title = [], True, False
    pieces = _SEPARATOR.split(cell)
    for separator, piece in zip(["\n", *pieces[1::2]], pieces[::2], strict=True):
        in_title &= separator == ","
        piece = without_bullet(piece.strip()).strip("`")
        if named := _KIND_IN_CELL.match(piece):
            kind, piece = named[1], piece[named.end() :]
        if not piece or normal(piece[:20]) in _NOTHING:
            continue
        if titled := _WITH_TITLE.match(piece):
            names, in_title = [titled[1]], True
        elif in_title and not named and not IDENTIFIER.fullmatch(piece):
            continue
        elif len(piece) < 300 and PATH.fullmatch(piece):
            names = [piece]
        elif " " not in piece:
            is_name = not piece.isalpha() or names_test(kind)
            names = [piece[1:-1] if piece[0] + piece[-1] == "[]" else piece] if is_name else []
            complete &= is_name
        elif re.fullmatch(r"[\d. ]+", piece):
            names = piece.split()
        elif re.fullmatch(r"[^\W\d]+\.? \d[\w.]*", piece) or column.lower().startswith("link:"):
            names = [piece]
        else:
            names, complete = IDENTIFIER.findall(piece), False
        links += [Link(kind, name, incoming) for name in names]
    return links, complete and bool(links)


def add_value(item: Item, name: str, value: str) -> None:
    """Give the item an attribute or, where the name says so, links."""
    if role_of(name) is Role.LINK:
        links, complete = links_in(name, value)
        item.links += links
        if complete:
            return
    item.attributes.append((name, value))
