"""The knowledge graph of SRXCRM: terms, joined by the most confident rule between each two."""

from collections import defaultdict
from dataclasses import dataclass

import pyoxigraph as ox

from ontogen.errors import InputError
from ontogen.options import Side
from ontogen.rdf.store import Store, node
from ontogen.rdf.vocabulary import RDF, RDFS, REQ
from ontogen.reports.concept_search import find_concepts
from ontogen.reports.graph_drawing import Drawing, Href, Sketch, check_limit

NODES = 40
# Weighted confidence above this, the edge's colour, and its width for those who see no colours.
BANDS = ((0.8, "#d00000", 3.2), (0.5, "orangered", 2.1), (0.2, "orange", 1.4), (0.1, "pink", 1.1))
_FAINT = (0.0, "gray70", 0.7)
_EDGES_PER_NODE = 1.5


@dataclass(frozen=True)
class _Edge:
    """`joint` marks a rule that has further antecedents."""

    confidence: float
    joint: bool
    support: float
    rule: str


_Edges = dict[tuple[ox.NamedNode, ox.NamedNode], _Edge]


def rule_graph(
    store: Store,
    focus: str | None = None,
    *,
    side: Side | None = None,
    limit: int = NODES,
    href: Href | None = None,
) -> Drawing:
    """Draw one side's rules, or those on the term `focus`. The design side is the default."""
    check_limit(limit)
    side = side or (
        "customer" if _rules(store, "customer") and not _rules(store, "design") else "design"
    )
    edges = _edges(store, _rules(store, side))
    centre = terms_called(store, focus) if focus else set()
    if centre:
        edges = {ends: edge for ends, edge in edges.items() if centre & {*ends}}
    shown = _strongest(edges, limit)

    sketch = Sketch(href, rankdir="LR", nodesep="0.18", ranksep="0.55")
    for term in sorted({term for ends in shown for term in ends}, key=str):
        weights = store.subjects(node(REQ.weightOf), term)
        derived = [store.value(w, node(REQ.derivedCount)) for w in weights if _on(store, w, side)]
        sketch.node(term.value, _label(store, term), f"({sum(derived)})", term in centre)
    for (tail, head), edge in shown.items():
        _, colour, width = next((band for band in BANDS if edge.confidence > band[0]), _FAINT)
        sketch.edge(
            tail.value,
            head.value,
            color=colour,
            penwidth=str(width),
            style="dashed" if edge.joint else "solid",
            tooltip=f"{edge.rule}: {edge.confidence:.0%}",
        )
    subject = f"{side} requirements" + (f" on “{focus}”" if focus else "")
    if not edges:
        return sketch.finish(f"No rules were found in the {subject}", [])
    cut = f": the {len(shown)} strongest of {len(edges):,} edges" if shown != edges else ""
    return sketch.finish(f"Rules in the {subject}{cut}", _legend())


def _on(store: Store, subject: ox.NamedNode, side: Side) -> bool:
    return any(store.match(subject, node(REQ.side), node(REQ[side.title()])))


def _rules(store: Store, side: Side) -> list[ox.NamedNode]:
    """The paper draws its weighted rules. Without any, all rules are drawn."""
    for kind in (REQ.WeightedRule, REQ.AssociationRule):
        if rules := [r for r in store.subjects(node(RDF.type), node(kind)) if _on(store, r, side)]:
            break
    return rules


def _edges(store: Store, rules: list[ox.NamedNode]) -> _Edges:
    found = defaultdict(list)
    for rule in rules:
        antecedents = [quad.object for quad in store.match(rule, node(REQ.antecedent))]
        consequent = ox.NamedNode(store.value(rule, node(REQ.consequent)))
        edge = _Edge(
            store.value(rule, node(REQ.weightedConfidence)),
            len(antecedents) > 1,
            store.value(rule, node(REQ.weightedSupport)),
            store.value(rule, node(RDFS.label)),
        )
        for antecedent in antecedents:
            found[antecedent, consequent].append(edge)
    return {
        ends: min(edges, key=lambda edge: (-edge.confidence, edge.joint, edge.rule))
        for ends, edges in found.items()
    }


def _strongest(edges: _Edges, limit: int) -> _Edges:
    """Weighted support favours the central terms, where confidence would favour rare pairs."""
    shown: _Edges = {}
    terms: set[ox.NamedNode] = set()
    for ends in sorted(edges, key=lambda ends: (-edges[ends].support, str(ends))):
        if len(shown) < _EDGES_PER_NODE * limit and len(terms.union(ends)) <= limit:
            shown[ends] = edges[ends]
            terms.update(ends)
    return shown


def _label(store: Store, term: ox.NamedNode) -> str:
    is_chunk = any(store.match(term, node(RDF.type), node(REQ.Chunk)))
    return str(store.value(term, node(RDFS.label))) if is_chunk else store.label(term)


def terms_called(store: Store, name: str) -> set[ox.NamedNode]:
    chunks = store.subjects(node(RDF.type), node(REQ.Chunk))
    if not chunks:
        return set(find_concepts(store, name))
    if found := {c for c in chunks if name.casefold() in (_label(store, c).casefold(), c.value)}:
        return found
    raise InputError(f"No main chunk is called “{name}”. The `priority` query lists them.")


def _legend() -> list[str]:
    keys = [(colour, f"above {least:.0%}") for least, colour, _ in BANDS] + [(_FAINT[1], "less")]
    cells = "".join(
        f'<TD BGCOLOR="{colour}" WIDTH="22"></TD><TD>{meaning}</TD>' for colour, meaning in keys
    )
    return [
        f'<TABLE BORDER="0"><TR><TD>Weighted confidence:</TD>{cells}</TR></TABLE>',
        "A → B: requirements on A tend to name B. Dashed: together with another term.",
        "In brackets: how many terms derive from this one.",
    ]
