"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ontogen.options import Language

Source = Annotated[Path, typer.Argument(help="A built file or a store folder.")]
Lang = Annotated[Language | None, typer.Option(help="The language. Default: detected.")]
IdColumn = Annotated[str | None, typer.Option(help="The column that holds the identifiers.")]
IdPattern = Annotated[
    str | None, typer.Option(help="A regular expression for the identifiers. Default: learned.")
]
TextColumn = Annotated[str | None, typer.Option(help="The column that holds the text.")]
Sheet = Annotated[str | None, typer.Option(help="Read only this worksheet.")]
Where = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="Keep requirements with this attribute. Repeatable."),
]
Format = Annotated[Literal["table", "csv", "json"], typer.Option("--format", help="How to print.")]
ResultFile = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to an .xlsx, .csv or .json file.")
]
NoCache = Annotated[
    bool, typer.Option("--no-cache", help="Neither use nor keep a cache beside the ontology.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace an edited or foreign output; keep a backup.")
]
