"""Applies the entries that name requirements: quality labels, trace links and waivers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ontogen.edits.embedded import BuildEdits
from ontogen.edits.locator import Located, Locator
from ontogen.edits.model import METHOD, Entry, Inapplicable, Link, Quality, Waive
from ontogen.extractors.links.model import TraceLink
from ontogen.extractors.quality.model import QualityLabel
from ontogen.extractors.quality.standard import characteristic_of, with_characteristics
from ontogen.records import Requirement

Note = Callable[[str], None]
_Decision = TypeVar("_Decision", Quality, Link)


def apply_to_labels(
    requirements: Sequence[Requirement],
    labels: list[tuple[QualityLabel, ...]],
    edits: BuildEdits,
    note: Note,
) -> list[tuple[QualityLabel, ...]]:
    edited, needless = list(labels), []
    place = {requirement.key: number for number, requirement in enumerate(requirements)}
    for entry, located in _standing(edits.of(Quality), requirements, edits, note):
        _report_changes(entry, located, "It still applies", edits, note)
        number = place[located.requirements[0].key]
        held = {label.quality: label for label in edited[number]}
        if entry.decision == "accept":
            for quality in sorted(with_characteristics([entry.quality])):
                held[quality] = QualityLabel(quality, METHOD, 1.0, entry.evidence)
        elif entry.quality in held:
            held = {q: v for q, v in held.items() if entry.quality not in (q, characteristic_of(q))}
        elif all(label.quality != entry.quality for label in labels[number]):
            needless.append(entry)
        edited[number] = tuple(held.values())
    _report_needless(needless, "label", edits, note)
    return edited


def apply_to_links(
    requirements: Sequence[Requirement], links: list[TraceLink], edits: BuildEdits, note: Note
) -> list[TraceLink]:
    held = {(link.customer, link.design): link for link in links}
    needless = []
    for entry, located in _standing(edits.of(Link), requirements, edits, note):
        customer, design = (requirement.key for requirement in located.requirements)
        old = held.get((customer, design))
        outcome = "It still applies"
        if entry.decision == "reject":
            if not held.pop((customer, design), None):
                needless.append(entry)
        elif not old or old.status != "Stated":
            link = old or TraceLink(customer, design, "Proposed", 0.0, METHOD, ())
            if located.reworded:
                # Nobody has vouched for the new words, so the link must not count as coverage.
                outcome = "The link is only proposed now"
                reasons = (*link.reasons, "accepted before a requirement was reworded")
                link = replace(link, reasons=reasons)
            else:
                score, reasons = old.score if old else 1.0, (*link.reasons, entry.evidence)
                link = replace(link, status="Accepted", score=score, reasons=reasons)
            held[customer, design] = replace(link, method=METHOD)
        _report_changes(entry, located, outcome, edits, note)
    _report_needless(needless, "link", edits, note)
    return list(held.values())


def check_waivers(requirements: Sequence[Requirement], edits: BuildEdits, note: Note) -> None:
    locator = Locator(requirements)
    for waiver in edits.of(Waive):
        try:
            located = locator.locate(waiver)
        except Inapplicable as cause:
            # A waiver goes by identifier alone, so one that several documents share is no fault.
            if not all(map(locator.knows, waiver.requirements)):
                note(f"{edits.cite(waiver)} no longer applies: {cause}.")
        else:
            _report_changes(waiver, located, "It waives by identifier", edits, note)


def _standing(
    entries: list[_Decision], requirements: Sequence[Requirement], edits: BuildEdits, note: Note
) -> Iterator[tuple[_Decision, Located]]:
    """The last entry on each matter, with its requirements."""
    locator = Locator(requirements)
    located: Located
    last: dict[tuple[str, ...], tuple[_Decision, Located]] = {}
    for entry in entries:
        try:
            located = locator.locate(entry)
        except Inapplicable as cause:
            note(f"{edits.cite(entry)} does not apply: {cause}.")
            continue
        matter = (*(r.key for r in located.requirements), getattr(entry, "quality", ""))
        last.pop(matter, None)
        last[matter] = entry, located
    yield from last.values()


def _report_changes(
    entry: Quality | Link | Waive, located: Located, outcome: str, edits: BuildEdits, note: Note
) -> None:
    remarks = located.remarks
    if not entry.fingerprint:
        # The old output knows the texts to which a hand-written entry last applied.
        before = getattr(edits.previous.decision_on(entry), "fingerprint", "").split()
        pairs = zip(located.requirements, located.fingerprint.split(), before, strict=False)
        remarks = tuple(f"{r.identifier} has been reworded" for r, now, old in pairs if now != old)
    if not remarks:
        return
    advice = "Update the identifier"
    if located.reworded or not entry.fingerprint:
        advice = f'If it is still right, decide again or set fingerprint = "{located.fingerprint}"'
    note(f"{edits.cite(entry)}: {' and '.join(remarks)}. {outcome}. {advice}.")


def _report_needless(entries: Sequence[Entry], what: str, edits: BuildEdits, note: Note) -> None:
    if len(entries) == 1:
        note(f"{edits.cite(entries[0])} no longer applies: the build finds no such {what}.")
    elif entries:
        lines = ", ".join(str(entry.line) for entry in entries)
        note(f"{edits.name}, lines {lines}: these reject {what}s that the build no longer finds.")
