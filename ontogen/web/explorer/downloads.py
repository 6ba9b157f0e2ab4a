"""Hands results to the browser as files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

from ontogen.edits.decisions import Decisions
from ontogen.rdf.store import Store
from ontogen.reports.export import ExportOptions, export
from ontogen.reports.glossary import glossary_table, glossary_terms
from ontogen.reports.matrix import SHEET, trace_matrix
from ontogen.reports.testcases import derive_tests
from ontogen.reports.testcases.rendering import suite_file
from ontogen.tables import file_content
from ontogen.web.explorer.visit import Visit, page_view

_MEDIA_TYPES = {
    "csv": "text/csv",
    "feature": "text/plain",
    "json": "application/json",
    "reqif": "application/xml",
    "reqifz": "application/zip",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(name: str, kind: str, content: Callable[[str], bytes]) -> Response:
    """`content` gets the file's suffix. `name` is never the user's text."""
    if kind not in _MEDIA_TYPES:
        raise HTTPException(400, f"A download is one of {', '.join(_MEDIA_TYPES)}.")
    headers = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(content(f".{kind}"), headers=headers, media_type=_MEDIA_TYPES[kind])


@page_view
def downloads(visit: Visit) -> Response:
    return visit.render("downloads")


@page_view
def result_file(visit: Visit) -> Response:
    name, kind = visit.request.path_params["name"], visit.request.path_params["kind"]
    edits = visit.review.path if visit.review.path and visit.review.path.exists() else None
    makers = {
        "matrix": partial(_matrix, edits),
        "requirements": partial(_reqif, edits),
        "tests": partial(_tests, visit.request.query_params.getlist("concept")),
        "glossary": partial(_glossary),
    }
    if name not in makers:
        raise HTTPException(404, f"There is no download “{name}”.")
    pool = visit.catalogue.pool
    return download(name, kind, lambda suffix: pool.run_unlimited(partial(makers[name], suffix)))


def _matrix(edits: Path | None, suffix: str, store: Store) -> bytes:
    return file_content(trace_matrix(store, Decisions(store, edits).edits), suffix, SHEET)


def _reqif(edits: Path | None, suffix: str, store: Store) -> bytes:
    return export(store, suffix, ExportOptions(edits=edits)).content


def _tests(concepts: list[str], suffix: str, store: Store) -> bytes:
    return suite_file(derive_tests(store, concepts), suffix)


def _glossary(suffix: str, store: Store) -> bytes:
    return file_content(glossary_table(glossary_terms(store)), suffix, "Glossary")
