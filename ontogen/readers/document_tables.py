"""Tables that a document uses for layout: one for each requirement, or one around its prose."""

from collections.abc import Iterator, Sequence

from ontogen.readers.model import Item, Paragraph, Reason, Sheet
from ontogen.readers.names import Role, role_of
from ontogen.readers.wording import (
    BINDING,
    IDENTIFIER,
    is_identifier,
    is_sentence,
    labelled_field,
    numbered_heading,
    obliges,
)

# Each row's line, and those of its cells that are not empty.
Rows = list[tuple[int, list[str]]]


def _paragraphs(text: str, line: int | None) -> list[Paragraph]:
    return [Paragraph(piece, line) for piece in text.split("\n") if piece.strip()]


def _is_labelled_id(cell: str) -> bool:
    field = labelled_field(cell)
    return bool(field and field[1] is Role.ID and is_identifier(field[2]))


def _as_fields(rows: Rows) -> Rows:
    """Below "ID | Status", a row "R-1 | draft" and a row with nothing but the text make a form."""
    names = rows[0][1]
    roles = set(map(role_of, names))
    pairs = zip(rows[1::2], rows[2::2], strict=False)
    if Role.ID not in roles or Role.TEXT in roles or len(rows) < 3 or len(rows) % 2 == 0:
        return rows
    fields: Rows = []
    for (line, values), text in pairs:
        if len(values) != len(names) or text[1][1:] or not is_sentence(text[1][0]):
            return rows
        cells = sorted(
            zip(names, values, strict=True), key=lambda cell: role_of(cell[0]) is not Role.ID
        )
        fields += [(line, list(cells[0])), text, *((line, list(cell)) for cell in cells[1:])]
    return fields


def _is_form(rows: Rows) -> bool:
    first = rows[0][1]
    if len(first) > 1 and all(map(role_of, first[:2])):
        return False
    fields = {role_of(cells[0]): cells[1] for _, cells in rows if cells[1:]}
    demands = any(
        obliges(cells[-1]) or (is_sentence(cells[0]) and not cells[1:]) for _, cells in rows
    )
    if is_identifier(fields.get(Role.ID, "")) or any(map(_is_labelled_id, first)):
        return Role.TEXT in fields or demands
    if IDENTIFIER.fullmatch(first[0]):
        has_more = any(IDENTIFIER.fullmatch(cells[0]) for _, cells in rows[1:])
        return Role.TEXT in fields or (
            demands and len(rows) > 1 and not has_more and not obliges(first[-1])
        )
    return obliges(fields.get(Role.TEXT, "")) and all(len(cells) <= 2 for _, cells in rows)


def card_paragraphs(sheet: Sheet) -> list[Paragraph]:
    """The content of a box, or of a form such as "ID | R-1" above "Description | ...", as text.

    A field whose label has no known meaning comes as other table content.
    """
    rows = [(sheet.line(n), [c for c in row if c]) for n, row in enumerate(sheet.rows) if any(row)]
    if all(len(cells) == 1 for _, cells in rows) and not (rows and role_of(rows[0][1][0])):
        return [paragraph for line, cells in rows for paragraph in _paragraphs(cells[0], line)]
    rows = _as_fields(rows)
    if not _is_form(rows):
        return []
    paragraphs = []
    for line, cells in rows:
        if any(map(_is_labelled_id, cells)):
            paragraphs += [Paragraph(cell, line) for cell in cells]
            continue
        if len(cells) % 2 and not (role_of(cells[0]) and cells[1:]):
            paragraphs += _paragraphs("\t".join(cells), line)
            continue
        if len(cells) % 2:
            cells = [*cells[:-2], " ".join(cells[-2:])]
        for label, value in zip(cells[::2], cells[1::2], strict=True):
            label = label.rstrip(": ")
            if role_of(label) is Role.TEXT and is_identifier(value):
                paragraphs.append(Paragraph(f"ID: {value}", line))
            elif role_of(label) or IDENTIFIER.fullmatch(label) or obliges(value):
                paragraphs.append(Paragraph(f"{label}: {value}", line))
            else:
                paragraphs.append(Paragraph(f"{label}: {value}", line, left_out=Reason.TABLE))
    if sheet.struck and not any(
        obliges(cell) and (n, column) not in sheet.struck
        for n, row in enumerate(sheet.rows)
        for column, cell in enumerate(row)
    ):
        return [Paragraph(p.text, p.line, left_out=Reason.STRUCK) for p in paragraphs]
    # The identifier opens the requirement, wherever the form has it.
    opening = [p for p in paragraphs if role_of(p.text.partition(":")[0]) is Role.ID]
    if len(opening) != 1:
        return paragraphs
    return opening + [p for p in paragraphs if p is not opening[0]]


def demanding_rows(rows: Sequence[Item]) -> Iterator[Item]:
    """A table of signals or parameters may have a requirement in a cell; its row is the context."""
    for row in rows:
        cells = row.text.split(" | ")
        if row.left_out is Reason.TABLE and any(
            BINDING.search(c) and is_sentence(c) for c in cells
        ):
            row.left_out, row.identifier = None, ""
            yield row


def embedded_prose(item: Item) -> list[Paragraph]:
    """Reports of requirements tools put headings and prose in rows without a requirement's ID."""
    has_own = item.identifier and item.identifier not in item.aliases
    first = item.text.partition("\n")[0]
    if item.left_out not in (None, Reason.HEADING) or has_own:
        return []
    is_prose = item.left_out or numbered_heading(first) or (item.aliases and not obliges(item.text))
    return _paragraphs(item.text, item.line) if is_prose else []
