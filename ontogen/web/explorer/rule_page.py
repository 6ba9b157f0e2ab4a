"""The association rules, drawn and listed."""

from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import Response

from ontogen.errors import InputError
from ontogen.options import Side
from ontogen.reports.graph import rule_graph
from ontogen.reports.graph_rules import terms_called
from ontogen.web.explorer.visit import Visit, page_view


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
        ruled = (
            catalogue.rules_on(terms_called(catalogue.store, focus)) if focus else catalogue.rules
        )
    except InputError as error:
        return visit.render("rules", 400, problem=str(error), side=side)
    listed = [iri for iri in ruled if catalogue.rules[iri] == side]
    page, shown = visit.resources(listed)
    # The drawing escapes every label itself.
    picture = Markup(drawing.svg()) if drawing.nodes else None
    return visit.render("rules", problem="", picture=picture, side=side, page=page, rules=shown)
