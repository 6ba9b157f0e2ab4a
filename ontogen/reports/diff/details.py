"""Says what a change of wording means: for values, conditions, obligations and concepts."""

import re
from collections.abc import Collection, Hashable, Iterator, Mapping
from itertools import cycle
from string import ascii_uppercase

from ontogen.rdf.resource import Resource
from ontogen.reports.diff.model import Detail
from ontogen.reports.statements import VALUE_ROLES, in_text_order, statements, written


def wording_details(old: list[Resource], new: list[Resource]) -> Iterator[Detail]:
    """Each side is one requirement, or the pieces of one."""
    before, after = ([part for r in side for part in statements(r)] for side in (old, new))
    for link, role in VALUE_ROLES.items():
        yield from _changed(role, _values(before, link), _values(after, link))
    yield from _changed("condition", _preconditions(before), _preconditions(after))
    logic = [_logic(side[0]) for side in (old, new) if len(side) == 1]
    if len(logic) == 2 and all(logic) and logic[0] != logic[1]:
        yield Detail("logic", *logic)
    if (were := _obligations(before)) != (are := _obligations(after)):
        yield Detail("obligation", ", ".join(sorted(were)), ", ".join(sorted(are)))
    for aspect, link in (("concept", "references"), ("signal", "usesSignal")):
        were, are = ({c.label for p in parts for c in p.all(link)} for parts in (before, after))
        yield from set_details(aspect, were, are)


def set_details(aspect: str, old: Collection[str], new: Collection[str]) -> Iterator[Detail]:
    if set(old) != set(new):
        gone, came = sorted({*old} - {*new}), sorted({*new} - {*old})
        yield Detail(aspect, ", ".join(gone), ", ".join(came))


def _changed(
    aspect: str, old: Mapping[Hashable, str], new: Mapping[Hashable, str]
) -> Iterator[Detail]:
    """Both map a meaning to its words. As many gone as came are taken for replacements."""
    gone = [words for meaning, words in old.items() if meaning not in new]
    came = [words for meaning, words in new.items() if meaning not in old]
    if len(gone) == len(came):
        yield from (Detail(aspect, *pair) for pair in zip(gone, came, strict=True))
    else:
        yield from (Detail(aspect, words, "") for words in gone)
        yield from (Detail(aspect, "", words) for words in came)


def _values(parts: list[Resource], link: str) -> dict[Hashable, str]:
    """The meaning is in SI units, so 200 ms rewritten as 0.2 s is no change."""
    facets = ("operator", "siValue", "siUpperValue", "dimension", "tolerance", "symbolicValue")
    return {
        (subject and subject.key, *map(comparison.one, facets)): written(comparison)
        for part in parts
        for comparison in in_text_order(part.all(link))
        if link != "hasComparison" or comparison.one("siValue") is not None
        for subject in [comparison.one("subject")]
    }


def _preconditions(parts: list[Resource]) -> dict[Hashable, str]:
    """Values are left out of the meaning, since a change of theirs is reported by itself."""
    found: dict[Hashable, str] = {}
    for part in (part for part in parts if part.is_a("Precondition")):
        values = [value for link in VALUE_ROLES for value in part.all(link)]
        units = {value.one("unit") for value in values}
        words = [word.casefold() for word in part.one("text").split() if word not in units]
        if any(value.one("siValue") is not None for value in values):
            words = [word for word in words if not re.fullmatch(r"[-+]?[\d.,]+", word)]
        subjects = [subject.key for subject in part.all("references")]
        found[part.one("cueMeaning"), part.one("negated"), *words, *subjects] = _with_cue(part)
    return found


def _with_cue(precondition: Resource) -> str:
    cue = precondition.one("cue") or precondition.one("cueMeaning")
    return " ".join([cue, *precondition.one("text").split()])


def _logic(requirement: Resource) -> str:
    """The and/or trees, with a letter for each precondition: "A and (B or C)"."""
    parts = [part for part in statements(requirement) if part.is_a("Precondition")]
    letters = dict(zip(parts, cycle(ascii_uppercase)))

    def formula(node: Resource, nested: bool = False) -> str:
        if node in letters:
            return letters[node]
        operands = (formula(operand, nested=True) for operand in node.all("hasOperand"))
        joiner = " and " if node.is_a("AllOf") else " or "
        joined = joiner.join(sorted(operands, key=lambda operand: operand.lstrip("(")))
        return f"({joined})" if nested else joined

    roots = (r for part in in_text_order(requirement.all("hasPart")) for r in part.all("hasLogic"))
    return "; ".join(map(formula, roots))


def _obligations(parts: list[Resource]) -> set[str]:
    return {obligation.label for part in parts for obligation in part.all("obligation")}
