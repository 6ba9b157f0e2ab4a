"""Decides whether the words at a place introduce a condition."""

from itertools import takewhile
from typing import NamedTuple

from ontogen.extractors.parts.grammar import cues as rules
from ontogen.extractors.parts.grammar.clauses import (
    CONNECTIVES,
    EXPLANATIONS,
    OTHERWISE,
    REASONS,
    SUBORDINATORS,
    THEN,
)
from ontogen.extractors.parts.grammar.values import (
    AHEAD,
    COUNTED_TIMES,
    OPERATORS,
    SPREADING,
    STATES,
    TIMES,
    TIMES_AFTER_VALUE,
)
from ontogen.extractors.parts.grammar.verbs import OF
from ontogen.extractors.parts.model import Meaning
from ontogen.extractors.parts.nouns import kind_of, names_quantity, names_time
from ontogen.extractors.parts.words import Words, chunks, has_finite
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import AUXILIARIES, BE, MODALS, NEGATIONS
from ontogen.language.parsed import Word
from ontogen.language.tokens import NOUNS
from ontogen.language.units import is_time

_PARTICIPLE_ENDINGS = tuple(
    stem + ending for stem in ("t", "end", "en", "iv") for ending in ("er", "em", "en")
)


class Cue(NamedTuple):
    """The condition's own words begin at `end`. Before a noun it is `nominal`."""

    text: str
    meaning: Meaning
    end: int
    nominal: bool = False


def cue_at(words: Words, place: int, leading: bool) -> Cue | None:
    """`leading` says that no word of the main clause stands before."""
    word = words[place]
    if word.quantity or (word.depth and not (place and words[place - 1].text == "(")):
        return None
    clausal = rules.BEFORE_CLAUSE.starting(words, place)
    nominal = rules.BEFORE_NOUN.starting(words, place)
    eventful = not SPREADING.starting(words, place) and rules.BEFORE_EVENT.starting(words, place)
    if not (clausal or nominal or eventful):
        return _without_cue_word(words, place) if leading else None
    if _is_conceded(words, place) or rules.NOT_CUES.starting(words, place):
        return None
    if is_escape(words, place):
        return None

    def cue(found: tuple[Meaning, int], before_noun: bool) -> Cue:
        text = " ".join(w.low for w in words[place : found[1]] if w.is_word)
        return Cue(text, *found, before_noun)

    longest = max(found[1] for found in (clausal, nominal, eventful) if found)
    if longest == len(words):
        return None
    names_case = words[longest].german and words[longest].low.endswith("fall")
    if word.key in rules.LEADING_ONLY and longest == place + 1 and not (leading or names_case):
        return None
    if clausal and clausal[0] == "before" and _is_anchor(words, place):
        return None
    if clausal and clausal[1] == longest and _opens_clause(words, place, longest, leading):
        return cue(clausal, False)
    if word.depth or _is_anchor(words, place):
        return None
    if nominal and nominal[1] == longest and _opens_phrase(words, place, longest, leading):
        return cue(nominal, True)
    if eventful and eventful[1] == longest and _names_occasion(words, place, longest, leading):
        return cue(eventful, True)
    return None


def is_escape(words: Words, place: int) -> bool:
    """Whether a way out starts here: "where possible", "sofern nicht anders angegeben"."""
    if words[place].key not in rules.ESCAPE_CUES:
        return False
    rest = words[place + 1 : place + 8]
    for number, word in enumerate(rest):
        if word.key in rules.ESCAPES:
            after = rest[number + 1 :]
            if word.german:
                clause = takewhile(lambda other: other.text not in ",;.)", after)
                return word.low in ("bedarf", "anders") or not any(other.finite for other in clause)
            # "When necessary to stop" and "if required data is missing" say more.
            says_more = any(
                w.low in ("to", "for", "under") or w.pos in (*NOUNS, "ADJ") for w in after[:1]
            )
            if word.low == "any":
                return all(other.text in ",.)" for other in after[:1])
            return word.low == "otherwise" or not (says_more or _has_agent(word, after))
        if not (word.key in rules.BEFORE_ESCAPE or word.pos == "ADV" or word.is_participle):
            break
    return False


def _has_agent(word: Word, after: Words) -> bool:
    return word.is_participle and any(other.low == "by" for other in after[:1])


def _is_conceded(words: Words, place: int) -> bool:
    """As in "even if" and "selbst dann ..., wenn"."""
    if found := rules.NOT_AFTER.ending(words, place):
        return found[1] > 0 or not CONNECTIVES.starting(words, 0)
    earlier = range(max(place - 20, 0), place) if words[place].low == "wenn" else ()
    return any(rules.CONCEDING.starting(words, start) for start in earlier)


