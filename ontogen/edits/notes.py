"""Tells the user which decisions on requirements no longer hold, and what to do about each."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ontogen.edits.locator import Located, Locator
from ontogen.edits.model import Edits, Entry, Link, OnRequirements, Quality

Note = Callable[[str], None]
_Decision = TypeVar("_Decision", Quality, Link)
_Entry = TypeVar("_Entry", bound=OnRequirements)

PIN = "`ontogen edits ONTOLOGY --edits FILE` ties it to the wording in that ontology"


def standing_with_notes(
    kind: type[_Decision], locator: Locator, edits: Edits, note: Note
) -> list[Located[_Decision]]:
    standing = locator.standing(
        edits.of(kind), lambda entry, cause: note(f"{edits.cite(entry)} does not apply: {cause}.")
    )
    for located in standing:
        if remark := doubt(located):
            note(f"{edits.cite(located.entry)}: {remark}")
        elif located.changes:
            note(f"{edits.cite(located.entry)}: {located.changes}. Update the identifier.")
    return standing


def doubt(located: Located[_Entry]) -> str:
    """Why the decision is not in force, or nothing if it is.

    Accepting a link and waiving a finding vouch for a wording. Without a fingerprint no build can
    know which, least of all on a fresh checkout. Other decisions hide no gap, and need none.
    """
    entry = located.entry
    accepts_link = isinstance(entry, Link) and entry.decision == "accept"
    vouches = accepts_link or entry.kind == "waive"
    if not located.reworded and (located.pinned or not vouches):
        return ""
    confirm = f'set fingerprint = "{located.confirmed().fingerprint}"'
    if located.reworded:
        outcome = "the link is suspect" if accepts_link else "the entry has lapsed"
        return f"{located.changes}, so {outcome}. If it is still right, decide again or {confirm}."
    return f"it has no fingerprint, so it does not count yet. {PIN}, or {confirm}."


def report_needless(entries: Sequence[Entry], what: str, edits: Edits, note: Note) -> None:
    if len(entries) == 1:
        note(f"{edits.cite(entries[0])} no longer applies: the build finds no such {what}.")
    elif entries:
        lines = ", ".join(str(entry.line) for entry in entries)
        note(f"{edits.name}, lines {lines}: these reject {what}s that the build no longer finds.")
