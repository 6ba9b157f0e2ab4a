from typing import TYPE_CHECKING, Annotated

import typer

from ontogen.cli.arguments import Force, Format, NoCache, ResultFile, Source

if TYPE_CHECKING:
    from ontogen.reports.trace import Trace

_COLUMNS = ("match", "identifier", "kind", "concepts", "cue", "negated", "text", "document", "line")
_WEAKER_HEADINGS = {
    "synonym": "Under what may be other names for it",
    "part-of": "Through part-of links",
    "suggestion": "Through suggested links, which nobody has checked",
    "text": "In the bare text only",
}
_SUBCONCEPTS_SHOWN = 12


def trace(
    source: Source,
    concept: Annotated[str, typer.Argument(help="A concept's name, in any form, or its acronym.")],
    style: Format = "table",
    output: ResultFile = None,
    force: Force = False,
    no_cache: NoCache = False,
) -> None:
    """List every requirement part on a concept or its subconcepts."""
    from ontogen.cli.output import destination, emit
    from ontogen.rdf.store import Store
    from ontogen.reports.trace import trace_concept
    from ontogen.tables import Table

    store = Store(source, cache=not no_cache)
    found = trace_concept(store, concept)
    if style == "table" and not output:
        _print_by_match(found)
        return
    rows = [
        ["; ".join(p.concepts) if name == "concepts" else getattr(p, name) for name in _COLUMNS]
        for p in found.parts
    ]
    emit(Table(_COLUMNS, rows), style, destination(output, force, store))


def _print_by_match(found: "Trace") -> None:
    from ontogen.tables import Table, printable, render

    title = ", ".join(found.concepts)
    if found.subconcepts:
        hidden = len(found.subconcepts) - _SUBCONCEPTS_SHOWN
        title += f" (with {', '.join(found.subconcepts[:_SUBCONCEPTS_SHOWN])}"
        title += f" and {hidden:,} more)" if hidden > 0 else ")"
    for match, heading in {"concept": title, **_WEAKER_HEADINGS}.items():
        parts = [part for part in found.parts if part.match == match]
        if not parts and match != "concept":
            continue
        count = len({part.requirement for part in parts})
        typer.echo(printable(f"{heading}: {count:,} requirement{'' if count == 1 else 's'}\n"))
        rows = [
            (
                part.identifier,
                f"{part.kind}, negated" if part.negated else part.kind,
                ", ".join(part.concepts),
                f"[{part.cue}] {part.text}" if part.cue else part.text,
            )
            for part in parts
        ]
        if rows:
            typer.echo(render(Table(("id", "part", "concept", "text"), rows), "table"))
