"""Turns a reviewer's form into an entry of the edits file."""

import secrets
from collections.abc import Sequence
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import URL, ImmutableMultiDict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ontogen.edits.model import Decision, Entry
from ontogen.errors import InputError
from ontogen.reports.concept_search import find_concepts
from ontogen.web.bodies import read_body
from ontogen.web.explorer.catalogue import Catalogue
from ontogen.web.explorer.visit import OUTDATED, Visit


async def record(request: Request) -> Response:
    form = ImmutableMultiDict(parse_qsl(await read_body(request)))
    return await run_in_threadpool(_record, request, form)


def _record(request: Request, form: ImmutableMultiDict[str, str]) -> Response:
    visit = Visit(request)
    review, choice = visit.review, form.get("choice", "")
    if not review.path:
        raise HTTPException(403, "Review is off. Start the server with --edits FILE.")
    if "key" not in form:
        raise HTTPException(403, "Only the explorer's own forms can record a decision.")
    back = request.state.back = "/" + form.get("back", "").lstrip("/\\ \t\r\n")
    if not secrets.compare_digest(form["key"].encode(), review.key.encode()):
        # An error page would post the old form again on every reload.
        return RedirectResponse(URL(back).include_query_params(**{OUTDATED: 1}), 303)
    with review.lock:
        if choice == "undo":
            review.decisions.undo(form.get("decision", ""))
        elif choice == "confirm":
            review.decisions.confirm(form.get("decision", ""))
        else:
            matter = form.get("kind", ""), form.getlist("iri"), form.get("value", "").strip()
            review.decisions.record(_entry(visit, *matter, choice))
    return RedirectResponse(back, 303)


def _entry(visit: Visit, kind: str, iris: Sequence[str], value: str, choice: str) -> Entry:
    decisions, catalogue = visit.review.decisions, visit.catalogue
    decision: Decision = "reject" if choice == "reject" else "accept"
    match kind, iris, choice:
        case "link", [customer, design], "accept" | "reject":
            return decisions.link(customer, design, decision)
        case "link", [requirement], "add":
            return decisions.link(*_pair(catalogue, requirement, value))
        case "quality", [requirement], "accept" | "reject":
            return decisions.quality(requirement, catalogue.quality(value).key, decision)
        case "is-a", [concept, parent], "accept" | "reject":
            return decisions.is_a(concept, parent, decision)
        case "is-a", [concept], "add":
            return decisions.is_a(concept, _concept(catalogue, value))
        case "is-a", [concept], "move":
            return decisions.move(concept, [_concept(catalogue, value)])
        case "part-of", [concept, whole], "accept" | "reject":
            return decisions.part_of(concept, whole, decision)
        case "synonym", [one, other], "reject":
            return decisions.distinct(one, other)
        case "synonym", [one, other], kept if kept in iris:
            return decisions.merge(other if kept == one else one, kept)
        case "waiver", [key], "waive" if finding := catalogue.check.finding(key):
            return decisions.waiver(finding.rule, finding.iris, finding.term, value)
    raise HTTPException(400, "There is no such decision.")


def _pair(catalogue: Catalogue, requirement: str, typed: str) -> tuple[str, str]:
    """The customer's end and the design's, of which the reviewer has typed one."""
    side = "design" if requirement in catalogue.on_side("customer") else "customer"
    found = [iri for iri in catalogue.requirements_called(typed) if iri in catalogue.on_side(side)]
    if not found:
        raise InputError(f"No {side} requirement has the identifier “{typed}”.")
    if len(found) > 1:
        keys = ", ".join(catalogue.resource(iri).key for iri in found)
        raise InputError(f"Several {side} requirements are called “{typed}”. Type one of {keys}.")
    return (requirement, found[0]) if side == "design" else (found[0], requirement)


def _concept(catalogue: Catalogue, name: str) -> str:
    if exact := catalogue.find("concept", name):
        return exact.iri
    found = [concept.value for concept in find_concepts(catalogue.store, name)]
    if len(found) > 1:
        keys = ", ".join(catalogue.resource(iri).key for iri in found)
        raise InputError(f"Several concepts are called “{name}”. Type one of {keys}.")
    return found[0]
