"""Tables that a document uses for layout: one for each requirement, or one around its prose."""

from ontogen.readers.model import Item, Paragraph, Reason, Sheet
from ontogen.readers.names import Role, role_of
from ontogen.readers.wording import IDENTIFIER, is_identifier, numbered_heading, obliges


def _paragraphs(text: str, line: int | None) -> list[Paragraph]:
    return [Paragraph(piece, line) for piece in text.split("\n") if piece.strip()]


def card_paragraphs(sheet: Sheet) -> list[Paragraph]:
    """The content of a box, or of a form such as "ID | R-1" above "Description | ...", as text."""
    rows = [(sheet.line(n), [c for c in row if c]) for n, row in enumerate(sheet.rows) if any(row)]
    if all(len(cells) == 1 for _, cells in rows) and not (rows and role_of(rows[0][1][0])):
        return [paragraph for line, cells in rows for paragraph in _paragraphs(cells[0], line)]
    labelled = [cells for _, cells in rows if role_of(cells[0])]
    is_header = bool(rows) and len(rows[0][1]) > 1 and all(map(role_of, rows[0][1][:2]))
    has_text = any(role_of(cells[0]) is Role.TEXT and cells[1:] for cells in labelled)
    has_id = any(role_of(c[0]) is Role.ID and c[1:] and is_identifier(c[1]) for c in labelled)
    has_code = bool(rows and IDENTIFIER.fullmatch(rows[0][1][0]))
    if is_header or (
        not (has_text and (has_id or has_code))
        and not (has_id and any(obliges(cells[-1]) for _, cells in rows))
    ):
        return []
    paragraphs = []
    for line, cells in rows:
        if len(cells) % 2 and not role_of(cells[0]):
            paragraphs += _paragraphs("\t".join(cells), line)
            continue
        for label, value in zip(cells[::2], cells[1::2], strict=False):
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
    return (
        opening + [p for p in paragraphs if p not in opening] if len(opening) == 1 else paragraphs
    )


def embedded_prose(item: Item) -> list[Paragraph]:
    """Reports of requirements tools put headings and prose in rows without a requirement's ID."""
    has_own = item.identifier and item.identifier not in item.aliases
    first = item.text.partition("\n")[0]
    if item.left_out not in (None, Reason.HEADING) or has_own:
        return []
    is_prose = item.left_out or numbered_heading(first) or (item.aliases and not obliges(item.text))
    return _paragraphs(item.text, item.line) if is_prose else []
