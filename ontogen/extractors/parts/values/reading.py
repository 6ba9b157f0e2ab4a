"""What all the ways of reading a number share."""

from itertools import takewhile
from typing import NamedTuple

from ontogen.extractors.parts.clauses.predicate import Predicate
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Comparison, Operator, Phrase, Role, Span
from ontogen.extractors.parts.nouns import names_quantity, names_time
from ontogen.extractors.parts.phrases import (
    head_of,
    noun_phrase,
)
from ontogen.extractors.parts.values.times import Timing
from ontogen.extractors.parts.values.value import Value, bound_in, has_article
from ontogen.extractors.parts.words import Words
from ontogen.language.function_words import DEFINITE_ARTICLES, JOINERS
from ontogen.language.parsed import Word

STRICT = ("<", ">")


class Clause(NamedTuple):
    """It `tests` if it is a precondition. `text` are all the requirement's words."""

    words: Words
    predicate: Predicate
    tests: bool
    text: Words

    def before(self, value: Value) -> Word | None:
        return self.words[value.lead - 1] if value.lead else None

    def head(self, phrase: Phrase) -> Word:
        return head_of(phrase, self.text)


def comparison_of(
    clause: Clause,
    value: Value,
    operator: Operator,
    subject: Phrase | None = None,
    role: Role = "hasComparison",
    deniable: bool = True,
) -> Comparison:
    span = Span(clause.words[value.opening].start, clause.words[value.end - 1].end)
    number, until = value.quantity.value, value.quantity.until
    if until is not None and until < number:
        number, until = until, number
    tolerance = value.quantity.tolerance
    found = Comparison(role, span, operator, subject, number, until, tolerance, value.unit)
    return found._replace(deniable=deniable)


def time_comparison(clause: Clause, value: Value, timing: Timing) -> Comparison:
    # In "shall not fail during an outage of less than 5 s" the time is the outage's.
    occasion = any(word.key in rules.OCCASIONS for word in clause.words[: value.lead - 1][-8:])
    bounds = timing.operator in STRICT or timing.role == "hasDeadline"
    deniable = bounds and not (clause.tests or occasion or describes_subject(clause, value))
    found = comparison_of(clause, value, timing.operator, None, timing.role, deniable)
    return found._replace(ahead=timing.ahead)


def describes_subject(clause: Clause, value: Value) -> bool:
    """As in "alloys with more than 3 % of zinc shall not be used"."""
    subject, verbs = clause.predicate.subject, clause.predicate.verbs
    if subject is None or not verbs:
        return False
    return subject.start < clause.words[value.opening].start < min(w.start for w in verbs)


def is_weak(clause: Clause, value: Value) -> bool:
    """Whether the operator may be a plain preposition: "über zwei Leitungen"."""
    if clause.words[value.opening].key not in rules.WEAK or value.tells_time:
        return False
    if clause.words[value.opening + 1].low == "zu":
        return False
    return not value.quantity.unit or has_article(clause.words, value)


def is_part_of_name(clause: Clause, value: Value) -> bool:
    """As in "the 500 MHz and 1 GHz bands"."""
    earlier = takewhile(
        lambda word: word.quantity or word.key in JOINERS or word.key in DEFINITE_ARTICLES,
        reversed(clause.words[: value.first]),
    )
    return not clause.words[0].german and any(w.key in DEFINITE_ARTICLES for w in earlier)


def counted_phrase(clause: Clause, value: Value) -> Phrase | None:
    noun = value.counted
    is_thing = noun and value.quantity.value % 1 == 0 and noun.text not in rules.TIMES_COUNTED
    if not (noun and is_thing):
        return None
    place = clause.words.index(noun)
    while not (
        clause.words[place - 1].quantity or clause.words[place - 1].key in rules.COMPARATIVES
    ):
        place -= 1
    return Phrase(clause.words[place].start, noun.end, (noun.end - 1,))


def measured_phrase(clause: Clause, value: Value) -> Phrase | None:
    """As in "70 % of the memory", "a 5 kg load" and "the speed climbs above 5 km/h"."""
    words, predicate, before = clause.words, clause.predicate, clause.before(value)
    link = words[value.end].low if value.end < len(words) else ""
    if link in ("of", "des", "der") and value.dimension in ("1", "count"):
        found = noun_phrase(words, value.end + (link == "of"))
        # A quantity is only what the share is measured against: "80 % of the rated load".
        return found[0] if found and not names_quantity(clause.head(found[0])) else None
    found = noun_phrase(words, value.end)
    if (
        found
        and words[value.end].pos not in ("DET", "PUNCT")
        and names_quantity(clause.head(found[0]))
    ):
        return found[0]
    if predicate.key in rules.AVERTING_VERBS and before and before.low == "from":
        return predicate.object
    direct = before is not None and before.pos != "ADP" and not predicate.passive
    own = predicate.subject if direct and predicate.object is None else None
    return own if own and names_quantity(clause.head(own)) else None


def has_time(clause: Clause, head: Word, value: Value) -> bool:
    """Whether a time can be the noun's value, and not only how long it lasts."""
    aged = any(word.key in rules.AGED for word in clause.words[value.opening :])
    return names_time(head) or "_" in head.text or aged


def bound_of(clause: Clause, phrase: Phrase) -> Operator | None:
    return bound_in([word for word in clause.text if phrase.start <= word.start <= phrase.heads[0]])
