"""Reads the comparisons that have a number."""

from collections.abc import Iterator

from ontogen.extractors.parts.clause import Predicate, operator_in
from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.grammar.clauses import CORRELATIVES
from ontogen.extractors.parts.model import Comparison, Operator, Phrase, Role, Span
from ontogen.extractors.parts.phrases import noun_phrase, phrase_before
from ontogen.extractors.parts.values import (
    Value,
    is_difference,
    read_value,
    spreading,
    tells_time,
    verb_operator,
)
from ontogen.extractors.parts.words import Words
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import NEGATIONS
from ontogen.language.tokens import NOUNS, RELATIONS
from ontogen.language.units import is_time


class NumberReader:
    """The comparisons with a number in one clause."""

    def __init__(self, words: Words, predicate: Predicate, tests: bool, context: Words) -> None:
        self.words, self.predicate, self.tests, self.context = words, predicate, tests, context

    def read(self) -> Iterator[Comparison]:
        for place, word in enumerate(self.words):
            quantity = word.quantity
            if quantity is None or (place and self.words[place - 1].quantity is quantity):
                continue
            value = read_value(self.words, self.predicate, quantity, place)
            if value is None:
                continue
            if found := self._set(value) or self._timed(value) or self._compared(value):
                yield (
                    found._replace(subject=None)
                    if is_difference(self.words, self.predicate, value)
                    else found
                )

    def _comparison(
        self, value: Value, role: Role, operator: Operator, subject: Phrase | None = None
    ) -> Comparison:
        span = Span(self.words[value.opening].start, self.words[value.end - 1].end)
        number, until = value.quantity.value, value.quantity.until
        if until is not None and until < number:
            number, until = until, number
        tolerance = value.quantity.tolerance
        return Comparison(role, span, operator, subject, number, until, tolerance, value.unit)

    def _set(self, value: Value) -> Comparison | None:
        setting = self.predicate.setting
        if setting is None:
            return None
        role: Role = "hasComparison" if self.tests else "setsValue"
        nearest = phrase_before(self.words, value.lead - 1)
        # In "dim the lamp by reducing the current to 2 A" the value is the current's.
        by_means = any(word.low == "by" and not word.depth for word in self.words[: value.lead])
        target = nearest if by_means and "VBG" in (w.tag for w in self.words) else None
        target = target or self.predicate.object or nearest or self.predicate.subject
        leads = value.lead > 0 and self.words[value.lead - 1].key in rules.TO
        if leads or self.words[value.opening].low == "from":
            return self._comparison(value, role, value.operator or setting, target)
        return None

    def _timed(self, value: Value) -> Comparison | None:
        role, operator = self._time_role(value), value.operator
        if role is None:
            return None
        # "At least for 3 s", "spätestens nach 2 s"
        introduced = rules.TIMES.ending(self.words, value.lead)
        if introduced and (outer := rules.OPERATORS.ending(self.words, introduced[1])):
            # "At least every 10 ms" bounds how often, and so the period from above.
            often = role == "hasPeriod" and self.words[outer[1]].key not in rules.LATEST
            operator = operator or (rules.MIRRORED.get(outer[0]) if often else outer[0])
        latest = any(word.key in rules.LATEST for word in self.words)
        if role == "hasDelay" and (operator in ("<", "<=") or latest):
            role = "hasDeadline"
        elif role == "hasDeadline" and operator in (">", ">="):
            role = "hasDelay"
        return self._comparison(value, role, operator or ("<=" if role == "hasDeadline" else "="))

    def _time_role(self, value: Value) -> Role | None:
        words, predicate = self.words, self.predicate
        if not tells_time(value.unit):
            return None
        outer = rules.TIMES.ending(words, value.opening) or rules.TIMES.ending(words, value.lead)
        if outer:
            return outer[0]
        if (
            words[value.opening].text in (*RELATIONS, ":=")
            and predicate.subject
            and not predicate.acts
        ):
            return None
        # In "the timeout is longer than 5 s" the time is what the subject is.
        rest = words[value.end : None if words[0].german else value.end + 2]
        is_complement = predicate.measures and not any(word.quantity for word in rest)
        if is_complement and (not predicate.acts or predicate.comparing):
            german_state = words[0].german and any(w.key in rules.STATES for w in words)
            timely = predicate.verb == "sein" and words[value.opening].low in (
                "innerhalb",
                "binnen",
            )
            if not (german_state or timely) and (words[0].german or self._follows_verb(value.lead)):
                return None
        if own := rules.TIMES.ending(words, value.start):
            return own[0]
        if self._owner(value):
            return None
        if later := rules.TIMES_AFTER_VALUE.starting(self.context, words[value.end - 1].place + 1):
            return later[0]
        lasts = predicate.key in rules.LASTING_VERBS or (value.operator and predicate.verbs)
        return "hasDuration" if lasts else None

    def _compared(self, value: Value) -> Comparison | None:
        words, predicate, operator = self.words, self.predicate, value.operator
        sign = words[value.opening].text
        if sign in RELATIONS or sign == ":=":
            subject = phrase_before(words, value.opening) or predicate.subject
            assigns = operator == "=" and not self.tests and (predicate.setting or sign == ":=")
            role: Role = "setsValue" if assigns else "hasComparison"
            return self._comparison(value, role, operator or "=", subject)
        if mirrored := self._mirrored(value):
            return mirrored
        if (owner := self._owner(value)) and (operator or value.quantity.unit):
            operator = operator or self._operator_of(owner, value)
            owner = self._behind_noun(owner) if operator != "=" else owner
            return self._comparison(value, "hasComparison", operator, owner)
        if self._is_complement(value):
            operator = operator or verb_operator(self.words, self.predicate, value.end) or "="
            held = predicate.object if predicate.key in rules.HOLDING_VERBS else None
            found = self._comparison(value, "hasComparison", operator, held or predicate.subject)
            # Only a range can be left.
            return None if operator == "outside" and found.upper is None else found
        if predicate.subject is None and predicate.comparing != "outside":
            operator = operator or predicate.comparing
        if operator and (value.unit or self._is_in_core(value)):
            return self._comparison(value, "hasComparison", operator, self._measured(value))
        if self.tests and value.unit in rules.TIMES_COUNTED:
            return self._comparison(value, "hasComparison", "=", self._measured(value))
        if not predicate.verbs and self.tests and value.unit and value.lead == 0:
            role = "hasDuration" if is_time(value.unit) else "hasComparison"
            return self._comparison(value, role, "=")
        # "Withstands 2 kV", "runs at 1500 rpm"
        is_object = self._follows_verb(value.lead) and not predicate.passive
        governed = is_object or words[value.lead - 1].key in rules.AT_RATE
        if (
            governed
            and value.quantity.unit
            and predicate.acts
            and not (predicate.denial or predicate.measures)
        ):
            return self._comparison(value, "hasComparison", "=")
        return None

    def _mirrored(self, value: Value) -> Comparison | None:
        """The value stands first: "9 V < U"."""
        sign = rules.OPERATORS.starting(self.words, value.end)
        if sign is None or self.words[value.end].text not in RELATIONS - {"="}:
            return None
        found = noun_phrase(self.words, sign[1])
        operator = rules.MIRRORED.get(sign[0], sign[0])
        return self._comparison(value, "hasComparison", operator, found[0]) if found else None

    def _behind_noun(self, owner: Phrase) -> Phrase | None:
        """What is compared in "Überschreiten einer Temperatur" and in "leaves the range"."""
        own = [n for n, word in enumerate(self.words) if owner.start <= word.start < owner.end]
        if self.predicate.measures and self.words[own[-1]].low.endswith(rules.RANGE_ENDINGS):
            return self.predicate.subject
        noun = next((n for n in own if operator_in(self.words[n].low)), None)
        if noun is None:
            return owner
        found = noun_phrase(self.words[: own[-1] + 1], noun + 1)
        return found[0] if found else None

    def _owner(self, value: Value) -> Phrase | None:
        """The noun that has the value: "a length of 5 m", "bei Temperaturen unter 5 °C"."""
        if value.lead == 0:
            return None
        before, predicate = self.words[value.lead - 1], self.predicate
        if before.key in rules.OF_VALUE:
            return phrase_before(self.words, value.lead - 1)
        if self.words[value.opening].key in rules.OF_VALUE and before.pos in NOUNS:
            return phrase_before(self.words, value.lead)
        if gapped := self._gapped_subject(value):
            return gapped
        if value.operator and before.pos in NOUNS and not before.quantity:
            phrase = phrase_before(self.words, value.lead)
            attribute = phrase != predicate.subject and not before.german
            return phrase if not predicate.verbs or attribute else None
        return None

    def _operator_of(self, owner: Phrase, value: Value) -> Operator:
        """As in "below a speed of 5 km/h", "exceeds a speed of" and "a maximum speed of"."""
        words, predicate = self.words, self.predicate
        first = next(place for place, word in enumerate(words) if word.end > owner.start)
        stated = rules.OPERATORS.ending(words, first)
        if stated and (stated[0] in ("<", ">", ">=") or words[stated[1]].low in ("up", "bis")):
            return stated[0]
        # "Mindestens für Lasten von 25 t"
        if first and words[first - 1].pos == "ADP" and (spread := spreading(words, first - 1)):
            return spread
        is_object = predicate.object is not None and predicate.object.start == owner.start
        comparing = verb_operator(self.words, self.predicate, value.end)
        if comparing in ("<", ">") and (is_object or self._gapped_subject(value)):
            return comparing
        for word in words[first : value.lead]:
            if (named := operator_in(word.low)) in ("<", ">"):
                return named
        bounds = (rules.BOUNDS[w.low] for w in words[first : value.lead] if w.low in rules.BOUNDS)
        return next(bounds, "=")

    def _gapped_subject(self, value: Value) -> Phrase | None:
        """As in "the width shall be 2 m and the height 3 m"."""
        words = self.words
        if not self.predicate.measures:
            return None
        for place in range(value.lead - 2, 0, -1):
            if words[place].quantity:
                break
            if words[place].key in JOINERS or words[place].text == ",":
                follows_value = any(word.quantity for word in words[:place])
                found = noun_phrase(words[: value.lead], place + 1)
                opens = follows_value and words[place + 1].pos == "DET"
                return found[0] if found and opens else None
        return None

    def _is_in_core(self, value: Value) -> bool:
        return self.words[value.end - 1] in self.predicate.core

    def _follows_verb(self, place: int) -> bool:
        before = self.words[place - 1]
        return place > 0 and (before in self.predicate.verbs or before.key in NEGATIONS)

    def _is_complement(self, value: Value) -> bool:
        """Whether the value is what the subject is or reaches."""
        words, subject = self.words, self.predicate.subject
        if subject is None or not self._is_in_core(value):
            return False
        if not self.predicate.measures:
            named = rules.IN_STATE.starting(words, value.start)
            return named is not None and self.predicate.verb in ("have", "haben")
        before = words[value.lead - 1]
        at = value.lead > 0 and before.key in rules.AT
        if value.lead and before.pos == "ADP" and not at:
            return False
        if value.operator or (at and self.predicate.key in rules.HOLDING_VERBS):
            return True
        if value.quantity.start < subject.end or words[value.end - 1].depth > words[0].depth:
            return False
        if before.german:
            numbers_a_noun = before.pos in (*NOUNS, "CCONJ") and before.end != subject.end
            numbers_a_noun &= before.key not in CORRELATIVES
            return bool(value.quantity.unit) or not (value.unit or numbers_a_noun)
        counts = value.unit != value.quantity.unit and not self.predicate.comparing
        after_adjective = before.pos == "ADJ" and bool(value.quantity.unit)
        return (self._follows_verb(value.lead - at) or after_adjective) and not counts

    def _measured(self, value: Value) -> Phrase | None:
        """What a value measures when the verb does not say: "at most 70 % of the memory"."""
        words = self.words
        if value.unit != value.quantity.unit and value.unit not in rules.TIMES_COUNTED:
            noun = words[value.end - len(value.unit.split())]
            return Phrase(noun.start, noun.end, (noun.end - 1,))
        link = words[value.end].low if value.end < len(words) else ""
        if link in ("of", "des", "der") and (
            found := noun_phrase(words, value.end + (link == "of"))
        ):
            return found[0]
        return self.predicate.object or self.predicate.subject if self._is_in_core(value) else None
