"""A requirement's values as a tester needs them."""

from decimal import Decimal

from ontogen.extractors.parts.model import Role
from ontogen.language.quantities import quantities_in
from ontogen.options import Language
from ontogen.reports.statements import Statement, Value
from ontogen.reports.testcases.model import Aspect, Measure

_TIMES: dict[Role, Aspect] = {
    "hasDeadline": "deadline",
    "hasDuration": "duration",
    "hasDelay": "delay",
    "hasPeriod": "period",
}


def aspect_of(value: Value) -> Aspect:
    if value.lead_time:
        return "lead time"
    return _TIMES.get(value.role, "difference" if value.difference else "value")


def expected(value: Value) -> Measure:
    subject = value.subject.text if value.subject else ""
    return Measure(
        aspect_of(value),
        subject,
        value.operator,
        value.number,
        value.unit,
        value.upper,
        value.tolerance,
    )


def inherited_subject(statement: Statement) -> str:
    """As "the driver" for "releases it" in "the driver presses the button and releases it"."""
    entities = (entity for entity in (statement.actor, statement.object) if entity)
    said = set(statement.text.split())
    return next(
        (
            e.text
            for e in entities
            if e.text not in statement.text and not said >= set(e.text.split())
        ),
        "",
    )


def written_step(value: Value, text: str, language: Language) -> Decimal:
    """One in the last place that is written. The ontology keeps 1.10 m as 1.1."""
    stored = [n.normalize() for n in (value.number, value.upper, value.tolerance) if n is not None]
    written = [
        number
        for quantity in quantities_in(text[value.start : value.end], language)
        for number in (quantity.value, quantity.until, quantity.tolerance)
        if number is not None and number in stored
    ]
    places = (int(number.as_tuple().exponent) for number in (*stored, *written))
    return Decimal(1).scaleb(min(0, *places))
