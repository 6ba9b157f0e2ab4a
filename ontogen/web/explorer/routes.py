"""The explorer's addresses."""

from starlette.routing import Route

from ontogen.web.explorer import link_pages, overview_pages, requirement_pages, taxonomy_pages
from ontogen.web.explorer.query_page import query
from ontogen.web.explorer.review import record

ROUTES = [
    Route("/", overview_pages.overview),
    Route("/suggestions", overview_pages.suggestions),
    Route("/labels", overview_pages.labels),
    Route("/findings", overview_pages.findings),
    Route("/taxonomy", taxonomy_pages.taxonomy),
    Route("/concepts/{key}", taxonomy_pages.concept),
    Route("/requirements", requirement_pages.requirements),
    Route("/requirements/{key}", requirement_pages.requirement),
    Route("/rules", link_pages.rules),
    Route("/matrix", link_pages.matrix),
    Route("/query", query),
    Route("/review", record, methods=["POST"]),
]
