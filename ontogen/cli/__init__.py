"""The command line. Each module in `commands` defines the command of its name.

Commands import what they need when they run, so that `--help` stays quick.
"""

import gc
import importlib
import io
import os
import pkgutil
import sys

import typer

from ontogen.cli import commands
from ontogen.errors import OntogenError
from ontogen.garbage import collect_rarely
from ontogen.progress import show_progress

app = typer.Typer(
    help="Turn English and German requirement specifications into OWL ontologies.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _name in (module.name for module in pkgutil.iter_modules(commands.__path__)):
    app.command()(getattr(importlib.import_module(f"{commands.__name__}.{_name}"), _name))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_rarely()
    show_progress()
    try:
        app(prog_name="ontogen")
    except OntogenError as error:
        print(f"ontogen: {error}", file=sys.stderr)
        sys.exit(2)
    finally:
        # Otherwise Python searches the models for garbage on its way out.
        gc.freeze()
