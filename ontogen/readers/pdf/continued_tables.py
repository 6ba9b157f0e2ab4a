"""Tables that run over the end of a page."""

from collections.abc import Sequence

from ontogen.readers.names import role_of
from ontogen.readers.pdf.layout import Part, Table, lines_in
from ontogen.readers.wording import ends_sentence


def last_page(row: Sequence[Sequence[Part]]) -> int:
    return max((cell[-1].page for cell in row if cell), default=0)


def _texts(row: Sequence[Sequence[Part]]) -> list[str]:
    return [" ".join(line.text for line in lines_in(cell)) for cell in row]


def _runs_on(above: Sequence[Part], below: Sequence[Part]) -> bool:
    """Whether the first cell on a page is empty, or goes on with the sentence of the one above."""
    upper, lower = list(lines_in(above)), list(lines_in(below))
    if not upper or not lower:
        return not lower
    is_open = len(upper) > 1 and not ends_sentence(upper[-1].text)
    return is_open and lower[0].text[0].islower() and not upper[0].text[0].islower()


def without_repeated_header(table: Table) -> Table:
    """Also joins the halves of a row that the end of a page has cut."""
    heads = [_texts(row) for row in table.rows[:3] if last_page(row) == table.page]
    heads = [head for n, head in enumerate(heads) if not n or _is_header(head) or not head[0]]
    rows = table.rows[:1]
    for row in table.rows[1:]:
        page = min((cell[0].page for cell in row if cell), default=0)
        if page > last_page(rows[-1]):
            tops = [cell[:1] for cell in row]
            if _texts(row) in heads:
                continue
            if _texts(tops) in heads:
                row = [cell[1:] for cell in row]
            if _runs_on(rows[-1][0], row[0]) and not _is_field(_texts(row)):
                for cell, rest in zip(rows[-1], row, strict=True):
                    cell += rest
                continue
        rows.append(row)
    table.rows = rows
    return table


def _is_field(texts: Sequence[str]) -> bool:
    """Where a card's identifier has a column of its own, a label opens each row beside it."""
    label = texts[1] if len(texts) == 3 and not texts[0] and texts[2] else ""
    return label[:1].isupper() and bool(role_of(label))


def _is_header(texts: Sequence[str]) -> bool:
    return sum(bool(role_of(text)) for text in texts) > 1


def _is_next_card(above: Table, below: Table) -> bool:
    """Whether another head is followed by the same first label."""
    if not (above.rows[1:] and below.rows[1:]) or _texts(above.rows[0]) == _texts(below.rows[0]):
        return False
    upper, lower = (
        next(filter(None, _texts(table.rows[1])), "").partition(":")[0] for table in (above, below)
    )
    return upper == lower and bool(role_of(upper))


def joined_over_pages(flow: Sequence[Part]) -> list[Part]:
    """A table goes on where the next page begins with the same columns."""
    parts: list[Part] = []
    longer: list[Table] = []
    for part in flow:
        last = parts[-1] if parts else None
        if (
            isinstance(part, Table)
            and isinstance(last, Table)
            and last_page(last.rows[-1]) < part.page
            and not _is_next_card(last, part)
            and len(last.edges) == len(part.edges)
            and all(abs(a - b) < 6 for a, b in zip(last.edges, part.edges, strict=True))
        ):
            last.rows += part.rows
            longer += [last] if last not in longer[-1:] else []
        else:
            parts.append(part)
    for table in longer:
        without_repeated_header(table)
    return parts
