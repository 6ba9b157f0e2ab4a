from typing import Annotated

import typer

from ontogen.cli.arguments import Lang


def setup(
    lang: Lang = None,
    thesauri: Annotated[
        bool, typer.Option("--thesauri", help="Also fetch the thesauri of --method paper.")
    ] = False,
) -> None:
    """Fetch the models ahead of the first build, and print their folder."""
    from ontogen import api

    typer.echo(api.setup(lang=lang, thesauri=thesauri))
