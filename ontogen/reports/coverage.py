"""Which customer requirements are covered, and which design requirements answer none."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from ontogen.ordering import natural_order
from ontogen.rdf.store import Store
from ontogen.rdf.vocabulary import REQ

CustomerState = Literal["covered", "proposed only", "uncovered"]
DesignState = Literal["traced", "proposed only", "orphaned"]

_REQUIREMENTS = """
SELECT ?iri ?identifier ?text ?document ?side {
  ?iri a req:Requirement ; req:side ?side ; dcterms:identifier ?identifier ; req:text ?text .
  OPTIONAL { ?iri req:document ?document }
}"""
_LINKS = """
SELECT ?customer ?design ?status ?score ?reason {
  ?link req:customerRequirement ?customer ; req:designRequirement ?design ; req:status ?status .
  OPTIONAL { ?link req:score ?score }
  OPTIONAL { ?link req:evidence ?reason }
}"""


@dataclass(frozen=True, slots=True)
class End:
    """A requirement, as one end of a link."""

    iri: str
    identifier: str
    text: str
    document: str


@dataclass(frozen=True, slots=True)
class Link:
    """`status` is proposed, stated or accepted."""

    customer: End
    design: End
    status: str
    score: float | None
    reasons: tuple[str, ...]

    @property
    def covers(self) -> bool:
        return self.status in ("stated", "accepted")


@dataclass(frozen=True)
class Coverage:
    """Everything is in the order of the identifiers, and a customer's best links come first."""

    customers: dict[End, CustomerState]
    designs: dict[End, DesignState]
    links: list[Link]


def coverage(store: Store) -> Coverage:
    """Only a stated or accepted link covers. A proposed one is a guess, and is kept apart."""
    customers: dict[End, CustomerState] = {}
    designs: dict[End, DesignState] = {}
    rows = store.select(_REQUIREMENTS)
    for row in sorted(rows, key=lambda row: (natural_order(row["identifier"]), row["iri"])):
        end = End(row["iri"], row["identifier"], row["text"], row["document"] or "")
        if row["side"] == f"{REQ.iri}Customer":
            customers[end] = "uncovered"
        else:
            designs[end] = "orphaned"
    links = _links(store, [*customers, *designs])
    for link in links:
        customers[link.customer] = designs[link.design] = "proposed only"
    for link in links:
        if link.covers:
            customers[link.customer], designs[link.design] = "covered", "traced"
    return Coverage(customers, designs, links)


def _links(store: Store, ends: list[End]) -> list[Link]:
    place = {end.iri: number for number, end in enumerate(ends)}
    reasons: dict[tuple[End, End, str, float | None], list[str]] = defaultdict(list)
    for row in store.select(_LINKS):
        if row["customer"] in place and row["design"] in place:
            status = row["status"].removeprefix(REQ.iri).lower()
            link = (ends[place[row["customer"]]], ends[place[row["design"]]], status, row["score"])
            reasons[link] += filter(None, [row["reason"]])
    return sorted(
        (Link(*link, tuple(sorted(found))) for link, found in reasons.items()),
        key=lambda link: (
            place[link.customer.iri],
            not link.covers,
            -(link.score or 0),
            place[link.design.iri],
        ),
    )
