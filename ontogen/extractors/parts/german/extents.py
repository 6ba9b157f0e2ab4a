"""Finds where a German condition ends."""

from itertools import pairwise

from ontogen.extractors.parts.conditions.clause_cues import unmarked_main
from ontogen.extractors.parts.conditions.cues import Cue, leaves_condition
from ontogen.extractors.parts.conditions.occasions import (
    attributes_and_head,
    is_measured,
    opens_time,
)
from ontogen.extractors.parts.grammar.clauses import DEFINING, RELATIVES, SUBORDINATORS, THEN
from ontogen.extractors.parts.grammar.cues import STATE_ENDINGS
from ontogen.extractors.parts.grammar.values import AFTER_VALUE, OPERATORS, SPREADING
from ontogen.extractors.parts.phrases import noun_phrase
from ontogen.extractors.parts.words import Words, chunks, has_finite
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import AUXILIARIES, BE, BINDING, HAVE, MODALS
from ontogen.language.tokens import NOUNS, VERBS


def leading_end(words: Words, cue: Cue, main: Words) -> int | None:
    if cue.nominal:
        return None if main else _main_verb(words, cue.end)
    if not cue.text and (seam := unmarked_main(words, cue.end)):
        return seam
    pieces = chunks(words, cue.end)
    for number, (start, end) in enumerate(pieces):
        if number and _opens_main(words[start:end]):
            if cue.text or words[start].key in BINDING or words[start].key in THEN:
                return start
            # Each verb-first condition looks like a main clause, but only that has a "so".
            later = (
                a for a, b in pieces[number:] if words[a].key in THEN and _opens_main(words[a:b])
            )
            return next(later, start)
        if cue.text and (seam := _seam(words, start, end)):
            return seam
    if main:
        return trailing_end(words, cue.end, main)
    return pieces[0][1] if len(pieces) > 1 else None


def _main_verb(words: Words, first: int) -> int | None:
    for start, end in chunks(words, first):
        if start == first or not words[start].subordinate:
            for place in range(start, end):
                if words[place].finite and words[place].is_word and not words[place].depth:
                    return None if words[place].key in DEFINING else place
    return None


def _seam(words: Words, start: int, end: int) -> int | None:
    """Where two clauses meet although the comma is missing: "wenn sie offen ist muss"."""
    for place in range(start + 1, end - 2):
        word = words[place]
        opens = word.low == "dann" or (word.finite and word.key in AUXILIARIES)
        ends = words[place - 1].finite or (word.low == "dann" and words[place + 1].key in MODALS)
        if (word.text == "DANN" or (opens and ends)) and not word.depth:
            return place
    return None


def _opens_main(chunk: Words) -> bool:
    verb = chunk[1] if chunk[0].key in THEN and len(chunk) > 1 else chunk[0]
    is_verb = verb.finite or (verb.pos in VERBS and (chunk[1:] or not verb.is_participle))
    return chunk[0].low == "dann" or bool(verb.is_word and is_verb)


def trailing_end(words: Words, start: int, main: Words) -> int:
    last = next((word for word in reversed(main) if word.is_word and word.pos != "ADV"), main[-1])
    awaits_infinitive = any(word.key in MODALS for word in main) and last.pos not in VERBS
    unfinished = awaits_infinitive or (last.finite and last.key in AUXILIARIES)
    # "Der Koch hat den Ofen, sobald er kalt ist, zu reinigen"
    unfinished |= (
        last.pos in NOUNS
        and all(w.key in BE | HAVE for w in main if w.pos in VERBS)
        and not any(w.tag == "ADJD" for w in main)
        and any(w.tag in ("PTKZU", "VVIZU") for w in words[-3:])
    )
    complete = False
    for first, end in chunks(words, start):
        said = [word for word in words[first:end] if word.is_word and not word.depth]
        if first > start and leaves_condition(words, first):
            return first
        if not said or (first > start and words[first].subordinate):
            continue
        if complete and (unfinished or not _goes_on(said, words[end:])):
            return first
        complete = said[-1].pos in VERBS or has_finite(said) or len(said) == 1
        complete |= all(word.pos in ("ADJ", "ADV", "PART") for word in said)
    return len(words)


def _goes_on(said: Words, rest: Words) -> bool:
    """Whether a stretch after a comma is more of the condition, and so has its verb last."""
    if any(word.tag in ("PTKZU", "VVIZU") for word in said[-2:]):
        return True
    # No comma stands between two conditions joined by "und".
    if said[0].low == "und" and len(said) > 1 and said[1].key not in SUBORDINATORS:
        return False
    if not has_finite(said):
        return has_finite(rest)
    followers = [after for word, after in pairwise(said) if word.finite]
    return all(after.key in JOINERS or after.low in ("als", "wie") for after in followers)


def phrase_end(words: Words, start: int) -> int:
    """The end of a condition without a verb in mid-clause: "bei einer Spannung unter 9 V"."""
    first = next((n for n in range(start, len(words)) if words[n].pos != "ADV"), start)
    found = noun_phrase(words, first)
    end = found[1] if found else start
    if quantity := words[first].quantity if first < len(words) else None:
        end = max(end, first + sum(word.quantity is quantity for word in words[first:]))
    while start < end < len(words) and not opens_time(words, end):
        if words[end - 1].quantity and (suffix := AFTER_VALUE.starting(words, end)):
            end = suffix[1]
            break
        link = end + (words[end].low in ("von", "zwischen"))
        operator = OPERATORS.starting(words, link)
        value = operator[1] if operator else link
        # In "bei Volllast mindestens 5 kW" the value is the clause's.
        if value == len(words) or SPREADING.starting(words, end) or words[end].low == "nicht":
            break
        if value == end:
            more = _attribute_end(words, start, end)
            if more is None:
                break
            end = more
        elif quantity := words[value].quantity:
            end = value + sum(word.quantity is quantity for word in words[value:])
        elif (
            words[end].low == "von"
            and words[end].token.dep_ != "sbp"
            and (found := noun_phrase(words, link))
        ):
            end = found[1]
        else:
            break
    return _past_relative_clause(words, end) if end > start else end


def _past_relative_clause(words: Words, end: int) -> int:
    """In mid-clause, one can only belong to the noun before it."""
    if end + 2 >= len(words) or words[end].text != "," or not words[end + 1].subordinate:
        return end
    pronoun = words[end + 1 + (words[end + 1].pos == "ADP")]
    return chunks(words, end)[0][1] if pronoun.key in RELATIVES else end


def _attribute_end(words: Words, start: int, end: int) -> int | None:
    """The end of a phrase at `end` that the parser attaches to the condition's own nouns."""
    word = words[end]
    top = word.token if word.pos == "ADP" else word.token.head
    attached = (
        word.tag in ("APPR", "APPRART", "ADJA", "PIAT", "PDAT", "PPOSAT")
        and word.low != "mit"
        and top.dep_ in ("mnr", "ag", "pg")
        and words[start].start <= top.head.idx < word.start
    )
    # The parser often misses who acts, and what a time is without.
    has_agent = word.low == "durch" and words[end - 1].low.endswith("ung")
    measured = word.low == "ohne" and words[end - 1].quantity
    # "Im Betrieb mit einer Drehzahl von 50 %"
    if word.low == "mit" and words[end - 1].low.endswith(STATE_ENDINGS["de"]):
        attached = is_measured(words, attributes_and_head(words, end + 1)[1])
    if not (attached or has_agent or measured):
        return None
    found = noun_phrase(words, end + (word.pos == "ADP"))
    return found[1] if found else None
