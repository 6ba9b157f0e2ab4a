from pathlib import Path
from typing import Annotated

import typer

from ontogen.cli.arguments import Force, IdColumn, Lang, Sheet, Source, TextColumn
from ontogen.options import ReadOptions, Side


def export(
    source: Source,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .reqif or .reqifz file, or the reply.")
    ],
    into: Annotated[
        Path | None, typer.Option(help="The customer's ReqIF file or workbook, to answer in.")
    ] = None,
    side: Annotated[Side | None, typer.Option(help="Only this side's requirements.")] = None,
    edits: Annotated[
        Path | None, typer.Option(help="An edits file, whose link decisions apply at once.")
    ] = None,
    with_proposals: Annotated[
        bool, typer.Option("--with-proposals", help="Add the links that nobody has accepted.")
    ] = False,
    with_design_texts: Annotated[
        bool, typer.Option("--with-design-texts", help="Quote the satisfying design requirements.")
    ] = False,
    with_notes: Annotated[
        bool, typer.Option("--with-notes", help="Add the reviewers' notes on links.")
    ] = False,
    with_findings: Annotated[
        bool, typer.Option("--with-findings", help="Add what `check` finds.")
    ] = False,
    lang: Lang = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    sheet: Sheet = None,
    force: Force = False,
) -> None:
    """Write the requirements and results as ReqIF, or as a reply in the customer's own file."""
    from ontogen.cli.output import note
    from ontogen.outputs import Output
    from ontogen.rdf.store import Store
    from ontogen.reports.export import ExportOptions, save_export

    store = Store(source)
    options = ExportOptions(
        side, edits, with_proposals, with_design_texts, with_notes, with_findings
    )
    reading = ReadOptions(lang, id_column, text_column, sheet)
    target = Output(output, [store, into, edits], force, note)
    result = save_export(store, target, into, options, reading)
    for line in result.notes:
        note(line)
    note(f"Wrote {output}. Requirements {'answered' if into else 'in it'}: {result.requirements:,}")
