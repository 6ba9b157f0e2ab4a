"""Progress on standard error. It is off unless the command line turns it on."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 1.0
_LOG_INTERVAL_SECONDS = 10.0
_TERMINAL_INTERVAL_SECONDS = 0.2
_shown = False


def show_progress() -> None:
    global _shown
    _shown = True


@contextmanager
def progress(task: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function that counts work done. Work that ends quickly shows nothing."""
    terminal = sys.stderr.isatty()
    done, due, width = 0, time.monotonic() + _QUIET_SECONDS, 0

    def advance(amount: int) -> None:
        nonlocal done, due, width
        done += amount
        if not _shown or time.monotonic() < due:
            return
        line = f"{task}: {min(done / total, 1):.0%}" if total else f"{task} ..."
        print(line, end="\r" if terminal else "\n", file=sys.stderr, flush=True)
        width = len(line)
        due = time.monotonic() + (_TERMINAL_INTERVAL_SECONDS if terminal else _LOG_INTERVAL_SECONDS)

    try:
        yield advance
    finally:
        if terminal and width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
