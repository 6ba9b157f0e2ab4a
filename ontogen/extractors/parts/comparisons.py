"""Reads what a clause compares, sets and times."""

from collections.abc import Iterator

from ontogen.extractors.parts.grammar import values as rules
from ontogen.extractors.parts.grammar.clauses import JOINERS, NEGATIONS
from ontogen.extractors.parts.grammar.verbs import AUXILIARIES, BE, HAVE
from ontogen.extractors.parts.model import Comparison, Operator, Phrase, Role, Span
from ontogen.extractors.parts.phrases import noun_phrase, phrase_before
from ontogen.extractors.parts.predicates import Predicate
from ontogen.extractors.parts.quantities import Quantity
from ontogen.extractors.parts.words import NOUNS, RELATIONS, Word, Words
from ontogen.language.units import is_time


class Comparisons:
    """The comparisons of one clause. It `tests` if it is a precondition."""

    def __init__(self, words: Words, predicate: Predicate, tests: bool, context: Words) -> None:
        self.words, self.predicate, self.tests, self.context = words, predicate, tests, context
        self.verb = f"{words[0].language}:{predicate.verb}"
        stems = rules.COMPARING_VERBS.items()
        self.by_verb = next((op for stem, op in stems if predicate.verb.startswith(stem)), None)
        self.measures = bool(self.by_verb) or self.verb in rules.MEASURING_VERBS
        self.setting = rules.SETTING_VERBS.get(self.verb)

    def read(self) -> tuple[Comparison, ...]:
        found = [*self._numeric(), *self._symbolic()]
        return tuple(self._denied(sorted(found, key=lambda comparison: comparison.span)))

    def _denied(self, found: list[Comparison]) -> list[Comparison]:
        """A "not" of the clause turns its comparison round; a time only if it is all there is."""
        denial = self.predicate.denial
        if denial is None or any(c.span.start <= denial.start < c.span.end for c in found):
            return found
        if self.predicate.obligation == "NeedNot":
            return []
        core = self.predicate.core
        own = [c for c in found if core[0].start <= c.span.start < core[-1].end]
        subject = self.predicate.subject
        values = [c for c in own if c.role == "hasComparison" and c.subject in (subject, None)]
        values = values or [
            c
            for c in own
            if c.role == "hasComparison" and c.operator != "=" and not self._is_attribute(c)
        ]
        times = [c for c in own if not self.tests and c.operator in ("<", ">")]
        turned = values or times[:1]
        # "Shall not set X to 5" sets nothing; it rules that value out.
        turned += [c for c in own if c.role == "setsValue"]
        return [
            c._replace(
                operator=rules.INVERSE[c.operator],
                role="hasComparison" if c.role == "setsValue" else c.role,
            )
            if c in turned
            else c
            for c in found
        ]

    def _is_attribute(self, comparison: Comparison) -> bool:
        return (
            comparison.subject is not None
            and comparison.subject.end <= comparison.span.start
            and comparison.subject != self.predicate.object
            or self.measures
        )

    def _numeric(self) -> Iterator[Comparison]:
        words = self.words
        for place, word in enumerate(words):
            quantity = word.quantity
            if quantity and (place == 0 or words[place - 1].quantity is not quantity):
                end = place + sum(other.quantity is quantity for other in words[place : place + 20])
                if found := self._of_quantity(quantity, place, end):
                    yield found

    def _of_quantity(self, quantity: Quantity, first: int, end: int) -> Comparison | None:
        words = self.words
        ranged = quantity.upper is not None
        start = first - (ranged and first > 0 and words[first - 1].key in rules.RANGE_OPENERS)
        opening = start
        start = self._before_fillers(start)
        operator: Operator | None = None
        if stated := rules.OPERATORS.ending(words, start):
            operator, opening = stated
        elif after := rules.AFTER_VALUE.starting(words, end):
            operator, end = after
        unit = quantity.unit
        if not unit and (counted := self._counted(end)):
            unit, end = counted.text, words.index(counted) + 1
        if (
            stated
            and unit
            and not quantity.unit
            and words[opening].key in rules.WEAK_OPERATORS
            and not self.measures
        ):
            return None
        if ranged:
            operator = "outside" if operator == "outside" else "between"
        elif operator == "outside":
            return None

        def comparison(role: Role, relation: Operator, subject: Phrase | None = None) -> Comparison:
            span = Span(words[opening].start, words[end - 1].end)
            return Comparison(
                role,
                span,
                relation,
                subject,
                quantity.value,
                quantity.upper,
                quantity.tolerance,
                unit,
            )

        lead = self._before_fillers(opening) if stated else start
        if (
            self.setting
            and lead
            and words[lead - 1].key in rules.TO
            and not self._ends_change(lead)
        ):
            role: Role = "hasComparison" if self.tests else "setsValue"
            return comparison(role, operator or self.setting, self._target(lead - 1))
        owner = self._owner(lead, bool(stated) or ranged)
        timed = is_time(unit) or (unit and not quantity.unit and rules.TIMES.ending(words, lead))
        if timed and (time := self._time_role(start, lead, end, operator, owner, is_time(unit))):
            return comparison(time, operator or ("<=" if time == "hasDeadline" else "="))
        if words[opening].text in RELATIONS or words[opening].text == ":=":
            subject = phrase_before(words, opening) or self.predicate.subject
            assigns = (
                operator == "=" and not self.tests and (self.setting or words[opening].text == ":=")
            )
            return comparison("setsValue" if assigns else "hasComparison", operator or "=", subject)
        if owner and (operator or quantity.unit):
            bound = next(
                (
                    op
                    for w, op in rules.BOUNDS.items()
                    if any(x.low == w and owner.start <= x.start < owner.end for x in words)
                ),
                None,
            )
            return comparison("hasComparison", operator or bound or "=", owner)
        in_core = words[first] in self.predicate.core
        governed = (
            lead > 0
            and words[lead - 1].pos == "ADP"
            and words[lead - 1].low not in ("bei", "at", "to", "auf")
        )
        if (
            in_core
            and self.measures
            and not governed
            and (operator or self._is_complement(lead, end, quantity))
        ):
            return comparison(
                "hasComparison", operator or self.by_verb or "=", self.predicate.subject
            )
        if operator:
            return comparison(
                "hasComparison", operator, self._measured(end, bool(quantity.unit), in_core)
            )
        return None

    def _before_fillers(self, place: int) -> int:
        while not rules.OPERATORS.ending(self.words, place) and (
            filler := rules.FILLERS.ending(self.words, place)
        ):
            place = filler[1]
        return place

    def _ends_change(self, lead: int) -> bool:
        """In German "auf" also tells a place: "auf 5 m Länge"."""
        after = next((word for word in self.words[lead:] if not word.quantity), None)
        return (
            after is not None and after.german and after.pos == "NOUN" and self.verb == "de:fahren"
        )

    def _counted(self, end: int) -> Word | None:
        """The noun after a bare number: "3 failed attempts"."""
        head = None
        for word in self.words[end : end + 4]:
            if word.pos in NOUNS and not word.finite and not word.quantity and not word.depth:
                head = word
                if word.german:
                    break
            elif head or not (word.pos == "ADJ" or word.tag == "VBN"):
                break
        return head

    def _owner(self, lead: int, compares: bool) -> Phrase | None:
        """The noun that has the value: "a length of 5 m", "bei Temperaturen unter 5 °C"."""
        words = self.words
        if lead and words[lead - 1].key in rules.OF_VALUE:
            return phrase_before(words, lead - 1)
        if lead and compares and words[lead - 1].pos in NOUNS and not words[lead - 1].quantity:
            phrase = phrase_before(words, lead)
            if not self.predicate.verbs or not words[0].german and not self.measures:
                return phrase
        return None

    def _target(self, to: int) -> Phrase | None:
        return self.predicate.object or phrase_before(self.words, to) or self.predicate.subject

    def _time_role(
        self,
        start: int,
        lead: int,
        end: int,
        operator: Operator | None,
        owner: Phrase | None,
        clock: bool,
    ) -> Role | None:
        words = self.words
        own, outer = rules.TIMES.ending(words, start), rules.TIMES.ending(words, lead)
        if not clock:
            lasting = (
                outer
                and outer[0] == "hasDuration"
                and words[end - 1].low.endswith(("cycles", "zyklen"))
            )
            return "hasDuration" if lasting else None
        if (
            self.measures
            and not self.predicate.acts
            and self._follows_verb(lead)
            and not words[0].german
        ):
            return None
        following = words[end - 1].place + 1
        later = rules.TIMES_AFTER_VALUE.starting(self.context, following)
        found = (
            outer or own or (later and not owner and not (self.measures and not operator) and later)
        )
        if not found:
            lasts = self.verb in rules.LASTING_VERBS or (
                operator and not self.measures and self.predicate.verbs
            )
            return "hasDuration" if lasts and not owner else None
        role = found[0]
        if role == "hasDelay" and (
            operator in ("<", "<=") or any(w.low == "spätestens" for w in words)
        ):
            return "hasDeadline"
        if role == "hasDeadline" and operator in (">", ">=") and not self.predicate.denial:
            return "hasDelay"
        if (
            role == "hasDuration"
            and self.measures
            and not outer
            and not self.predicate.acts
            and not any(w.quantity for w in words[end:])
            and not self.tests
        ):
            return None
        return role

    def _follows_verb(self, place: int) -> bool:
        return place > 0 and (
            self.words[place - 1] in self.predicate.verbs or self.words[place - 1].key in NEGATIONS
        )

    def _is_complement(self, lead: int, end: int, quantity: Quantity) -> bool:
        """Whether a value without an operator is what the subject is or reaches."""
        words, subject = self.words, self.predicate.subject
        if subject is None or quantity.start < subject.end or words[lead].depth > words[0].depth:
            return False
        if words[0].german:
            after_noun = (
                lead > 0 and words[lead - 1].pos in NOUNS and words[lead - 1].end != subject.end
            )
            rest_is_verbs = all(
                w.pos in ("VERB", "AUX", "PART", "PUNCT") for w in words[end : end + 1]
            )
            return bool(quantity.unit) or (rest_is_verbs and not after_noun)
        at = lead > 1 and words[lead - 1].low in ("at", "to") and self._follows_verb(lead - 1)
        counts = words[end - 1].quantity is not quantity and not self.by_verb
        return (self._follows_verb(lead) or at) and not counts

    def _measured(self, end: int, has_unit: bool, in_core: bool) -> Phrase | None:
        """What a value measures when the verb does not say: "at most 70 % of the memory"."""
        words = self.words
        if not has_unit and words[end - 1].pos in NOUNS and not words[end - 1].quantity:
            return Phrase(words[end - 1].start, words[end - 1].end, (words[end - 1].end - 1,))
        if end < len(words) and words[end].low in ("of", "des", "der"):
            found = noun_phrase(words, end + (words[end].low == "of"))
            if found:
                return found[0]
        if not in_core:
            return None
        passive_or_alone = self.predicate.passive or self.predicate.complement is None
        return self.predicate.subject if passive_or_alone else self.predicate.complement

    def _symbolic(self) -> Iterator[Comparison]:
        words, predicate = self.words, self.predicate
        place = 0
        found = False
        while place < len(words):
            word = words[place]
            stated = rules.OPERATORS.starting(words, place)
            role: Role = "hasComparison"
            value = None
            if stated and (
                word.text in RELATIONS
                and (word.finite or self._follows_verb(place))
                or word.text == ":="
            ):
                operator, after = stated
                subject = phrase_before(words, place) or predicate.subject
                value = self._symbol(after, any_phrase=True)
                role = (
                    "setsValue"
                    if operator == "=" and not self.tests and (self.setting or word.text == ":=")
                    else role
                )
            elif (
                stated
                and word.is_word
                and self.measures
                and word in predicate.core
                and (
                    word.key not in rules.WEAK_OPERATORS
                    or predicate.acts
                    or word.low in ("above", "below")
                )
            ):
                operator, after = stated
                subject = predicate.subject
                value = (
                    self._symbol(after, any_phrase=True)
                    if operator != "outside"
                    and word.low
                    not in ("within", "minimum", "maximum", "a", "bis", "innerhalb", "ab", "genau")
                    else None
                )
            elif self.setting and word.key in rules.TO and word in predicate.core:
                operator, subject = self.setting, self._target(place)
                plain = self.verb.endswith(("set", "setzen", "limit", "begrenzen"))
                value = self._symbol(place + 1, any_phrase=plain)
                role = role if self.tests else "setsValue"
            if value and subject:
                found = True
                yield Comparison(
                    role, Span(word.start, value[0].end), operator, subject, symbol=value[1]
                )
            place = stated[1] if stated else place + 1
        if not found and (state := self._state()):
            yield state

    def _symbol(self, place: int, any_phrase: bool) -> tuple[Span, str] | None:
        """A value that is no number: a name, a state, or with `any_phrase` another quantity."""
        words = self.words
        named = rules.IN_STATE.starting(words, place)
        place = (
            named[1] if named and named[1] < len(words) and words[named[1]].low != "of" else place
        )
        if place >= len(words) or words[place].quantity:
            return None
        word, end = words[place], place + 1
        if word.depth > words[place - 1].depth and word.text != "(":
            while end < len(words) and words[end].depth >= word.depth:
                end += 1
            inner = words[place + 1 : end - 1]
        else:
            phrase = noun_phrase(words, place)
            alone = phrase is None or phrase[1] == end or not any_phrase
            capital = word.text[0].isupper() and (not word.german or named)
            if not (alone and (word.is_name or word.key in rules.STATES or capital)):
                if not (phrase and (any_phrase or named)):
                    return None
                end = phrase[1]
            inner = words[place:end]
        if not inner or any(w.quantity and w.quantity.unit for w in words[place : end + 2]):
            return None
        # "A or B" is no single value.
        if end < len(words) and words[end].key in JOINERS and words[end].low not in ("and", "und"):
            return None
        text = inner[0].token.doc.text[inner[0].start : inner[-1].end]
        return Span(words[place].start, words[end - 1].end), text

    def _state(self) -> Comparison | None:
        """ "The ignition is on", "der Schalter in Stellung AUTO steht"."""
        subject, core = self.predicate.subject, self.predicate.core
        verbs = self.predicate.verbs
        if subject is None or not self.tests and self.predicate.acts:
            return None
        linking = any(
            w.key in BE or w.key in HAVE and not self.predicate.acts for w in verbs
        ) or self.verb in ("de:stehen", "en:become", "en:remain")
        rest = [
            word
            for word in core
            if word.start >= subject.end
            and word.key not in AUXILIARIES
            and word.key not in NEGATIONS
            and word.low
            not in ("still", "already", "noch", "bereits", "steht", "becomes", "remains")
        ]
        if not linking or not rest or rest[0] not in self.words:
            return None
        place = self.words.index(rest[0]) + (rest[0].low == "auf" and len(rest) > 1)
        if any(w.key in HAVE for w in verbs) and not rules.IN_STATE.starting(self.words, place):
            return None
        value = self._symbol(place, any_phrase=False)
        if value is None:
            return None
        after = next((word for word in rest if word.start >= value[0].end), None)
        if (
            after
            and after.text != "("
            and after.low not in ("for", "again")
            or not self.tests
            and value[1].islower()
        ):
            return None
        return Comparison("hasComparison", value[0], "=", subject, symbol=value[1])