def _is_anchor(words: Words, place: int) -> bool:
    """Whether the phrase says from when a time counts: "5 s after the reset"."""
    last = next(
        (w for w in reversed(words[max(place - 6, 0) : place]) if not w.depth), words[place]
    )
    timed = last.text.endswith(COUNTED_TIMES) or (last.quantity and is_time(last.quantity.unit))
    return bool(timed) and bool(
        TIMES_AFTER_VALUE.starting(words, place) or AHEAD.starting(words, place)
    )


def opens_time(words: Words, place: int) -> bool:
    """As in "within at most 5 s"."""
    timed = any(w.quantity and is_time(w.quantity.unit) for w in words[place + 1 : place + 6])
    return timed and TIMES.starting(words, place) is not None


def leaves_condition(words: Words, place: int) -> bool:
    """Whether a reason, an explanation or the other branch starts here."""
    before = words[place - 1]
    if OTHERWISE.starting(words, place):
        return before.text in ",;" or before.key in JOINERS or words[place].low == "else"
    if before.text == "," and EXPLANATIONS.starting(words, place):
        return True
    return REASONS.starting(words, place) is not None and (not before.german or before.text == ",")


def _without_cue_word(words: Words, place: int) -> Cue | None:
    word = words[place]
    if word.key in rules.THRESHOLDS and place + 1 < len(words):
        quantity = words[place + 1].quantity
        if quantity and quantity.unit and words[place + 1].token.head.dep_ != "sb":
            return Cue("", "if", place, nominal=True)
        if not quantity and _is_measured(words, _attributes_and_head(words, place + 1)[1]):
            return Cue("", "if", place, nominal=True)
    if words[-1].text == "?" or not word.is_word:
        return None
    if word.key in rules.INVERTED and place + 1 < len(words):
        subject_follows = words[place + 1].pos in (*NOUNS, "DET", "PRON", "ADJ", "NUM")
        return Cue("", "if", place) if subject_follows and has_finite(words[place + 1 :]) else None
    return Cue("", "if", place) if word.german and _is_verb_first(words, place) else None


def _is_measured(words: Words, noun: int | None) -> bool:
    """As in "a speed of 5 km/h"."""
    if noun is None or not names_quantity(words[noun]) or names_time(words[noun]):
        return False
    return any(word.quantity for word in words[noun + 1 : noun + 6])


def _is_verb_first(words: Words, place: int) -> bool:
    """The tagger misses capitalised verbs, so the shape of the sentence counts as well."""
    word = words[place]
    if not (word.finite or word.low.endswith(("t", "en", "ern", "eln"))) or word.is_name:
        return False
    if not word.finite and word.pos in ("DET", "ADP", "PRON", "SCONJ", "NUM"):
        return False
    first, *rest = chunks(words, place) or [(place, place)]
    if first[1] - first[0] < 2:
        return False
    for other, before in zip(words[place + 1 : first[1]], words[place:], strict=False):
        if other.key in JOINERS or other.key in SUBORDINATORS or other.low == "während":
            break
        attribute = before is word and other.low.endswith(("te", "ten"))
        if other.finite and not (other.depth or word.finite or attribute or before.pos == "PUNCT"):
            return False
    mains = [start for start, _ in rest if words[start].finite or words[start].key in THEN]
    if not mains:
        return False
    return word.finite or mains[0] == rest[0][0] or words[mains[0]].key in THEN


