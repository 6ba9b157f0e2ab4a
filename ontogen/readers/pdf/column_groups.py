"""Tables too wide for a page, whose further columns follow beside the same identifiers."""

from collections.abc import Sequence
from dataclasses import replace

from ontogen.readers.model import Block, Sheet
from ontogen.readers.wording import is_identifier


def with_column_groups_joined(blocks: Sequence[Block]) -> list[Block]:
    joined: list[Block] = []
    last: int | None = None
    for block in blocks:
        if isinstance(block, Sheet):
            if (
                last is not None
                and isinstance(left := joined[last], Sheet)
                and _goes_on(left, block)
            ):
                joined[last], last = _beside(left, block), None
                continue
            last = len(joined)
        joined.append(block)
    return joined


def _goes_on(left: Sheet, right: Sheet) -> bool:
    """Bare numbers begin anew in each table, and say nothing of what belongs together."""
    codes = [row[0] for row in left.rows]
    return (
        left.line(0) == left.line(len(codes) - 1) == right.line(0) - 1
        and codes == [row[0] for row in right.rows]
        and len(left.rows[0]) > max(3, len(right.rows[0]))
        and all(
            is_identifier(code) and not code.rstrip(".").isdigit() for code in codes[1:] or codes
        )
    )


def _beside(left: Sheet, right: Sheet) -> Sheet:
    """Without a header, the statements are the longest texts of the first group."""
    width = len(left.rows[0])
    rows = [one + other[1:] for one, other in zip(left.rows, right.rows, strict=True)]
    lines = list(map(left.line, range(len(rows))))
    if added := int(is_identifier(rows[0][0])):
        longest = max(range(1, width), key=lambda n: sum(len(row[n]) for row in left.rows))
        rows.insert(0, ["ID", *("Text" * (n == longest) for n in range(1, len(rows[0])))])
        lines.insert(0, lines[0])
    shifts = ((left, 0), (right, width - 1))
    cells = {
        (row + added, column + shift): cell
        for sheet, shift in shifts
        for (row, column), cell in sheet.cells.items()
        if column or not shift
    }
    struck = frozenset(
        (row + added, column + shift)
        for sheet, shift in shifts
        for row, column in sheet.struck
        if column or not shift
    )
    return replace(left, rows=rows, lines=lines, cells=cells, struck=struck)
