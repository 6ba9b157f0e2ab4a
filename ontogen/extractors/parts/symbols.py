"""Reads comparisons whose value is no number: a state, a constant or another quantity."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ontogen.extractors.parts.clause import Predicate
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.grammar.clauses import NEGATIONS, OR
from ontogen.extractors.parts.grammar.verbs import AUXILIARIES, BE, HAVE
from ontogen.extractors.parts.model import Comparison, Role, Span
from ontogen.extractors.parts.phrases import noun_phrase, phrase_before
from ontogen.extractors.parts.words import RELATIONS, Words, written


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
    if verbs & HAVE and not verbs & BE and not rules.IN_STATE.starting(words, place):
        return
    symbol = _symbol(words, place, any_phrase=False)
    if symbol is None or (symbol.text.islower() and not tests):
        return
    after = next((word for word in rest if word.start >= symbol.end), None)
    if after is None or after.text in ("(", "for", "again"):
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
        end = next((n for n in range(place + 1, phrase[1]) if words[n].text == "("), phrase[1])
    else:
        return None
    inner = words[place + quoted : end - quoted]
    measured = any(other.quantity and other.quantity.unit for other in words[place : end + 2])
    # "A or B" is no single value.
    if not inner or measured or any(other.key in OR for other in words[place : end + 1]):
        return None
    return _Symbol(words[end - 1].end, written(inner))
