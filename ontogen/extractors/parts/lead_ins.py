"""Finds the requirements that go on from a lead-in such as "The alarm shall sound:"."""

from collections.abc import Iterator, Sequence

from ontogen.extractors.parts.model import Part
from ontogen.records import Requirement


def lead_ins(
    requirements: Sequence[Requirement], parts: Sequence[tuple[Part, ...]]
) -> Iterator[int | None]:
    """For each requirement, the place of its lead-in."""
    lead = None
    for place, (requirement, own) in enumerate(zip(requirements, parts, strict=False)):
        if lead is not None and not _is_item(requirement, own, requirements[lead]):
            lead = None
        yield lead
        if requirement.text.rstrip().endswith(":"):
            lead = place


def _is_item(requirement: Requirement, parts: Sequence[Part], lead: Requirement) -> bool:
    if requirement.source.document != lead.source.document:
        return False
    numbered = bool(lead.identifier) and requirement.identifier.startswith(f"{lead.identifier}.")
    incomplete = parts[0].kind == "Condition" and not parts[0].postactions
    return numbered or incomplete or requirement.parent == lead.key
