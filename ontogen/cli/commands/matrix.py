import sys
from collections import Counter
from typing import Annotated

import typer

from ontogen.cli.arguments import Format, ResultFile, Source


def matrix(
    source: Source,
    output: ResultFile = None,
    style: Format = "table",
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that holds decisions or other work.")
    ] = False,
) -> None:
    """Export the trace matrix, with a column in which reviewers accept or reject links."""
    from ontogen.rdf.store import Store
    from ontogen.reports.matrix import for_reading, save_matrix, trace_matrix
    from ontogen.tables import render

    if output is None:
        table = trace_matrix(Store(source))
        sys.stdout.write(render(for_reading(table) if style == "table" else table, style))
        return
    found = save_matrix(Store(source), output, force)
    customers, designs = Counter(found.customers.values()), Counter(found.designs.values())
    print(
        f"Wrote {output}. Customer requirements: {customers['covered']:,} covered, "
        f"{customers['proposed only']:,} proposed only, {customers['uncovered']:,} uncovered. "
        f"Design requirements: {designs['orphaned']:,} orphaned.",
        file=sys.stderr,
    )
