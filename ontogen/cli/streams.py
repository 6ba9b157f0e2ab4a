"""Standard output and error: always UTF-8, safe for a terminal, and clear about failure."""

import io
import os
import sys

from ontogen.errors import OutputError


class _Results(io.TextIOWrapper):
    def write(self, text: str) -> int:
        if self.isatty() and isinstance(text, str):
            from ontogen.tables import printable

            text = printable(text)
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        discard(self)
        # A reader such as `head` has seen enough. The exit status still tells what was found.
        if not isinstance(error, BrokenPipeError):
            raise OutputError(f"Cannot write to standard output: {error.strerror}.") from error


def discard(stream: io.TextIOWrapper) -> None:
    """Otherwise Python tries what is left once more on its way out, and exits with 120."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def prepare_streams() -> None:
    sys.stdout = sys.stdout or io.StringIO()  # The caller has closed it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        terminal = sys.stdout.isatty()
        sys.stdout = _Results(sys.stdout.buffer, "utf-8", "replace", line_buffering=terminal)
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
