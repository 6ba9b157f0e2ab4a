"""Reads comparisons whose value is no number: a state, a constant or another quantity."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ontogen.extractors.parts.clauses.predicate import Predicate
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Comparison, Operator, Role, Span
from ontogen.extractors.parts.phrases import noun_phrase, phrase_before
from ontogen.extractors.parts.words import Words, written
from ontogen.language.function_words import OR
from ontogen.language.modality import AUXILIARIES, BE, HAVE, NEGATIONS
from ontogen.language.tokens import RELATIONS


class _Symbol(NamedTuple):
    end: int
    text: str


def symbolic_comparisons(words: Words, predicate: Predicate, tests: bool) -> list[Comparison]:
    found = [*_related(words, predicate, tests), *_set(words, predicate, tests)]
    return found or list(_state(words, predicate, tests))


def _related(words: Words, predicate: Predicate, tests: bool) -> Iterator[Comparison]:
    """As in "DOOR == OPEN" and "the level exceeds the limit"."""
    after = 0
    for place, word in enumerate(words):
        stated = rules.OPERATORS.starting(words, place) if place >= after else None
        if stated is None:
            continue
        operator, after = stated
        role: Role = "hasComparison"
        if word.text in RELATIONS or word.text == ":=":
            spaced = after < len(words) and words[after].start > word.end
            if not (word.finite or word.text == ":=" or (words[place - 1].key in BE and spaced)):
                continue
            subject = phrase_before(words, place) or predicate.subject
            if operator == "=" and not tests and (predicate.setting or word.text == ":="):
                role = "setsValue"
        elif predicate.measures and word in predicate.core:
            compares = words[after - 1].key in rules.BEFORE_QUANTITY or word in predicate.verbs
            subject = predicate.subject if compares else None
        else:
            continue
        if subject and (symbol := _symbol(words, after, any_phrase=True)):
            span = Span(word.start, symbol.end)
            yield Comparison(role, span, operator, subject, symbol=symbol.text)


def _set(words: Words, predicate: Predicate, tests: bool) -> Iterator[Comparison]:
    """As in "set the mode to OVERWRITE"."""
    if predicate.setting is None:
        return
    for place, word in enumerate(words):
        if word.key in rules.TO and word in predicate.core:
            subject = predicate.object or phrase_before(words, place)
            symbol = _symbol(words, place + 1, predicate.key in rules.SETTING_TO_ANYTHING)
            if subject and symbol and subject.end <= word.start:
                role: Role = "hasComparison" if tests else "setsValue"
                span = Span(word.start, symbol.end)
                yield Comparison(role, span, predicate.setting, subject, symbol=symbol.text)
                return


def _state(words: Words, predicate: Predicate, tests: bool) -> Iterator[Comparison]:
    """As in "the ignition is on" and "der Schalter in Stellung AUTO steht"."""
    subject, verbs = predicate.subject, {word.key for word in predicate.verbs}
    linking = predicate.key in rules.LINKING_VERBS
    if subject is None or not (verbs & (BE | HAVE) or linking or predicate.passive):
        return
    rest = [
        word
        for word in predicate.core
        if word.start >= subject.end
        and not (word.key in AUXILIARIES or word.key in NEGATIONS or word.key in rules.STILL)
        and not (linking and word in predicate.verbs)
    ]
    if not rest or (predicate.acts and not tests):
        return
    place = words.index(rest[0]) + (rest[0].key == "de:auf" and len(rest) > 1)
    symbol = _symbol(words, place, any_phrase=False)
    if symbol is None or (symbol.text.islower() and not tests):
        return
    after = next((word for word in rest if word.start >= symbol.end), None)
    if after is None or after.text in ("(", ",", "for", "again") or after.key in OR:
        span = Span(words[place].start, symbol.end)
        yield Comparison("hasComparison", span, "=", subject, symbol=symbol.text)


def _symbol(words: Words, place: int, any_phrase: bool) -> _Symbol | None:
    """A quotation, a name or a state; with `any_phrase`, any noun phrase."""
    named = rules.IN_STATE.starting(words, place)
    if named and named[1] < len(words) and words[named[1]].low != "of":
        place, any_phrase = named[1], True
    if place >= len(words) or words[place].quantity:
        return None
    word, phrase = words[place], noun_phrase(words, place)
    constant = word.is_name or word.key in rules.STATES or (word.text.istitle() and not word.german)
    quoted = word.depth > words[place - 1].depth and word.text != "("
    if quoted:
        end = place + len(list(takewhile(lambda other: other.depth >= word.depth, words[place:])))
    elif constant and not (
        phrase and (any_phrase or (word.text.islower() and phrase[1] > place + 1))
    ):
        end = place + 1
    elif phrase and any_phrase:
        stops = (
            n for n in range(place + 1, phrase[1]) if words[n].text in "(," or words[n].key in OR
        )
        end = next(stops, phrase[1])
    else:
        return None
    inner = words[place + quoted : end - quoted]
    measured = any(other.quantity and other.quantity.unit for other in words[place : end + 2])
    measured &= not any(other.key in rules.ARITHMETIC for other in words[end : end + 1])
    return _Symbol(words[end - 1].end, written(inner)) if inner and not measured else None


def with_formula(comparison: Comparison, words: Words) -> Comparison:
    """In "V > 0.9 * V_MAX" the value is the whole formula."""
    after = [word for word in words if word.start >= comparison.span.end]
    count = 0
    while count + 1 < len(after) and after[count].key in rules.ARITHMETIC:
        operand = after[count + 1]
        if not (
            operand.quantity or operand.is_name or operand.text == "(" or after[count].text in "+*"
        ):
            break
        same = (
            (word.quantity is not None and word.quantity is operand.quantity)
            or word.depth > after[count].depth
            for word in after[count + 2 :]
        )
        count += 2 + sum(takewhile(bool, same))
    if not count:
        return comparison
    number = [w for w in words if w.quantity and w.quantity.end == comparison.span.end]
    formula = f"{comparison.symbol or written(number or after)} {written(after[:count])}"
    span = Span(comparison.span.start, after[count - 1].end)
    return Comparison(
        comparison.role, span, comparison.operator, comparison.subject, symbol=formula
    )


def with_alternatives(found: list[Comparison], words: Words) -> list[Comparison]:
    """In "is A, B or C" each value has a comparison. "5 V or better" has none that is true."""
    if not any(word.key in OR for word in words):
        return found
    ends = {word.end: place + 1 for place, word in enumerate(words)}
    result: list[Comparison] = []
    read_to = 0
    for first in sorted(found, key=lambda comparison: comparison.span):
        if first.span.start < read_to:
            continue
        place = ends.get(first.span.end, len(words))
        chooses = first.operator in ("=", "!=") and first.role in ("hasComparison", "setsValue")
        others, closed = _alternatives(first, words, place) if chooses else ([], False)
        if closed:
            operator: Operator = "one of" if first.operator == "=" else "!="
            unit = "" if first.value is None else others[-1].unit
            result += [c._replace(operator=operator, unit=c.unit or unit) for c in (first, *others)]
            read_to = others[-1].span.end
        elif not (chooses and any(word.key in OR for word in words[place : place + 1])):
            result.append(first)
    return result


def _alternatives(first: Comparison, words: Words, place: int) -> tuple[list[Comparison], bool]:
    """The values listed after `first`, and whether an "or" closes the list."""
    others: list[Comparison] = []
    closed = False
    while place + 1 < len(words) and (words[place].key in OR or words[place].text == ","):
        place += words[place + 1].key in OR and place + 2 < len(words)
        joined = words[place].key in OR
        # The dot of "bzw."
        place += words[place + 1].text == "." and place + 2 < len(words)
        word = words[place + 1]
        if (quantity := word.quantity) and quantity.until is None:
            span = Span(word.start, quantity.end)
            value, unit = quantity.value, quantity.unit
            other = Comparison(first.role, span, "=", first.subject, value, unit=unit)
        elif symbol := _symbol(words, place + 1, any_phrase=len(word.text) == 1):
            span = Span(word.start, symbol.end)
            other = Comparison(first.role, span, "=", first.subject, symbol=symbol.text)
        else:
            break
        others.append(other)
        closed = joined
        place = next(
            (n for n in range(place, len(words)) if words[n].start >= span.end), len(words)
        )
    return others, closed