def _opens_clause(words: Words, place: int, end: int, leading: bool) -> bool:
    word, before = words[place], words[place - 1] if place else None
    if word.german:
        # "Soweit" also means "so far".
        if word.low == "soweit" and not leading and before and before.is_word:
            return before.key in JOINERS
        if word.key not in rules.NEED_CLAUSE or end > place + 1:
            return True
        start, stop = chunks(words, place)[0]
        last = [w for w in words[start:stop] if w.is_word][-1]
        set_off = leading or (before is not None and before.text == ",")
        subject_follows = set_off and not leading and words[end].pos in ("DET", "PRON")
        if word.low == "außer":
            return subject_follows and has_finite(words[start:stop])
        verb_last = (
            last.finite or last.key in AUXILIARIES or (subject_follows and last.pos == "VERB")
        )
        return (set_off or word.token.tag_ == "KOUS") and verb_last and not words[end].quantity
    clause = _english_clause(words, end)
    if word.depth:
        return has_finite(clause, word.depth)
    # "Once a day"
    if (
        word.low == "once"
        and (rate := words[end].quantity)
        and is_time(rate.unit)
        and rate.value == 1
    ):
        return False
    if word.key in rules.NEED_CLAUSE:
        if word.low == "provided" and before and before.text != "," and before.key in BE:
            return False
        # The main clause may follow without a comma: "After a reset the unit shall".
        own = [w for w in clause if w.finite and not w.depth and w.key not in MODALS]
        rest = words[end + len(clause) :]
        subject_follows = any(w.pos == "DET" for w in rest[1:2])
        main_follows = has_finite(rest) or subject_follows or len(own) > 1 or not leading
        return bool(own) and (main_follows or any(w.key in MODALS for w in clause))
    if leading or before is None:
        return True
    if word.low in ("in", "under") and end > place + 1:
        return words[end].text == ":" or has_finite(clause)
    if word.low in ("where", "wherever") and words[end].pos in ("ADJ", "VERB"):
        return not has_finite(clause)
    if word.low == "where":
        is_place = before.pos in (*NOUNS, "ADP", "PUNCT") or before.finite
        return not is_place and not _is_asked(words, place)
    if word.low == "once":
        return before.low not in ("least", "most", "at") and (
            has_finite(clause) or words[end].is_participle
        )
    if word.low == "while":
        set_off = before.text == "," and place > 1 and words[place - 2].key not in AUXILIARIES
        contrasts = any(w.key in MODALS for w in clause) or (set_off and has_finite(words[:place]))
        return before.text != "a" and not contrasts
    return word.low not in ("if", "when") or not _is_asked(words, place)


def _english_clause(words: Words, start: int) -> Words:
    """The words up to where a clause of its own would have had its verb."""
    for place in range(start, len(words)):
        word = words[place]
        if word.depth <= words[start - 1].depth and (
            word.text in ",;:)" or (word.key in SUBORDINATORS and word.pos != "DET")
        ):
            return words[start:place]
    return words[start:]


def _is_asked(words: Words, place: int) -> bool:
    """Whether the clause is the object of a verb, as in "check if" or "the time when"."""
    if rules.BEFORE_QUESTION.ending(words, place):
        return True
    if words[place - 1].key in JOINERS:
        return any(word.key in rules.QUESTION_WORDS for word in words[:place])
    for verb in range(place - 1, max(place - 8, -1), -1):
        word = words[verb]
        if word.text == "," or word.key in JOINERS:
            break
        if word.pos == "VERB" or (verb and words[verb - 1].key in MODALS):
            lemma = f"en:{word.token.lemma_.lower()}"
            if word.is_participle or lemma not in rules.ASKING:
                break
            # With an object of its own the verb asks nothing: "check the level if".
            after = words[verb + 1]
            has_object = after.pos not in ("ADP", "ADV") and after.low != "every"
            asks_someone = lemma in rules.ASKING_SOMEONE and after.low != "for"
            may_ask = asks_someone or not (has_object or after.low == "for")
            return verb + 1 == place or (may_ask and words[place].low == "if")
    return False


def _opens_phrase(words: Words, place: int, end: int, leading: bool) -> bool:
    if not words[end].is_word and not words[end].depth:
        return False
    if leading:
        return True
    if words[place].low == "upon":
        governors = words[max(place - 2, 0) : place]
        if any(f"en:{w.token.lemma_.lower()}" in rules.GOVERNING_UPON for w in governors):
            return False
    if words[place - 1].low in ("and", "or") and words[place].low in ("after", "before"):
        return False
    if words[end].key in JOINERS or (words[end].pos == "PRON" and words[end].tag != "PRP$"):
        return False
    return not _is_bare_time(words, end)


def _is_bare_time(words: Words, start: int) -> bool:
    """A time alone is a delay. With "of inactivity" it is a condition."""
    rest = words[start:]
    first = next((n for n, word in enumerate(rest[:5]) if word.quantity), None)
    if first is None or not (quantity := rest[first].quantity) or not quantity.unit:
        return False
    if any(word.pos in NOUNS and word.key not in rules.BEFORE_BARE_TIME for word in rest[:first]):
        return False
    after = next((word for word in rest[first:] if word.quantity is not quantity), None)
    return after is None or not (after.low in ("of", "without", "ohne") or after.tag == "NN")


