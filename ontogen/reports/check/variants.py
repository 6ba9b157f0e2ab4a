"""Which variants of the product, or which mode, a requirement is written for."""

import re

from ontogen.reports.check.facts import Facts, Requirement, once

_ATTRIBUTE = re.compile(
    r"variant|market|markt|applicab|gültig für|gilt für|baureihe|derivat|ausstattung", re.IGNORECASE
)
_HEADING = re.compile(r"(?:mode|variant|modus|variante|betrieb)\b", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;/|\n]")
_EVERY = {"", "-", "all", "any", "common", "n/a", "alle", "allgemein"}


@once
def variants_of(facts: Facts) -> dict[Requirement, frozenset[str]]:
    """From an attribute, or else a heading such as "Night mode". Those for all are left out."""
    values = {
        attribute: facts.one("attributeValue").get(attribute, "").casefold()
        for attribute, name in facts.one("attributeName").items()
        if _ATTRIBUTE.search(name)
    }
    attributes = facts.all("hasAttribute") if values else {}
    found = {}
    for iri, requirement in facts.requirements.items():
        written = (values[node] for node in attributes.get(iri, ()) if node in values)
        names = {
            name.strip()
            for value in written
            if value not in _EVERY
            for name in _SEPARATOR.split(value)
        }
        if not names and _HEADING.search(requirement.section):
            names = {requirement.section}
        if names and names.isdisjoint(_EVERY):
            found[requirement] = frozenset(names)
    return found


def can_meet(facts: Facts, one: Requirement, other: Requirement) -> bool:
    """Not if they are for different variants, or take their context from different parents."""
    parents = facts.parent(one), facts.parent(other)
    if (all(parents) and parents[0] is not parents[1]) or one in parents or other in parents:
        return False
    mine, theirs = variants_of(facts).get(one), variants_of(facts).get(other)
    return not (mine and theirs and mine.isdisjoint(theirs))
