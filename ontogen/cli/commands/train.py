from pathlib import Path
from typing import Annotated

import typer

from ontogen.cli.arguments import Force, Lang
from ontogen.options import LANGUAGE_NAMES, Method


def train(
    labelled: Annotated[
        Path, typer.Argument(help="A table with the columns text and labels, and maybe project.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    method: Annotated[
        Method, typer.Option(help="`default` adapts the shipped model; `paper` fits FSKNN.")
    ] = "default",
    lang: Lang = None,
    thesaurus: Annotated[
        list[str] | None, typer.Option(help="For --method paper: a name or a file. Repeatable.")
    ] = None,
    force: Force = False,
) -> None:
    """Learn quality labels from your own labelled requirements."""
    from ontogen.extractors.quality.training import train_quality_model

    summary = train_quality_model(labelled, output, method, lang, thesaurus or (), force)
    sizes = ", ".join(f"{n:,} {LANGUAGE_NAMES[code]}" for code, n in summary.examples.items())
    lines = [
        f"Read     {sum(summary.examples.values()):,} requirements ({sizes})",
        f"Learned  {', '.join(f'{name} ({count:,})' for name, count in summary.learned.items())}",
        *(f"Note     {note}" for note in summary.notes),
        f"Wrote    {output}",
        f'Try      ontogen build SPEC -o req.ttl --quality-model "{output}"',
    ]
    typer.echo("\n".join(lines), err=True)
