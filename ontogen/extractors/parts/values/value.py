"""A quantity as it stands in its clause, with its operator and what it counts."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from ontogen.extractors.parts.clauses.predicate import Predicate, operator_in
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Operator
from ontogen.extractors.parts.words import Words, written
from ontogen.language.function_words import AND, ARTICLES, FROM
from ontogen.language.modality import NEGATIONS
from ontogen.language.parsed import Word
from ontogen.language.quantities import RANGE_OPENERS, Quantity
from ontogen.language.tokens import NOUNS
from ontogen.language.units import in_base_units, is_time

# How far a counted noun stands from its number, and a comparative from its "than", at most.
_REACH = 7


class Value(NamedTuple):
    """The numbers are places in the clause. In "for more than about 2 s", `first` is at "2",
    `start` at "about", `opening` at "more", and `lead` just after "for".

    `counted` is the noun that stands in for a unit.
    """

    quantity: Quantity
    operator: Operator | None
    unit: str
    counted: Word | None
    lead: int
    opening: int
    start: int
    first: int
    end: int

    @property
    def tells_time(self) -> bool:
        return is_time(self.unit) or self.unit.endswith(rules.COUNTED_TIMES)

    @property
    def dimension(self) -> str:
        return "s" if self.tells_time else in_base_units(self.quantity.value, self.unit)[1]


def values_in(words: Words, predicate: Predicate) -> Iterator[Value]:
    """All but those that the clause only mentions: examples, conversions and former values."""
    previous = None
    for quantity, run in groupby(range(len(words)), key=lambda place: words[place].quantity):
        if quantity is None:
            continue
        places = list(run)
        first, end = places[0], places[-1] + 1
        quantity, end = _parted_range(words, quantity, first, end) or (quantity, end)
        value = _value(words, predicate, quantity, first, end)
        if not _is_mere_mention(words, predicate, value, previous):
            yield value
        if previous is None or value.end > previous.end:
            previous = value


def _parted_range(words: Words, low: Quantity, first: int, end: int) -> tuple[Quantity, int] | None:
    """As in "between 20 °C (68 °F) and 25 °C (77 °F)", with the place after it."""
    if not first or words[first - 1].key not in RANGE_OPENERS or low.until is not None:
        return None
    link = next(
        (n for n in range(end, len(words) - 1) if words[n].depth <= words[first].depth), end
    )
    high = words[link + 1].quantity if link > end else None
    if high is None or high.unit != low.unit or words[link].key not in AND | rules.UP_TO:
        return None
    end = link + 1 + sum(word.quantity is high for word in words[link:])
    return low._replace(end=high.end, until=high.value), end


def _value(words: Words, predicate: Predicate, quantity: Quantity, first: int, end: int) -> Value:
    ranged = quantity.until is not None
    first -= ranged and first > 0 and words[first - 1].key in RANGE_OPENERS
    lead = start = before_fillers(words, first)
    opening, unit, counted = first, quantity.unit, None
    operator: Operator | None = None
    if stated := rules.OPERATORS.ending(words, start) or _split_comparative(words, start):
        operator, opening = stated
        # "Less than V_MIN = 1 V"
        if words[opening].text == "=" and (outer := rules.OPERATORS.ending(words, opening - 1)):
            operator, opening = outer
        lead = before_fillers(words, opening)
    elif (suffix := _suffix(words, end)) or (
        unit and (suffix := _suffix_after_adjective(words, end))
    ):
        operator, end = suffix
    elif better := _better(words, quantity, start, end):
        operator, opening, end = better
        lead = min(lead, opening)
    elif start and words[start - 1].pos == "ADP":
        operator = spreading(words, start - 1)
    if not unit and (noun := _counted(words, end, plural=quantity.value > 1)):
        counted, rate = words[noun], words[noun + 1 : noun + 3]
        links = rules.PER | ARTICLES if counted.text in rules.TIMES_COUNTED else rules.PER
        per_time = len(rate) == 2 and rate[0].key in links and is_time(rate[1].text)
        end = noun + 3 if per_time else noun + 1
        unit = written(words[noun:end])
        if not operator and (suffix := _suffix(words, end)):
            operator, end = suffix
    # "Verfügt über zwei Kreise"
    if counted and words[opening].low == "über" and predicate.key in rules.HAVING_VERBS:
        operator, lead, opening = None, start, first
    if quantity.until is not None and words[first].low == "from" and _changes(predicate):
        # "Reduce from 80 to 50 km/h" names no range.
        quantity = quantity._replace(value=quantity.until, until=None)
    elif ranged:
        # What is more than ±2 mm lies outside that range.
        beyond = ("outside", ">") if quantity.until == -quantity.value else ("outside",)
        is_outside = (operator or verb_operator(words, predicate, end)) in beyond
        operator = "outside" if is_outside else "between"
    return Value(quantity, operator, unit, counted, lead, opening, start, first, end)


def spreading(words: Words, end: int) -> Operator | None:
    """The operator of an "at least" or the like that ends here."""
    end = before_fillers(words, end)
    found = rules.SPREADING.ending(words, end) and rules.OPERATORS.ending(words, end)
    return found[0] if found else None


def bound_in(words: Words) -> Operator | None:
    """As in "the maximum speed" and "die Mindestlänge"."""
    bounds = rules.BOUNDS
    return next((bounds[s] for word in words for s in bounds if word.low.startswith(s)), None)


def verb_operator(words: Words, predicate: Predicate, end: int) -> Operator | None:
    """The operator of the verb that governs the value. In German the verb may follow it."""
    later = words[end:] if words[0].german else ()
    own = (
        rules.CLIPPED.get(word.low) or operator_in(word.low)
        for word in later
        if word in predicate.verbs or word.low in rules.CLIPPED
    )
    return next(own, None) or predicate.comparing


def before_fillers(words: Words, place: int) -> int:
    while not rules.OPERATORS.ending(words, place):
        if place and words[place - 1].text == ":" and words[place - 2].key in rules.THAN:
            return place - 1
        filler = rules.FILLERS.ending(words, place)
        if filler is None:
            break
        place = filler[1]
    return place


def _suffix(words: Words, place: int) -> tuple[Operator, int] | None:
    """As in "5 kg at maximum", but not in "5 kg at maximum load"."""
    found = rules.AFTER_VALUE.starting(words, place)
    if found and words[place].low in ("at", "as"):
        for after in words[found[1] :][:1]:
            if after.pos in (*NOUNS, "ADJ", "VERB") or after.quantity or after.low == "of":
                return None
    return found


def _suffix_after_adjective(words: Words, end: int) -> tuple[Operator, int] | None:
    """As in "18 cm tall or more"."""
    is_adjective = end < len(words) and words[end].pos in ("ADJ", "ADV")
    return _suffix(words, end + 1) if is_adjective else None


def _split_comparative(words: Words, start: int) -> tuple[Operator, int] | None:
    """As in "no greater distance than 5 m" and "darf nicht größer sein als 150 mm"."""
    if start == 0 or words[start - 1].key not in rules.THAN:
        return None
    for place in range(start - 2, max(start - _REACH, -1), -1):
        inflected = (words[place].key.removesuffix(ending) for ending in ("", "e", "en", "es"))
        if operator := next(filter(None, map(rules.COMPARATIVES.get, inflected)), None):
            if place and words[place - 1].key in NEGATIONS:
                return rules.INVERSE[operator], place - 1
            return operator, place
    return None


def _better(
    words: Words, quantity: Quantity, start: int, end: int
) -> tuple[Operator, int, int] | None:
    """A better accuracy is a smaller number, and a better availability a larger one."""
    before, after = rules.BETTER.ending(words, start), rules.BETTER.starting(words, end)
    if quantity.unit == "%":
        larger = quantity.value > 50
    elif any(word.low.endswith(rules.SMALLER_IS_BETTER) for word in words):
        larger = False
    else:
        return None
    if before and words[before[1]].low in ("better", "besser"):
        return (">" if larger else "<"), before[1], end
    if before:
        return (">=" if larger else "<="), before[1], end
    return ((">=" if larger else "<="), start, after[1]) if after else None


def _counted(words: Words, end: int, plural: bool) -> int | None:
    """The noun after a bare number: "3 failed login attempts"."""
    head = None
    for place in range(end, min(end + _REACH, len(words))):
        word = words[place]
        if word.finite or word.quantity or word.depth != words[end - 1].depth:
            break
        if word.pos in NOUNS:
            head = place
            is_plural = word.low.endswith("s") and not word.is_name
            if word.german or (plural and is_plural):
                break
            continue
        describes = (
            word.pos == "ADJ" or word.tag in ("VBN", "VBG") or (word.german and word.pos == "ADV")
        )
        plural_follows = any(other.tag == "NNS" for other in words[place : end + _REACH])
        if not describes or (head and not plural_follows):
            break
    return head


def _changes(predicate: Predicate) -> bool:
    return predicate.setting is not None or predicate.key in rules.MOVING_VERBS


def _is_mere_mention(
    words: Words, predicate: Predicate, value: Value, previous: Value | None
) -> bool:
    before = words[value.lead - 1] if value.lead else None
    after = words[value.end] if value.end < len(words) else None
    if _is_example(words, value):
        return True
    if previous and previous.end > value.first:
        return True
    # "Set to one of these values"
    if words[value.first].low == "one" and after and after.low == "of" and not value.operator:
        return True
    # "5 m (16 ft)"
    if previous and before and before.text == "(" and previous.end == value.lead - 1:
        return previous.dimension == value.dimension and not value.operator
    # "Von 80 km/h auf 40 km/h"
    if before and after and before.key in FROM and after.key in rules.TO:
        return _changes(predicate)
    # The unit of a rate: "two checks each per year", "24 hours a day"
    if previous and previous.end == value.first and words[value.first].key in ARTICLES:
        return True
    implied = is_time(words[value.first].text) and before is not None and before.key in rules.PER
    return implied and not rules.TIMES.ending(words, value.first)


def _is_example(words: Words, value: Value) -> bool:
    bracketed = sum(1 for _ in takewhile(lambda word: word.depth, reversed(words[: value.first])))
    if bracketed and rules.EXAMPLES.starting(words, value.first - bracketed + 1):
        return True
    for place in range(value.opening, max(value.opening - _REACH, 0), -1):
        if rules.EXAMPLES.ending(words, place):
            return True
        if words[place - 1].text in ")," or words[place - 1].finite:
            return bool(words[place - 1].text == "," and rules.EXAMPLES.ending(words, place - 1))
    return False


def has_article(words: Words, value: Value) -> bool:
    """As in "a 5 kg load" and "the two channels"."""
    fillers = words[value.start : value.first]
    return any(word.key in ARTICLES for word in fillers) and fillers[-1].low != "of"
