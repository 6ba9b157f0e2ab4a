"""Turns the changes that a user saved into a built file into entries."""

from ontogen.edits.model import Changes
from ontogen.edits.protege.concept_changes import concept_changes
from ontogen.edits.protege.requirement_changes import requirement_changes
from ontogen.edits.protege.saved import SavedOntology

_PLACES = {"vocabulary": "the vocabulary", "blank": "anonymous axioms", "other": "the header"}


def changes_in(saved: SavedOntology) -> Changes:
    changes = Changes()
    concept_changes(saved, changes)
    requirement_changes(saved, changes)
    changes.not_carried += [f"added: {statement}" for statement in sorted(saved.foreign)]
    for (kind, predicate), total in sorted(saved.before.groups.items()):
        now = saved.now.groups.get((kind, predicate), "0-0")
        if now != total:
            old, new = (int(each.partition("-")[0]) for each in (total, now))
            size = f" ({old:,} before, {new:,} now)" if old != new else ""
            place = _PLACES.get(kind, f"the {kind} individuals")
            changes.not_carried.append(f"changed: {predicate} statements in {place}{size}")
    return changes
