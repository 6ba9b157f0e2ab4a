from pathlib import Path
from typing import Annotated

import typer

from ontogen.cli.arguments import Force, Format, Source


def glossary(
    source: Source,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write a table (.xlsx, .csv) or SKOS (.ttl, .rdf)."),
    ] = None,
    style: Format = "table",
    force: Force = False,
) -> None:
    """Export the terms, synonyms and definitions, in the form that `build --glossary` reads."""
    from ontogen.cli.output import destination, emit, note
    from ontogen.rdf.store import Store
    from ontogen.reports.glossary import glossary_table, glossary_terms, save_glossary

    store = Store(source)
    terms = glossary_terms(store)
    if target := destination(output, force, store):
        save_glossary(terms, target)
        note(f"Wrote {len(terms):,} terms to {target}")
    else:
        emit(glossary_table(terms), style, None)
