"""Decides whether a cue inside or after the main clause states a condition of that clause."""

from ontogen.extractors.parts.conditions.cues import Cue
from ontogen.extractors.parts.conditions.occasions import attributes_and_head, names_situation
from ontogen.extractors.parts.grammar.clauses import RELATIVES
from ontogen.extractors.parts.grammar.cues import CASES, GOVERNING_NACH, ONLY, PLACES, WHOLE
from ontogen.extractors.parts.nouns import kind_of, names_time
from ontogen.extractors.parts.words import Words, binds, chunks, has_finite, in_subclause
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import NEGATIONS
from ontogen.language.tokens import NOUNS


def is_condition(words: Words, place: int, cue: Cue, main: Words) -> bool:
    """`main` are the main clause's words so far."""
    if not main:
        return not cue.nominal
    if _only_dates_action(words, place, cue, main):
        return False
    if not cue.nominal:
        # "Bread baked after the shop has closed shall be given away"
        in_subject = not binds(main) and binds(words[place:]) and not words[place].german
        if cue.meaning in ("after", "before") and in_subject and main[-1].text != ",":
            return not any(word.tag in ("VBD", "VBN") for word in main)
        return cue.meaning != "after" or has_finite(main) or main[-1].quantity is not None
    if not has_finite(main):
        return main[-1].quantity is not None and not main[-1].german
    if words[place].german:
        return _modifies_german_verb(words, place, cue, main)
    return _modifies_english_verb(words, place, cue, main)


def _only_dates_action(words: Words, place: int, cue: Cue, main: Words) -> bool:
    """ "Before sending" orders two steps, and "during" beside a limit says what is measured."""
    follows_case = main[0] is not words[0]
    has_case = follows_case or any(w.key in CASES for w in words if w is not words[place])
    if cue.meaning == "before":
        denied = any(word.key in NEGATIONS for word in main)
        return not denied and (cue.nominal or has_case)
    if cue.meaning == "while" and cue.text in ("during", "während") and cue.nominal:
        if has_case or any(word.quantity for word in words):
            return True
        return _is_scope(words, place) and main[-1].key not in ONLY
    if cue.meaning == "after" and cue.nominal:
        head = attributes_and_head(words, cue.end)[1]
        is_place = head is not None and kind_of(words[head]) in PLACES
        verbs = (word.low for word in words[place:] if word.pos == "VERB")
        return is_place or any(verb.startswith(GOVERNING_NACH) for verb in verbs)
    return False


def _is_scope(words: Words, place: int) -> bool:
    """As in "during the whole mission" and "shall give light to ease the work during"."""
    if any(word.key in WHOLE for word in words[place + 1 : place + 3]):
        return True
    governor = words[place].token.head
    is_main_verb = governor.pos_ not in NOUNS and governor.dep_ in (
        "ROOT",
        "xcomp",
        "conj",
        "acomp",
    )
    return not (words[place].german or is_main_verb or names_situation(words, place + 1))


def _modifies_english_verb(words: Words, place: int, cue: Cue, main: Words) -> bool:
    in_subject = not binds(main) and any(word.key in RELATIVES for word in main)
    if not binds(main) and (binds(words[place:]) or (in_subject and has_finite(words[place:]))):
        return False
    if ("case" in cue.text or "event" in cue.text) and not any(w.key in CASES for w in words):
        return True
    verb = next(n for n, word in enumerate(main) if word.finite and not word.depth)
    return not any(word.key in RELATIVES or word.token.dep_ == "acl" for word in main[verb:])


def _modifies_german_verb(words: Words, place: int, cue: Cue, main: Words) -> bool:
    before = main[-1]
    if before.pos == "DET" or _modifies_noun(words, place):
        return False
    if in_subclause(main):
        opener = main[chunks(main)[-1][0]]
        is_last = all(words[start].subordinate for start, _ in chunks(words, place)[1:])
        return cue.meaning == "if" and opener.low not in ("ob", "wie") and is_last
    return before.key not in JOINERS or before.low == "und"


def _modifies_noun(words: Words, place: int) -> bool:
    """As in "die Anforderungen bei der Prüfung". The parser tells, but a device has no occasion."""
    before, token = words[place - 1], words[place].token
    spans = names_time(before) or any(
        w.low in ("von", "vom") for w in words[max(place - 4, 0) : place]
    )
    if spans and words[place].low == "bis":
        return True
    if before.pos not in NOUNS or before.key in ONLY or token.dep_ != "mnr":
        return False
    has_article = words[place + 1].tag == "ART" and words[place + 1].low.startswith("d")
    return has_article or kind_of(before) in ("Time", "Quantity", "Risk", "Process", "Measure")
