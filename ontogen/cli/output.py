"""Where a command's results go."""

import sys
from pathlib import Path

from ontogen.outputs import Input, Output
from ontogen.tables import Table, TableFormat, printable, render, save_table


def note(line: str) -> None:
    print(printable(line), file=sys.stderr)


def destination(path: Path | None, force: bool, *inputs: Input) -> Output | None:
    """The file that --output names, given all that the command reads: files and open stores."""
    return None if path is None else Output(path, inputs, force, note)


def emit(table: Table, style: TableFormat, output: Output | None) -> None:
    if output:
        save_table(table, output)
        note(f"Wrote {len(table.rows):,} rows to {output}")
    else:
        sys.stdout.write(render(table, style))
