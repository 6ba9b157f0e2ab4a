import sys
from collections import Counter

from ontogen.cli.arguments import Force, Format, ResultFile, Source


def matrix(
    source: Source,
    output: ResultFile = None,
    style: Format = "table",
    force: Force = False,
) -> None:
    """Export the trace matrix, with a column in which reviewers accept or reject links."""
    from ontogen.cli.output import destination
    from ontogen.rdf.store import Store
    from ontogen.reports.matrix import for_reading, save_matrix, trace_matrix
    from ontogen.tables import render

    store = Store(source)
    if not (target := destination(output, force, store)):
        table = trace_matrix(store)
        sys.stdout.write(render(for_reading(table) if style == "table" else table, style))
        return
    found = save_matrix(store, target)
    customers, designs = Counter(found.customers.values()), Counter(found.designs.values())
    print(
        f"Wrote {output}. Customer requirements: {customers['covered']:,} covered, "
        f"{customers['proposed only']:,} proposed only, {customers['uncovered']:,} uncovered. "
        f"Design requirements: {designs['orphaned']:,} orphaned.",
        file=sys.stderr,
    )
