"""The tree of concepts, and a concept's own page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from starlette.responses import Response

from ontogen.rdf.resource import Resource
from ontogen.reachability import reachable
from ontogen.web.explorer.catalogue import Catalogue
from ontogen.web.explorer.visit import Visit, page_view

_TOP_NODES = 60
_CHILDREN_SHOWN = 40
_RULES_SHOWN = 10
_DEEPEST = 30


@dataclass(frozen=True)
class Branch:
    """`children` is empty while the branch is closed; `size` counts them all."""

    concept: Resource
    size: int
    children: Sequence["Branch"]
    matches: bool


@page_view
def taxonomy(visit: Visit) -> Response:
    catalogue = visit.catalogue
    opened = visit.request.query_params.getlist("open")
    root = catalogue.find("concept", visit.parameter("root"))
    if words := visit.parameter("search"):
        page, matches = visit.page(catalogue.concepts_named(words), _TOP_NODES)
        on_paths = {*matches, *reachable(matches, lambda iri: catalogue.parents.get(iri, ()))}
        tops: Sequence[str] = [iri for iri in catalogue.roots if iri in on_paths]
    else:
        below = catalogue.by_use(catalogue.children.get(root.iri, ())) if root else catalogue.roots
        if root and visit.parameter("parts"):
            below = _parts_of(catalogue, root)
        page, tops = visit.page(below, _TOP_NODES)
        matches, on_paths = (), set()

    def branch(iri: str, depth: int) -> Branch:
        concept, children = catalogue.resource(iri), catalogue.children.get(iri, [])
        if concept.key in opened:
            shown = catalogue.by_use(children)[:_CHILDREN_SHOWN]
        else:
            shown = catalogue.by_use(on_paths.intersection(children))
        inner = [branch(child, depth + 1) for child in shown if depth < _DEEPEST]
        return Branch(concept, len(children), inner, iri in matches)

    tree = [branch(iri, 0) for iri in tops]
    return visit.render("taxonomy", tree=tree, page=page, root=root, opened=opened)


@page_view
def concept(visit: Visit) -> Response:
    catalogue, found = visit.catalogue, visit.find("concept")
    trace = catalogue.trace(found.iri)
    matches: dict[str, set[str]] = defaultdict(set, concept=set())
    for part in trace.parts:
        matches[part.match].add(part.requirement)
    if side := visit.parameter("side"):
        matches = {match: iris & catalogue.on_side(side) for match, iris in matches.items()}
    listed = matches.get(visit.parameter("match") or "concept", ())
    page, requirements = visit.resources(catalogue.in_order(listed))
    path = [found.iri]
    while (parents := catalogue.parents.get(path[0])) and len(path) < _DEEPEST:
        path.insert(0, min(parents))
    children = catalogue.by_use(catalogue.children.get(found.iri, ()))
    parts = _parts_of(catalogue, found)
    rules = [iri for iri in catalogue.rules_on([found.node]) if side in ("", catalogue.rules[iri])]
    return visit.render(
        "concept",
        concept=found,
        ancestors=[catalogue.resource(iri) for iri in path[:-1]],
        links=sorted(found.inverse("child"), key=lambda link: not link.is_a("IsALink")),
        synonyms=found.inverse("synonym"),
        children=[catalogue.resource(iri) for iri in children[:_CHILDREN_SHOWN]],
        child_count=len(children),
        parts=[catalogue.resource(iri) for iri in parts[:_CHILDREN_SHOWN]],
        part_count=len(parts),
        rules=[catalogue.resource(iri) for iri in rules[:_RULES_SHOWN]],
        rule_counts=Counter(catalogue.rules[iri] for iri in rules),
        match_counts={match: len(iris) for match, iris in matches.items()},
        page=page,
        requirements=requirements,
    )


def _parts_of(catalogue: Catalogue, whole: Resource) -> list[str]:
    return catalogue.by_use(part.iri for part in whole.inverse("partOf"))
