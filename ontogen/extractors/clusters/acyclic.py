"""Adding links one by one without ever closing a cycle."""

from collections.abc import Iterable, Iterator

from ontogen.extractors.taxonomy.model import ConceptLink, above


def first_parents(
    candidates: Iterable[ConceptLink], settled: Iterable[ConceptLink]
) -> Iterator[ConceptLink]:
    """Give each concept that has no settled parent its first candidate that closes no cycle."""
    parents: dict[str, list[str]] = {}
    for link in settled:
        parents.setdefault(link.child, []).append(link.parent)
    for link in candidates:
        if link.child in parents or link.child == link.parent:
            continue
        if link.child not in above(parents, link.parent):
            parents[link.child] = [link.parent]
            yield link
