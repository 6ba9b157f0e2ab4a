"""The filtered list of requirements, and a requirement's own page."""

from collections.abc import Iterator, Set
from functools import reduce
from operator import and_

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
    matching = catalogue.in_order(reduce(and_, filters)) if filters else list(catalogue.identifiers)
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
        yield visit.standing.with_quality(catalogue.quality(key))
    if side := visit.parameter("side"):
        yield catalogue.on_side(side)
    if key := visit.parameter("finding"):
        yield set(finding.iris if (finding := catalogue.check.finding(key)) else ())
    if key := visit.parameter("rule"):
        rules = (catalogue.resource(iri) for iri in catalogue.rules if iri.endswith(f"/{key}"))
        yield {supporter.iri for rule in rules for supporter in rule.all("supportedBy")}


@page_view
def requirement(visit: Visit) -> Response:
    return visit.render("requirement", requirement=visit.find("requirement"))
