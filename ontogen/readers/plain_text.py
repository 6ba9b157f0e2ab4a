"""Plain text, with one requirement a line or in wrapped paragraphs."""

import math
import re
from itertools import pairwise

from ontogen.language.sentences import ends_sentence
from ontogen.readers.decoding import plain_characters
from ontogen.readers.model import Block, Paragraph, Style
from ontogen.readers.names import Role, role_of
from ontogen.readers.wording import breaks_off, first_word, is_list_item

_RULE = re.compile(r"([-=_*~#])\1{2,}")
_WIDEST, _LONG_WORD = 200, 25
_TITLE = Style("Title")
_HASHES = re.compile(r"#{1,6} +")


def is_tab_separated(text: str) -> bool:
    """Excel saves a table as "Unicode text" under the name .txt."""
    rows = [line.split("\t") for line in text.split("\n", maxsplit=20)[:20] if line.strip()]
    if any({Role.ID, Role.TEXT} <= {role_of(cell.strip('"')) for cell in row} for row in rows):
        return True
    return len(rows) > 1 and all(len(row) == len(rows[0]) > 2 and all(row[:2]) for row in rows)


def _is_spaced(lines: list[str]) -> bool:
    """Whether paragraphs end in a full stop and an empty line, so that no other line ends one."""
    ends = [
        above.endswith(("]", ".")) for above, below in pairwise([*lines, ""]) if above and not below
    ]
    within = sum(ends_sentence(above) and bool(below) for above, below in pairwise(lines))
    return sum(ends) >= max(3, len(ends) * 0.7, within * 2)


def _is_stray(above: str, below: str) -> bool:
    """Whether a number begins a line though no list has begun."""
    return bool(re.match(r"(?!1\.)\d", below)) and not is_list_item(above.strip())


def _wrap_width(lines: list[str], is_spaced: bool) -> int | None:
    """The width at which the text was wrapped, if any sentence runs over the end of a line."""
    wrapped = [
        len(above)
        for above, below in pairwise(lines)
        if len(above) > 30
        and below.strip()
        and not (is_list_item(below.strip()) and not (is_spaced and _is_stray(above, below)))
        and not above.endswith((".", ":", ";"))
        and (is_spaced or breaks_off(above) or below.strip()[0].islower())
    ]
    width = max((length for length in wrapped if length <= _WIDEST), default=None)
    if width is None:
        return None
    # In a list of long lines, one that lacks its full stop says nothing about the others.
    longer = sum(len(line) > width + _LONG_WORD for line in lines)
    return width if longer <= len(wrapped) / 2 else None


def text_blocks(text: str) -> list[Block]:
    written = [line.rstrip() for line in plain_characters(text).split("\n")]
    is_spaced = _is_spaced(written)
    width = _wrap_width(written, is_spaced)
    lines: list[Block] = []
    above = ""
    for number, (raw, below) in enumerate(pairwise([*written, ""]), start=1):
        content = raw.strip()
        if not content or _RULE.fullmatch(content):
            above = ""
            continue
        line = Paragraph(content, number, indent=len(raw) - len(raw.lstrip()), close=bool(above))
        room = width - len(above) if width and above else math.inf
        line.wraps = -_LONG_WORD <= room < len(first_word(content)) + 4
        # Lines that are broken by hand are ragged.
        line.wraps |= is_spaced and 0 <= room < len(above) / 3 and above[-1].isalpha()
        if hashes := _HASHES.match(content):
            line.text, line.style = content[hashes.end() :], _TITLE
        elif _RULE.fullmatch(below.strip()) and not ends_sentence(content):
            line.style = _TITLE
        lines.append(line)
        above = raw
    return lines
