"""Decides whether a phrase such as "on start-up" or "bei Frost" states a condition."""

from ontogen.extractors.parts.grammar import cues as rules
from ontogen.extractors.parts.grammar.values import (
    AHEAD,
    COUNTED_TIMES,
    OPERATORS,
    STATES,
    TIMES,
    TIMES_AFTER_VALUE,
)
from ontogen.extractors.parts.grammar.verbs import OF
from ontogen.extractors.parts.nouns import kind_of, names_quantity, names_time
from ontogen.extractors.parts.words import Words
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import NEGATIONS
from ontogen.language.parsed import Word
from ontogen.language.tokens import NOUNS
from ontogen.language.units import is_time

_PARTICIPLE_ENDINGS = tuple(
    stem + ending for stem in ("t", "end", "en", "iv") for ending in ("er", "em", "en")
)


def opens_phrase(words: Words, place: int, end: int, leading: bool) -> bool:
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
    if first is None or not (quantity := rest[first].quantity):
        return False
    if not quantity.unit:
        return any(word.text.endswith(COUNTED_TIMES) for word in rest[first : first + 4])
    if any(word.pos in NOUNS and word.key not in rules.BEFORE_BARE_TIME for word in rest[:first]):
        return False
    after = next((word for word in rest[first:] if word.quantity is not quantity), None)
    return after is None or not (after.low in ("of", "without", "ohne") or after.tag == "NN")


def is_anchor(words: Words, place: int) -> bool:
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


def names_occasion(words: Words, place: int, end: int, leading: bool) -> bool:
    """Whether the noun after a preposition such as "bei" names an event or a state."""
    cue = words[place]
    if leading and (cue.key in rules.ALWAYS_LEADING or (cue.low, words[end].tag) == ("on", "VBG")):
        return True
    if cue.key in rules.LACKING:
        return any(word.key in NEGATIONS for word in words[end:])
    operator = OPERATORS.starting(words, end)
    attributes, head = attributes_and_head(words, operator[1] if operator else end)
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
            w.key in STATES or (w.tag == "ADJA" and w.key[:-2] in STATES) for w in states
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
        return (cue.german and plain) or is_measured(words, head)
    if cue.low == "except":
        return names_situation(words, end) or kind_of(words[head]) == "Process"
    if language == "en":
        specified = any(word.low == "of" for word in words[head + 1 : head + 2])
        return words[head].key in rules.EVENTS and (leading or (specified and not attributes))
    # "Bei Erreichen des Anschlags"
    has_object = any(w.key in OF or w.low in ("von", "der") for w in words[head + 1 : head + 2])
    if has_object and not attributes and noun.endswith("en") and not kind_of(words[head]):
        return cue.low == "bei" or leading
    return _names_german_event(cue, attributes, words[head], leading)


def names_situation(words: Words, start: int) -> bool:
    """Whether a phrase names something that befalls a system, or one of its states."""
    head = attributes_and_head(words, start)[1]
    if head is None:
        return False
    noun = words[head]
    listed = noun.key in rules.EVENTS or noun.low.endswith(rules.STATE_ENDINGS[noun.language])
    return listed or kind_of(noun) in ("Event", "Fault", "State")


def _names_german_event(cue: Word, attributes: Words, noun: Word, leading: bool) -> bool:
    if cue.low == "bei" and _has_participle(attributes):
        return True
    # "Einsatz" is no kind of "Satz".
    if noun.low in rules.EVENT_ENDINGS["de"] and cue.low != "vor":
        return True
    # After "beim" the noun is singular, so "Speichern" is no plural of "Speicher".
    kind = kind_of(noun, not any(word.low.endswith("m") for word in (cue, *attributes)))
    if kind in rules.THINGS or (cue.low == "vor" and not leading):
        return False
    # A thing in the singular would have an article: "bei Fernlicht", "bei starkem Wind".
    bare = not any(word.pos in ("DET", "NUM") or word.quantity for word in attributes)
    singular = not (noun.is_name or noun.low.endswith(("n", "s")))
    names_thing = noun.low.endswith(rules.THING_ENDINGS["de"])
    if cue.low == "bei" and not (attributes and names_thing):
        if (bare and singular and kind != "Property") or kind in ("Event", "Fault", "State"):
            return True
        # "Bei den Prüfungen" picks out known ones.
        if any(word.low == "den" for word in attributes[:1]):
            return False
    if names_thing:
        return False
    counts_events = leading and cue.low == "nach" and any(word.quantity for word in attributes)
    return (
        counts_events
        or noun.low.endswith(rules.EVENT_ENDINGS["de"])
        or _is_infinitive(noun, [cue, *attributes])
    )


def is_measured(words: Words, noun: int | None) -> bool:
    """As in "a speed of 5 km/h"."""
    if noun is None or not names_quantity(words[noun]) or names_time(words[noun]):
        return False
    return any(word.quantity for word in words[noun + 1 : noun + 6])


def attributes_and_head(words: Words, start: int) -> tuple[Words, int | None]:
    for place in range(start, min(start + 8, len(words))):
        word = words[place]
        if word.text == "," and words[place - 1].tag == "ADJA":
            continue
        if word.finite or (word.pos in ("ADP", "PUNCT") and not word.quantity):
            break
        if word.quantity and word.quantity.unit:
            return words[start:place], place
        if word.german and word.text[0].isupper() and not word.text.endswith("-"):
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
