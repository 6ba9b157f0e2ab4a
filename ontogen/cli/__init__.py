"""The command line. Each module in `commands` defines the command of its name.

Commands import what they need when they run, so that `--help` stays quick.
"""

import gc
import importlib
import os
import pkgutil
from typing import Any

import typer
from typer.core import TyperGroup

from ontogen.cli import commands
from ontogen.cli.failures import reporting_failure
from ontogen.cli.streams import prepare_streams
from ontogen.errors import OntogenError
from ontogen.garbage import collect_rarely
from ontogen.progress import show_progress


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        # Typer would take these for the user's wish to stop, and exit with 1.
        except (EOFError, BrokenPipeError) as error:
            raise OntogenError(f"A file or pipe ended too early: {error}.") from error


app = typer.Typer(
    cls=_Commands,
    help="Turn English and German requirement specifications into OWL ontologies.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _name in (module.name for module in pkgutil.iter_modules(commands.__path__)):
    app.command()(getattr(importlib.import_module(f"{commands.__name__}.{_name}"), _name))


def main() -> None:
    prepare_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_rarely()
    show_progress()
    try:
        with reporting_failure():
            app(prog_name="ontogen")
    finally:
        # Otherwise Python searches the models for garbage on its way out.
        gc.freeze()
