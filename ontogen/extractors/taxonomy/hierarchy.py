"""Makes a shallow hierarchy, free of cycles and redundant links, out of the candidate links."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ontogen.extractors.taxonomy.model import SURE, ConceptLink, above

MOST_PARENTS = 2
MOST_SUGGESTIONS = 2
DEEPEST = 7
STATED = 1.0


def settle(candidates: Iterable[ConceptLink]) -> list[ConceptLink]:
    """Take the is-a links, the surest first. What does not fit in is at most a suggestion."""
    links = sorted(
        _pooled(candidates), key=lambda link: (-link.confidence, link.child, link.parent)
    )
    graph = _Graph()
    asserted, doubtful = [], []
    for link in links:
        if link.relation == "is-a" and graph.admits(link):
            graph.add(link)
            asserted.append(link)
        else:
            doubtful.append(link)
    asserted = [link for link in asserted if link.confidence >= STATED or not graph.implies(link)]
    return [*asserted, *_suggestions(doubtful, graph)]


def without_cycles(links: Iterable[ConceptLink]) -> Iterator[ConceptLink]:
    """One link a pair, the surest first."""
    graph = _Graph()
    for link in sorted(_pooled(links), key=lambda x: (-x.confidence, x.child, x.parent)):
        if not graph.closes_cycle(link):
            graph.add(link)
            yield link


def among(links: Collection[ConceptLink], keys: Collection[str]) -> Iterator[ConceptLink]:
    """The links between `keys`, where a path through other concepts counts as one link."""
    upward = defaultdict(list)
    for link in links:
        if link.relation == "is-a":
            upward[link.child].append(link)
    for link in links:
        todo, seen = [link] if link.child in keys else [], set()
        for path in todo:
            if path.parent in keys:
                yield path
            elif path.parent not in seen:
                seen.add(path.parent)
                todo += [_joined(path, step) for step in upward[path.parent]]


def _joined(path: ConceptLink, step: ConceptLink) -> ConceptLink:
    weakest = min(path, step, key=lambda link: link.confidence)
    evidence = "; ".join(dict.fromkeys((path.evidence, step.evidence)))
    return ConceptLink(
        path.child, step.parent, path.relation, weakest.method, weakest.confidence, evidence
    )


def _pooled(links: Iterable[ConceptLink]) -> Iterator[ConceptLink]:
    """Methods that agree make a link surer than either does alone."""
    by_pair: dict[tuple[str, str], dict[str, ConceptLink]] = defaultdict(dict)
    for link in sorted(links, key=lambda link: (-link.confidence, link.method, link.evidence)):
        if link.child != link.parent:
            by_pair[link.child, link.parent].setdefault(link.method, link)
    for by_method in by_pair.values():
        best, *others = by_method.values()
        if others and best.confidence < STATED:
            doubt = (1 - best.confidence) * (1 - others[0].confidence)
            best = replace(
                best,
                relation="is-a"
                if best.relation == "suggested" and 1 - doubt >= SURE
                else best.relation,
                confidence=min(1 - doubt, 0.99),
                evidence=f"{best.evidence}; {others[0].evidence}",
            )
        yield best


class _Graph:
    def __init__(self) -> None:
        self._parents: dict[str, list[str]] = defaultdict(list)
        self._height: dict[str, int] = defaultdict(int)
        self._stated: set[str] = set()

    def above(self, key: str) -> set[str]:
        return above(self._parents, key)

    def closes_cycle(self, link: ConceptLink) -> bool:
        return self._height[link.child] > 0 and link.child in self.above(link.parent)

    def admits(self, link: ConceptLink) -> bool:
        """What the user states is refused only if it closes a cycle, and gets no rival."""
        if self.closes_cycle(link):
            return False
        if link.confidence >= STATED:
            return True
        # A parent that the new link implies is dropped afterwards, so it takes up no place.
        rivals = set(self._parents[link.child])
        return (
            link.child not in self._stated
            and (len(rivals) < MOST_PARENTS or len(rivals - self.above(link.parent)) < MOST_PARENTS)
            and self._height[link.child] + self._depth(link.parent) < DEEPEST
        )

    def add(self, link: ConceptLink) -> None:
        self._parents[link.child].append(link.parent)
        if link.confidence >= STATED:
            self._stated.add(link.child)
        todo = [link.child]
        for key in todo:
            height = min(self._height[key] + 1, DEEPEST)
            for parent in self._parents[key]:
                if self._height[parent] < height:
                    self._height[parent] = height
                    todo.append(parent)

    def implies(self, link: ConceptLink) -> bool:
        others = (other for other in self._parents[link.child] if other != link.parent)
        return any(link.parent in self.above(other) for other in others)

    def _depth(self, key: str) -> int:
        level, depth = set(self._parents[key]), 0
        while level and depth < DEEPEST:
            level, depth = {parent for key in level for parent in self._parents[key]}, depth + 1
        return depth


def _suggestions(links: Iterable[ConceptLink], graph: _Graph) -> Iterator[ConceptLink]:
    counts: dict[str, int] = defaultdict(int)
    for link in links:
        is_new = link.parent not in graph.above(link.child)
        if is_new and not graph.closes_cycle(link):
            counts[link.child] += 1
            if counts[link.child] <= MOST_SUGGESTIONS:
                yield replace(link, relation="suggested")
