"""Tables that a document uses for layout: a card for each requirement, or a box around prose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple, TypeGuard

from ontogen.readers.model import Block, Paragraph, Reason, Sheet
from ontogen.readers.names import Role, normal, role_of
from ontogen.readers.pattern.card_heads import COMMON
from ontogen.readers.pattern.conventions import LONGEST_LABEL, cell_blocks
from ontogen.readers.pattern.identifiers import LABELLED
from ontogen.readers.pattern.pieces import Cutter, Piece
from ontogen.readers.pattern.template import ASIDES, Field
from ontogen.readers.pattern.unwrapping import cell_text
from ontogen.readers.wording import (
    IDENTIFIER,
    is_identifier,
    is_sentence,
    is_statement,
    is_title,
    obliges,
    series_of,
)


class Cell(NamedTuple):
    text: str
    blocks: list[Block]
    line: int

    @property
    def label(self) -> str:
        return " ".join(self.text.split()).rstrip(": ")

    @property
    def role(self) -> Role | None:
        return role_of(self.label)


Rows = list[list[Cell]]


def _rows(sheet: Sheet) -> Rows:
    return [
        [
            Cell(text, cell_blocks(sheet, row, column), sheet.line(row))
            for column, text in enumerate(texts)
            if text
        ]
        for row, texts in enumerate(sheet.rows)
        if any(texts)
    ]


def _with_values_beside(rows: Rows) -> Rows:
    """In some cards the values stand below a row of labels, such as "ID | Status"."""
    roles = {cell.role for cell in rows[0]}
    if len(rows[0]) < 2 or Role.ID not in roles or Role.TEXT in roles or len(rows) < 3:
        return rows
    names = rows[0]
    if any(is_identifier(cell.text) for cell in names) or len(rows[1]) != len(names):
        return rows
    if not any(is_identifier(cell.text) for cell in rows[1]):
        return rows
    paired: Rows = []
    for row, below in zip(rows[1:], [*rows[2:], []], strict=True):
        if len(row) == len(names) and any(is_identifier(cell.text) for cell in row):
            is_stated = any(c.role is Role.TEXT or is_sentence(c.text) for c in below[:1])
            if not is_stated or any(obliges(cell.text) for cell in row):
                return rows
            pairs = sorted(zip(names, row, strict=True), key=lambda p: p[0].role is not Role.ID)
            paired += map(list, pairs)
        elif [cell.text for cell in row] != [cell.text for cell in names]:
            paired.append(row)
    return paired


def _with_code_marked(row: list[Cell]) -> list[Cell]:
    """A code beside a demand is its identifier, even if no other is of its series."""
    code = row[0]
    if len(row) != 2 or not IDENTIFIER.fullmatch(code.text) or not obliges(row[1].text):
        return row
    return [Cell(f"{code.text}:", [Paragraph(f"{code.text}:", code.line)], code.line), row[1]]


class Cards:
    def __init__(self, cutter: Cutter, blocks: Sequence[Block]) -> None:
        sheets = (block for block in blocks if isinstance(block, Sheet))
        firsts = Counter(
            label
            for sheet in sheets
            for label in {normal(row[0][:LONGEST_LABEL]) for row in sheet.rows if row[1:]}
        )
        self.repeated = {label for label, n in firsts.items() if n > 2 and label[-1:].isalpha()}
        self.cutter, self.schemes, self.template = cutter, cutter.schemes, cutter.template
        self.numbers = count(1)
        heads = {
            block.rows[0][0]
            for block, below in pairwise(blocks)
            if isinstance(block, Sheet) and len(block.rows) == 1 and isinstance(below, Paragraph)
            if is_statement(below.text)
        }
        self.has_heads = (
            sum(
                any(map(IDENTIFIER.search, block.rows[0])) and sum(map(bool, block.rows[1])) == 1
                for block in blocks
                if isinstance(block, Sheet) and block.rows[1:]
            )
            >= COMMON
        )
        self.banners = heads if len(heads) >= COMMON or self.has_heads else set()

    def pieces(self, sheet: Sheet, is_awaited: bool) -> list[Piece | Sheet] | None:
        """None for any other table. `is_awaited`: an identifier above still lacks its statement."""
        rows = _rows(sheet)
        if all(len(row) == 1 for row in rows) and not self._heads_a_list(rows):
            content = [part for row in rows for part in self._content(row[0].blocks)]
            is_card = sum(isinstance(part, Piece) and bool(part.tag) for part in content) == 1
            is_card &= len(content) < 30
            return self._numbered(content) if is_card else content
        rows = self._paired(rows) or _with_values_beside(rows)
        if any(row[0].role in ASIDES for row in rows):
            rows = [_with_code_marked(row) for row in rows]
        if not self._is_card(rows, is_awaited):
            return None
        if self._is_banner(rows):
            rows = [*self._head_apart(rows[0]), *rows[1:]]
        pieces = [piece for row in rows for piece in self._row(row)]
        demands = [piece.left_out for piece in pieces if obliges(piece.text)]
        if sheet.struck and set(demands) == {Reason.STRUCK}:
            for piece in pieces:
                piece.left_out = Reason.STRUCK
        return self._numbered(pieces)

    def _paired(self, rows: Rows) -> Rows:
        """A row of labels above one of values, whose statement stands outside the table."""
        if len(rows) != 2 or len(rows[0]) != len(rows[1]) or rows[0][0].role is not Role.ID:
            return []
        is_stated = any(c.role is Role.TEXT or is_statement(c.text) for row in rows for c in row)
        if is_stated or series_of(rows[1][0].text) not in self.schemes.series - {""}:
            return []
        return [list(pair) for pair in zip(*rows, strict=True)]

    def _head_apart(self, head: list[Cell]) -> Rows:
        """Cells without labels beside the identifier: the longest is the title."""
        code = next(cell for cell in head if self._tag_form(cell) is not None)
        others = [cell for cell in head if cell is not code]
        if not others or any(self._is_label(cell) or ":" in cell.text for cell in others):
            return [head]
        title = max(others, key=lambda cell: len(cell.text))
        named = [
            [Cell("Title" if cell is title else "Tags", [], cell.line), cell] for cell in others
        ]
        return [[code], *named]

    def _heads_a_list(self, rows: Rows) -> bool:
        roles = [row[0].role for row in rows]
        return bool(roles and roles[0] and not any(roles[1:]))

    def _numbered(self, parts: Sequence[Piece | Sheet]) -> list[Piece | Sheet]:
        """A table may hold several cards. Each one's identifier is moved to its front."""
        tagged = [n for n, part in enumerate(parts) if isinstance(part, Piece) and part.tag]
        self._keep_main_identifiers([p for p in parts if isinstance(p, Piece) and p.tag])
        tagged = [n for n in tagged if isinstance(p := parts[n], Piece) and p.tag]
        ahead = [p.field.label for p in parts[: min(tagged, default=0)] if _is_field(p) and p.field]
        starts = [0]
        for before, place in pairwise(tagged):
            opening = (
                n
                for n in range(place - 1, before, -1)
                if _is_field(p := parts[n]) and p.field and [p.field.label] == ahead[:1]
            )
            starts.append(next(opening, place))
        ordered: list[Piece | Sheet] = []
        for start, end in zip(starts, [*starts[1:], len(parts)], strict=True):
            card, number = parts[start:end], next(self.numbers)
            for piece in card:
                if isinstance(piece, Piece):
                    piece.card = number
            ordered += sorted(card, key=lambda part: not (isinstance(part, Piece) and part.tag))
        return ordered

    def _keep_main_identifiers(self, tagged: Sequence[Piece]) -> None:
        """Of two in one cell, that of the larger scheme counts. The other is a former name."""
        best: dict[int, tuple[int, Piece]] = {}
        for piece in tagged:
            size = self.schemes.sizes.get(series_of(piece.tag.code if piece.tag else ""), 0)
            best[piece.cell] = max(best.get(piece.cell, (-1, piece)), (size, piece), key=_first)
        for piece in tagged:
            if piece.tag and piece.tag.form == LABELLED and best[piece.cell][1] is not piece:
                piece.field, piece.tag = Field("ID", Role.ID, piece.tag.code), None

    def _tag_form(self, cell: Cell) -> str | None:
        tag = self.schemes.opening(cell.text.partition("\n")[0])
        return tag.form if tag and (not tag.rest or tag.is_marked or " " not in tag.code) else None

    def _is_card(self, rows: Rows, is_awaited: bool) -> bool:
        first = rows[0]
        if len(first) > 1 and all(cell.role for cell in first[:2]) and first[0].text[-1] != ":":
            return False
        roles = {self.template.role(row[0].label) for row in rows if row[1:] or row[0].role}
        demands = any(
            obliges(row[-1].text) or (is_sentence(row[0].text) and not row[1:]) for row in rows
        )
        pairs = [pair for row in rows for pair in pairwise(row)]
        labels = sum(self._is_label(row[0]) for row in rows)
        if any(self._tag_form(cell) == LABELLED for row in rows[:3] for cell in row):
            return True
        named = (b.text for a, b in pairs if self.schemes.is_label(a.label))
        if codes := list(filter(is_identifier, named)):
            is_member = any(series_of(code.strip("/[")) in self.schemes.series for code in codes)
            return Role.TEXT in roles or demands or is_member
        if self._is_banner(rows):
            return True
        if any(self._tag_form(cell) is not None for cell in first[:2]):
            column = self._tag_form(first[0]) is None
            others = sum(
                self._tag_form(row[column]) is not None for row in rows[1:] if row[column:]
            )
            if Role.TEXT in roles or (labels > others and not column):
                return True
            if len(rows) == 1 and not column and not is_identifier(first[0].text):
                return True
            is_alone = len(rows) > 1 and not others and not column
            has_fields = all(not row[1:] and self.template.field(row[0].text) for row in rows[1:])
            if is_alone and (has_fields or (demands and not obliges(first[-1].text))):
                return True
        if any(len(row) > 2 for row in rows) and not (is_awaited and Role.TEXT in roles):
            return False
        stated = any(row[0].role is Role.TEXT and obliges(row[-1].text) for row in rows)
        return stated or (is_awaited and Role.TEXT in roles) or labels * 2 > len(rows) > 1

    def _is_banner(self, rows: Rows) -> bool:
        """Whether the head has an identifier and no sentence, and the statement stands below."""
        first, *others = rows
        codes = [cell for cell in first if self._tag_form(cell) is not None]
        if len(codes) != 1 or any(is_statement(cell.text) for cell in first):
            return False
        if not others:
            # The end of a page may part the statement from its head.
            return first[0].text in self.banners
        return not others[0][1:] and is_sentence(others[0][0].text) and self.has_heads

    def _is_label(self, cell: Cell) -> bool:
        label = normal(cell.label[: LONGEST_LABEL + 1])
        return bool(cell.role) or label in self.template.learned or label in self.repeated

    def _content(self, blocks: Sequence[Block]) -> Iterator[Piece | Sheet]:
        for block in blocks:
            yield from [block] if isinstance(block, Sheet) else self.cutter.pieces(block)

    def _row(self, row: Sequence[Cell]) -> Iterator[Piece]:
        cells = list(row)
        while cells:
            cell = cells.pop(0)
            is_short = len(cell.text) <= LONGEST_LABEL and not is_sentence(cell.text)
            if len(cells) == 1 and self._has_title_beside(cell, cells[0]):
                joined = f"{cell.label}: {cells.pop().label}"
                cell = Cell(joined, [Paragraph(joined, cell.line)], cell.line)
            is_whole = self._tag_form(cell) is not None or ": " in cell.text
            if is_short and not is_whole and (cells or self._is_label(cell)):
                values = [cells.pop(0)] if cells else []
                while cells and not (self._is_label(cells[0]) or cells[0].text.endswith(":")):
                    if cells[1:] and len(row) % 2 == 0:
                        break
                    values.append(cells.pop(0))
                pieces = self._labelled(cell, values)
            else:
                pieces = [p for b in _flat(cell.blocks) for p in self.cutter.pieces(b)]
                for place, piece in enumerate(pieces):
                    piece.is_heading = piece.may_head = False
                    if len(row) > 1 and piece.tag and cell is not row[0] and not place:
                        piece.tag = (
                            piece.tag if piece.tag.form == LABELLED or not row[0].role else None
                        )
            number = next(self.numbers)
            for piece in pieces:
                piece.cell = number
            yield from pieces

    def _has_title_beside(self, cell: Cell, beside: Cell) -> bool:
        tag = self.schemes.opening(cell.label)
        is_bare = bool(tag and not tag.rest and tag.form != LABELLED)
        return is_bare and is_title(beside.label) and ": " not in beside.text

    def _labelled(self, label: Cell, values: Sequence[Cell]) -> list[Piece]:
        paragraphs = [block for value in values for block in _flat(value.blocks)]
        kept = [paragraph for paragraph in paragraphs if not paragraph.left_out]
        first, *others = kept or [Paragraph("", label.line)]
        pieces = [self.cutter.labelled(label.label, first)]
        for paragraph in [*others, *(p for p in paragraphs if p.left_out)]:
            for piece in self.cutter.pieces(paragraph):
                piece.tag, piece.is_heading, piece.may_head = None, False, False
                if piece.field and piece.field.role not in ASIDES:
                    piece.field = None
                pieces.append(piece)
        return pieces


def _first(pair: tuple[int, Piece]) -> int:
    return pair[0]


def _is_field(part: Piece | Sheet) -> TypeGuard[Piece]:
    return isinstance(part, Piece) and bool(part.field)


def _flat(blocks: Sequence[Block]) -> list[Paragraph]:
    return [
        Paragraph(cell_text([block]), block.line(0)) if isinstance(block, Sheet) else block
        for block in blocks
    ]
