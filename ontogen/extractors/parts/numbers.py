"""Reads the comparisons that have a number, by what each number attaches to.

A subject is stated only where the attachment is sure. A value whose operator is unsure is left out.
"""

from itertools import takewhile

from ontogen.extractors.parts.clause import Predicate, operator_in
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.model import Comparison, Operator, Phrase, Role, Span
from ontogen.extractors.parts.nouns import names_quantity, names_time
from ontogen.extractors.parts.owners import Owner, owner_of
from ontogen.extractors.parts.phrases import (
    head_of,
    noun_phrase,
    phrase_before,
    phrases_before,
)
from ontogen.extractors.parts.times import Timing, adverbial_timing, introduced_timing
from ontogen.extractors.parts.values import Value, has_article, spreading, values_in, verb_operator
from ontogen.extractors.parts.words import Words, has_finite
from ontogen.language.function_words import DEFINITE_ARTICLES, JOINERS
from ontogen.language.modality import NEGATIONS
from ontogen.language.parsed import Word
from ontogen.language.tokens import NOUNS, RELATIONS, VERBS

_STRICT = ("<", ">")


class NumberReader:
    """Reads one clause, which `tests` if it is a precondition. `text` are all the words."""

    def __init__(self, words: Words, predicate: Predicate, tests: bool, text: Words) -> None:
        self.words, self.predicate, self.tests, self.text = words, predicate, tests, text
        self.found: list[Comparison] = []
        self.values: list[Value] = []
        self.measures: list[Span] = []

    def read(self) -> list[Comparison]:
        """Afterwards `measures` are the numbers that ought to have a comparison."""
        for value in values_in(self.words, self.predicate):
            if value.quantity.unit or (value.operator and not self._is_weak(value)):
                self.measures.append(Span(value.quantity.start, self.words[value.end - 1].end))
            comparison = self._read(value)
            # Only a range has an outside.
            if comparison and (comparison.operator != "outside" or comparison.upper is not None):
                self.found.append(self._checked(comparison, value))
                self.values.append(value)
        return self.found

    def _read(self, value: Value) -> Comparison | None:
        # "4 times the rated current" is a factor.
        if value.unit == "times" and any(w.pos == "DET" for w in self.words[value.end :][:1]):
            return None
        if any(word.key in rules.MULTIPLYING for word in self.words[value.end :][:1]):
            return None
        if value.counted and not value.operator and self._is_part_of_name(value):
            return None
        owner = owner_of(self.words, value)
        if value.tells_time and (timing := introduced_timing(self.words, value, owner, self.text)):
            return self._timed(value, timing)
        return (
            self._formula(value)
            or self._setting(value)
            or self._conjunct(value, owner)
            or self._complement(value, owner)
            or (self._attribute(value, owner) if owner else None)
            or self._adverbial(value)
        )

    def _comparison(
        self,
        value: Value,
        operator: Operator,
        subject: Phrase | None = None,
        role: Role = "hasComparison",
        deniable: bool = True,
    ) -> Comparison:
        span = Span(self.words[value.opening].start, self.words[value.end - 1].end)
        number, until = value.quantity.value, value.quantity.until
        if until is not None and until < number:
            number, until = until, number
        tolerance = value.quantity.tolerance
        found = Comparison(role, span, operator, subject, number, until, tolerance, value.unit)
        return found._replace(deniable=deniable)

    def _timed(self, value: Value, timing: Timing) -> Comparison:
        # In "shall not fail during an outage of less than 5 s" the time is the outage's.
        occasion = any(word.key in rules.OCCASIONS for word in self.words[: value.lead - 1][-8:])
        bounds = timing.operator in _STRICT or timing.role == "hasDeadline"
        deniable = bounds and not (self.tests or occasion or self._describes_subject(value))
        found = self._comparison(value, timing.operator, None, timing.role, deniable)
        return found._replace(ahead=timing.ahead)

    def _formula(self, value: Value) -> Comparison | None:
        """As in "U_BATT > 9 V" and "9 V < U_BATT"."""
        words, predicate = self.words, self.predicate
        sign = words[value.opening]
        if sign in predicate.verbs and (sign.text in RELATIONS or sign.text == ":="):
            return self._related(value, predicate.subject)
        if (sign.text in RELATIONS or sign.text == ":=") and value.opening:
            before = words[value.opening - 1]
            if before.is_name or (value.operator == "=" and before.pos in NOUNS):
                return self._related(value, None)
        mirrored = rules.OPERATORS.starting(words, value.end)
        if mirrored and words[value.end].text in RELATIONS - {"="}:
            found = noun_phrase(words, mirrored[1])
            operator = rules.MIRRORED.get(mirrored[0], mirrored[0])
            return self._comparison(value, operator, found[0]) if found else None
        return None

    def _related(self, value: Value, subject: Phrase | None) -> Comparison:
        if not (subject and names_quantity(self._head(subject))):
            subject = phrase_before(self.words, value.opening) or subject
        sets = self.predicate.setting or self.words[value.opening].text == ":="
        assigns = value.operator == "=" and sets and not self.tests
        role: Role = "setsValue" if assigns else "hasComparison"
        return self._comparison(value, value.operator or "=", subject, role)

    def _setting(self, value: Value) -> Comparison | None:
        """As in "set the output to 5 V" and "auf 50 % begrenzen"."""
        words, predicate, before = self.words, self.predicate, self._before(value)
        links = rules.AT if predicate.setting == "<=" or predicate.verb == "set" else rules.TO
        leads = (before and before.key in links) or words[value.first].low == "from"
        if predicate.setting is None or not leads or self._is_weak(value):
            return None
        # In "dim the lamp by reducing the current to 2 A" the value is the current's.
        chain = [phrase for phrase, _ in phrases_before(words, max(value.lead - 1, 0))]
        named = (phrase for phrase in chain if names_quantity(self._head(phrase)))
        plain = predicate.object or next(iter(chain), predicate.subject)
        is_direct = plain is not None and any(p.start == plain.start for p in chain)
        target = plain if is_direct or words[0].german else next(named, plain)
        role: Role = "hasComparison" if self.tests else "setsValue"
        return self._comparison(value, value.operator or predicate.setting, target, role)

    def _conjunct(self, value: Value, owner: Owner | None) -> Comparison | None:
        """A value that goes on from the one before: "at least 2 m wide and 3 m high"."""
        if not self.values or (owner and owner.has_of and names_quantity(owner.head)):
            return None
        same = [n for n, other in enumerate(self.values) if other.dimension == value.dimension]
        words, earlier, alike = self.words, self.found[max(same, default=-1)], bool(same)
        between = range(self.values[-1].end, value.lead)
        links = [n for n in between if words[n].key in JOINERS or words[n].text in ",;"]
        if not links or any(words[n].pos in VERBS and not words[n].depth for n in between):
            return None
        own = [word for word in words[links[-1] + 1 : value.lead] if word.pos != "ADV"]
        if own and own[0].pos != "ADP":
            # "The width shall not exceed 2 m and the height 3 m"
            gapped = noun_phrase(words[: value.lead], words.index(own[0]))
            if not (gapped and self.predicate.measures and earlier.deniable and value.unit):
                return None
            operator = value.operator or self.predicate.comparing or "="
            return self._comparison(value, operator, gapped[0])
        ranged = earlier.upper is not None
        if not (alike or (value.unit and not own and len(between) < 3)) or ranged:
            return None
        subject = earlier.subject if alike and not value.counted else self._counted(value)
        if subject and subject.start > earlier.span.start and not value.counted:
            subject = self._measured(value)
        role = earlier.role if alike else "hasComparison"
        operator = value.operator or earlier.operator
        return self._comparison(value, operator, subject, role, earlier.deniable)

    def _complement(self, value: Value, owner: Owner | None) -> Comparison | None:
        """The value is what the subject is or reaches: "the speed exceeds 5 km/h"."""
        predicate = self.predicate
        held = predicate.object if predicate.key in rules.HOLDING_VERBS else None
        subject = held or predicate.subject
        if subject is None or self.words[value.end - 1] not in predicate.core:
            return None
        if not self._is_predicative(value, subject, owner):
            return None
        operator = value.operator or verb_operator(self.words, predicate, value.end) or "="
        head = self._head(subject)
        if value.counted and not (value.tells_time or names_quantity(head) or head.is_name):
            return None
        if value.tells_time and not self._has_time(head, value):
            found = self._timed(value, adverbial_timing(self.words, value, self.text))
            if value.operator or not predicate.comparing:
                return found
            return found._replace(operator=operator, deniable=True)
        if operator == "=" and not (value.operator or self.tests):
            operator = self._bound(subject) or operator
        return self._comparison(value, operator, subject)

    def _is_predicative(self, value: Value, subject: Phrase, owner: Owner | None) -> bool:
        words, predicate, before = self.words, self.predicate, self._before(value)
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
        if words[value.first].depth > words[0].depth and words[value.first].is_word:
            return False
        if before.pos == "ADP" and before.key not in rules.AT:
            return False
        ends_subject = before.end == subject.end
        if before.german:
            other = None if ends_subject else owner
            if other and (other.has_of or (names_quantity(other.head) and not predicate.comparing)):
                return False
            if subject.start <= value.quantity.start < subject.end and not value.quantity.unit:
                return False
            numbers_a_noun = before.pos in NOUNS and not ends_subject
            measured = value.quantity.unit and predicate.verb != "sein"
            return bool(value.operator or measured) or not numbers_a_noun
        said = (w for w in reversed(words[: value.lead]) if w.pos != "ADV" and not w.depth)
        last = next((w for w in said if w.key not in rules.AT | NEGATIONS), before)
        if last.end == subject.end:
            return bool(value.operator) or last is not before
        return last in predicate.verbs or last.tag == "RP" or last.key in rules.BACK

    def _attribute(self, value: Value, owner: Owner) -> Comparison | None:
        """The value is that of a noun: "a length of 5 m"."""
        predicate, head = self.predicate, owner.head
        if not (value.operator or value.quantity.unit or names_quantity(head)):
            return None
        if self._is_weak(value) and not names_quantity(head):
            return None
        operator = value.operator or self._operator_of(owner, value)
        subject = owner.phrase if owner.sure else self._counted(value)
        is_object = self._is_part_of(predicate.object, owner)
        is_subject = self._is_part_of(predicate.subject, owner)
        # "Exceeds the limit of 5 V", "liegt im Bereich von 2 bis 6 bar"
        if predicate.measures and not is_subject and head.low.endswith(rules.SCALE_ENDINGS):
            return self._comparison(value, operator, predicate.subject)
        if head.key in rules.SCALES:
            # "The humidity within the range of"
            outer = phrase_before(self.words, max(owner.start - 1, 0))
            subject = outer if outer and names_quantity(self._head(outer)) else None
        elif operator_in(head.low):
            subject = None
        compared = predicate.measures and (is_object or operator in _STRICT) and not is_subject
        is_own = (is_object and operator != "=") or (is_subject and not predicate.acts)
        denied = is_own and (names_quantity(head) or operator_in(head.low) is not None)
        if value.tells_time and not self._has_time(head, value):
            if not (self.words[value.lead - 1].key in rules.OF_VALUE or operator_in(head.low)):
                return None
            return self._comparison(value, operator, None, "hasDuration", compared or denied)
        return self._comparison(value, operator, subject, deniable=compared or denied)

    def _operator_of(self, owner: Owner, value: Value) -> Operator:
        """As in "below a speed of 5 km/h", "exceeds a speed of" and "a maximum speed of"."""
        words, start = self.words, owner.start
        stated = rules.OPERATORS.ending(words, start)
        if stated and (names_quantity(owner.head) or words[stated[1]].key not in rules.WEAK):
            return stated[0]
        # "Mindestens für Lasten von 25 t"
        if start and words[start - 1].pos == "ADP" and (spread := spreading(words, start - 1)):
            return spread
        comparing = verb_operator(words, self.predicate, value.end)
        if comparing in _STRICT and self._is_part_of(self.predicate.object, owner):
            return comparing
        # "Bei Überschreiten einer Temperatur von"
        for word in words[max(start - 1, 0) : value.lead]:
            if (named := operator_in(word.low)) in _STRICT and word not in self.predicate.verbs:
                return named
        return self._bound(owner.phrase) or "="

    def _adverbial(self, value: Value) -> Comparison | None:
        """The value says how many, how much or how long, and nothing says of what."""
        words, predicate = self.words, self.predicate
        operator = value.operator
        if not operator and predicate.comparing in _STRICT and predicate.subject is None:
            operator = predicate.comparing
        if self._is_weak(value) or not (operator or self._is_plainly_stated(value)):
            return None
        if value.tells_time:
            return self._timed(value, adverbial_timing(words, value, self.text))
        if not (value.unit or words[value.end - 1] in predicate.core):
            return None
        subject = self._counted(value) or self._measured(value)
        deniable = operator in _STRICT and not self._describes_subject(value)
        return self._comparison(value, operator or "=", subject, deniable=deniable)

    def _describes_subject(self, value: Value) -> bool:
        """As in "alloys with more than 3 % of zinc shall not be used"."""
        subject, verbs = self.predicate.subject, self.predicate.verbs
        if subject is None or not verbs:
            return False
        return subject.start < self.words[value.opening].start < min(w.start for w in verbs)

    def _is_plainly_stated(self, value: Value) -> bool:
        """Whether a number without an operator means just that much."""
        words, predicate, before = self.words, self.predicate, self._before(value)
        if before and before.key in rules.UNSURE_BEFORE and not has_article(words, value):
            return False
        if self._is_part_of_name(value):
            return False
        if any(w.key in rules.UNSURE_AFTER for w in words[value.end : value.end + 1]):
            return False
        if value.tells_time:
            return True
        if predicate.denial or predicate.comparing in _STRICT:
            return bool(value.quantity.unit and before and before.key in rules.AT)
        if value.quantity.unit or (self.tests and value.unit in rules.TIMES_COUNTED):
            return True
        # "Shall have two brakes", but not "the two brakes" and "level 2 signals"
        if not value.counted or value.quantity.value < 2 or has_article(words, value):
            return False
        if not (value.counted.german or value.counted.tag in ("NNS", "NNPS")):
            return False
        if self.tests and not predicate.verbs:
            return before is None
        if before is None or before.key in rules.BEFORE_KNOWN:
            return False
        names = before.pos in NOUNS and words[value.first].text[0].isdigit()
        governed = before.pos == "ADP" and before.key not in rules.BEFORE_PARTS
        has = predicate.key in rules.HAVING_VERBS or any(w.key in rules.EXISTING for w in words)
        direct = before.german or before.pos == "ADP" or before in predicate.verbs
        return has and direct and not (names or governed)

    def _is_part_of_name(self, value: Value) -> bool:
        """As in "the 500 MHz and 1 GHz bands"."""
        earlier = takewhile(
            lambda word: word.quantity or word.key in JOINERS or word.key in DEFINITE_ARTICLES,
            reversed(self.words[: value.first]),
        )
        return not self.words[0].german and any(w.key in DEFINITE_ARTICLES for w in earlier)

    def _is_weak(self, value: Value) -> bool:
        """Whether the operator may be a plain preposition: "über zwei Leitungen"."""
        if self.words[value.opening].key not in rules.WEAK or value.tells_time:
            return False
        if self.words[value.opening + 1].low == "zu":
            return False
        return not value.quantity.unit or has_article(self.words, value)

    def _counted(self, value: Value) -> Phrase | None:
        noun = value.counted
        is_thing = noun and value.quantity.value % 1 == 0 and noun.text not in rules.TIMES_COUNTED
        if not (noun and is_thing):
            return None
        place = self.words.index(noun)
        while not (
            self.words[place - 1].quantity or self.words[place - 1].key in rules.COMPARATIVES
        ):
            place -= 1
        return Phrase(self.words[place].start, noun.end, (noun.end - 1,))

    def _measured(self, value: Value) -> Phrase | None:
        """As in "70 % of the memory", "a 5 kg load" and "the speed climbs above 5 km/h"."""
        words, predicate, before = self.words, self.predicate, self._before(value)
        link = words[value.end].low if value.end < len(words) else ""
        if link in ("of", "des", "der") and value.dimension in ("1", "count"):
            found = noun_phrase(words, value.end + (link == "of"))
            # A quantity is only what the share is measured against: "80 % of the rated load".
            return found[0] if found and not names_quantity(self._head(found[0])) else None
        found = noun_phrase(words, value.end)
        if found and words[value.end].pos != "DET" and names_quantity(self._head(found[0])):
            return found[0]
        if predicate.key in rules.AVERTING_VERBS and before and before.low == "from":
            return predicate.object
        direct = before is not None and before.pos != "ADP" and not predicate.passive
        own = predicate.subject if direct and predicate.object is None else None
        return own if own and names_quantity(self._head(own)) else None

    def _checked(self, found: Comparison, value: Value) -> Comparison:
        """A difference is not its subject's value, and only some things are times."""
        words = self.words
        head = self._head(found.subject) if found.subject else None
        if value.tells_time and head and not self._has_time(head, value):
            role = "hasDuration" if found.role == "hasComparison" else found.role
            return found._replace(subject=None, role=role)
        if head and head.low.endswith(rules.DIFFERENCE_ENDINGS):
            return found._replace(difference=True)
        if self._is_difference(value):
            return found._replace(subject=None, difference=True)
        symmetric = value.quantity.until == -value.quantity.value
        return found._replace(difference=symmetric and words[value.first].pos == "PUNCT")

    def _is_difference(self, value: Value) -> bool:
        """As in "by more than 5 K", "5 K above the limit" and "within 2 % of the set point"."""
        words, before = self.words, self._before(value)
        if before and before.key in rules.BEFORE_DIFFERENCE:
            return True
        if self.predicate.key in rules.DIFFERING_VERBS:
            return True
        if value.end + 1 >= len(words) or words[value.end + 1].quantity:
            return False
        link = words[value.end]
        near = words[value.opening].key in rules.WITHIN and link.low == "of"
        # "1 m above the road" is the subject's own height.
        return near or (link.key in rules.AFTER_DIFFERENCE and value.dimension != "m")

    def _has_time(self, head: Word, value: Value) -> bool:
        """Whether a time can be the noun's value, and not only how long it lasts."""
        aged = any(word.key in rules.AGED for word in self.words[value.opening :])
        return names_time(head) or "_" in head.text or aged

    def _bound(self, phrase: Phrase) -> Operator | None:
        """As in "the maximum speed" and "die Mindestlänge"."""
        own = (w.low for w in self.text if phrase.start <= w.start <= phrase.heads[0])
        return next((rules.BOUNDS[s] for w in own for s in rules.BOUNDS if w.startswith(s)), None)

    def _before(self, value: Value) -> Word | None:
        return self.words[value.lead - 1] if value.lead else None

    def _head(self, phrase: Phrase) -> Word:
        return head_of(phrase, self.text)

    @staticmethod
    def _is_part_of(phrase: Phrase | None, owner: Owner) -> bool:
        return phrase is not None and phrase.start <= owner.head.start < phrase.end
