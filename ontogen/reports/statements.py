"""A requirement's parts and values, as reports and pages show them."""

from ontogen.rdf.resource import Resource

VALUE_ROLES = {
    "hasComparison": "threshold",
    "setsValue": "set value",
    "hasDeadline": "deadline",
    "hasDelay": "delay",
    "hasDuration": "duration",
    "hasPeriod": "period",
}


def in_text_order(parts: list[Resource]) -> list[Resource]:
    return sorted(parts, key=lambda part: part.one("start") or 0)


def statements(requirement: Resource) -> list[Resource]:
    """The innermost parts: actions, assertions, and each condition's own parts."""
    found = []
    for part in in_text_order(requirement.all("hasPart")):
        inner = [in_text_order(part.all(link)) for link in ("hasPrecondition", "hasPostaction")]
        found += [*inner[0], *inner[1]] or [part]
    return found


def written(comparison: Resource) -> str:
    """Such as "the battery voltage < 9.5 V"."""

    def number(name: str, prefix: str = "") -> str:
        value = comparison.one(name)
        return "" if value is None else f"{prefix}{value:.12g}"

    words = (
        *map(comparison.one, ("subjectText", "operator", "symbolicValue")),
        *(number("value"), number("upperValue", "and "), number("tolerance", "± ")),
        comparison.one("unit"),
    )
    return " ".join(filter(None, words))
