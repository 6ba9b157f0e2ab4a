import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ontogen.cli.arguments import Force, Source
from ontogen.options import Language, Side


def tests(
    source: Source,
    concept: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only for this concept and its subconcepts. Repeatable."),
    ] = None,
    since: Annotated[
        Path | None, typer.Option(help="An earlier built file or store. Only for what changed.")
    ] = None,
    side: Annotated[Side | None, typer.Option(help="Only for this side's requirements.")] = None,
    gaps: Annotated[
        bool, typer.Option("--gaps", help="List the requirements that lack cases, and why.")
    ] = False,
    style: Annotated[
        Literal["table", "csv", "json", "gherkin"], typer.Option("--format", help="How to print.")
    ] = "table",
    lang: Annotated[
        Language | None, typer.Option(help="The language of keywords. Default: the text's.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to .xlsx, .csv, .json or .feature.")
    ] = None,
    force: Force = False,
) -> None:
    """Derive test cases from conditions and limits."""
    from ontogen.cli.output import destination, emit, note
    from ontogen.errors import InputError
    from ontogen.rdf.store import Store
    from ontogen.reports.testcases import derive_tests
    from ontogen.reports.testcases.rendering import gaps_table, render_suite, suite_file, summary

    store, earlier = Store(source), Store(since) if since else None
    if target := destination(output, force, store, earlier):
        target.check()
    suite = derive_tests(store, concept or (), earlier, side)
    if gaps:
        if style == "gherkin":
            raise InputError("--gaps gives a table. A feature file has the gaps as comments.")
        emit(gaps_table(suite), style, target)
        return
    if target:
        target.write(suite_file(suite, target.suffix, lang))
    else:
        sys.stdout.write(render_suite(suite, style, lang))
        sys.stdout.flush()
    for line in summary(suite):
        note(line)
    if target:
        note(f"Wrote {output}")
