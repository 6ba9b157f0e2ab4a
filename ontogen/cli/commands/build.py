from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontogen.cli.arguments import (
    Force,
    IdColumn,
    IdPattern,
    Lang,
    NoCache,
    Sheet,
    TextColumn,
    Where,
)
from ontogen.options import DEFAULT_BASE_IRI, LANGUAGE_NAMES, Clustering, Method

if TYPE_CHECKING:
    from ontogen.summary import BuildSummary


def build(
    specs: Annotated[list[Path] | None, typer.Argument(help="The specification's files.")] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The ontology: .ttl, .owl, .nt or .jsonld.")
    ] = Path("req.ttl"),
    customer: Annotated[
        list[Path] | None, typer.Option(help="Customer requirements to trace. Repeatable.")
    ] = None,
    glossary: Annotated[Path | None, typer.Option(help="Your terms: text, CSV or SKOS.")] = None,
    lang: Lang = None,
    method: Annotated[Method, typer.Option(help="`paper` runs the published methods.")] = "default",
    clustering: Annotated[
        Clustering, typer.Option(help="How --method paper clusters concepts.")
    ] = "kmeans",
    thesaurus: Annotated[
        list[str] | None, typer.Option(metavar="NAME|FILE", help="A thesaurus. Repeatable.")
    ] = None,
    quality_model: Annotated[
        Path | None, typer.Option(help="A model from `ontogen train`.")
    ] = None,
    edits: Annotated[Path | None, typer.Option(help="Your corrections.")] = None,
    with_notes: Annotated[
        bool, typer.Option("--with-notes", help="Copy the edits' notes and reasons into the file.")
    ] = False,
    store: Annotated[Path | None, typer.Option(help="Also write a store to this folder.")] = None,
    base_iri: Annotated[str, typer.Option(help="The start of every new IRI.")] = DEFAULT_BASE_IRI,
    id_column: IdColumn = None,
    id_pattern: IdPattern = None,
    text_column: TextColumn = None,
    sheet: Sheet = None,
    where: Where = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Cores to use. Default: all.")] = None,
    force: Force = False,
    no_cache: NoCache = False,
) -> None:
    """Build an ontology from a specification."""
    from ontogen import api
    from ontogen.tables import printable

    summary = api.build(
        specs or (),
        output,
        customer=customer or (),
        glossary=glossary,
        lang=lang,
        method=method,
        clustering=clustering,
        thesaurus=thesaurus or (),
        quality_model=quality_model,
        edits=edits,
        with_notes=with_notes,
        store=store,
        base_iri=base_iri,
        id_column=id_column,
        id_pattern=id_pattern,
        text_column=text_column,
        sheet=sheet,
        where=where or (),
        jobs=jobs,
        force=force,
        cache=not no_cache,
    )
    typer.echo(printable("\n".join(_summary_lines(summary, store or output))), err=True)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _summary_lines(summary: "BuildSummary", source: Path) -> list[str]:
    def breakdown(counts: dict[str, int]) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in counts.items())

    lines = []
    if summary.requirements:
        languages = {LANGUAGE_NAMES[code]: count for code, count in summary.languages.items()}
        lines.append(
            f"Read     {_counted(summary.requirements, 'requirement')} ({breakdown(languages)})"
        )
    if summary.skipped:
        lines.append(f"Skipped  {breakdown(summary.skipped)}; see `ontogen read --skipped`")
    found = [
        _counted(summary.concepts, "concept"),
        _counted(summary.subconcept_links, "subconcept link"),
        _counted(summary.parts, "part"),
        _counted(summary.rules, "rule"),
        f"{_counted(summary.quality_requirements, 'requirement')} with quality labels",
    ]
    lines.append(f"Found    {', '.join(found if summary.requirements else found[:2])}")
    if summary.trace_links:
        lines.append(f"Linked   {breakdown(summary.trace_links)}")
    lines += [f"Pattern  {pattern}" for pattern in summary.patterns]
    lines += [f"Note     {note}" for note in summary.notes]
    lines.append(f"Wrote    {summary.output}")
    quoted = f'"{source}"' if " " in str(source) else str(source)
    concept = summary.busiest_concept or ""
    # The line is meant to be pasted into a shell, so it holds plain words only.
    if concept.replace(" ", "").replace("-", "").isalnum():
        return [*lines, f'Try      ontogen trace {quoted} "{concept}"']
    return [*lines, f"Try      ontogen query {quoted} taxonomy"]
