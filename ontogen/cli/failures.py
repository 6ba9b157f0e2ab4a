"""Every failure exits with 2 and one message, since 1 means that `check` found something."""

import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from ontogen.cli.streams import discard
from ontogen.errors import OntogenError

DEBUG_VARIABLE = "ONTOGEN_DEBUG"


@contextmanager
def reporting_failure() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (SystemExit, KeyboardInterrupt):
        raise
    # A panic in a library that is written in Rust is no Exception.
    except BaseException as error:
        _report(error)
        sys.exit(2)


def _report(error: BaseException) -> None:
    from ontogen.tables import printable

    try:
        if os.environ.get(DEBUG_VARIABLE):
            traceback.print_exception(error)
        print(printable(f"ontogen: {_message(error)}"), file=sys.stderr, flush=True)
    except OSError:
        if isinstance(sys.stderr, io.TextIOWrapper):
            discard(sys.stderr)


def _message(error: BaseException) -> str:
    if isinstance(error, OntogenError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other programs, or build with --jobs 1."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    cause = str(error).strip().partition("\n")[0]
    return (
        f"Unexpected {type(error).__name__}: {cause}. This is a fault in ontogen. "
        f"Set {DEBUG_VARIABLE}=1 to see where it happened."
    )
