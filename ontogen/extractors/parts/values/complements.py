"""Reads a number that belongs to the verb: "the speed exceeds 5 km/h", "set the output to 5 V"."""

from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Comparison, Phrase, Role
from ontogen.extractors.parts.nouns import names_quantity
from ontogen.extractors.parts.phrases import (
    noun_phrase,
    phrase_before,
    phrases_before,
)
from ontogen.extractors.parts.values.owners import Owner
from ontogen.extractors.parts.values.reading import (
    Clause,
    bound_of,
    comparison_of,
    has_time,
    is_weak,
    time_comparison,
)
from ontogen.extractors.parts.values.times import adverbial_timing
from ontogen.extractors.parts.values.value import Value, verb_operator
from ontogen.extractors.parts.words import has_finite
from ontogen.language.modality import NEGATIONS
from ontogen.language.tokens import NOUNS, RELATIONS


def read_formula(clause: Clause, value: Value) -> Comparison | None:
    """As in "U_BATT > 9 V" and "9 V < U_BATT"."""
    words, predicate = clause.words, clause.predicate
    sign = words[value.opening]
    if sign in predicate.verbs and (sign.text in RELATIONS or sign.text == ":="):
        return _related(clause, value, predicate.subject)
    if (sign.text in RELATIONS or sign.text == ":=") and value.opening:
        before = words[value.opening - 1]
        if before.is_name or (value.operator == "=" and before.pos in NOUNS):
            return _related(clause, value, None)
    mirrored = rules.OPERATORS.starting(words, value.end)
    if mirrored and words[value.end].text in RELATIONS - {"="}:
        found = noun_phrase(words, mirrored[1])
        operator = rules.MIRRORED.get(mirrored[0], mirrored[0])
        return comparison_of(clause, value, operator, found[0]) if found else None
    return None


def _related(clause: Clause, value: Value, subject: Phrase | None) -> Comparison:
    if not (subject and names_quantity(clause.head(subject))):
        subject = phrase_before(clause.words, value.opening) or subject
    sets = clause.predicate.setting or clause.words[value.opening].text == ":="
    assigns = value.operator == "=" and sets and not clause.tests
    role: Role = "setsValue" if assigns else "hasComparison"
    return comparison_of(clause, value, value.operator or "=", subject, role)


def read_setting(clause: Clause, value: Value) -> Comparison | None:
    """As in "set the output to 5 V" and "auf 50 % begrenzen"."""
    words, predicate, before = clause.words, clause.predicate, clause.before(value)
    links = rules.AT if predicate.setting == "<=" or predicate.verb == "set" else rules.TO
    leads = (before and before.key in links) or words[value.first].low == "from"
    if predicate.setting is None or not leads or is_weak(clause, value):
        return None
    # In "dim the lamp by reducing the current to 2 A" the value is the current's.
    chain = [phrase for phrase, _ in phrases_before(words, max(value.lead - 1, 0))]
    named = (phrase for phrase in chain if names_quantity(clause.head(phrase)))
    plain = predicate.object or next(iter(chain), predicate.subject)
    is_direct = plain is not None and any(p.start == plain.start for p in chain)
    target = plain if is_direct or words[0].german else next(named, plain)
    role: Role = "hasComparison" if clause.tests else "setsValue"
    return comparison_of(clause, value, value.operator or predicate.setting, target, role)


def read_complement(clause: Clause, value: Value, owner: Owner | None) -> Comparison | None:
    """The value is what the subject is or reaches: "the speed exceeds 5 km/h"."""
    predicate = clause.predicate
    subject = predicate.object if predicate.key in rules.HOLDING_VERBS else predicate.subject
    if subject is None or clause.words[value.end - 1] not in predicate.core:
        return None
    if not _is_predicative(clause, value, subject, owner):
        return None
    operator = value.operator or verb_operator(clause.words, predicate, value.end) or "="
    head = clause.head(subject)
    if value.counted and not (value.tells_time or names_quantity(head) or head.is_name):
        return None
    if value.tells_time and not has_time(clause, head, value):
        found = time_comparison(clause, value, adverbial_timing(clause.words, value, clause.text))
        if value.operator or not predicate.comparing:
            return found
        return found._replace(operator=operator, deniable=True)
    if operator == "=" and not (value.operator or clause.tests):
        operator = bound_of(clause, subject) or operator
    return comparison_of(clause, value, operator, subject)


def _is_predicative(clause: Clause, value: Value, subject: Phrase, owner: Owner | None) -> bool:
    words, predicate, before = clause.words, clause.predicate, clause.before(value)
    if not predicate.measures:
        named = rules.IN_STATE.starting(words, value.start)
        return named is not None and predicate.verb in ("have", "haben")
    if words[value.opening] in predicate.verbs:
        return True
    if before is None:
        shares_subject = words[0].german or not has_finite(words)
        return shares_subject and bool(value.operator or value.unit)
    verb = next((word for word in predicate.verbs if word in words), None)
    if not before.german and value.quantity.start < (verb.start if verb else subject.end):
        return False
    if before.pos == "ADP" and before.key not in rules.AT:
        return False
    ends_subject = before.end == subject.end
    if before.german:
        other = None if ends_subject else owner
        if other and (other.has_of or (names_quantity(other.head) and not predicate.comparing)):
            return False
        numbers_a_noun = before.pos in NOUNS and not ends_subject
        measured = value.quantity.unit and predicate.verb != "sein"
        return bool(value.operator or measured) or not numbers_a_noun
    said = (w for w in reversed(words[: value.lead]) if w.pos != "ADV" and not w.depth)
    last = next((w for w in said if w.key not in rules.AT | NEGATIONS), before)
    if last.end == subject.end:
        return bool(value.operator) or last is not before
    return last in predicate.verbs or last.tag == "RP" or last.key in rules.BACK
