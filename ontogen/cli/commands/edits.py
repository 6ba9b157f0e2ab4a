from pathlib import Path
from typing import Annotated

import typer


def edits(
    source: Annotated[
        Path, typer.Argument(help="An ontology saved in Protégé, or a reviewed trace matrix.")
    ],
    edits_file: Annotated[
        Path | None,
        typer.Option("--edits", help="The edits file. Default: the build's, or edits.toml."),
    ] = None,
) -> None:
    """Take the changes made in Protégé or in the trace matrix into the edits file.

    An ontology also gives the entries that you wrote by hand the fingerprint of its wording.
    """
    from ontogen.edits.merging import merge_edits
    from ontogen.tables import printable

    summary = merge_edits(source, edits_file)
    for entry in summary.withdrawn:
        typer.echo(printable(f"Withdrawn         {entry}"))
    for entry in summary.recorded:
        typer.echo(printable(f"Recorded          {entry}"))
    for entry in summary.pinned:
        typer.echo(printable(f"Fingerprinted     {entry}"))
        for wording in entry.values().get("wording", ()):
            typer.echo(printable(f"                    “{wording}”"))
    for change in summary.not_carried:
        typer.echo(printable(f"Not carried over  {change}"))
    counts = {
        "recovered": len(summary.recovered),
        "withdrawn": len(summary.withdrawn),
        "recorded": len(summary.recorded),
        "fingerprinted": len(summary.pinned),
        "already there": summary.known,
        "not carried over": len(summary.not_carried),
    }
    found = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    typer.echo(f"Changes in {source}: {found or 'none'}.", err=True)
    if summary.unpinned:
        typer.echo(
            f"For {len(summary.unpinned):,} links the matrix lacks a text. They count "
            f"after `ontogen edits ONTOLOGY --edits {summary.edits_file}`.",
            err=True,
        )
    if summary.edits_file.exists():
        typer.echo(f"Build again with --edits {summary.edits_file}", err=True)