def _names_occasion(words: Words, place: int, end: int, leading: bool) -> bool:
    """Whether the noun after a preposition such as "bei" names an event or a state."""
    cue = words[place]
    if words[end].tag.startswith("PREL"):
        return False
    if leading and (cue.key in rules.ALWAYS_LEADING or (cue.low, words[end].tag) == ("on", "VBG")):
        return True
    if cue.key in rules.LACKING:
        return any(word.key in NEGATIONS for word in words[end:])
    operator = OPERATORS.starting(words, end)
    attributes, head = _attributes_and_head(words, operator[1] if operator else end)
    if head is None or ((not leading or words[end].low == "ablauf") and _is_bare_time(words, end)):
        return False
    noun, language = words[head].low, cue.language
    if cue.low == "auf":
        return leading and words[head].key in rules.REQUESTS
    if noun.endswith(rules.STATE_ENDINGS[language]):
        return cue.low not in ("on", "vor") and (leading or cue.german or cue.low == "except")
    compared = OPERATORS.starting(words, head + 1) is not None
    if cue.key in rules.STATES_ONLY:
        states = [*attributes, *([] if cue.german else words[head + 1 : head + 2])]
        switched = any(
            w.key in STATES or (w.german and w.key[:-2] in STATES and len(w.low) > 5)
            for w in states
        )
        return cue.low in ("with", "mit") and (switched or (compared and not cue.german))
    if words[head].quantity:
        lacking = any(word.low == "ohne" for word in words[head : head + 4])
        return cue.low in ("at", "bei", "nach") and (leading or lacking)
    if cue.low in ("at", "bei") and names_quantity(words[head]):
        # "At a rate of 2 Hz" says how, and "at speeds above 5 km/h" when.
        if not (cue.german or leading or compared):
            return False
        plain = leading or not any(word.tag == "ART" for word in attributes)
        return (cue.german and plain) or _is_measured(words, head)
    if cue.low == "except":
        return (
            kind_of(words[head]) in ("Event", "Fault", "State", "Process")
            or words[head].key in rules.EVENTS
            or noun.endswith("ion")
        )
    if language == "en":
        specified = any(word.low == "of" for word in words[head + 1 : head + 2])
        return words[head].key in rules.EVENTS and (leading or (specified and not attributes))
    # "Bei Erreichen des Anschlags"
    has_object = any(w.key in OF or w.low in ("von", "der") for w in words[head + 1 : head + 2])
    if has_object and not attributes and noun.endswith("en") and not kind_of(words[head]):
        return cue.low == "bei" or leading
    return _names_german_event(cue, attributes, words[head], leading)


def _names_german_event(cue: Word, attributes: Words, noun: Word, leading: bool) -> bool:
    if cue.low == "bei" and _has_participle(attributes):
        return True
    # After "beim" the noun is singular, so "Speichern" is no plural of "Speicher".
    kind = kind_of(noun, not any(word.low.endswith("m") for word in (cue, *attributes)))
    if kind in rules.THINGS or noun.low.endswith(rules.THING_ENDINGS["de"]):
        return False
    if cue.low == "vor" and not leading:
        return False
    # A thing in the singular would have an article: "bei Fernlicht", "bei starkem Wind".
    bare = not any(word.pos in ("DET", "NUM") or word.quantity for word in attributes)
    singular = not (noun.is_name or noun.low.endswith(("n", "s")))
    if cue.low == "bei" and (
        (bare and singular and kind != "Property") or kind in ("Event", "Fault", "State")
    ):
        return True
    counts_events = leading and cue.low == "nach" and any(word.quantity for word in attributes)
    return (
        counts_events
        or noun.low.endswith(rules.EVENT_ENDINGS["de"])
        or _is_infinitive(noun, [cue, *attributes])
    )


def _attributes_and_head(words: Words, start: int) -> tuple[Words, int | None]:
    for place in range(start, min(start + 8, len(words))):
        word = words[place]
        if word.finite or (word.pos in ("ADP", "PUNCT") and not word.quantity):
            break
        if word.quantity and word.quantity.unit:
            return words[start:place], place
        if word.german and word.text[0].isupper():
            return words[start:place], place
        last_noun = place + 1 == len(words) or words[place + 1].pos not in NOUNS
        named = word.key in rules.EVENTS or word.low.endswith(rules.STATE_ENDINGS["en"])
        if not word.german and last_noun and (word.pos in NOUNS or named):
            return words[start:place], place
    return [], None


def _has_participle(attributes: Words) -> bool:
    """As in "bei stehendem Fahrzeug". With an article or a plural it picks out things instead."""
    if not attributes or attributes[0].pos == "DET":
        return False
    last = attributes[-1]
    singular = last.low.endswith(_PARTICIPLE_ENDINGS) and not last.low.endswith("n")
    return singular or last.key[:-2] in STATES


def _is_infinitive(noun: Word, before: Words) -> bool:
    """A verb as a noun is neuter singular, and so differs from a dative plural."""
    if not noun.low.endswith(("en", "ern", "eln")):
        return False
    if any(word.low.endswith("m") for word in before):
        return True
    singular = before[0].text == "Nach" or "Number=Sing" in str(noun.token.morph)
    return len(before) == 1 and singular and not kind_of(noun)
