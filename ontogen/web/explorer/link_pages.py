"""The rule graph and the trace matrix."""

from collections import Counter
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import Response

from ontogen.errors import InputError
from ontogen.options import Side
from ontogen.reports.graph import rule_graph
from ontogen.reports.graph_rules import terms_called
from ontogen.reports.matrix import trace_matrix
from ontogen.tables import file_content
from ontogen.web.explorer.downloads import download
from ontogen.web.explorer.visit import Visit, page_view

_DESIGN_STATES = ("orphaned",)


@page_view
def rules(visit: Visit) -> Response:
    catalogue, focus = visit.catalogue, visit.parameter("focus")
    side: Side = "customer" if visit.parameter("side") == "customer" else "design"

    def address(iri: str) -> str:
        node = catalogue.resource(iri)
        if node.is_a("Concept"):
            return visit.concept_address(node)
        return f"/rules?{urlencode({'focus': node.label, 'side': side})}"

    try:
        drawing = rule_graph(catalogue.store, focus or None, side=side, href=address)
        ruled = catalogue.rules_on(terms_called(catalogue.store, focus)) if focus else None
    except InputError as error:
        return visit.render("rules", 400, problem=str(error), side=side)
    listed = [
        r for r in (catalogue.rules if ruled is None else ruled) if catalogue.rules[r] == side
    ]
    page, shown = visit.resources(listed)
    # The drawing escapes every label itself.
    picture = Markup(drawing.svg()) if drawing.nodes else None
    return visit.render("rules", problem="", picture=picture, side=side, page=page, rules=shown)


@page_view
def matrix(visit: Visit) -> Response:
    catalogue, state = visit.catalogue, visit.parameter("state")
    if kind := visit.parameter("download"):
        return download("matrix", kind, lambda s: file_content(trace_matrix(catalogue.store), s))
    if not (found := catalogue.coverage):
        return visit.render("matrix", page=None)
    ends = found.designs if state in _DESIGN_STATES else found.customers
    page, shown = visit.page([item for item in ends.items() if state in ("", item[1])])
    links: dict[str, list[object]] = {end.iri: [] for end, _ in shown}
    for link in found.links:
        links.get(link.customer.iri, []).append(link)
    return visit.render("matrix", page=page, rows=shown, links=links, counts=state_counts(visit))


def state_counts(visit: Visit) -> Counter[str]:
    """The customer requirements in each state, and the orphaned design requirements."""
    if not (found := visit.catalogue.coverage):
        return Counter()
    orphans = (state for state in found.designs.values() if state in _DESIGN_STATES)
    return Counter([*found.customers.values(), *orphans])
