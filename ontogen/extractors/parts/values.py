"""A quantity as it stands in its clause, with its operator and what it counts."""

from typing import NamedTuple

from ontogen.extractors.parts.clause import Predicate, operator_in
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Operator
from ontogen.extractors.parts.words import Words, written
from ontogen.language.function_words import AND, FROM
from ontogen.language.quantities import RANGE_OPENERS, Quantity
from ontogen.language.tokens import NOUNS
from ontogen.language.units import in_base_units, is_time


class Value(NamedTuple):
    """A quantity in its clause. In "for more than about 2 s", `start` is at "about", `opening`
    at "more", and `lead` just after "for"."""

    quantity: Quantity
    operator: Operator | None
    unit: str
    lead: int
    opening: int
    start: int
    end: int


def tells_time(unit: str) -> bool:
    return is_time(unit) or unit.endswith(rules.COUNTED_TIMES)


def spreading(words: Words, end: int) -> Operator | None:
    """The operator of an "at least" or the like that ends here."""
    found = rules.SPREADING.ending(words, end) and rules.OPERATORS.ending(words, end)
    return found[0] if found else None


def read_value(words: Words, predicate: Predicate, quantity: Quantity, first: int) -> Value | None:
    ranged = quantity.until is not None
    end = first + sum(word.quantity is quantity for word in words[first : first + 20])
    opening = first - (ranged and first > 0 and words[first - 1].key in RANGE_OPENERS)
    lead = start = _before_fillers(words, opening)
    operator: Operator | None = None
    unit = quantity.unit
    # A section's number, or the tolerance of something counted
    loose = quantity.until == -quantity.value and not (unit or predicate.measures)
    if loose or (first and words[first - 1].text == "§"):
        return None
    if not unit and (noun := _counted(words, end)):
        rate = words[noun + 1 : noun + 3]
        # "4 times the rated current" is a factor, and no value.
        if words[noun].low == "times" and any(word.pos == "DET" for word in rate[:1]):
            return None
        per_time = len(rate) == 2 and rate[0].key in rules.PER and is_time(rate[1].text)
        end = noun + 1 + 2 * per_time
        unit = written(words[noun:end])
    if stated := rules.OPERATORS.ending(words, start):
        operator, opening = stated
        lead = _before_fillers(words, opening)
        weak = words[opening].key in rules.WEAK_OPERATORS and not quantity.unit
        if weak and not (predicate.measures or tells_time(unit)):
            return None
    elif suffix := rules.AFTER_VALUE.starting(words, end):
        operator, end = suffix
    elif start and words[start - 1].key in rules.AT_RATE:
        operator = spreading(words, start - 1)
    elif start and words[start - 1].key in AND and not ranged:
        earlier = (n for n in range(max(start - 6, 1), start) if words[n].quantity)
        operator = spreading(words, next(earlier, 0))
    if quantity.until is not None and words[opening].low == "from" and _changes(predicate):
        # "Reduce from 80 to 50 km/h" names no range.
        quantity = quantity._replace(value=quantity.until, until=None)
    elif ranged:
        # What is more than ±2 mm lies outside that range.
        beyond = ("outside", ">") if quantity.until == -quantity.value else ("outside",)
        operator = (
            "outside" if (operator or verb_operator(words, predicate, end)) in beyond else "between"
        )
    elif operator == "outside":
        return None
    value = Value(quantity, operator, unit, lead, opening, start, end)
    return None if _is_former(words, predicate, value) else value


def _before_fillers(words: Words, place: int) -> int:
    while not rules.OPERATORS.ending(words, place):
        filler = rules.FILLERS.ending(words, place)
        if filler is None:
            break
        place = filler[1]
    return place


def _counted(words: Words, end: int) -> int | None:
    """The noun after a bare number: "3 failed attempts"."""
    head = None
    for place in range(end, min(end + 4, len(words))):
        word = words[place]
        if word.pos in NOUNS and not (word.finite or word.quantity or word.depth):
            head = place
            if word.german:
                break
        elif head or not (word.pos == "ADJ" or word.tag in ("VBN", "VBG")):
            break
    return head


def verb_operator(words: Words, predicate: Predicate, end: int) -> Operator | None:
    """The operator of the verb that governs the value. In German the verb may follow it."""
    later = words[end:] if words[0].german else ()
    own = (operator_in(word.low) for word in later if word in predicate.verbs)
    return next(own, None) or predicate.comparing


def _changes(predicate: Predicate) -> bool:
    return predicate.setting is not None or predicate.key in rules.MOVING_VERBS


def _is_former(words: Words, predicate: Predicate, value: Value) -> bool:
    """As the first value in "von 80 km/h auf 40 km/h"."""
    before, after = words[value.lead - 1], words[value.end : value.end + 1]
    changes = value.lead > 0 and before.key in FROM and _changes(predicate)
    return changes and any(word.key in rules.TO for word in after)


def is_difference(words: Words, predicate: Predicate, value: Value) -> bool:
    """As in "by more than 5 K", "5 K above the limit" and "within 2 % of the set point"."""
    if value.lead and words[value.lead - 1].key in rules.BEFORE_DIFFERENCE:
        return True
    if value.end + 1 >= len(words) or words[value.end + 1].quantity:
        return False
    link = words[value.end]
    near = words[value.opening].low == "within" and link.low == "of"
    compared = link.key in rules.AFTER_DIFFERENCE and predicate.measures
    # "1 m above the road" is the subject's own height.
    return near or (compared and in_base_units(value.quantity.value, value.unit)[1] != "m")
