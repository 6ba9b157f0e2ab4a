import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ontogen.cli.arguments import Force, Source
from ontogen.options import Side


def graph(
    source: Source,
    concept: Annotated[
        str | None, typer.Argument(help="Draw only this branch, or the rules on this concept.")
    ] = None,
    rules: Annotated[
        bool, typer.Option("--rules", help="Draw the association rules, not the taxonomy.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to an .svg, .png or .dot file.")
    ] = None,
    style: Annotated[
        Literal["svg", "dot"], typer.Option("--format", help="How to print, without --output.")
    ] = "svg",
    side: Annotated[Side | None, typer.Option(help="Whose rules. Default: the design's.")] = None,
    limit: Annotated[
        int | None, typer.Option(help="The most nodes. Default: 80, or 40 with --rules.")
    ] = None,
    force: Force = False,
) -> None:
    """Draw the taxonomy, a branch of it, or the association rules."""
    from ontogen.api import Ontology
    from ontogen.cli.output import destination
    from ontogen.tables import printable

    ontology = Ontology(source)
    drawing = ontology.graph(concept, rules=rules, side=side, limit=limit)
    if target := destination(output, force, ontology.store):
        drawing.save(target)
        print(f"Wrote {output}. {printable(drawing.caption)}.", file=sys.stderr)
    else:
        sys.stdout.write(drawing.svg() if style == "svg" else drawing.dot)
