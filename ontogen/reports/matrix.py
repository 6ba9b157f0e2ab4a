"""The trace matrix: a row for each link, each uncovered and each orphaned requirement."""

from collections import defaultdict
from pathlib import Path

from ontogen.errors import InputError
from ontogen.outputs import Output
from ontogen.rdf.store import Store
from ontogen.reports.coverage import Coverage, End, Link, coverage
from ontogen.tables import Table, save_table

SHEET = "Trace matrix"

COVERAGE = "Coverage"
CUSTOMER_ID, CUSTOMER_TEXT = "Customer ID", "Customer text"
DESIGN_ID, DESIGN_TEXT = "Design ID", "Design text"
STATUS, SCORE, REASONS = "Link status", "Score", "Reasons"
DECISION = "Decision (accept/reject)"
CUSTOMER_DOCUMENT, DESIGN_DOCUMENT = "Customer document", "Design document"
# Identifiers repeat across modules, and Excel turns some into dates. These two stay certain.
CUSTOMER_IRI, DESIGN_IRI = "Customer IRI", "Design IRI"
COLUMNS = (
    *(COVERAGE, CUSTOMER_ID, CUSTOMER_TEXT, DESIGN_ID, DESIGN_TEXT),
    *(DECISION, STATUS, SCORE, REASONS),
    *(CUSTOMER_DOCUMENT, DESIGN_DOCUMENT, CUSTOMER_IRI, DESIGN_IRI),
)
ACCEPT, REJECT = "accept", "reject"

_NOBODY = End("", "", "", "")


def trace_matrix(store: Store) -> Table:
    return _table(_coverage_of_both_sides(store))


def for_reading(matrix: Table) -> Table:
    """The columns that fit in a terminal."""
    columns = (COVERAGE, CUSTOMER_ID, DESIGN_ID, STATUS, SCORE, REASONS)
    return Table(columns, [[row[name] for name in columns] for row in matrix.records()])


def save_matrix(store: Store, output: Output | Path) -> Coverage:
    """Write XLSX, CSV or JSON, by the extension."""
    found = _coverage_of_both_sides(store)
    save_table(_table(found), output, SHEET)
    return found


def _coverage_of_both_sides(store: Store) -> Coverage:
    found = coverage(store)
    if not found.customers:
        raise InputError(
            f"{store.source} holds no customer requirements. "
            "Build it with `ontogen build DESIGN --customer FILE`."
        )
    return found


def _table(found: Coverage) -> Table:
    links = defaultdict(list)
    for link in found.links:
        links[link.customer].append(link)
    rows = []
    for customer, state in found.customers.items():
        for link in links[customer] or [Link(customer, _NOBODY, "", None, ())]:
            rows.append(_row(state, link))
    for design, design_state in found.designs.items():
        if design_state == "orphaned":
            rows.append(_row(design_state, Link(_NOBODY, design, "", None, ())))
    return Table(COLUMNS, rows, choices={DECISION: (ACCEPT, REJECT)})


def _row(state: str, link: Link) -> tuple[object, ...]:
    customer, design = link.customer, link.design
    return (
        *(state, customer.identifier, customer.text, design.identifier, design.text),
        *("", link.status, link.score, "; ".join(link.reasons)),
        *(customer.document, design.document, customer.iri, design.iri),
    )
