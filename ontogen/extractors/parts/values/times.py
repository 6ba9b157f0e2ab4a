"""Tells a deadline, a delay, a duration and a period apart."""

from typing import NamedTuple

from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Operator, Role
from ontogen.extractors.parts.nouns import names_time
from ontogen.extractors.parts.values.owners import Owner
from ontogen.extractors.parts.values.value import Value, before_fillers, bound_in
from ontogen.extractors.parts.words import Words


class Timing(NamedTuple):
    """A delay `ahead` is a lead time: "10 s before the start"."""

    role: Role
    operator: Operator
    ahead: bool = False


def introduced_timing(
    words: Words, value: Value, owner: Owner | None, text: Words
) -> Timing | None:
    """By the words before the value or its noun: "for at least 2 s", "within a period of 2 s"."""
    found = rules.TIMES.ending(words, value.opening) or rules.TIMES.ending(words, value.lead)
    if not found and owner and names_time(owner.head):
        found = rules.TIMES.ending(words, owner.start)
        if owner.start and words[owner.start - 1].key in rules.THROUGHOUT:
            found = ("hasDuration", owner.start - 1)
        # "For a lifetime of 5 years" says more than how long.
        if found and found[0] == "hasDuration" and owner.head.key not in rules.SPANS:
            return None
    if found is None:
        return None
    role, start = found
    operator = value.operator
    # "At least for 3 s", "spätestens nach 2 s"
    if not operator and (outer := rules.OPERATORS.ending(words, before_fillers(words, start))):
        # "At least every 10 ms" bounds how often, and so the period from above.
        often = role == "hasPeriod" and words[outer[1]].key not in rules.LATEST
        operator = rules.MIRRORED.get(outer[0]) if often else outer[0]
    # "Over a minimum period of 5 s"
    if not operator and owner:
        operator = bound_in(words[owner.start : value.lead])
    return _timing(words, value, role, operator, text)


def adverbial_timing(words: Words, value: Value, text: Words) -> Timing:
    """By the operator or the words after the value: "earlier than 2 s", "2 s after the start"."""
    operator = value.operator
    own = rules.TIMES.ending(words, value.start)
    later = rules.TIMES_AFTER_VALUE.starting(text, words[value.end - 1].place + 1)
    if any(word.low.startswith(rules.RETAINING) for word in words):
        later = None
    # "Over 20 min" is how long it takes.
    if words[value.opening].key in rules.THROUGHOUT and not later:
        return Timing("hasDuration", "=")
    return _timing(words, value, (own or later or ("hasDuration",))[0], operator, text)


def _timing(
    words: Words, value: Value, role: Role, operator: Operator | None, text: Words
) -> Timing:
    operator = operator or ("<=" if role == "hasDeadline" else "=")
    if role != "hasPeriod" and rules.AHEAD.starting(text, words[value.end - 1].place + 1):
        # "No later than 5 s before" is at least 5 s before.
        dated = any(word.key in rules.DATING for word in words[value.opening : value.start])
        if dated or role != "hasDuration" or value.lead == 0 or words[value.lead - 1].pos != "ADP":
            return Timing("hasDelay", rules.MIRRORED[operator] if dated else operator, ahead=True)
    if role == "hasDelay" and operator == "=" and any(w.key in rules.LATEST for w in words):
        operator = "<="
    if role == "hasDelay" and operator in ("<", "<="):
        return Timing("hasDeadline", operator)
    if role == "hasDeadline" and operator in (">", ">="):
        return Timing("hasDelay", operator)
    return Timing(role, operator)
