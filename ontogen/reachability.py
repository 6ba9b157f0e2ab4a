"""What lies above or below some concepts."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Node = TypeVar("Node")


def reachable(starts: Iterable[Node], step: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """All that one or more steps lead to. A start is among them only if a step leads to it."""
    found: set[Node] = set()
    todo = list(starts)
    while todo:
        new = set(step(todo.pop())) - found
        found |= new
        todo += new
    return found
