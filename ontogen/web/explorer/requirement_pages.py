"""The filtered list of requirements, and a requirement's own page."""

from collections.abc import Iterator, Set

from starlette.responses import Response

from ontogen.errors import InputError
from ontogen.reports.concept_search import find_concepts
from ontogen.web.explorer.catalogue import KINDS
from ontogen.web.explorer.visit import Visit, page_view


@page_view
def requirements(visit: Visit) -> Response:
    catalogue, problem = visit.catalogue, ""
    try:
        filters = list(_filters(visit))
    except InputError as error:
        filters, problem = [frozenset()], str(error)
    matching = [iri for iri in catalogue.identifiers if all(iri in kept for kept in filters)]
    page, shown = visit.resources(matching)
    return visit.render("requirements", page=page, requirements=shown, kinds=KINDS, problem=problem)


def _filters(visit: Visit) -> Iterator[Set[str]]:
    catalogue = visit.catalogue
    if words := visit.parameter("text"):
        yield catalogue.mentioning(words)
    if name := visit.parameter("concept"):
        concepts = find_concepts(catalogue.store, name)
        yield frozenset().union(*(catalogue.having("concerns", c.value) for c in concepts))
    if kind := visit.parameter("kind"):
        yield catalogue.of_kind.get(kind.title(), frozenset())
    if key := visit.parameter("quality"):
        known = (q for top, below in catalogue.characteristics.items() for q in (top, *below))
        quality = next((quality for quality in known if quality.key == key), None)
        yield catalogue.having("hasQuality", quality.iri) if quality else frozenset()
    if rule := next(
        (r for r in catalogue.rules if r.endswith(f"/{visit.parameter('rule')}")), None
    ):
        yield {supporter.iri for supporter in catalogue.resource(rule).all("supportedBy")}


@page_view
def requirement(visit: Visit) -> Response:
    return visit.render("requirement", requirement=visit.find("requirement"))
