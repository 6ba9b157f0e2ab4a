from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ontogen.cli.arguments import Source
from ontogen.options import ServeOptions


def serve(
    source: Source,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port; 0 takes a free one.")
    ] = ServeOptions.port,
    host: Annotated[
        str, typer.Option(help="The address. Any but loopback needs a token.")
    ] = ServeOptions.host,
    token: Annotated[
        str | None, typer.Option(envvar="ONTOGEN_TOKEN", help="The secret that clients must give.")
    ] = None,
    edits: Annotated[Path | None, typer.Option(help="Allow review, and record it here.")] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A further name of this server. Repeatable.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(help="A web origin that may query. Repeatable.")
    ] = None,
    time_limit: Annotated[
        float, typer.Option(min=0.1, help="Seconds that a query may take.")
    ] = ServeOptions.time_limit,
    memory_limit: Annotated[
        int, typer.Option(min=1, help="Megabytes that a query may take.")
    ] = ServeOptions.memory_limit,
) -> None:
    """Serve a SPARQL endpoint and a page for exploring and reviewing."""
    from ontogen.web.server import run_server

    def announce(address: str) -> None:
        typer.echo(f"Explorer  {address}\nSPARQL    {address}sparql\nCtrl-C stops.", err=True)

    options = ServeOptions(
        host=host,
        port=port,
        token=token,
        allowed_hosts=tuple(allow_host or ()),
        allowed_origins=tuple(origin.rstrip("/") for origin in allow_origin or ()),
        time_limit=time_limit,
        memory_limit=memory_limit,
        edits=edits,
    )
    with suppress(KeyboardInterrupt):
        run_server(source, options, announce)
