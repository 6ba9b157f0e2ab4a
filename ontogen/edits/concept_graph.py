"""Links between concepts that can be changed one by one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ontogen.extractors.taxonomy.model import ConceptLink
from ontogen.reachability import reachable


class ConceptGraph:
    """The links of one relation."""

    def __init__(self, links: Iterable[ConceptLink]) -> None:
        self._up: dict[str, dict[str, ConceptLink]] = defaultdict(dict)
        self._down: dict[str, dict[str, ConceptLink]] = defaultdict(dict)
        for link in links:
            self.put(link)

    def __iter__(self) -> Iterator[ConceptLink]:
        return (link for links in self._up.values() for link in links.values())

    def above(self, key: str) -> list[ConceptLink]:
        return list(self._up[key].values())

    def below(self, key: str) -> list[ConceptLink]:
        return list(self._down[key].values())

    def put(self, link: ConceptLink) -> None:
        self._up[link.child][link.parent] = self._down[link.parent][link.child] = link

    def offer(self, link: ConceptLink) -> None:
        """Add the link unless it says nothing new or would close a cycle."""
        if not self.reaches(link.child, link.parent) and not self.reaches(link.parent, link.child):
            self.put(link)

    def remove(self, child: str, parent: str) -> bool:
        self._down[parent].pop(child, None)
        return self._up[child].pop(parent, None) is not None

    def detach(self, key: str) -> tuple[list[ConceptLink], list[ConceptLink]]:
        """Remove and return the links above and below a concept."""
        above, below = self.above(key), self.below(key)
        for link in (*above, *below):
            self.remove(link.child, link.parent)
        return above, below

    def reaches(self, start: str, goal: str) -> bool:
        """Tell whether `goal` is `start` or one of its ancestors."""
        return goal in closure([start], [self])


def closure(keys: Iterable[str], graphs: Iterable[ConceptGraph]) -> set[str]:
    """The keys, and all that the graphs have above them."""
    starts = set(keys)
    return starts | reachable(
        starts, lambda key: (link.parent for graph in graphs for link in graph.above(key))
    )
