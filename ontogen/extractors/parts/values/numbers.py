"""Reads the comparisons that have a number, by what each number attaches to.

A subject is stated only where the attachment is sure. A value whose operator is unsure is left out.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Comparison, Span
from ontogen.extractors.parts.nouns import names_quantity, names_time
from ontogen.extractors.parts.phrases import (
    noun_phrase,
)
from ontogen.extractors.parts.values.adverbials import is_count, read_adverbial
from ontogen.extractors.parts.values.attributes import read_attribute
from ontogen.extractors.parts.values.complements import read_complement, read_formula, read_setting
from ontogen.extractors.parts.values.owners import Owner, owner_of
from ontogen.extractors.parts.values.reading import (
    STRICT,
    Clause,
    comparison_of,
    counted_phrase,
    describes_subject,
    has_time,
    is_part_of_name,
    is_weak,
    measured_phrase,
    time_comparison,
)
from ontogen.extractors.parts.values.times import introduced_timing
from ontogen.extractors.parts.values.value import (
    Value,
    values_in,
    verb_operator,
)
from ontogen.language.function_words import JOINERS
from ontogen.language.quantities import RANGE_OPENERS
from ontogen.language.tokens import VERBS


def read_numbers(clause: Clause) -> tuple[list[Comparison], list[Span]]:
    """The comparisons, and all the numbers that ought to have one."""
    read: list[tuple[Value, Comparison]] = []
    measures = []
    for value in values_in(clause.words, clause.predicate):
        bounded = value.operator and not is_weak(clause, value)
        if value.quantity.unit or bounded or is_count(clause, value):
            measures.append(Span(value.quantity.start, clause.words[value.end - 1].end))
        found = _read(clause, value, read)
        # Only a range has an outside.
        if found and (found.operator != "outside" or found.upper is not None):
            if found.operator in STRICT and _is_done_without(clause, value):
                found = found._replace(operator=rules.INVERSE[found.operator], deniable=False)
            read.append((value, _checked(clause, found, value)))
    read = [(value, _with_own_subject(found, value, read)) for value, found in read]
    read = [(value, _as_limit_of_verb(clause, found, value, read)) for value, found in read]
    demands = any(found.deniable for _, found in read)
    return [
        found._replace(circumstance=not found.deniable and _is_circumstance(clause, value, demands))
        for value, found in read
    ], measures


def _with_own_subject(
    found: Comparison, value: Value, read: Sequence[tuple[Value, Comparison]]
) -> Comparison:
    """Of values with several dimensions, only the first bounded one keeps a shared subject."""
    rivals = [other for other, its in read if found.subject and its.subject == found.subject]
    owner = min(rivals, key=lambda other: other.operator is None, default=value)
    is_own = owner.dimension == value.dimension or not (owner.unit and value.unit)
    return found if is_own else found._replace(subject=None)


def _as_limit_of_verb(
    clause: Clause, found: Comparison, value: Value, read: Sequence[tuple[Value, Comparison]]
) -> Comparison:
    """In "exceeds a maximum of 6 bar", the bound only names the limit, and the verb compares."""
    if found.role != "hasComparison" or not found.deniable:
        return found
    verb = verb_operator(clause.words, clause.predicate, value.end)
    if verb is None or verb not in STRICT or found.operator != rules.INVERSE[verb]:
        return found
    is_margin = any(word.key in rules.BEFORE_DIFFERENCE for word in clause.words[: value.first])
    has_other_limit = any(other.operator == verb for _, other in read)
    return found if is_margin or has_other_limit else found._replace(operator=verb)


def _is_done_without(clause: Clause, value: Value) -> bool:
    """As in "without losing more than 1 %" and "ohne mehr als 5 A aufzunehmen"."""
    near = clause.words[max(value.opening - 3, 0) : value.opening]
    if [word.low for word in near[-1:]] == ["ohne"]:
        return True
    return any(a.low == "without" and b.tag == "VBG" for a, b in pairwise(near))


def _is_circumstance(clause: Clause, value: Value, demands: bool) -> bool:
    """As in "cars over 12 m", "bei Radien unter 250 m", and "at 80 km/h" beside a demand."""
    if clause.tests or value.tells_time:
        return False
    earlier = takewhile(lambda word: word.pos not in VERBS, reversed(clause.words[: value.lead]))
    places = any(word.low == "bei" or (demands and word.low == "at") for word in earlier)
    return places or (value.operator is not None and describes_subject(clause, value))


def _read(
    clause: Clause, value: Value, earlier: Sequence[tuple[Value, Comparison]]
) -> Comparison | None:
    if _is_unsure(clause, value):
        return None
    owner = owner_of(clause.words, value)
    if value.tells_time and (timing := introduced_timing(clause.words, value, owner, clause.text)):
        return time_comparison(clause, value, timing)
    return (
        read_formula(clause, value)
        or read_setting(clause, value)
        or _conjunct(clause, value, owner, earlier)
        or read_complement(clause, value, owner)
        or (read_attribute(clause, value, owner) if owner else None)
        or read_adverbial(clause, value)
    )


def _is_unsure(clause: Clause, value: Value) -> bool:
    words, quantity = clause.words, value.quantity
    # "4 times the rated current" is a factor, and "1 in 50" a ratio.
    for after in words[value.end :][:1]:
        if after.key in rules.MULTIPLYING or (value.unit == "times" and after.pos == "DET"):
            return True
    share = None if value.unit else rules.OUT_OF.starting(words, value.end)
    if share and any(w.quantity and not w.quantity.unit for w in words[share[1] :][:1]):
        return True
    # "Bis auf 5 mm" may bound either way, and "<<5 days>>" is only marked.
    for far, near in pairwise(words[: value.first][-2:]):
        if (far.low == "bis" and near.low in ("auf", "in")) or far.text == near.text == "<":
            return True
    # "5 σ" has a unit that is not known.
    if not value.unit and any(
        len(w.text) == 1 and w.text.isalpha() and w.pos != "DET" for w in words[value.end :][:1]
    ):
        return True
    # "Shall not exceed 1 to 2 m" leaves the limit open.
    if value.operator == "between" and clause.predicate.comparing in STRICT:
        return clause.words[value.first].key not in RANGE_OPENERS and quantity.value >= 0
    return bool(value.counted and not value.operator and is_part_of_name(clause, value))


def _conjunct(
    clause: Clause, value: Value, owner: Owner | None, read: Sequence[tuple[Value, Comparison]]
) -> Comparison | None:
    """A value that goes on from the one before: "at least 2 m wide and 3 m high"."""
    if not read or (owner and owner.has_of and names_quantity(owner.head)):
        return None
    same = [found for other, found in read if other.dimension == value.dimension]
    words, earlier, alike = clause.words, same[-1] if same else read[-1][1], bool(same)
    between = range(read[-1][0].end, value.lead)
    level = (n for n in between if words[n].depth <= words[value.first].depth)
    links = [n for n in level if words[n].key in JOINERS or words[n].text in ",;"]
    if not links or any(words[n].pos in VERBS and not words[n].depth for n in between):
        return None
    own = [word for word in words[links[-1] + 1 : value.lead] if word.pos != "ADV"]
    if own and own[0].pos != "ADP":
        # "The width shall not exceed 2 m and the height 3 m"
        gapped = noun_phrase(words[: value.lead], words.index(own[0]))
        if not (gapped and clause.predicate.measures and earlier.deniable and value.unit):
            return None
        operator = value.operator or verb_operator(words, clause.predicate, value.end) or "="
        return comparison_of(clause, value, operator, gapped[0])
    ranged = earlier.upper is not None
    follows = value.unit and not own and len(between) < 3 and not read[-1][0].tells_time
    if not (alike or follows) or ranged:
        return None
    subject = earlier.subject if alike and not value.counted else counted_phrase(clause, value)
    if subject and subject.start > earlier.span.start and not value.counted:
        subject = measured_phrase(clause, value)
    role = earlier.role if alike else "hasComparison"
    # In German each may have a verb of its own after it.
    own_verb = verb_operator(words, clause.predicate, value.end)
    has_verb = words[0].german and own_verb in STRICT and earlier.operator in STRICT
    operator = value.operator or (has_verb and own_verb) or earlier.operator
    return comparison_of(clause, value, operator, subject, role, earlier.deniable)


def _checked(clause: Clause, found: Comparison, value: Value) -> Comparison:
    """A difference is not its subject's value, and only some things are times."""
    words = clause.words
    head = clause.head(found.subject) if found.subject else None
    if value.tells_time and head and not has_time(clause, head, value):
        role = "hasDuration" if found.role == "hasComparison" else found.role
        return found._replace(subject=None, role=role)
    if head and names_time(head) and value.dimension in ("K", "m", "kg", "V"):
        return found._replace(subject=None)
    if head and head.low.endswith(rules.DIFFERENCE_ENDINGS):
        return found._replace(difference=True)
    if _is_difference(clause, value) and not (value.tells_time and found.subject is None):
        return found._replace(subject=None, difference=True)
    symmetric = value.quantity.until == -value.quantity.value
    return found._replace(difference=symmetric and words[value.first].pos == "PUNCT")


def _is_difference(clause: Clause, value: Value) -> bool:
    """As in "by more than 5 K", "5 K above the limit" and "within 2 % of the set point"."""
    words, before = clause.words, clause.before(value)
    if before and before.key in rules.BEFORE_DIFFERENCE:
        return True
    if clause.predicate.key in rules.DIFFERING_VERBS:
        return True
    if value.end + 1 >= len(words) or words[value.end + 1].quantity:
        return False
    link = words[value.end]
    near = words[value.opening].key in rules.WITHIN and link.low == "of"
    if near or link.key in rules.COMPARATIVES:
        return True
    # "1 m above the road" is the subject's own height.
    return link.key in rules.AFTER_DIFFERENCE and value.dimension != "m"
