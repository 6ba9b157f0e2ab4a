"""The bundled questions and free SPARQL, run by the same guarded workers as the endpoint."""

from starlette.responses import Response

from ontogen.errors import OntogenError
from ontogen.reports.queries import Query, bundled_queries
from ontogen.web.answers import table_file, table_page
from ontogen.web.explorer.downloads import download
from ontogen.web.explorer.visit import Page, Visit, page_view

_ROWS = 100
_EXAMPLE = """SELECT ?id ?text {
  ?requirement a req:Requirement ; dcterms:identifier ?id ; req:text ?text .
}
ORDER BY ?id"""


@page_view
def query(visit: Visit) -> Response:
    bundled, pool = bundled_queries(), visit.catalogue.pool
    named, typed = bundled.get(visit.parameter("name")), visit.parameter("sparql")
    asked = named or Query("The query", typed or _EXAMPLE)
    values = {p.name: visit.parameter(f"p-{p.name}") for p in asked.parameters}
    table, page, problem = None, Page(visit.page_number, _ROWS, 0), ""
    if (named or typed) and all(values.values()):
        try:
            if kind := visit.parameter("download"):
                name = named.name if named else "result"
                return download(name, kind, lambda s: pool.run(table_file, asked, values, s))
            table, total = pool.run(table_page, asked, values, page.rows)
            page = Page(page.number, _ROWS, total)
        except OntogenError as error:
            problem = str(error)
    return visit.render(
        "query",
        400 if problem else 200,
        bundled=bundled.values(),
        named=named,
        asked=asked,
        values=values,
        table=table,
        page=page,
        problem=problem,
        unknown=visit.catalogue.store.unknown_terms(typed) if table and not named else (),
    )
