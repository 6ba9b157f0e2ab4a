"""A requirement's parts as the rows of an outline that shows their logic."""

from collections.abc import Iterator
from typing import NamedTuple

from ontogen.rdf.resource import Resource

_JUNCTIONS = {"AllOf": "all of these (and)", "AnyOf": "at least one of these (or)"}
_DEEPEST_INDENT = 4


class Line(NamedTuple):
    """A line has either a `heading` for the lines below it, or a `part`."""

    depth: int
    heading: str = ""
    part: Resource | None = None
    ambiguous: bool = False


def outline(requirement: Resource) -> Iterator[Line]:
    for part in _in_text_order(requirement.all("hasPart")):
        if not part.is_a("Condition"):
            yield Line(0, part=part)
            continue
        heading = "Otherwise, given" if part.one("alternativeTo") else "Given"
        yield Line(0, heading, ambiguous=bool(part.one("ambiguousLogic")))
        for logic in part.all("hasLogic"):
            yield from _tree(logic, 1)
        yield Line(0, "Then")
        yield from (Line(1, part=effect) for effect in _in_text_order(part.all("hasPostaction")))


def _tree(node: Resource, depth: int) -> Iterator[Line]:
    if heading := _JUNCTIONS.get(node.one("rdf:type").key):
        yield Line(depth, heading)
        for operand in _in_text_order(node.all("hasOperand")):
            yield from _tree(operand, min(depth + 1, _DEEPEST_INDENT))
    else:
        yield Line(depth, part=node)


def _in_text_order(nodes: list[Resource]) -> list[Resource]:
    return sorted(nodes, key=_start)


def _start(node: Resource) -> int:
    return int(node.one("start") or min(map(_start, node.all("hasOperand")), default=0))
