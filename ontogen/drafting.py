"""Gathers a build's triples. Those of the parts, which take longest, may come from a worker."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ontogen.edits import Recorder
from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.parts import Part, part_triples
from ontogen.rdf.terms import Names, Triple
from ontogen.rdf.writer import Statements
from ontogen.records import Requirement
from ontogen.reuse import packed, unpacked
from ontogen.workers import worker_pool


class Draft:
    def __init__(self, names: Names) -> None:
        self._names, self._statements, self._snapshot = names, Statements(), Recorder(names)

    def add(self, *triples: Iterable[Triple]) -> None:
        self._statements.add(self._snapshot.passing(*triples))

    def merge(self, other: "Draft") -> None:
        self._names.kinds |= other._names.kinds
        self._statements.merge(other._statements)
        self._snapshot.merge(other._snapshot)

    def with_snapshot(self) -> Statements:
        self._statements.add(self._snapshot.triples())
        return self._statements


class PartsToState(NamedTuple):
    requirements: Sequence[Requirement]
    parts: Sequence[tuple[Part, ...]]
    lexicon: Lexicon
    base: str


@contextmanager
def parts_drafter(in_worker: bool) -> Iterator[Callable[[PartsToState], Callable[[], Draft]]]:
    """What is yielded starts on the parts, and returns the function that waits for their draft."""
    if not in_worker:
        yield _start_here
        return
    with worker_pool(1) as pool:
        # The worker imports this module while the concepts are found.
        pool.submit(_draft_of_packed, b"")

        def start(given: PartsToState) -> Callable[[], Draft]:
            mentions = Lexicon({}, given.lexicon.references, given.lexicon.signals)
            future = pool.submit(_draft_of_packed, packed(given._replace(lexicon=mentions)))
            return lambda: future.result() or _draft_of(given)

        yield start


def _start_here(given: PartsToState) -> Callable[[], Draft]:
    draft = _draft_of(given)
    return lambda: draft


def _draft_of_packed(content: bytes) -> Draft | None:
    given = unpacked(content, PartsToState)
    return given and _draft_of(given)


def _draft_of(given: PartsToState) -> Draft:
    draft = Draft(names := Names(given.base))
    draft.add(part_triples(given.requirements, given.parts, given.lexicon, names))
    return draft
