"""Reads a number that says how many, how much or how long, and belongs to no noun for sure."""

from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.grammar.clauses import PAIRING
from ontogen.extractors.parts.grammar.verbs import AGENTS
from ontogen.extractors.parts.model import Comparison
from ontogen.extractors.parts.values.reading import (
    STRICT,
    Clause,
    comparison_of,
    counted_phrase,
    describes_subject,
    is_part_of_name,
    is_weak,
    measured_phrase,
    time_comparison,
)
from ontogen.extractors.parts.values.times import adverbial_timing
from ontogen.extractors.parts.values.value import Value, has_article
from ontogen.extractors.parts.words import binds
from ontogen.language.function_words import JOINERS, OR
from ontogen.language.tokens import NOUNS, VERBS


def read_adverbial(clause: Clause, value: Value) -> Comparison | None:
    """The value says how many, how much or how long, and nothing says of what."""
    words, operator = clause.words, value.operator
    if is_weak(clause, value) or not (operator or _is_plainly_stated(clause, value)):
        return None
    if value.tells_time:
        return time_comparison(clause, value, adverbial_timing(words, value, clause.text))
    subject = counted_phrase(clause, value) or measured_phrase(clause, value)
    deniable = operator in STRICT and not describes_subject(clause, value)
    return comparison_of(clause, value, operator or "=", subject, deniable=deniable)


def _is_plainly_stated(clause: Clause, value: Value) -> bool:
    """Whether a number without an operator means just that much."""
    words, predicate, before = clause.words, clause.predicate, clause.before(value)
    if before and before.key in rules.UNSURE_BEFORE and not has_article(words, value):
        return False
    if is_part_of_name(clause, value):
        return False
    if any(w.key in rules.UNSURE_AFTER for w in words[value.end : value.end + 1]):
        return False
    if value.tells_time:
        return True
    if predicate.denial or predicate.comparing in STRICT:
        return bool(value.quantity.unit and before and before.key in rules.AT)
    if value.quantity.unit:
        return True
    is_rate = value.counted is not None and value.unit != value.counted.text
    if is_rate:
        return True
    return is_count(clause, value) and _is_demanded(clause, value)


def _is_demanded(clause: Clause, value: Value) -> bool:
    """Whether a count is that of the subject, the object or their parts, and no circumstance."""
    words, predicate, before = clause.words, clause.predicate, clause.before(value)
    if value.counted and value.counted.tag == "NN" and not value.counted.german:
        return False
    # Digits at the start may number the requirement.
    if before is None:
        return clause.tests or (binds(words) and words[0].text.isalpha())
    has = predicate.key in rules.HAVING_VERBS or any(w.key in rules.EXISTING for w in words)
    if before.pos == "ADP":
        is_agent = predicate.passive and before.key in AGENTS and not before.german
        return (has and before.key in rules.BEFORE_PARTS) or is_agent or before.low == "into"
    if before.key in JOINERS and any(word.key in PAIRING for word in words[: value.lead]):
        return False
    if before.german and before.key not in OR:
        return has or clause.tests or predicate.obligation != "Indicative"
    return before.pos in VERBS


def is_count(clause: Clause, value: Value) -> bool:
    """As in "shall have two brakes", but not in "the two brakes" and "level 2 signals"."""
    words, noun, number = clause.words, value.counted, value.quantity.value
    in_digits = words[value.first].text[0].isdigit()
    if noun is None or number < 2 or number % 1:
        return False
    if in_digits and not (noun.german or noun.tag in ("NNS", "NNPS")):
        return False
    for before in words[: value.lead][-1:]:
        if (in_digits and before.pos in NOUNS) or before.key in rules.BEFORE_KNOWN:
            return False
    return not has_article(words, value)
