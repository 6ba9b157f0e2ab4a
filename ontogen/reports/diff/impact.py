"""What else needs another look when a requirement changes, and why."""

from collections.abc import Iterator
from itertools import islice

from ontogen.rdf.resource import Resource, term
from ontogen.reports.statements import VALUE_ROLES

# A concept that more parts name is the subject of the whole document, and singles out nothing.
_MOST_PARTS_ON_A_CONCEPT = 12
_MOST_PARTS_ON_A_SUBJECT = 100
_LEAST_RULE_CONFIDENCE, _LEAST_RULE_LIFT = 0.5, 2
_RULES_FOR_A_CHANGE = 3


def neighbours(
    requirement: Resource, parts: list[Resource], touched: set[str]
) -> Iterator[tuple[Resource, str]]:
    """Other requirements, the strongest reasons first. `touched` are concepts that came or went."""
    yield from _linked(requirement)
    for child in requirement.inverse("parentRequirement"):
        yield child, "stands below it"
    for signal in _distinct(parts, "usesSignal"):
        for part in _holders(signal, "usesSignal", _MOST_PARTS_ON_A_SUBJECT):
            yield _requirement_of(part), f"uses the signal {signal.label}"
    values = [value for part in parts for link in VALUE_ROLES for value in part.all(link)]
    for subject in _distinct([v for v in values if v.one("siValue") is not None], "subject"):
        for comparison in _holders(subject, "subject", _MOST_PARTS_ON_A_SUBJECT):
            for part in (part for link in VALUE_ROLES for part in comparison.inverse(link)):
                yield _requirement_of(part), f"also has a value for “{subject.label}”"
    effects = [part for part in parts if not part.is_a("Precondition")]
    for target in _distinct(effects, "object"):
        for part in _holders(target, "references", _MOST_PARTS_ON_A_SUBJECT):
            if _outermost(part).is_a("Precondition"):
                yield _requirement_of(part), f"has a condition on “{target.label}”"
        for part in _holders(target, "object", _MOST_PARTS_ON_A_CONCEPT):
            if not _outermost(part).is_a("Precondition"):
                yield _requirement_of(part), f"also acts on “{target.label}”"
    for concept in _distinct(parts, "references"):
        if concept.key in touched:
            for part in _holders(concept, "references", _MOST_PARTS_ON_A_CONCEPT):
                yield _requirement_of(part), f"also names “{concept.label}”"


def associated_components(
    requirement: Resource, parts: list[Resource]
) -> Iterator[tuple[str, str]]:
    """The consequents of confident rules whose antecedents the requirement names."""
    named = {*requirement.all("concerns"), *requirement.all("hasChunk")}
    starts = [*_distinct(parts, "references"), *requirement.all("hasChunk")]
    rules = [
        rule
        for rule in dict.fromkeys(rule for start in starts for rule in start.inverse("antecedent"))
        if rule.one("confidence") >= _LEAST_RULE_CONFIDENCE
        and rule.one("lift") >= _LEAST_RULE_LIFT
        and named.issuperset(rule.all("antecedent"))
    ]
    for rule in sorted(rules, key=lambda rule: -rule.one("lift"))[:_RULES_FOR_A_CHANGE]:
        antecedents = " and ".join(f"“{concept.label}”" for concept in rule.all("antecedent"))
        reason = f"named by {rule.one('confidence'):.0%} of the requirements on {antecedents}"
        yield rule.one("consequent").label, reason


def _linked(requirement: Resource) -> Iterator[tuple[Resource, str]]:
    ends = ("designRequirement", "customerRequirement")
    for near, far in (ends, ends[::-1]):
        for link in requirement.inverse(near):
            yield link.one(far), f"{link.one('status').label} trace link"
    ends = ("linkSource", "linkTarget")
    for near, far in (ends, ends[::-1]):
        for link in requirement.inverse(near):
            yield from ((end, f"stated link ({link.one('linkType')})") for end in link.all(far))


def _distinct(resources: list[Resource], name: str) -> list[Resource]:
    return list(dict.fromkeys(value for resource in resources for value in resource.all(name)))


def _holders(value: Resource, name: str, most: int) -> list[Resource]:
    """The things with this value, or none if there are too many to mean anything."""
    matches = value.store.match(None, term(name), value.node)
    return [] if any(islice(matches, most, None)) else value.inverse(name)


def _outermost(clause: Resource) -> Resource:
    """An embedded statement belongs to the part that embeds it."""
    while outer := clause.inverse("embeds"):
        clause = outer[0]
    return clause


def _requirement_of(clause: Resource) -> Resource:
    part = _outermost(clause)
    holders = [*part.inverse("hasPrecondition"), *part.inverse("hasPostaction"), part]
    return holders[0].inverse("hasPart")[0]
