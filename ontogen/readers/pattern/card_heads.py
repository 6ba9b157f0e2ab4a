"""Finds the identifiers of cards that have no field for them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ontogen.readers.model import Block, Paragraph, Sheet
from ontogen.readers.names import Role, role_of
from ontogen.readers.wording import CAPTION, NO_IDENTIFIER, is_statement, series_of

# This many tables of one kind are a pattern.
COMMON = 3
_CODE = re.compile(r"[\[(/]?(?<![\w.-])([A-Z][A-Z_.-]{0,30}\d+(?:[._-]\d+)*)(?!\w)[\])/]?")


def _is_unnamed_card(sheet: Sheet) -> bool:
    roles = [role_of(row[0].rstrip(": ")) for row in sheet.rows if row[1:]]
    return Role.TEXT in roles[1:] and Role.ID not in roles and not _CODE.match(sheet.rows[0][0])


def _code_of(sheet: Sheet, below: Block | None) -> str:
    head = [cell for cell in sheet.rows[0] if not is_statement(cell)]
    caption = below.text if isinstance(below, Paragraph) and CAPTION.match(below.text) else ""
    codes = _CODE.findall(" ".join(head)) or _CODE.findall(caption)
    return codes[0] if len(codes) == 1 and not NO_IDENTIFIER.match(codes[0]) else ""


def _named(sheet: Sheet, code: str) -> Sheet:
    """With a first row for the identifier. What stood beside that is the title."""
    head = [
        cell if is_statement(cell) else _CODE.sub("", cell).strip(" :-–\n")
        for cell in sheet.rows[0]
    ]
    filled = list(filter(None, head))
    if len(filled) == 1:
        filled = filled if role_of(filled[0]) or is_statement(filled[0]) else ["Title", *filled]
        head = filled + [""] * (len(head) - len(filled))
    rows = [["ID", code] + [""] * (len(head) - 2), head, *sheet.rows[1:]]
    return replace(
        sheet,
        rows=rows,
        struck=frozenset((row + 1, column) for row, column in sheet.struck),
        lines=[sheet.line(0), *map(sheet.line, range(len(sheet.rows)))],
        cells={(row + 1, n): cell for (row, n), cell in sheet.cells.items() if row},
    )


def with_cards_named(blocks: Sequence[Block]) -> Sequence[Block]:
    """A code in the head or the caption identifies a card, if most have one of their own."""
    codes = {
        block: _code_of(block, below)
        for block, below in pairwise([*blocks, None])
        if isinstance(block, Sheet) and _is_unnamed_card(block)
    }
    distinct = set(codes.values()) - {""}
    series = set(map(series_of, distinct))
    if len(distinct) < max(COMMON, len(codes) * 0.7, len(series) * 2):
        return blocks
    return [
        _named(block, codes[block])
        if isinstance(block, Sheet) and codes.get(block) and not _has_struck_head(block)
        else block
        for block in blocks
    ]


def _has_struck_head(sheet: Sheet) -> bool:
    head = (block for (row, _), cell in sheet.cells.items() if not row for block in cell)
    return any(isinstance(block, Sheet) or block.left_out for block in head)
