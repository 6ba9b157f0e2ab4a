"""Reads a number that belongs to a noun: "a length of 5 m"."""

from ontogen.extractors.parts.clauses.predicate import operator_in
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Comparison, Operator, Phrase
from ontogen.extractors.parts.nouns import names_quantity, names_time
from ontogen.extractors.parts.phrases import (
    phrase_before,
)
from ontogen.extractors.parts.values.owners import Owner
from ontogen.extractors.parts.values.reading import (
    STRICT,
    Clause,
    bound_of,
    comparison_of,
    counted_phrase,
    has_time,
    is_weak,
)
from ontogen.extractors.parts.values.value import Value, spreading, verb_operator
from ontogen.extractors.parts.words import has_finite


def read_attribute(clause: Clause, value: Value, owner: Owner) -> Comparison | None:
    """The value is that of a noun: "a length of 5 m"."""
    predicate, head = clause.predicate, owner.head
    if not (value.operator or value.quantity.unit or names_quantity(head)):
        return None
    if is_weak(clause, value) and not names_quantity(head):
        return None
    operator = value.operator or _operator_of(clause, owner, value)
    subject = owner.phrase if owner.sure else counted_phrase(clause, value)
    is_object = _is_part_of(predicate.object, owner)
    is_subject = _is_part_of(predicate.subject, owner)
    # "Exceeds the limit of 5 V", "liegt im Bereich von 2 bis 6 bar"
    if predicate.measures and not is_subject and _is_subjects_scale(clause, owner):
        return comparison_of(clause, value, operator, predicate.subject)
    if head.key in rules.SCALES:
        # "The humidity within the range of"
        outer = phrase_before(clause.words, max(owner.start - 1, 0))
        is_its = outer and names_quantity(clause.head(outer)) and not _only_describes(clause, owner)
        subject = outer if is_its else None
    elif operator_in(head.low):
        subject = None
    compared = predicate.measures and (is_object or operator in STRICT) and not is_subject
    is_own = (is_object and operator != "=") or (is_subject and not predicate.acts)
    denied = is_own and (names_quantity(head) or operator_in(head.low) is not None)
    denied |= is_own and predicate.key in rules.AVERTING_VERBS
    # "Keine Kante von mehr als 1 cm"
    denied |= operator in STRICT and clause.words[owner.start] is predicate.denial
    deniable = (compared or denied) and not _only_describes(clause, owner)
    deniable = deniable or _is_compared(clause, owner, value)
    if value.tells_time and not has_time(clause, head, value):
        if not (clause.words[value.lead - 1].key in rules.OF_VALUE or operator_in(head.low)):
            return None
        return comparison_of(clause, value, operator, None, "hasDuration", deniable)
    return comparison_of(clause, value, operator, subject, deniable=deniable)


def _operator_of(clause: Clause, owner: Owner, value: Value) -> Operator:
    """As in "below a speed of 5 km/h", "exceeds a speed of" and "a maximum speed of"."""
    words, start = clause.words, owner.start
    stated = rules.OPERATORS.ending(words, start)
    if stated and (words[stated[1]].key not in rules.WEAK or _is_threshold(clause, owner)):
        return stated[0]
    # "Mindestens für Lasten von 25 t", "with at least a width of"
    if start and words[start - 1].pos == "ADP" and (spread := spreading(words, start - 1)):
        return spread
    if (opening := rules.SPREADING.starting(words, start)) and owner.has_of:
        return spreading(words, opening[1]) or "="
    if _is_compared(clause, owner, value):
        return verb_operator(words, clause.predicate, value.end) or "="
    # "Bei Überschreiten einer Temperatur von"
    for word in words[max(start - 1, 0) : value.lead]:
        if (named := operator_in(word.low)) in STRICT and word not in clause.predicate.verbs:
            return named
    return bound_of(clause, owner.phrase) or "="


def _is_subjects_scale(clause: Clause, owner: Owner) -> bool:
    """Unlike "over an energy range of", which names a quantity of its own."""
    head, subject = owner.head, clause.predicate.subject
    if subject is None or subject.start > head.start:
        return False
    # "Is less than the payload of 2 t"
    if clause.words[owner.start - 1].key in rules.THAN and names_quantity(clause.head(subject)):
        return True
    if head.key in rules.SCALES:
        return clause.words[owner.start - 1].key not in rules.THROUGHOUT | rules.DESCRIBING
    is_measure = names_quantity(clause.head(subject))
    return head.low.endswith(rules.SCALE_ENDINGS) and (is_measure or clause.predicate.acts)


def _only_describes(clause: Clause, owner: Owner) -> bool:
    """As in "lines with a voltage above 1 kV", which no "not" of the clause reaches."""
    earlier = clause.words[: owner.start]
    near = earlier[-1:] if has_finite(earlier) else earlier
    return any(word.key in rules.DESCRIBING for word in near)


def _is_threshold(clause: Clause, owner: Owner) -> bool:
    """As in "unter einer Spannung von 9 V", but not in "under a load of 5 kN"."""
    applied = owner.head.low.endswith(rules.APPLIED_ENDINGS) and not clause.predicate.measures
    before = clause.words[owner.start - 1]
    if before.key in rules.THROUGHOUT and names_time(owner.head):
        return clause.predicate.measures
    is_under = before.low in ("under", "unter")
    is_scalar = before.key in rules.SCALAR and owner.has_of
    return is_scalar or (names_quantity(owner.head) and not (applied and is_under))


def _is_compared(clause: Clause, owner: Owner, value: Value) -> bool:
    """Whether the noun is what a verb such as "exceed" compares with."""
    words, predicate = clause.words, clause.predicate
    if verb_operator(words, predicate, value.end) not in STRICT:
        return False
    governed = owner.start > 0 and words[owner.start - 1].pos == "ADP"
    acts = predicate.object is not None and _is_part_of(predicate.actor, owner)
    is_free = words[0].german and owner.has_of and not (governed or acts)
    return _is_part_of(predicate.object, owner) or is_free


def _is_part_of(phrase: Phrase | None, owner: Owner) -> bool:
    return phrase is not None and phrase.start <= owner.head.start < phrase.end
