"""The links between the two sides that the documents themselves state."""

from collections import defaultdict
from collections.abc import Iterable

from ontogen.extractors.links.model import TraceLink
from ontogen.records import Specification

_STATED_AS = "stated as"


def stated_links(specification: Specification) -> tuple[list[TraceLink], set[str]]:
    """Also return the design side's tests: what verifies a customer requirement, and no more."""
    sides = {requirement.key: requirement.side for requirement in specification.requirements}
    kinds, tests = defaultdict(set), set()
    for link in specification.links:
        if link.target is None or sides[link.source] == sides[link.target]:
            continue
        ends = (link.source, link.target)
        customer, design = ends if sides[link.source] == "customer" else ends[::-1]
        if link.verifies:
            tests.add(design)
        else:
            kinds[customer, design].add(f"{_STATED_AS} “{link.kind}”")
    links = [
        TraceLink(customer, design, "Stated", 1.0, "stated", tuple(sorted(reasons)))
        for (customer, design), reasons in sorted(kinds.items())
    ]
    return links, tests - {link.design for link in links}


def is_stated(reasons: Iterable[str]) -> bool:
    return any(reason.startswith(_STATED_AS) for reason in reasons)
