from pathlib import Path
from typing import Annotated

import typer

from ontogen.cli.arguments import (
    Force,
    Format,
    IdColumn,
    IdPattern,
    Lang,
    ResultFile,
    Sheet,
    TextColumn,
    Where,
)
from ontogen.options import ReadOptions


def read(
    specs: Annotated[list[Path], typer.Argument(help="The specification's files.")],
    skipped: Annotated[
        bool, typer.Option("--skipped", help="List what was left out, with reasons.")
    ] = False,
    style: Format = "table",
    output: ResultFile = None,
    lang: Lang = None,
    id_column: IdColumn = None,
    id_pattern: IdPattern = None,
    text_column: TextColumn = None,
    sheet: Sheet = None,
    where: Where = None,
    force: Force = False,
) -> None:
    """List the requirements as a build reads them, with no analysis."""
    from collections import Counter

    from ontogen.cli.output import destination, emit
    from ontogen.readers import read_specification
    from ontogen.readers.listing import requirements_table, skipped_table
    from ontogen.tables import Table, printable

    options = ReadOptions(lang, id_column, text_column, sheet, tuple(where or ()), id_pattern)
    specification = read_specification(specs, (), options)
    table = (skipped_table if skipped else requirements_table)(specification)
    if style == "table" and not output and not skipped:
        table = Table(table.columns[:3], [row[:3] for row in table.rows])
    emit(table, style, destination(output, force, *specs))
    lines = [f"Read     {len(specification.requirements):,} requirements"]
    if reasons := Counter(item.reason for item in specification.skipped):
        counts = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
        lines.append(f"Skipped  {counts}{'' if skipped else '; --skipped lists them'}")
    lines += [f"Pattern  {pattern}" for pattern in specification.patterns]
    lines += [f"Note     {note}" for note in specification.notes]
    typer.echo(printable("\n".join(lines)), err=True)
