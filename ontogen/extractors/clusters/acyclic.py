"""Adding links one by one without ever closing a cycle."""

from collections.abc import Iterable, Iterator

from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy


def first_parents(
    candidates: Iterable[ConceptLink], settled: Iterable[ConceptLink], lexicon: Lexicon
) -> Iterator[ConceptLink]:
    """Give each concept that has no settled parent its first candidate that closes no cycle."""
    growing = Taxonomy(lexicon, ())
    for link in settled:
        growing.parents.setdefault(link.child, []).append(link.parent)
    for link in candidates:
        if link.child in growing.parents or link.child == link.parent:
            continue
        if link.child not in growing.ancestors(link.parent):
            growing.parents[link.child] = [link.parent]
            yield link
