"""Spreads work over cores, in fresh processes as on Windows."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import TypeVar

from ontogen.errors import OntogenError
from ontogen.garbage import collect_rarely

Task = TypeVar("Task")
Result = TypeVar("Result")

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def available_cores() -> int:
    import loky

    return int(loky.cpu_count())


def map_in_workers(
    function: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Iterator[Result]:
    """Like `map`. However the caller stops, no worker is left behind."""
    if workers <= 1:
        yield from map(function, tasks)
        return
    with worker_pool(workers) as pool:
        for future in [pool.submit(function, task) for task in tasks]:
            yield future.result()


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    import loky

    pool = loky.ProcessPoolExecutor(
        workers, initializer=prepare_worker, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    try:
        yield pool
    except loky.BrokenProcessPool as error:
        raise OntogenError(
            "A worker process was killed, probably for lack of memory. Try --jobs 1."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def prepare_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)
