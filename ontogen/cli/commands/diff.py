import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ontogen.cli.arguments import Force


def diff(
    old: Annotated[Path, typer.Argument(help="The earlier built file or store.")],
    new: Annotated[Path, typer.Argument(help="The later one.")],
    style: Annotated[
        Literal["text", "markdown", "json"], typer.Option("--format", help="How to print.")
    ] = "text",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to an .xlsx, .md or .json file.")
    ] = None,
    force: Force = False,
) -> None:
    """Compare two versions of a specification, and show what the changes affect."""
    from concurrent.futures import ThreadPoolExecutor

    from ontogen.cli.output import destination
    from ontogen.rdf.store import Store
    from ontogen.reports.diff import compare
    from ontogen.reports.diff.rendering import headline, render_difference, save_difference

    # Oxigraph loads without the interpreter lock, so each file gets a core.
    with ThreadPoolExecutor() as loaders:
        stores = list(loaders.map(Store, (old, new)))
    difference = compare(*stores)
    if target := destination(output, force, *stores):
        save_difference(difference, target)
        typer.echo(f"{headline(difference)} Wrote {output}", err=True)
    else:
        sys.stdout.write(render_difference(difference, style))
    raise typer.Exit(1 if difference else 0)
