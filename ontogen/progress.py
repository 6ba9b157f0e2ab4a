"""Progress on standard error. It is off unless the command line turns it on."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

Report = Callable[[int], None]

_QUIET_SECONDS = 1.0
_LOG_INTERVAL_SECONDS = 10.0
_shown = False


def show_progress() -> None:
    global _shown
    _shown = True


@contextmanager
def progress(task: str, total: int | None) -> Iterator[Report]:
    """Yield a function that counts work done. Work that ends quickly shows nothing."""
    done, due = 0, time.monotonic() + _QUIET_SECONDS
    report: Report | None = None

    def advance(amount: int) -> None:
        nonlocal done, report
        done += amount
        if report is None and _shown and time.monotonic() >= due:
            report = display.enter_context(_display(task, total))
        if report:
            report(done)

    with ExitStack() as display:
        yield advance


def _display(task: str, total: int | None) -> AbstractContextManager[Report]:
    return _bar(task, total) if sys.stderr.isatty() else _log(task, total)


@contextmanager
def _bar(task: str, total: int | None) -> Iterator[Report]:
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), *Progress.get_default_columns()[1:]
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        row = bar.add_task(task, total=total)
        yield lambda done: bar.update(row, completed=done)


@contextmanager
def _log(task: str, total: int | None) -> Iterator[Report]:
    """A log cannot redraw a bar, so it gets a line now and then, and one at the end."""
    due = 0.0

    def report(done: int) -> None:
        nonlocal due
        if time.monotonic() >= due and (not total or done < total):
            print(f"{task}: {done / total:.0%}" if total else f"{task} ...", file=sys.stderr)
            due = time.monotonic() + _LOG_INTERVAL_SECONDS

    yield report
    print(f"{task}: 100%" if total else f"{task}: done", file=sys.stderr)
