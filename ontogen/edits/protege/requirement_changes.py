"""The entries for changed quality labels and trace links."""

from collections import defaultdict

from ontogen.edits.model import Changes, Decision, Link, Quality
from ontogen.edits.protege.saved import SavedOntology
from ontogen.edits.snapshot import OWN, Facts, Snapshot
from ontogen.extractors.quality.standard import qualities
from ontogen.rdf.vocabulary import DCTERMS, REQ

_COVERING = {"Accepted", "Stated"}
_Pair = tuple[str, str]


def requirement_changes(saved: SavedOntology, changes: Changes) -> None:
    before, now = saved.before.of("requirement"), saved.now.of("requirement")
    living = {}
    for key, facts in sorted(before.items()):
        identifier = saved.of_requirement(key, DCTERMS.identifier)
        if not identifier or key not in now:
            changes.not_carried.append(f"deleting or renaming the requirement {key}")
            continue
        living[key] = facts
        if now[key].get("text") != facts.get("text"):
            changes.not_carried.append(f"the new text of {identifier}: change the specification")
        if now[key].get(OWN) != facts.get(OWN):
            changes.not_carried.append(f"changed: other statements on {identifier}")
        _quality_changes(saved, key, facts, now[key], changes)
    _link_changes(saved, living, changes)


def _quality_changes(
    saved: SavedOntology, key: str, before: Facts, now: Facts, changes: Changes
) -> None:
    old, new = set(before.get("quality", ())), set(now.get("quality", ()))
    decided: dict[Decision, set[str]] = {"reject": old - new, "accept": new - old}
    for decision, names in decided.items():
        for quality in sorted(names):
            identifier = saved.of_requirement(key, DCTERMS.identifier)
            if quality not in qualities():
                changes.not_carried.append(f"{quality} on {identifier}: it is no ISO 9126 quality")
                continue
            document, mark = saved.of_requirement(key, REQ.document), before["text"][0]
            changes.entries.append(
                Quality(identifier, quality, decision, document, fingerprint=mark)
            )


def _statuses(snapshot: Snapshot) -> dict[_Pair, set[str]]:
    """The statuses of each linked pair of a customer and a design requirement."""
    statuses = defaultdict(set)
    for name, facts in snapshot.of("link").items():
        # Whoever makes a new link and gives it no status vouches for it.
        status = facts.get("status", ["Accepted"] if name.startswith("+") else [])
        for customer in facts.get("customer", ()):
            for design in facts.get("design", ()):
                statuses[customer, design].update(status)
    return dict(statuses)


def _satisfied(snapshot: Snapshot) -> set[_Pair]:
    requirements = snapshot.of("requirement").items()
    return {(other, key) for key, facts in requirements for other in facts.get("satisfies", ())}


def _decision(old: set[str] | None, new: set[str] | None) -> Decision | None:
    if new is None:
        return "reject"
    given = new - (old or set())
    if "Rejected" in given:
        return None if given & _COVERING else "reject"
    return "accept" if given & _COVERING else None


def _link_changes(saved: SavedOntology, living: dict[str, Facts], changes: Changes) -> None:
    before, now = _statuses(saved.before), _statuses(saved.now)
    satisfied_before, satisfied_now = _satisfied(saved.before), _satisfied(saved.now)
    decisions: dict[_Pair, Decision | None] = {
        **dict.fromkeys(satisfied_before - satisfied_now, "reject"),
        **dict.fromkeys(satisfied_now - satisfied_before, "accept"),
    }
    for pair in before.keys() | now.keys():
        if before.get(pair) != now.get(pair):
            decisions[pair] = _decision(before.get(pair), now.get(pair))
    for pair, decision in sorted(decisions.items()):
        if decision == "reject" and not all(end in living for end in pair):
            continue
        customer, design = (saved.of_requirement(end, DCTERMS.identifier) or end for end in pair)
        sides = [saved.of_requirement(end, REQ.side) for end in pair if end in living]
        if sides != ["Customer", "Design"]:
            cause = "it does not lead from a customer requirement to a design requirement"
        elif not decision:
            cause = "give it the one status accepted or rejected"
        else:
            one, other = (saved.of_requirement(end, REQ.document) for end in pair)
            marks = " ".join(living[end]["text"][0] for end in pair)
            changes.entries.append(Link(customer, design, decision, one, other, marks))
            continue
        changes.not_carried.append(f"the link from {customer} to {design}: {cause}")
    _other_link_changes(saved, changes)


def _other_link_changes(saved: SavedOntology, changes: Changes) -> None:
    before = saved.before.of("link")
    for name, facts in sorted(saved.now.of("link").items()):
        old = before.get(name)
        ends = [*(old or facts).get("customer", ()), *(old or facts).get("design", ())]
        shown = " and ".join(saved.of_requirement(end, DCTERMS.identifier) or end for end in ends)
        if old and old.get(OWN) != facts.get(OWN):
            changes.not_carried.append(f"changed: other statements on the link of {shown}")
        elif not old and not ("customer" in facts and "design" in facts):
            changes.not_carried.append(f"the new link of {shown or name}: it lacks an end")
