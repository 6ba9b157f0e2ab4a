import sys
from collections import Counter

from ontogen.cli.arguments import Format, ResultFile, Source


def matrix(source: Source, output: ResultFile = None, style: Format = "table") -> None:
    """Export the trace matrix, with a column in which reviewers accept or reject links."""
    from ontogen.rdf.store import Store
    from ontogen.reports.matrix import save_matrix, trace_matrix
    from ontogen.reports.tables import render

    if output is None:
        sys.stdout.write(render(trace_matrix(Store(source)), style))
        return
    found = save_matrix(Store(source), output)
    customers, designs = Counter(found.customers.values()), Counter(found.designs.values())
    print(
        f"Wrote {output}. Customer requirements: {customers['covered']:,} covered, "
        f"{customers['proposed only']:,} proposed only, {customers['uncovered']:,} uncovered. "
        f"Design requirements: {designs['orphaned']:,} orphaned.",
        file=sys.stderr,
    )
