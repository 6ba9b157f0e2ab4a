"""One request for a page: its parameters, its paging and its rendering."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from math import ceil
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ontogen.rdf.resource import Resource
from ontogen.rdf.terms import digest
from ontogen.reports.statements import VALUE_ROLES, written
from ontogen.web.explorer.catalogue import Catalogue
from ontogen.web.explorer.evidence import how_found, witness
from ontogen.web.explorer.highlight import highlight
from ontogen.web.explorer.outline import outline
from ontogen.web.explorer.review import Review, Standing

PAGE_SIZE = 25
# The parameter that tells a page that a form of an earlier build or server was refused.
OUTDATED = "outdated"

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("ontogen.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["number"] = "{:,}".format
_TEMPLATES.filters["percent"] = "{:.0%}".format
_TEMPLATES.globals.update(
    digest=digest,
    highlight=highlight,
    outline=outline,
    how_found=how_found,
    witness=witness,
    written=written,
    value_roles=VALUE_ROLES,
)


@dataclass(frozen=True)
class Page:
    number: int
    size: int
    total: int

    @property
    def last(self) -> int:
        return max(1, ceil(self.total / self.size))

    @property
    def rows(self) -> slice:
        return slice((self.number - 1) * self.size, self.number * self.size)


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        # Holding the snapshot keeps its workers alive until the page is done.
        self._snapshot = request.app.state.snapshots.current()
        self.catalogue: Catalogue = self._snapshot.catalogue
        self.review: Review = self._snapshot.review
        self.hides_decided = False

    def parameter(self, name: str) -> str:
        return self.request.query_params.get(name, "").strip()

    @cached_property
    def standing(self) -> Standing:
        return self.review.standing()

    @property
    def outdated(self) -> str:
        return self.parameter(OUTDATED)

    @cached_property
    def kept(self) -> list[str]:
        """The rows that stay in a filtered list although they were just decided."""
        return self.request.query_params.getlist("keep")

    def keeps(self, row: str) -> bool:
        return bool(self.kept) and digest(row) in self.kept

    def address_keeping(self, row: str | None) -> str:
        if not (row and self.hides_decided):
            return self.address()
        return self.address(keep=sorted({*self.kept, digest(row)}))

    @property
    def page_number(self) -> int:
        asked = self.parameter("page")
        return max(1, int(asked)) if asked.isdecimal() and len(asked) < 10 else 1

    def page(self, items: Sequence[Any], size: int = PAGE_SIZE) -> tuple[Page, Sequence[Any]]:
        page = Page(min(self.page_number, Page(1, size, len(items)).last), size, len(items))
        return page, items[page.rows]

    def resources(self, iris: Sequence[str], size: int = PAGE_SIZE) -> tuple[Page, list[Resource]]:
        page, shown = self.page(iris, size)
        return page, [self.catalogue.resource(iri) for iri in shown]

    def find(self, kind: str) -> Resource:
        key = self.request.path_params["key"]
        if found := self.catalogue.find(kind, key):
            return found
        raise HTTPException(404, f"This build has no {kind} “{key}”.")

    def address(self, **changes: object) -> str:
        """This page's address with some parameters changed. None removes one."""
        return quote(self.request.scope["path"]) + self.query(**changes)

    def concept_address(self, concept: Resource) -> str:
        """The side that the visitor chose goes along."""
        side = self.parameter("side")
        return f"/concepts/{quote(concept.key)}" + (f"?{urlencode({'side': side})}" if side else "")

    def query(self, **changes: object) -> str:
        changes = {OUTDATED: None, **changes}
        kept = [item for item in self.request.query_params.multi_items() if item[0] not in changes]
        changed = [(name, value) for name, value in changes.items() if value is not None]
        query = urlencode([*kept, *changed], doseq=True)
        return f"?{query}" if query else ""

    def render(self, template: str, status: int = 200, **values: Any) -> Response:
        page = _TEMPLATES.get_template(f"{template}.html")
        return HTMLResponse(page.render(visit=self, catalogue=self.catalogue, **values), status)


def page_view(view: Callable[[Visit], Response]) -> Callable[[Request], Response]:
    @wraps(view)
    def respond(request: Request) -> Response:
        return view(Visit(request))

    return respond


def error_page(request: Request, error: Exception) -> Response:
    status, message = (
        (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    )
    response = Visit(request).render(
        "error", status, message=message, back=getattr(request.state, "back", "/")
    )
    response.headers.update(getattr(error, "headers", None) or {})
    return response
