"""Reads back the decisions that reviewers typed into the trace matrix."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from ontogen.edits import matrix_columns as matrix
from ontogen.edits.matrix_ends import Ends, Row
from ontogen.edits.model import Changes, Decision, Link, fold
from ontogen.edits.validation import decision_of
from ontogen.edits.wording import UNKNOWN_TEXT, tidy
from ontogen.errors import InputError
from ontogen.readers.sheets import Sheet, read_sheets

_CUSTOMER = (
    matrix.CUSTOMER_ID,
    matrix.CUSTOMER_TEXT,
    matrix.CUSTOMER_DOCUMENT,
    matrix.CUSTOMER_IRI,
)
_DESIGN = (matrix.DESIGN_ID, matrix.DESIGN_TEXT, matrix.DESIGN_DOCUMENT, matrix.DESIGN_IRI)
_OTHER_HEADINGS = {
    matrix.DECISION: "decision, accept/reject, entscheidung, annehmen/ablehnen",
    matrix.CUSTOMER_ID: "kunden-id",
    matrix.DESIGN_ID: "entwurfs-id",
    matrix.COMMENT: "comments, note, notes, remark, remarks, "
    "kommentar, bemerkung, anmerkung, notiz",
}
_HEADINGS = {
    fold(heading): column
    for column in (*matrix.COLUMNS, matrix.COMMENT)
    for heading in (column, *_OTHER_HEADINGS.get(column, column).split(", "))
}
_REQUIRED = {matrix.CUSTOMER_ID, matrix.DESIGN_ID, matrix.DECISION}
_UNDECIDED = re.compile(r"[-–—?.]*|open|offen|tbd|todo|pending|unklar|unclear", re.IGNORECASE)
_BEFORE_REMARK = re.compile(r"[,;:(\n]| [-–] ")
# "ok, but only for variant B" is no decision.
_RESERVATION = re.compile(
    r"\?|\b(?:but|if|only|unless|except|maybe|partly|partially|not|no"
    r"|aber|wenn|falls|nur|außer|sofern|vielleicht|evtl|teilweise|nicht|nein)\b",
    re.IGNORECASE,
)


def matrix_changes(path: Path) -> Changes:
    tables = [rows for sheet in read_sheets(path) if (rows := _rows(sheet)) is not None]
    if not tables:
        raise InputError(
            f"{path} is no trace matrix: no row has the headings {', '.join(sorted(_REQUIRED))}. "
            "`ontogen matrix req.ttl -o matrix.xlsx` writes one."
        )
    rows = [row for table in tables for row in table]
    customers, designs = Ends(rows, *_CUSTOMER), Ends(rows, *_DESIGN)
    changes = Changes()
    decided: dict[tuple[object, ...], list[tuple[Row, Link]]] = defaultdict(list)
    for row in rows:
        if _UNDECIDED.fullmatch(row[matrix.DECISION].strip()):
            continue
        try:
            for link in _links(row, customers, designs):
                decided[link.subject, link.fingerprint].append((row, link))
        except InputError as cause:
            changes.not_carried.append(f"{row.place}: {cause}")
    for found in decided.values():
        link = found[0][1]
        if all(other.decision == link.decision for _, other in found):
            changes.entries.append(link)
        else:
            places = " and ".join(row.place for row, _ in found)
            changes.not_carried.append(
                f"{places}: they disagree on {link.customer} / {link.design}"
            )
    return changes


def _rows(sheet: Sheet) -> list[Row] | None:
    """The rows below the headings, wherever those are."""
    rows, columns = [], None
    for number, cells in enumerate(sheet.rows, start=1):
        place = f"{sheet.name}, row {number}" if sheet.name else f"row {number}"
        if columns and fold(cells[columns[matrix.CUSTOMER_ID]]) not in _HEADINGS:
            rows.append(Row(place, {column: cells[at] for column, at in columns.items()}))
            continue
        named = [_HEADINGS.get(fold(cell)) for cell in cells]
        if _REQUIRED.issubset(named):
            if named.count(matrix.DECISION) > 1:
                raise InputError(f"{place}: there are several decision columns. Keep one.")
            columns = {column: at for at, column in enumerate(named) if column}
    return rows if columns else None


def _links(row: Row, customers: Ends, designs: Ends) -> Iterator[Link]:
    decision, remark = _decision(row[matrix.DECISION])
    note = "; ".join(filter(None, (remark, tidy(row[matrix.COMMENT]))))
    of_design = designs.in_row(row)
    for customer in customers.in_row(row):
        for design in of_design:
            marks = " ".join(end.mark or UNKNOWN_TEXT for end in (customer, design))
            known = customer.mark and design.mark
            yield Link(
                customer.identifier,
                design.identifier,
                decision,
                customer.document,
                design.document,
                marks if customer.mark or design.mark else "",
                (customer.text, design.text) if known and decision == "accept" else (),
                note=note,
            )


def _decision(cell: str) -> tuple[Decision, str]:
    word, remark = [*_BEFORE_REMARK.split(cell.strip(), maxsplit=1), ""][:2]
    decision = decision_of(word)
    doubtful = "?" in remark or decision_of(remark) not in (None, decision)
    if not decision or doubtful or (decision == "accept" and _RESERVATION.search(remark)):
        raise InputError(f"“{tidy(cell)}” is no clear decision; write accept or reject")
    return cast(Decision, decision), tidy(remark).removesuffix(")" if "(" not in remark else "")
