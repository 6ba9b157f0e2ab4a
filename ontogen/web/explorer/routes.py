"""The explorer's addresses."""

from starlette.routing import Route

from ontogen.web.explorer import link_pages, requirement_pages, review_pages, taxonomy_pages
from ontogen.web.explorer.downloads import downloads, result_file
from ontogen.web.explorer.forms import record
from ontogen.web.explorer.overview_page import overview
from ontogen.web.explorer.query_page import query
from ontogen.web.explorer.rule_page import rules

ROUTES = [
    Route("/", overview),
    Route("/taxonomy", taxonomy_pages.taxonomy),
    Route("/concepts/{key}", taxonomy_pages.concept),
    Route("/requirements", requirement_pages.requirements),
    Route("/requirements/{key}", requirement_pages.requirement),
    Route("/rules", rules),
    Route("/matrix", link_pages.matrix),
    Route("/next", link_pages.next_pairs),
    Route("/findings", review_pages.findings),
    Route("/suggestions", review_pages.suggestions),
    Route("/synonyms", review_pages.synonyms),
    Route("/labels", review_pages.labels),
    Route("/decisions", review_pages.decisions),
    Route("/downloads", downloads),
    Route("/downloads/{name}.{kind}", result_file),
    Route("/query", query),
    Route("/review", record, methods=["POST"]),
]
