"""The taxonomy, or a branch of it, cut down to the concepts that most requirements concern."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping

import pyoxigraph as ox

from ontogen.rdf.store import Store, node
from ontogen.rdf.vocabulary import REQ
from ontogen.reachability import reachable
from ontogen.reports.concept_search import find_concepts
from ontogen.reports.graph_drawing import Drawing, Href, Sketch, check_limit

NODES = 80
_USES = "SELECT ?concept (COUNT(*) AS ?uses) { ?r req:concerns ?concept } GROUP BY ?concept"


def taxonomy_graph(
    store: Store, concept: str | None = None, *, limit: int = NODES, href: Href | None = None
) -> Drawing:
    """Draw the whole taxonomy, or `concept` with what lies above and below it."""
    check_limit(limit)
    parents, children = defaultdict(list), defaultdict(list)
    for quad in store.match(None, node(REQ.subconceptOf)):
        parents[quad.subject.value].append(quad.object.value)
        children[quad.object.value].append(quad.subject.value)
    uses = {row["concept"]: row["uses"] for row in store.select(_USES)}

    centre = [found.value for found in find_concepts(store, concept)] if concept else []
    tops = centre or [iri for iri in children if iri not in parents]
    branch = {*tops, *reachable(tops, lambda iri: children[iri])}
    shown = _busiest(tops, children, uses, limit)
    ancestors = reachable(centre, lambda iri: parents[iri])
    labels = {iri: store.label(ox.NamedNode(iri)) for iri in shown.union(centre, ancestors)}
    ordered = sorted(labels, key=lambda iri: (labels[iri].casefold(), iri))

    sketch = Sketch(href, rankdir="LR", packmode="array_tl", nodesep="0.08", ranksep="0.45")
    for iri in ordered:
        hidden = sum(child not in shown for child in children[iri]) if iri in shown else 0
        details = [f"({uses[iri]:,})" if iri in uses else "", f"+{hidden:,}" if hidden else ""]
        sketch.node(iri, labels[iri], " ".join(filter(None, details)), iri in centre)
    for iri in ordered:
        for parent in sorted(labels.keys() & parents[iri]):
            meaning = f"{labels[iri]} is a kind of {labels[parent]}"
            sketch.edge(
                parent,
                iri,
                dir="back",
                arrowtail="empty",
                tailport="e",
                headport="w",
                tooltip=meaning,
            )
    if not branch:
        return sketch.finish("No concept has a subconcept", [])
    cut = f": the {len(shown)} busiest of {len(branch):,} concepts" if shown != branch else ""
    return sketch.finish(
        (f"Kinds of {labels[centre[0]]}" if centre else "Taxonomy") + cut,
        [
            "Each concept is a kind of the one to its left.",
            "In brackets: its requirements. After +: subconcepts that are not drawn.",
        ],
    )


def _busiest(
    tops: list[str], children: Mapping[str, list[str]], uses: Mapping[str, int], limit: int
) -> set[str]:
    """Grow the tree from its tops. A concept ranks lower for each busier sibling, so that no
    one family fills the picture."""

    def ranked(family: Iterable[str]) -> list[tuple[float, str]]:
        sizes = sorted((-uses.get(iri, 0) - len(children.get(iri, ())), iri) for iri in family)
        return [(size / place**0.5, iri) for place, (size, iri) in enumerate(sizes, start=1)]

    shown: set[str] = set()
    waiting = ranked(tops)
    while waiting and len(shown) < limit:
        _, iri = heapq.heappop(waiting)
        if iri not in shown:
            shown.add(iri)
            for entry in ranked(children.get(iri, ())):
                heapq.heappush(waiting, entry)
    return shown
