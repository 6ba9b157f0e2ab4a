"""Turns a reviewer's click into an entry of the edits file."""

import secrets
from functools import cached_property
from pathlib import Path
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ontogen.edits.file import load_edits, record_decision
from ontogen.edits.model import Edits, Entry, IsA, Link, PartOf, Quality
from ontogen.edits.validation import make_entry
from ontogen.edits.wording import fingerprint
from ontogen.rdf.resource import Resource
from ontogen.rdf.terms import digest
from ontogen.web.bodies import read_body

_REVIEWABLE = {IsA.kind, PartOf.kind, Link.kind, Quality.kind}


class Review:
    """`key` goes into each form. No other site can read it, so none can post a decision."""

    def __init__(self, path: Path | None, key: str) -> None:
        self.path, self.key = path, key

    @cached_property
    def edits(self) -> Edits:
        return load_edits(self.path) if self.path and self.path.exists() else Edits()

    def decision(self, entry: Entry) -> str:
        return str(getattr(self.edits.decision_on(entry), "decision", ""))

    def added_qualities(self, requirement: Resource) -> list[str]:
        """The qualities that were accepted for it and that the next build will add."""
        built = {quality.key for quality in requirement.all("hasQuality")}
        identifier = requirement.one("dcterms:identifier")
        return [
            entry.quality
            for entry in self.edits.of(Quality)
            if entry.requirement == identifier
            and entry.quality not in built
            and self.decision(self.on_quality(requirement, entry.quality)) == "accept"
        ]

    @staticmethod
    def anchor(entry: Entry) -> str:
        return f"d{digest(entry.kind, entry.subject)}"

    @staticmethod
    def on_concept_link(link: Resource) -> Entry:
        kind = PartOf if link.is_a("PartOfLink") else IsA
        return kind(link.one("child").label, link.one("parent").label)

    @staticmethod
    def on_trace_link(customer: Resource, design: Resource) -> Entry:
        return Link(
            customer.one("dcterms:identifier"),
            design.one("dcterms:identifier"),
            customer_document=customer.one("document"),
            design_document=design.one("document"),
            fingerprint=fingerprint(customer.one("text"), design.one("text")),
        )

    @staticmethod
    def on_quality(requirement: Resource, quality: str) -> Entry:
        return Quality(
            requirement.one("dcterms:identifier"),
            quality,
            document=requirement.one("document"),
            fingerprint=fingerprint(requirement.one("text")),
        )


async def record(request: Request) -> Response:
    state = request.app.state
    if not state.options.edits:
        raise HTTPException(403, "Review is off. Start the server with --edits FILE.")
    form = dict(parse_qsl(await read_body(request)))
    if not secrets.compare_digest(form.pop("key", "").encode(), state.review_key.encode()):
        raise HTTPException(403, "This page is older than the server. Reload it and decide again.")
    kind, back = form.pop("kind", ""), form.pop("back", "/")
    if kind not in _REVIEWABLE:
        raise HTTPException(400, "There is no such kind of decision.")
    await run_in_threadpool(record_decision, state.options.edits, make_entry(kind, form))
    return RedirectResponse("/" + back.lstrip("/\\"), 303)
