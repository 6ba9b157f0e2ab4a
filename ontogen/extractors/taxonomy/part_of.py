"""Links parts to their wholes, from compounds ("door lock"), genitives and "consists of"."""

from collections.abc import Iterator, Sequence

from ontogen.extractors.concepts.model import Label
from ontogen.extractors.taxonomy.inventory import Inventory
from ontogen.extractors.taxonomy.model import ConceptLink
from ontogen.extractors.taxonomy.placement import Placement
from ontogen.extractors.taxonomy.statements import Claim

# The branches that a part of each branch can belong to. The same wording also names properties,
# contents and purposes: a door's position, an oil filter, a battery charger.
_MACHINERY = ("Device", "Machine", "System", "Vehicle")
_WHOLES = {
    "Component": ("Component", "Container", "Furniture", "Structure", *_MACHINERY),
    "Container": ("Machine", "System", "Vehicle"),
    "Device": ("Machine", "System", "Vehicle"),
    "Interface": ("Software", *_MACHINERY),
    "Software": ("Device", "System"),
    "System": ("Machine", "Vehicle"),
}


def part_of_links(
    claims: Sequence[Claim], inventory: Inventory, placement: Placement
) -> Iterator[ConceptLink]:
    def fits(part: str, whole: str) -> bool:
        return placement.branch(whole) in _WHOLES.get(placement.branch(part) or "", ())

    for concept in inventory.concepts.values():
        whole = concept.modifier and inventory.find(Label(concept.modifier, concept.label.language))
        if whole and fits(concept.key, whole) and not inventory.is_ambiguous(whole):
            evidence = f"it is named after “{concept.modifier}”"
            yield ConceptLink(concept.key, whole, "part-of", "modifier", 0.75, evidence)
    for pattern, part, whole, _, quote in claims:
        if pattern == "composition":
            yield ConceptLink(part, whole, "part-of", "text", 0.85, quote)
        elif pattern == "genitive" and fits(part, whole):
            yield ConceptLink(part, whole, "part-of", "genitive", 0.8, quote)
