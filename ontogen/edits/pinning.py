"""Ties entries that were written by hand, or by version 1, to the wording in an ontology."""

from collections.abc import Iterable

from ontogen.edits.embedded import with_fingerprints_of
from ontogen.edits.locator import Locator
from ontogen.edits.model import Edits, Entry, Inapplicable, OnRequirements, Waive
from ontogen.records import Requirement


def pinned(
    edits: Edits, built_with: Edits, requirements: Iterable[Requirement]
) -> dict[Entry, Entry]:
    """Each entry that changes, and its new form. One that has lapsed stays lapsed."""
    locator, revised = Locator(requirements), {}
    inherited = with_fingerprints_of(built_with, edits).entries
    for written, entry in zip(edits.entries, inherited, strict=True):
        if isinstance(entry, OnRequirements) and (new := _pinned(entry, locator)) != written:
            revised[written] = new
    return revised


def _pinned(entry: OnRequirements, locator: Locator) -> Entry:
    try:
        located = locator.locate(entry)
    except Inapplicable:
        return entry
    # The ontology may lack a document that another build has.
    lacks_one = isinstance(entry, Waive) and len(located.ends) < len(entry.requirements)
    return entry if located.reworded or lacks_one else located.confirmed()
