"""Gathers a build's triples. While a core is idle, a worker makes some of them."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVarTuple, get_type_hints

from ontogen.edits import Recorder
from ontogen.garbage import not_collecting
from ontogen.rdf.terms import Names, Triple
from ontogen.rdf.writer import Statements
from ontogen.reuse import packed, unpacked
from ontogen.workers import worker_pool

_Given = TypeVarTuple("_Given")
_Stating = Callable[..., Iterable[Triple]]


class _Portion:
    def __init__(self, names: Names) -> None:
        self.names, self.statements, self.snapshot = names, Statements(), Recorder(names)

    def add(self, triples: Iterable[Triple]) -> None:
        self.statements.add(self.snapshot.passing(triples))

    def merge(self, other: "_Portion") -> None:
        self.names.kinds |= other.names.kinds
        self.statements.merge(other.statements)
        self.snapshot.merge(other.snapshot)


class Draft:
    """With a `worker`, what is shared waits in its `queue`."""

    def __init__(self, names: Names, worker: Executor | None, queue: Executor) -> None:
        self._whole, self._worker, self._queue = _Portion(names), worker, queue
        self._waiting: list[tuple[Future[_Portion | None], _Stating, Iterable[object]]] = []

    def add(self, triples: Iterable[Triple]) -> None:
        self._whole.add(triples)

    def share(self, state: Callable[[*_Given, Names], Iterable[Triple]], *given: *_Given) -> None:
        """For many triples. The worker gets `given` as plain data, by `state`'s annotations."""
        if self._worker:
            future = self._queue.submit(self._ask, self._worker, state, given)
            self._waiting.append((future, state, given))
        else:
            self.add(state(*given, self._whole.names))

    def finished(self) -> Statements:
        """Work the queue off from its end, and add the snapshot."""
        for future, state, given in reversed(self._waiting):
            if not future.cancel() and (portion := future.result()):
                self._whole.merge(portion)
            else:
                self.add(state(*given, self._whole.names))
        self._whole.statements.add(self._whole.snapshot.triples())
        return self._whole.statements

    def _ask(self, worker: Executor, state: _Stating, given: object) -> _Portion | None:
        return worker.submit(_portion_of, state, packed(given), self._whole.names.base).result()


@contextmanager
def drafting(names: Names, with_worker: bool) -> Iterator[Draft]:
    # A process pool takes tasks ahead of time, after which they can no longer be taken back.
    queue = ThreadPoolExecutor(1)
    try:
        with worker_pool(1) if with_worker else nullcontext() as worker:
            yield Draft(names, worker, queue)
    finally:
        queue.shutdown(wait=False, cancel_futures=True)


def _portion_of(state: _Stating, content: bytes, base: str) -> _Portion | None:
    """None if what was given belies its annotations."""
    if (given := unpacked(content, _kind_given_to(state))) is None:
        return None
    portion = _Portion(Names(base))
    with not_collecting():
        portion.add(state(*given, portion.names))
    return portion


def _kind_given_to(state: _Stating) -> Any:
    *kinds, _names, _result = get_type_hints(state).values()
    return tuple[*kinds]  # type: ignore[valid-type]
