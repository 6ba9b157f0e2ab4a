"""Marks the parts and concepts of a requirement in its own words."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ontogen.rdf.resource import Resource


class Run(NamedTuple):
    """`role` is precondition, postaction or empty. Each piece is text and its concept, if any."""

    role: str
    pieces: list[tuple[str, Resource | None]]


def highlight(requirement: Resource) -> Iterator[Run]:
    text = requirement.one("text") or ""
    parts = requirement.all("hasPart")
    roles = [""] * len(text)
    for role, link in (("postaction", "hasPostaction"), ("precondition", "hasPrecondition")):
        for inner in (inner for part in parts for inner in part.all(link)):
            for stretch in inner.all("hasStretch") or [inner]:
                span = slice(stretch.one("start") or 0, stretch.one("end") or 0)
                roles[span] = [role] * len(roles[span])

    concepts: list[Resource | None] = [None] * len(text)
    by_name = {
        _folded(name): concept
        for concept in dict.fromkeys(c for part in parts for c in part.all("references"))
        for name in (*concept.all("skos:altLabel"), *concept.all("skos:prefLabel"))
    }
    for found in _any_of(by_name).finditer(text) if by_name else ():
        concepts[found.start() : found.end()] = [by_name.get(_folded(found[1]))] * len(found[0])

    for role, places in groupby(range(len(text)), roles.__getitem__):
        pieces = groupby(places, concepts.__getitem__)
        yield Run(role, [("".join(text[at] for at in piece), concept) for concept, piece in pieces])


def _folded(name: str) -> str:
    return " ".join(name.lower().replace("-", " ").split())


def _any_of(names: dict[str, Resource]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    choices = "|".join(r"[\s-]+".join(map(re.escape, name.split())) for name in longest_first)
    return re.compile(rf"(?<!\w)({choices})(?:e?[sn]?)(?!\w)", re.IGNORECASE)
