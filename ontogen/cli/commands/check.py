import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ontogen.cli.arguments import Force, NoCache, Source


def _list_rules(wanted: bool) -> None:
    if wanted:
        from ontogen.reports.check.rendering import rules_table
        from ontogen.tables import render

        sys.stdout.write(render(rules_table(), "table"))
        raise typer.Exit


def check(
    source: Source,
    baseline: Annotated[
        Path | None, typer.Option(help="An earlier built file or store. Report only what is new.")
    ] = None,
    fail_on: Annotated[
        Literal["error", "warning"], typer.Option(help="The least severity that exits with 1.")
    ] = "warning",
    rule: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Run only this rule, `default` or `all`. Repeatable."),
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave this rule out. Repeatable.")
    ] = None,
    reason: Annotated[
        bool, typer.Option("--reason", help="Also check consistency with HermiT. Needs Java.")
    ] = False,
    edits: Annotated[
        Path | None, typer.Option(help="An edits file with waivers that the build did not have.")
    ] = None,
    style: Annotated[
        Literal["text", "json", "csv", "sarif"], typer.Option("--format", help="How to print.")
    ] = "text",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to .xlsx, .csv, .json or .sarif.")
    ] = None,
    force: Force = False,
    max_pairs: Annotated[
        int | None,
        typer.Option(min=0, help="How many pairs the inference model may read. 0 turns it off."),
    ] = None,
    no_cache: NoCache = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Cores for the inference model. Default: all.")
    ] = None,
    _: Annotated[
        bool,
        typer.Option("--list-rules", callback=_list_rules, is_eager=True, help="Show the rules."),
    ] = False,
) -> None:
    """Find conflicts, duplicates, unclear wording and missing links."""
    from ontogen.cli.output import destination
    from ontogen.edits.file import load_edits
    from ontogen.rdf.store import Store
    from ontogen.reports.check import check_ontology
    from ontogen.reports.check.rendering import headline, render_report, save_report
    from ontogen.tables import printable

    waivers = load_edits(edits) if edits else None
    store, earlier = Store(source), Store(baseline) if baseline else None
    if target := destination(output, force, store, earlier, edits):
        target.check()
    report = check_ontology(
        store,
        rules=rule or (),
        skip=skip or (),
        reason=reason,
        edits=waivers,
        baseline=earlier,
        jobs=jobs,
        cache=not no_cache,
        max_pairs=max_pairs,
    )
    for note in report.notes:
        typer.echo(f"Note: {printable(note)}", err=True)
    if target:
        save_report(report, target)
        typer.echo(f"{headline(report)} Wrote {output}", err=True)
    else:
        sys.stdout.write(render_report(report, style))
    raise typer.Exit(1 if any(finding.reaches(fail_on) for finding in report.findings) else 0)
