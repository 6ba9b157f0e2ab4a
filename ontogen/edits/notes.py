"""Tells the user which decisions on requirements no longer hold, and what to do about each."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ontogen.edits.locator import Located, Locator
from ontogen.edits.model import Edits, Entry, Link, OnRequirements, Quality, Waive

Note = Callable[[str], None]
_Decision = TypeVar("_Decision", Quality, Link)
_Entry = TypeVar("_Entry", bound=OnRequirements)

_PIN = "`ontogen edits ONTOLOGY --edits FILE` adds that of the wording in the ontology"
_MOST_LINES = 10


def standing_with_notes(
    kind: type[_Decision], locator: Locator, edits: Edits, note: Note
) -> list[Located[_Decision]]:
    standing = locator.standing(
        edits.of(kind), lambda entry, cause: note(f"{edits.cite(entry)} does not apply: {cause}.")
    )
    for located in standing:
        if located.changes:
            remark = doubt(located) or f"{located.changes}. Update the identifier."
            note(f"{edits.cite(located.entry)}: {remark}")
    loose = [located for located in standing if not located.pinned and not located.changes]
    for vouches, outcome in (
        (True, "such a link is suspect, and no coverage"),
        (False, "a rewording would go unnoticed"),
    ):
        if entries := [located.entry for located in loose if _vouches(located.entry) == vouches]:
            note(f"{_places(entries, edits)}: without a fingerprint, {outcome}. {_PIN}.")
    return standing


def doubt(located: Located[_Entry]) -> str:
    """Why the decision is not in force, or nothing if it is."""
    entry = located.entry
    if not located.reworded and (located.pinned or not _vouches(entry)):
        return ""
    confirm = f'set fingerprint = "{located.confirmed().fingerprint}"'
    if not located.reworded:
        return f"it has no fingerprint, so it does not count yet. {_PIN}; or {confirm}."
    outcome = "the entry has lapsed"
    if isinstance(entry, Link):
        outcome = "the link is suspect" if _vouches(entry) else "it may be proposed again"
    return f"{located.changes}, so {outcome}. If it is still right, decide again or {confirm}."


def _vouches(entry: OnRequirements) -> bool:
    """Accepting a link and waiving a finding close a gap for one wording.

    Without a fingerprint no build can know which, least of all on a fresh checkout.
    """
    return isinstance(entry, Waive) or (isinstance(entry, Link) and entry.decision == "accept")


def report_needless(entries: Sequence[Entry], what: str, edits: Edits, note: Note) -> None:
    if entries:
        note(f"{_places(entries, edits)}: the build finds no such {what} to reject.")


def _places(entries: Sequence[Entry], edits: Edits) -> str:
    if len(entries) == 1:
        return edits.cite(entries[0])
    lines = ", ".join(str(entry.line) for entry in entries[:_MOST_LINES])
    more = f" and {len(entries) - _MOST_LINES:,} more" * (len(entries) > _MOST_LINES)
    return f"{edits.name}, lines {lines}{more}"
