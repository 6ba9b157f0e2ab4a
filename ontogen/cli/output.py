"""Where a command's rows go."""

import sys
from pathlib import Path

from ontogen.tables import Table, TableFormat, render, save_table


def emit(table: Table, style: TableFormat, output: Path | None) -> None:
    if output:
        save_table(table, output)
        print(f"Wrote {len(table.rows):,} rows to {output}", file=sys.stderr)
    else:
        sys.stdout.write(render(table, style))
