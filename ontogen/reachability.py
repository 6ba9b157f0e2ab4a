"""What lies above or below some concepts."""

from collections.abc import Callable, Iterable


def reachable(starts: Iterable[str], step: Callable[[str], Iterable[str]]) -> set[str]:
    """All that one or more steps lead to. A start is among them only if a step leads to it."""
    found: set[str] = set()
    todo = list(starts)
    while todo:
        new = set(step(todo.pop())) - found
        found |= new
        todo += new
    return found
