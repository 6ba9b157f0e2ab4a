"""Applies the entries on quality labels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ontogen.edits.locator import Locator
from ontogen.edits.model import METHOD, Edits, Quality
from ontogen.edits.notes import Note, report_needless, standing_with_notes
from ontogen.extractors.quality.model import QualityLabel
from ontogen.extractors.quality.standard import characteristic_of, with_characteristics
from ontogen.records import Requirement


def apply_to_labels(
    requirements: Sequence[Requirement],
    labels: list[tuple[QualityLabel, ...]],
    edits: Edits,
    note: Note,
) -> list[tuple[QualityLabel, ...]]:
    entries_on = defaultdict(list)
    for located in standing_with_notes(Quality, Locator(requirements), edits, note):
        if not located.reworded:
            entries_on[located.keys[0]].append(located.entry)
    edited, needless = list(labels), []
    for number, requirement in enumerate(requirements):
        if entries := entries_on.get(requirement.key):
            found = {label.quality: label for label in labels[number]}
            kept = {quality: found[quality] for quality in qualities_left(found, entries)}
            for entry in (entry for entry in entries if entry.decision == "accept"):
                for quality in sorted(with_characteristics([entry.quality])):
                    kept[quality] = QualityLabel(quality, METHOD, 1.0, entry.evidence)
            edited[number] = tuple(kept.values())
            needless += [e for e in entries if e.decision == "reject" and e.quality not in found]
    report_needless(needless, "label", edits, note)
    return edited


def qualities_left(found: Iterable[str], entries: Iterable[Quality]) -> list[str]:
    """A rejected characteristic takes its sub-characteristics along. Accepted ones come after."""
    rejected = {entry.quality for entry in entries if entry.decision == "reject"}
    return [
        quality for quality in found if rejected.isdisjoint((quality, characteristic_of(quality)))
    ]
