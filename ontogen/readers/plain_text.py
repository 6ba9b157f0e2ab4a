"""Plain text, with one requirement a line or in wrapped paragraphs."""

import math
import re
from itertools import pairwise

from ontogen.readers.decoding import plain_characters
from ontogen.readers.model import Block
from ontogen.readers.names import Role, role_of
from ontogen.readers.unwrapping import Line, breaks_off, unwrap, vocabulary
from ontogen.readers.wording import ends_sentence, first_word, is_list_item, leading_identifier

_RULE = re.compile(r"([-=_*~#])\1{2,}")
_WIDEST, _LONG_WORD = 200, 25
_HASHES = re.compile(r"#{1,6} +")


def is_tab_separated(text: str) -> bool:
    """Excel saves a table as "Unicode text" under the name .txt."""
    rows = [line.split("\t") for line in text.split("\n", maxsplit=20)[:20] if line.strip()]
    if any({Role.ID, Role.TEXT} <= {role_of(cell.strip('"')) for cell in row} for row in rows):
        return True
    return len(rows) > 1 and all(len(row) == len(rows[0]) > 2 and all(row[:2]) for row in rows)


def _wrap_width(lines: list[str]) -> int | None:
    """The width at which the text was wrapped, if any sentence runs over the end of a line."""
    wrapped = [
        len(above)
        for above, below in pairwise(lines)
        if len(above) > 30
        and below.strip()
        and not is_list_item(below.strip())
        and not above.endswith((".", ":", ";"))
        and (breaks_off(above) or below.strip()[0].islower())
    ]
    width = max((length for length in wrapped if length <= _WIDEST), default=None)
    if width is None:
        return None
    # In a list of long lines, one that lacks its full stop says nothing about the others.
    longer = sum(len(line) > width + _LONG_WORD for line in lines)
    return width if longer <= len(wrapped) / 2 else None


def text_blocks(text: str) -> list[Block]:
    written = [line.rstrip() for line in plain_characters(text).split("\n")]
    width = _wrap_width(written)
    texts = [line.strip() for line in written]
    # Where empty lines part the paragraphs, the end of a sentence does not.
    packed = sum(ends_sentence(above) and bool(below) for above, below in pairwise(texts))
    spaced = sum(ends_sentence(above) and not below for above, below in pairwise(texts[:-1]))
    lines = []
    above, opening_indent, identified = "", 0, False
    for number, (raw, below) in enumerate(pairwise([*written, ""]), start=1):
        content = raw.strip()
        if not content or _RULE.fullmatch(content):
            above = ""
            continue
        indent = len(raw) - len(raw.lstrip())
        hashes = _HASHES.match(content)
        room = width - len(above) if width else math.inf
        wraps = -_LONG_WORD <= room < len(first_word(content)) + 4
        opens = bool(leading_identifier(content)[0])
        runs_on = (indent > opening_indent and identified) or (
            wraps and (identified or spaced >= packed)
        )
        is_heading = bool(hashes or (_RULE.fullmatch(below.strip()) and not ends_sentence(content)))
        content = content[hashes.end() :] if hashes else content
        lines.append(
            Line(content, number, not above or bool(hashes), wraps, runs_on, is_heading, indent)
        )
        if opens or not above or content[0].isdigit():
            opening_indent, identified = indent, opens or content[0].isdigit()
        above = raw
    return [*unwrap(lines, vocabulary(texts) if "-\n" in text else frozenset())]
