"""Reads a precondition or a statement as a thing, what it does or is, and its values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from ontogen.language.units import in_base_units
from ontogen.options import Language
from ontogen.reports.check.conflicts.values import Choice, Range, Value
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.words import (
    ARTICLE,
    NOT,
    Tokens,
    content,
    is_quantity,
    token_set,
    tokens,
)
from ontogen.reports.check.words.lists import LIGHT_VERBS, STAYING, Words
from ontogen.reports.check.words.opposites import COLOURS, listed_poles

Bag = frozenset[str]

# A deadline and a delay both tell when something begins.
TIMES = {
    "hasDeadline": "onset",
    "hasDelay": "onset",
    "hasDuration": "duration",
    "hasPeriod": "period",
}
ONE_OF = "one of"
_ROLES = ("hasComparison", "setsValue", *TIMES)
MODES = Words("mode state", "modus zustand betrieb")
_PREVENTING = Words("prevent prohibit block suppress", "verhindern verbieten sperren unterdrücken")
_MOVING = Words("move drive", "fahren bewegen verfahren verstellen")
_DIRECTIONS = Words(
    "up upwards down downwards forward backward",
    "oben aufwärts unten abwärts vorn vorne vorwärts hinten rückwärts",
)
_STATE_PARTICLES = ("_on", "_an", "_aus", "_ein")
_ANY_TIME = re.compile(
    r"\b(?:at (?:all times|any time)|in (?:any case|all cases)|under (?:all|any) \w+s|"
    r"zu jeder Zeit|in jedem Fall|unter allen Umständen)\b",
    re.IGNORECASE,
)
_NO_TIME = re.compile(
    r"\b(?:at no time|under no circumstances|zu keiner Zeit|zu keinem Zeitpunkt|"
    r"unter keinen Umständen)\b",
    re.IGNORECASE,
)
_CONJUNCTION = re.compile(r",? (?:and|und|sowie) |, ")
_NO_PLAIN_LIST = re.compile(r"\b(?:of|des|von|between|zwischen)\b|- |\(")
_RELATIVE = re.compile(r"\b(?:that|which|who|whose)\b|, (?:der|die|das|dass|welche\w?)\b")
_ALWAYS = {"en": "always", "de": "immer"}
_NEVER = {"en": "never", "de": "nie"}


class Measure(NamedTuple):
    """A comparison. `words` are its tokens, without those of its subject."""

    role: str
    operator: str
    subject: Tokens
    dimension: str
    value: Value
    written: str
    words: Tokens


@dataclass(frozen=True, slots=True)
class Clause:
    """`thing` is what is acted on or else the subject, and `actor` who acts on it.

    `verb` is the verb, or the state after a verb such as "be". `rest` are all other content words.
    """

    part: str
    text: str
    language: Language
    tokens: Tokens
    thing: Tokens
    actor: Tokens
    verb: str
    is_negative: bool
    measures: tuple[Measure, ...]
    rest: Tokens
    is_state: bool = False

    @property
    def is_light(self) -> bool:
        return not self.verb or self.verb in token_set(LIGHT_VERBS, self.language)

    @property
    def mode(self) -> Bag:
        """The words of "in sleep mode" or "im Schlafmodus"."""
        if "_in" not in self.tokens:
            return frozenset()
        after = (word for word in self.tokens[self.tokens.index("_in") + 1 :] if word != ARTICLE)
        phrase = list(takewhile(lambda word: word in self.rest, after))
        return frozenset(phrase if any(is_mode(word, self.language) for word in phrase) else ())

    def rest_without(self, measures: Iterable[Measure]) -> Bag:
        spent = [word for measure in measures for word in measure.words]
        return frozenset(without(self.rest, spent))


def is_mode(word: str, language: Language) -> bool:
    return word.endswith(tuple(token_set(MODES, language)))


def without(words: Iterable[str], spent: Iterable[str]) -> list[str]:
    """Take away one occurrence of each."""
    left = list(words)
    for word in spent:
        if word in left:
            left.remove(word)
    return left


def read_clause(facts: Facts, requirement: Requirement, part: str) -> Clause:
    language, text = requirement.language, facts.one("text").get(part, "")
    found = facts.naming.tokens(text, language)
    if "_all" in found or NOT in found:
        plain = _NO_TIME.sub(_NEVER[language], _ANY_TIME.sub(_ALWAYS[language], text))
        found = facts.naming.tokens(plain, language)
    actor, thing = (_phrase(facts, part, role, found, language) for role in ("actor", "object"))
    if part not in facts.one("objectText"):
        actor, thing = (), actor
    if "_it" in facts.naming.tokens(facts.one("objectText").get(part, ""), language):
        thing = ()
    verb = tokens(facts.one("verb").get(part, ""), language)
    rest = without(content(found), (*thing, *actor))
    rest = without(rest, [_as_written(word, rest) for word in verb])
    negative = part in facts.one("negativeStatement")
    measures = tuple(_measures(facts, requirement, part))
    if found.count(NOT) > negative + sum(NOT in tokens(m.written, language) for m in measures):
        rest.append(NOT)  # "For cars with no sunroof"
    clause = Clause(
        part, text, language, found, thing, actor, " ".join(verb), negative, measures, tuple(rest)
    )
    return _with_telling_verb(clause)


def _with_telling_verb(clause: Clause) -> Clause:
    """Where the verb says little, another word tells what happens: "is on", "move up"."""
    language, thing, rest = clause.language, clause.thing, clause.rest

    def told(word: str, **changes: Any) -> Clause:
        return replace(clause, verb=word, rest=tuple(without(rest, [word])), **changes)

    if clause.is_light:
        if any(measure.dimension for measure in clause.measures) or _RELATIVE.search(clause.text):
            return clause
        if state := _state(clause.tokens, rest, language):
            return told(state, is_state=True)
        if not clause.verb and rest[1:] and listed_poles(rest[0], language):
            return told(rest[0], is_state=True)  # "Bei geöffneter Tür"
        if clause.actor and thing and _state(clause.tokens, thing[-1:], language):
            return told(
                thing[-1],
                is_state=True,
                thing=thing[:-1] or clause.actor,
                actor=clause.actor if thing[:-1] else (),
            )  # "Keep it locked"
    elif clause.verb in token_set(_PREVENTING, language) and not clause.is_negative:
        if thing[1:] and listed_poles(thing[0], language) and _is_head(thing[0], clause):
            return told(thing[0], is_negative=True, thing=thing[1:])  # "Prevent the opening of"
        if "_from" in clause.tokens and len(rest) == 1:
            return told(rest[0], is_negative=True)
    elif clause.verb in token_set(_MOVING, language):
        if direction := next(
            (word for word in rest if word in token_set(_DIRECTIONS, language)), ""
        ):
            return told(direction)
    elif listed_poles(clause.verb, language):
        return replace(clause, rest=tuple(without(rest, token_set(STAYING, language))))
    return clause


def _is_head(word: str, clause: Clause) -> bool:
    return any(first == word and second[0] == "_" for first, second in pairwise(clause.tokens))


def each_thing(facts: Facts, clause: Clause) -> list[Clause]:
    """A clause of its own for each thing of "lock the doors and the tailgate"."""
    if "_and" not in clause.tokens or any(m.subject for m in clause.measures):
        return [clause]
    written = facts.one("objectText").get(clause.part) or facts.one("actorText").get(
        clause.part, ""
    )
    things = [
        tuple(content(facts.naming.tokens(piece, clause.language)))
        for piece in _CONJUNCTION.split(written)
    ]
    if len(things) < 2 or not all(things) or _NO_PLAIN_LIST.search(written):
        return [clause]
    return [replace(clause, thing=thing) for thing in things]


def _phrase(facts: Facts, part: str, role: str, found: Tokens, language: Language) -> Tokens:
    """The words of a role, completed to the name of a concept where the parse cut that short."""
    words = tuple(content(facts.naming.tokens(facts.one(f"{role}Text").get(part, ""), language)))
    if not words or language == "de" or words[-1] not in found[:-1]:
        return words
    place = found.index(words[-1])
    if found[place + 1][0] in "_#":
        return words
    for concept in facts.all("references").get(part, ()):
        name = facts.naming.name(concept, language)
        if words[-1] in name:
            tail = name[name.index(words[-1]) + 1 :]
            if tail and found[place + 1 : place + 1 + len(tail)] == tail:
                return words + tail
    return words


def _as_written(lemma: str, words: list[str]) -> str:
    """A German verb may stand apart from its particle: "schaltet ... ein"."""
    if lemma in words:
        return lemma
    return next((word for word in words if len(word) > 2 and lemma.endswith(word)), lemma)


def _state(found: Tokens, rest: Tokens, language: Language) -> str:
    """A state ends its phrase, so the "on" of "on the display" and "open circuit" are none."""
    light = token_set(LIGHT_VERBS, language)
    for before, word, following in zip((NOT, *found), found, (*found[1:], NOT), strict=False):
        if (before == "_to" and following[0] != "_") or following == "_to" or "_have" in found:
            continue
        ends = following in light or (following[0] == "_" and following not in (ARTICLE, "_all"))
        named = word in rest and (
            listed_poles(word, language) or word in token_set(COLOURS, language)
        )
        if ends and (named or word in _STATE_PARTICLES):
            return word
    return ""


def _measures(facts: Facts, requirement: Requirement, part: str) -> Iterator[Measure]:
    language, naming = requirement.language, facts.naming
    for role in _ROLES:
        for node in facts.all(role).get(part, ()):
            operator = facts.one("operator").get(node, "=")
            subject = content(naming.tokens(facts.one("subjectText").get(node, ""), language))
            written = requirement.text[facts.span(node)]
            words = tuple(
                word for word in content(naming.tokens(written, language)) if word not in subject
            )
            if node in facts.one("siValue"):
                dimension, value = _numbers(facts, node, operator)
            elif symbol := naming.tokens(facts.one("symbolicValue").get(node, ""), language):
                dimension, value = _symbol(symbol, operator)
            else:
                continue
            yield Measure(role, operator, tuple(subject), dimension, value, written, words)


def _numbers(facts: Facts, node: str, operator: str) -> tuple[str, Value]:
    low = float(facts.one("siValue")[node])
    high = float(facts.one("siUpperValue").get(node, low))
    if (tolerance := facts.one("tolerance").get(node)) and low == high:
        value, unit = Decimal(facts.one("value")[node]), facts.one("unit").get(node, "")
        low, high = (
            float(in_base_units(value + sign * Decimal(tolerance), unit)[0]) for sign in (-1, 1)
        )
    return facts.one("dimension").get(node, ""), Range.of(operator, low, high)


def _symbol(symbol: Tokens, operator: str) -> tuple[str, Value]:
    """A comparison with a named limit is one with zero, on a scale of that name."""
    name = " ".join(content(symbol) or symbol)
    if operator in ("=", "!=", ONE_OF):
        return "", Choice(name, operator == "!=")
    return f"against {name}", Range.of(operator, 0, 0)


def _is_one_name(clause: Clause) -> bool:
    """As "the driver's door" is, and "the door of the cab" is not."""
    return f" {' '.join(clause.thing)} " in f" {' '.join(clause.tokens)} "


def broader(facts: Facts, clause: Clause, words: Bag) -> Iterator[Bag]:
    """The words with one concept replaced by an ancestor: "exterior lamp" for "fog lamp"."""
    for count, word in enumerate(clause.thing[:-1], start=1):
        # Each leading word narrows the thing down, but a state sets it apart: "invalid request".
        if not _is_one_name(clause) or is_quantity(word) or listed_poles(word, clause.language):
            break
        yield words.difference(clause.thing[:count])
    for concept in facts.all("references").get(clause.part, ()):
        name = facts.naming.name(concept, clause.language)
        if name and words.issuperset(name):
            others = words.difference(name)
            for ancestor in facts.ancestors(concept):
                if general := facts.naming.name(ancestor, clause.language):
                    yield others.union(general)
