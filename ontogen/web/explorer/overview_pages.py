"""What the ontology holds, and what needs a reviewer."""

from collections import Counter

from starlette.responses import Response

from ontogen.web.explorer.link_pages import state_counts
from ontogen.web.explorer.visit import Visit, page_view


@page_view
def overview(visit: Visit) -> Response:
    catalogue = visit.catalogue
    qualities = {q: len(catalogue.having("hasQuality", q.iri)) for q in catalogue.characteristics}
    return visit.render(
        "overview",
        qualities=qualities,
        states=state_counts(visit),
        findings=catalogue.findings(),
    )


@page_view
def suggestions(visit: Visit) -> Response:
    page, links = visit.resources(visit.catalogue.suggestions)
    return visit.render("suggestions", page=page, links=links)


@page_view
def labels(visit: Visit) -> Response:
    page, shown = visit.resources(visit.catalogue.unsure_labels)
    return visit.render("labels", page=page, labels=shown)


@page_view
def findings(visit: Visit) -> Response:
    found, rule = visit.catalogue.findings(), visit.parameter("rule")
    page, shown = visit.page([finding for finding in found or () if rule in ("", finding.rule)])
    counts = Counter(finding.rule for finding in found or ())
    return visit.render("findings", ready=found is not None, page=page, shown=shown, counts=counts)
