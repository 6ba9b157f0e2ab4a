"""Which customer requirements are covered, and which design requirements answer none."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ontogen.edits.built import Built, built_from
from ontogen.edits.links import apply_to_links, before_decisions
from ontogen.edits.model import Edits
from ontogen.edits.model import Link as LinkEntry
from ontogen.extractors.links.model import TraceLink
from ontogen.extractors.links.stated import stated_links
from ontogen.rdf.store import Store
from ontogen.records import Requirement

CustomerState = Literal["covered", "suspect", "proposed only", "uncovered"]
DesignState = Literal["traced", "suspect", "proposed only", "orphaned"]

_STRONGEST_FIRST = {"stated": 0, "accepted": 0, "suspect": 1}


@dataclass(frozen=True, slots=True)
class End:
    """A requirement, as one end of a link."""

    iri: str
    identifier: str
    text: str
    document: str


@dataclass(frozen=True, slots=True)
class Link:
    """`status` is proposed, stated, accepted, suspect or rejected.

    A suspect link has the former wording of each end that was reworded, where the edits file
    holds it. `note` is the reviewer's, and is not for others' eyes.
    """

    customer: End
    design: End
    status: str
    score: float | None
    reasons: tuple[str, ...]
    former_customer: str = ""
    former_design: str = ""
    note: str = ""

    @property
    def covers(self) -> bool:
        return self.status in ("stated", "accepted")


@dataclass(frozen=True)
class Coverage:
    """Everything is in the order of the identifiers, and a customer's best links come first."""

    customers: dict[End, CustomerState]
    designs: dict[End, DesignState]
    links: list[Link]
    rejected: list[Link]


def coverage(store: Store, edits: Edits | None = None) -> Coverage:
    """Only a stated or accepted link covers. `edits` apply at once, as after a rebuild."""
    built = built_from(store)
    in_force = built.in_force(edits)
    standing = built.locator.standing(in_force.without_notes().of(LinkEntry))
    found = built.links if edits is None else apply_to_links(_undecided(built), standing)
    noted = built.locator.standing(entry for entry in in_force.of(LinkEntry) if entry.note)
    notes = {located.keys: located.entry.note for located in noted}
    ends = {iri: end_of(requirement) for iri, requirement in built.requirements.items()}
    links = _ordered(
        (
            Link(
                *(ends[link.customer], ends[link.design], link.status.lower(), link.score),
                *(tuple(sorted(link.reasons)), *link.former),
                note=notes.get((link.customer, link.design), ""),
            )
            for link in found
        ),
        ends,
    )
    rejected = (
        Link(
            ends[one.keys[0]], ends[one.keys[1]], "rejected", None, (), note=notes.get(one.keys, "")
        )
        for one in standing
        if one.entry.decision == "reject" and not one.reworded
    )
    result = Coverage({}, {}, links, _ordered(rejected, ends))
    for iri, requirement in built.requirements.items():
        if requirement.side == "customer":
            result.customers[ends[iri]] = "uncovered"
        else:
            result.designs[ends[iri]] = "orphaned"
    for link in sorted(links, key=_strength, reverse=True):
        if link.covers:
            result.customers[link.customer], result.designs[link.design] = "covered", "traced"
        elif link.status == "suspect":
            result.customers[link.customer] = result.designs[link.design] = "suspect"
        else:
            result.customers[link.customer] = result.designs[link.design] = "proposed only"
    return result


def end_of(requirement: Requirement) -> End:
    source = requirement.source
    return End(requirement.key, requirement.identifier, requirement.text, source.document)


def _undecided(built: Built) -> list[TraceLink]:
    """A stated link comes back when its rejection is undone."""
    return [*before_decisions(built.links), *stated_links(built.specification)[0]]


def _strength(link: Link) -> int:
    return _STRONGEST_FIRST.get(link.status, 2)


def _ordered(links: Iterable[Link], ends: dict[str, End]) -> list[Link]:
    place = {iri: number for number, iri in enumerate(ends)}
    return sorted(
        links,
        key=lambda link: (
            place[link.customer.iri],
            _strength(link),
            -(link.score or 0),
            place[link.design.iri],
        ),
    )
