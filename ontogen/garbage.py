"""Keeps Python's cycle collector from walking millions of long-lived objects again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def collect_rarely() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS, 50, 100)


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """For the API, whose caller keeps the setting that it had."""
    thresholds = gc.get_threshold()
    collect_rarely()
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@contextmanager
def not_collecting() -> Iterator[None]:
    """For work that makes many lasting objects and next to no garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This makes them old without a walk.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
