"""Finds the row, or the two rows, that name a table's columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ontogen.options import ReadOptions
from ontogen.readers.names import Role, names_requirement, names_test, normal, role_of, same_name
from ontogen.readers.wording import IDENTIFIER, ends_sentence, obliges

Row = Sequence[str]

_HEADER_SEARCH_ROWS = 50
_LONGEST_NAME, _USUAL_NAME = 80, 40
_OTHER_PARTY = re.compile(r"supplier|vendor|bidder|liefer|bieter|auftragnehmer")


@dataclass(frozen=True)
class Header:
    """The rows from `start` up to `end`, which are none in a table without a header."""

    start: int
    end: int
    names: list[str]


def find_header(rows: Sequence[Row], options: ReadOptions) -> Header:
    number = _naming_row(rows, options)
    if number is None:
        return Header(0, 0, [""] * len(rows[0]) if rows else [])
    row = [" ".join(cell.split()) for cell in rows[number]]
    if rows[number + 2 : number + 3] and _subdivides(rows[number + 1], rows[number]):
        return Header(number, number + 2, _joined_names(row, rows[number + 1]))
    if number and _groups(rows[number - 1], row):
        return Header(number - 1, number + 1, _joined_names(rows[number - 1], row))
    return Header(number, number + 1, row)


def names_columns(row: Row) -> bool:
    """Whether the row is clearly a header, wherever it stands."""
    names = [cell for cell in row if cell]
    if any(len(name) > _USUAL_NAME or name[-1].isdigit() for name in names[:3]):
        return False
    return {Role.ID, Role.TEXT} <= set(map(role_of, names)) and _are_names(names)


def _are_names(row: Row) -> bool:
    return not any(_is_data(cell) or cell.endswith(":") for cell in row)


def _subdivides(below: Row, row: Row) -> bool:
    """Below a merged cell, each of its columns has a name; no requirement stands there."""
    pairs = list(zip(row, below, strict=True))
    is_data = any(
        role_of(upper) in (Role.ID, Role.TEXT)
        and lower not in ("", upper)
        and not (role_of(lower) or role_of(f"{upper} {lower}"))
        for upper, lower in pairs
    )
    is_split = any(
        upper and first and second and not beside
        for (upper, first), (beside, second) in pairwise(pairs)
    )
    has_sentence = any(ends_sentence(lower) for upper, lower in pairs if lower != upper)
    return is_split and not is_data and _are_names(below) and not has_sentence


def _groups(above: Row, row: Row) -> bool:
    """Unlike a title or a line of document data, groups begin further right too."""
    is_gapped = not all(above) and any(above[2:]) and sum(map(bool, above)) > 1
    is_needed = any(upper and lower in ("", upper) for upper, lower in zip(above, row, strict=True))
    has_digits = any(character.isdigit() for cell in above for character in cell)
    return is_gapped and _are_names(above) and (is_needed or not has_digits)


def _joined_names(upper: Row, lower: Row) -> list[str]:
    """A group's name is added where the column's own says too little, or the wrong thing."""
    names, group = [], ""
    counts = Counter(lower)
    for top, name in zip(upper, lower, strict=True):
        group = top or group
        role = role_of(name)
        is_foreign = role in (Role.STATUS, Role.TYPE) and (
            names_test(group) or _OTHER_PARTY.search(normal(group))
        )
        is_vague = role is None or (counts[name] > 1 and not names_requirement(group))
        if name and name != group and (is_vague or is_foreign):
            name = f"{group} {name}"
        names.append(" ".join((name or top).split()))
    return names


def _naming_row(rows: Sequence[Row], options: ReadOptions) -> int | None:
    """Titles and a block of document data may stand above it."""
    wanted = [name for name in (options.id_column, options.text_column) if name]
    filled = [(n, row) for n, row in enumerate(rows[: 20 * _HEADER_SEARCH_ROWS]) if any(row)]
    filled = filled[:_HEADER_SEARCH_ROWS]
    best, best_score = None, 0.0
    for number, row in filled:
        cells = [cell for cell in row if cell]
        roles = {role_of(cell) for cell in cells}
        score = 2.0 * len(roles & {Role.ID, Role.TEXT}) + 0.5 * len(roles - {None})
        score += 4 * sum(same_name(cell, name) for cell in cells for name in wanted)
        if any(_is_data(cell) for cell in cells):
            if best_score >= 5 or (any(map(obliges, cells)) and best is not None):
                break
            score = score if score >= 4 else 0
        if len(cells) == 1 and any(sum(map(bool, below)) > 1 for _, below in filled):
            score = 0
        if score and score + len(cells) / 100 > best_score:
            best, best_score = number, score + len(cells) / 100
    if best_score >= 2:
        return best
    # With unknown names, the header is the first full row if that holds no data.
    width = max((sum(map(bool, row)) for _, row in filled), default=0)
    for number, row in filled[:-1]:
        if sum(map(bool, row)) >= max(2, width * 0.6):
            return None if any(_is_data(cell) or cell.isdigit() for cell in row) else number
    return None


def _is_data(cell: str) -> bool:
    if len(cell) > _LONGEST_NAME or (cell.count(" ") >= 3 and obliges(cell)):
        return True
    return bool(re.fullmatch(r"[\d.]+", cell) or IDENTIFIER.fullmatch(cell)) and not role_of(cell)
