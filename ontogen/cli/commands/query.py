from pathlib import Path
from typing import Annotated

import typer

from ontogen.cli.arguments import Force, Format, NoCache, ResultFile
from ontogen.errors import InputError


def query(
    source: Annotated[Path | None, typer.Argument(help="A built file or a store folder.")] = None,
    query: Annotated[
        str | None, typer.Argument(help="A bundled query's name, a .rq file or SPARQL text.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="Bind ?NAME. Repeatable."),
    ] = None,
    style: Format = "table",
    output: ResultFile = None,
    force: Force = False,
    no_cache: NoCache = False,
    list_queries: Annotated[bool, typer.Option("--list", help="List the bundled queries.")] = False,
) -> None:
    """Answer a SPARQL query or a bundled question."""
    from ontogen.cli.output import destination, emit, note
    from ontogen.rdf.store import Store
    from ontogen.reports.queries import bundled_queries, resolve_query, run_query
    from ontogen.tables import Table

    if list_queries:
        rows = [
            (found.name, " ".join(p.name for p in found.parameters), found.question)
            for found in bundled_queries().values()
        ]
        emit(Table(["name", "parameters", "question"], rows), style, destination(output, force))
        return
    if source is None or query is None:
        raise InputError("Name an ontology and a query. `ontogen query --list` has bundled ones.")
    parameters = {}
    for setting in param or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"--param {setting}: write it as NAME=VALUE.")
        parameters[name.strip().lstrip("?")] = value
    resolved = resolve_query(query)
    store = Store(source, cache=not no_cache)
    target = destination(output, force, store, Path(resolved.name))
    emit(run_query(store, resolved, parameters), style, target)
    if resolved.name not in bundled_queries():
        for unknown in store.unknown_terms(resolved.sparql):
            note(f"Note: {unknown}")
