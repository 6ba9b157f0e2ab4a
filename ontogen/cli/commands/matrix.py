import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ontogen.cli.arguments import Force, Format, NoCache, ResultFile, Source


def matrix(
    source: Source,
    edits: Annotated[
        Path | None, typer.Option(help="An edits file, whose decisions apply with no rebuild.")
    ] = None,
    next_pairs: Annotated[
        int | None,
        typer.Option("--next", min=0, metavar="N", help="Only the N pairs to review next."),
    ] = None,
    with_notes: Annotated[
        bool, typer.Option("--with-notes", help="Add a column with the reviewers' notes.")
    ] = False,
    output: ResultFile = None,
    style: Format = "table",
    force: Force = False,
    no_cache: NoCache = False,
) -> None:
    """Export the trace matrix, with a column in which reviewers accept or reject links."""
    from ontogen.cli.output import destination, note
    from ontogen.edits.file import load_edits
    from ontogen.rdf.store import Store
    from ontogen.reports.coverage import coverage
    from ontogen.reports.matrix import SHEET, for_reading, report_on_links, trace_matrix
    from ontogen.tables import render, save_table

    store, decided = Store(source), load_edits(edits) if edits else None
    target = destination(output, force, store, edits)
    if decided:
        report_on_links(store, decided, note)
    if next_pairs is None:
        table = trace_matrix(store, decided, with_notes=with_notes)
    else:
        from ontogen.reports.review import LinkReview

        coming = LinkReview(store, cache=not no_cache).next(decided, next_pairs)
        table = coming.table
        note(coming.advice)
    if not target:
        shown = for_reading(table, texts=next_pairs is not None) if style == "table" else table
        sys.stdout.write(render(shown, style))
        return
    save_table(table, target, SHEET)
    found = coverage(store, decided)
    customers, designs = Counter(found.customers.values()), Counter(found.designs.values())
    suspect = f"{customers['suspect']:,} suspect, " if customers["suspect"] else ""
    note(
        f"Wrote {output}. Customer requirements: {customers['covered']:,} covered, {suspect}"
        f"{customers['proposed only']:,} proposed only, {customers['uncovered']:,} uncovered. "
        f"Design requirements: {designs['orphaned']:,} orphaned."
    )
