"""The trace matrix: a row for each link, each uncovered and each orphaned requirement."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ontogen.edits import matrix_columns as column
from ontogen.edits.built import built_from
from ontogen.edits.embedded import with_fingerprints_of
from ontogen.edits.model import Edits
from ontogen.edits.model import Link as LinkEntry
from ontogen.edits.notes import Note, standing_with_notes
from ontogen.errors import InputError
from ontogen.rdf.store import Store
from ontogen.reports.check.limits import Limits
from ontogen.reports.coverage import Coverage, End, Link, coverage
from ontogen.tables import Table

SHEET = "Trace matrix"

_NOBODY = End("", "", "", "")


def trace_matrix(store: Store, edits: Edits | None = None, *, with_notes: bool = False) -> Table:
    """`edits` apply at once. Reviewers' notes are left out unless asked for."""
    found = coverage_of_both_sides(store, edits)
    links = defaultdict(list)
    for link in found.links:
        links[link.customer].append(link)
    rows = [
        link
        for customer in found.customers
        for link in links[customer] or [Link(customer, _NOBODY, "", None, ())]
    ]
    orphans = (design for design, state in found.designs.items() if state == "orphaned")
    rows += [Link(_NOBODY, design, "", None, ()) for design in orphans]
    return matrix_of(with_broken_limits(rows, Limits(store)), found, with_notes=with_notes)


def with_broken_limits(links: Sequence[Link], limits: Limits) -> list[Link]:
    """Proposals are compared too, so that a reviewer knows before accepting one."""
    pairs = [(link.customer.iri, link.design.iri) for link in links]
    broken = limits.broken(filter(all, pairs))
    return [
        replace(link, reasons=(f"breaks-limit: {broken[pair]}", *link.reasons))
        if pair in broken
        else link
        for link, pair in zip(links, pairs, strict=True)
    ]


def matrix_of(links: Iterable[Link], found: Coverage, *, with_notes: bool = False) -> Table:
    columns = (*column.COLUMNS, column.COMMENT) if with_notes else column.COLUMNS
    rows = [
        (found.customers.get(link.customer, "orphaned"), *_cells(link))[: len(columns)]
        for link in links
    ]
    return Table(columns, rows, choices={column.DECISION: (column.ACCEPT, column.REJECT)})


def report_on_links(store: Store, edits: Edits, note: Note) -> None:
    """As a build does, name the entries that do not apply or do not count."""
    built = built_from(store)
    standing_with_notes(LinkEntry, built.locator, with_fingerprints_of(built.edits, edits), note)


def for_reading(matrix: Table, *, texts: bool = False) -> Table:
    """The columns that fit in a terminal. To decide on a pair, one needs its texts."""
    wanted = [column.CUSTOMER_ID, column.DESIGN_ID, column.STATUS, column.SCORE, column.REASONS]
    wanted += [column.CUSTOMER_TEXT, column.DESIGN_TEXT] if texts else [column.COVERAGE]
    names = [name for name in matrix.columns if name in (*wanted, column.COMMENT)]
    return Table(names, [[row[name] for name in names] for row in matrix.records()])


def coverage_of_both_sides(store: Store, edits: Edits | None) -> Coverage:
    found = coverage(store, edits)
    if not found.customers:
        raise InputError(
            f"{store.source} holds no customer requirements. "
            "Build it with `ontogen build DESIGN --customer FILE`."
        )
    return found


def _cells(link: Link) -> tuple[object, ...]:
    customer, design = link.customer, link.design
    former = ((customer, link.former_customer), (design, link.former_design))
    changes = [
        f"{end.identifier} was “{old}” and is now “{end.text}”" for end, old in former if old
    ]
    return (
        *(customer.identifier, customer.text, design.identifier, design.text),
        *("", link.status, link.score, "; ".join((*changes, *link.reasons))),
        *(customer.document, design.document, customer.iri, design.iri, link.note),
    )
