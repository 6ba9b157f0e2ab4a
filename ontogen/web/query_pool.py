"""Runs queries in worker processes, since only a process can really be stopped."""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

import psutil
from loky.backend import get_context

from ontogen.errors import OntogenError, QueryError
from ontogen.options import ServeOptions
from ontogen.rdf.store import Store
from ontogen.workers import prepare_worker

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_STANDING_WORKERS = 2
_MOST_WORKERS = 12
_SLOW_SECONDS = 0.25
_WATCH_SECONDS = 0.05
_MEGABYTE = 1_000_000


class QueryStopped(QueryError):
    """The query ran into a limit, or found no free worker in time."""


def _work(connection: Any, open_store: Callable[[], Store], parent: int) -> None:
    prepare_worker(parent)
    with suppress(EOFError, BrokenPipeError):
        try:
            store = open_store()
        except OntogenError as error:
            connection.send(error)
            return
        connection.send(None)
        while True:
            function, arguments, keywords = connection.recv()
            try:
                connection.send(function(store, *arguments, **keywords))
            except OntogenError as error:
                connection.send(error)


class _Worker:
    def __init__(self, open_store: Callable[[], Store]) -> None:
        context = get_context("loky")
        self.connection, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end, open_store, os.getpid()))
        self._process.daemon = True
        self._process.start()
        far_end.close()
        self._watched = psutil.Process(self._process.pid)
        self._resting_memory = 0
        self.busy_since: float | None = None

    def wait_until_loaded(self) -> None:
        if error := self.connection.recv():
            raise error
        self._resting_memory = self._memory()

    def call(self, job: object, options: ServeOptions | None) -> Any:
        start = self.busy_since = time.monotonic()
        self.connection.send(job)
        while not self.connection.poll(_WATCH_SECONDS):
            if options and time.monotonic() - start > options.time_limit:
                raise QueryStopped(
                    f"The query was stopped at the time limit of {options.time_limit:g} s."
                )
            if options and self._memory() - self._resting_memory > options.memory_limit * _MEGABYTE:
                raise QueryStopped(
                    f"The query was stopped at the memory limit of {options.memory_limit:,} MB."
                )
        self.busy_since = None
        return self.connection.recv()

    def _memory(self) -> int:
        return int(self._watched.memory_info().rss)

    def kill(self) -> None:
        with suppress(psutil.Error):
            self._watched.kill()
        self._process.join()


class QueryPool:
    """Keeps two workers, and adds more while slow queries hold those, so that others go on."""

    def __init__(self, open_store: Callable[[], Store], options: ServeOptions) -> None:
        self._open_store, self._options = open_store, options
        self._workers: set[_Worker] = set()
        self._idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._closed = False
        self._failure = "Too many slow queries are running. Try again."
        self._replenish()

    def run(
        self,
        function: Callable[Concatenate[Store, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Call `function` on a worker's store, within the limits of time and memory."""
        result: Result = self._run((function, arguments, keywords), self._options)
        return result

    def run_unlimited(self, function: Callable[[Store], Result]) -> Result:
        """For ontogen's own long work, which would slow the server's process down."""
        result: Result = self._run((function, (), {}), None)
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers, self._workers = self._workers, set()
        for worker in workers:
            worker.kill()

    def _run(self, job: object, limits: ServeOptions | None) -> Any:
        worker = self._acquire()
        try:
            result = worker.call(job, limits)
        except QueryStopped:
            self._retire(worker)
            raise
        except (EOFError, OSError, psutil.Error) as error:
            self._retire(worker)
            raise QueryStopped("The query engine gave up. Is the query nested too deep?") from error
        if self._idle.qsize() >= _STANDING_WORKERS:
            self._retire(worker)
        else:
            self._idle.put(worker)
        if isinstance(result, OntogenError):
            raise result
        return result

    def _acquire(self) -> _Worker:
        deadline = time.monotonic() + max(self._options.time_limit, ServeOptions.time_limit)
        while time.monotonic() < deadline and not self._closed:
            with suppress(queue.Empty):
                return self._idle.get(timeout=_SLOW_SECONDS)
            self._replenish()
        raise QueryStopped(self._failure)

    def _retire(self, worker: _Worker) -> None:
        worker.kill()
        with self._lock:
            self._workers.discard(worker)
        self._replenish()

    def _replenish(self) -> None:
        with self._lock:
            recent = time.monotonic() - _SLOW_SECONDS
            slow = sum((worker.busy_since or recent) < recent for worker in self._workers)
            wanted = min(_STANDING_WORKERS + slow, _MOST_WORKERS)
            while len(self._workers) < wanted and not self._closed:
                worker = _Worker(self._open_store)
                self._workers.add(worker)
                threading.Thread(target=self._admit, args=(worker,), daemon=True).start()

    def _admit(self, worker: _Worker) -> None:
        try:
            worker.wait_until_loaded()
        except (OntogenError, EOFError, OSError, psutil.Error) as error:
            self._failure = f"No worker could open the ontology. {error}"
            worker.kill()
            with self._lock:
                self._workers.discard(worker)
        else:
            self._idle.put(worker)
