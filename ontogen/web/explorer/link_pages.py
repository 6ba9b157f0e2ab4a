"""The trace matrix, and the pairs to review next."""

from itertools import groupby

from starlette.responses import RedirectResponse, Response

from ontogen.reports.coverage import End
from ontogen.web.explorer.visit import Visit, page_view


@page_view
def matrix(visit: Visit) -> Response:
    catalogue, standing, wanted = visit.catalogue, visit.standing, visit.parameter("state")
    if not (found := standing.coverage):
        return visit.render("no_customer")
    visit.hides_decided = bool(wanted)
    words = visit.parameter("text")
    mentioning = catalogue.mentioning(words) if words else set()

    def is_shown(end: End, state: str) -> bool:
        if words and end.iri not in mentioning:
            linked = standing.links_of(end.iri)
            if not any(link.design.iri in mentioning for link in linked):
                return False
        if wanted == "undecided":
            return standing.awaits_decision(end.iri) or visit.keeps(end.iri)
        return wanted in ("", state) or visit.keeps(end.iri)

    ends = found.designs if wanted == "orphaned" else found.customers
    page, rows = visit.page([item for item in ends.items() if is_shown(*item)])
    undecided = sum(standing.awaits_decision(end.iri) for end in found.customers)
    return visit.render("matrix", page=page, rows=rows, undecided=undecided)


@page_view
def next_pairs(visit: Visit) -> Response:
    if not visit.catalogue.has_customer:
        return visit.render("no_customer")
    name, pairs = visit.review.round(visit.parameter("round"))
    if name != visit.parameter("round"):
        return RedirectResponse(visit.address(round=name, outdated=visit.outdated or None), 303)
    customers = list(dict.fromkeys(link.customer for link in pairs.links))
    grouped = sorted(pairs.links, key=lambda link: customers.index(link.customer))
    groups = [(end, list(links)) for end, links in groupby(grouped, lambda link: link.customer)]
    return visit.render("next", groups=groups, advice=pairs.advice)
