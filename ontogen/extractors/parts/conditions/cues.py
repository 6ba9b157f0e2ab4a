"""Decides whether the words at a place introduce a condition."""

from typing import NamedTuple

from ontogen.extractors.parts.conditions.clause_cues import is_verb_first, opens_clause
from ontogen.extractors.parts.conditions.escapes import is_escape
from ontogen.extractors.parts.conditions.occasions import (
    attributes_and_head,
    is_anchor,
    is_measured,
    names_occasion,
    opens_phrase,
)
from ontogen.extractors.parts.grammar import cues as rules
from ontogen.extractors.parts.grammar.clauses import (
    CONNECTIVES,
    EXPLANATIONS,
    OTHERWISE,
    REASONS,
)
from ontogen.extractors.parts.grammar.values import (
    SCALAR,
    SPREADING,
)
from ontogen.extractors.parts.model import Meaning
from ontogen.extractors.parts.words import Words, has_finite
from ontogen.language.function_words import JOINERS
from ontogen.language.tokens import NOUNS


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
    if clausal and clausal[0] == "before" and is_anchor(words, place):
        return None
    if clausal and clausal[1] == longest and opens_clause(words, place, longest, leading):
        return cue(clausal, False)
    if word.depth or is_anchor(words, place):
        return None
    if nominal and nominal[1] == longest and opens_phrase(words, place, longest, leading):
        return cue(nominal, True)
    if eventful and eventful[1] == longest and names_occasion(words, place, longest, leading):
        return cue(eventful, True)
    return None


def _is_conceded(words: Words, place: int) -> bool:
    """As in "even if" and "selbst dann ..., wenn"."""
    if found := rules.NOT_AFTER.ending(words, place):
        return found[1] > 0 or not CONNECTIVES.starting(words, 0)
    earlier = range(max(place - 20, 0), place) if words[place].low == "wenn" else ()
    return any(rules.CONCEDING.starting(words, start) for start in earlier)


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
        head = attributes_and_head(words, place + 1)[1]
        valued = head and word.key in SCALAR and any(w.quantity for w in words[head:][2:3])
        if not quantity and (valued or is_measured(words, head)):
            return Cue("", "if", place, nominal=True)
    if words[-1].text == "?" or not word.is_word:
        return None
    if word.key in rules.INVERTED and place + 1 < len(words):
        subject_follows = words[place + 1].pos in (*NOUNS, "DET", "PRON", "ADJ", "NUM")
        return Cue("", "if", place) if subject_follows and has_finite(words[place + 1 :]) else None
    return Cue("", "if", place) if word.german and is_verb_first(words, place) else None
