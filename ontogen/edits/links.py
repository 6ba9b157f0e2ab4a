"""Applies the entries on trace links."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontogen.edits.locator import Located
from ontogen.edits.model import DECIDED, METHOD, Link
from ontogen.extractors.links.model import Pair, TraceLink
from ontogen.extractors.links.stated import is_stated

_REWORDED = "accepted before a requirement was reworded"
_NO_FINGERPRINT = "accepted with no fingerprint of the wording"


def verdicts(standing: Iterable[Located[Link]]) -> dict[Pair, bool]:
    """Whether each pair was accepted. A decision on another wording is none."""
    return {
        (located.keys[0], located.keys[1]): located.entry.decision == "accept"
        for located in standing
        if not located.reworded
    }


def apply_to_links(
    links: Iterable[TraceLink], standing: Iterable[Located[Link]]
) -> list[TraceLink]:
    held = {(link.customer, link.design): link for link in links}
    for located in standing:
        pair = located.keys[0], located.keys[1]
        old = held.get(pair)
        if located.entry.decision == "accept":
            held[pair] = _accepted(old or _by_hand(pair, located), located)
        # A guess may be made again for new words, but a stated link would cover unseen.
        elif old and (old.status == "Stated" or not located.reworded):
            del held[pair]
    return list(held.values())


def _by_hand(pair: Pair, located: Located[Link]) -> TraceLink:
    """Its score rests on the decision alone."""
    return TraceLink(*pair, "Proposed", float(located.holds), METHOD, ())


def _accepted(link: TraceLink, located: Located[Link]) -> TraceLink:
    if link.status == "Stated" and not located.reworded:
        return link
    if located.holds:
        reasons = (*link.reasons, located.entry.evidence)
        return replace(link, status="Accepted", method=METHOD, reasons=reasons)
    customer, design = located.ends
    return replace(
        link,
        status="Suspect",
        method=METHOD,
        reasons=(*link.reasons, _REWORDED if located.reworded else _NO_FINGERPRINT),
        former=(customer.former_wording, design.former_wording),
    )


def before_decisions(links: Iterable[TraceLink]) -> Iterator[TraceLink]:
    """A built file's links as they were found, less those that were rejected."""
    for link in links:
        own = tuple(r for r in link.reasons if r not in (DECIDED, _REWORDED, _NO_FINGERPRINT))
        if link.method != METHOD:
            yield link
        elif own:
            status = "Stated" if is_stated(own) else "Proposed"
            yield TraceLink(link.customer, link.design, status, link.score, METHOD, own)  # type: ignore[arg-type]
