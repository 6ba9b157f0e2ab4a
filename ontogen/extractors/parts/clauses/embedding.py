"""Finds the statement that another one permits, prevents or ensures."""

from dataclasses import replace

from ontogen.extractors.parts.clauses.predicate import Predicate
from ontogen.extractors.parts.clauses.reading import read_predicate
from ontogen.extractors.parts.english.predicates import read_from_verb
from ontogen.extractors.parts.grammar.verbs import ABILITIES, EMBEDDING, OFFERING
from ontogen.extractors.parts.phrases import noun_phrase
from ontogen.extractors.parts.words import Words, chunks, has_finite
from ontogen.language.tokens import VERBS


def embedded_clause(words: Words, outer: Predicate) -> tuple[Words, Predicate] | None:
    """As "the driver to erase the log" in "shall not permit the driver to erase the log"."""
    offers = outer.key in OFFERING and any(word.key in ABILITIES for word in outer.core)
    if not (offers or outer.key in EMBEDDING) or not outer.verbs or outer.verbs[-1] not in words:
        return None
    after = words[words.index(outer.verbs[-1]) + 1 :]
    return _german(words, outer) if words[0].german else _english(after, outer)


def _english(after: Words, outer: Predicate) -> tuple[Words, Predicate] | None:
    if after[1:] and after[0].low == "that" and has_finite(after):
        return after[1:], read_predicate(after[1:])
    for place, word in enumerate(after[:-1]):
        following = after[place + 1]
        infinitive = word.low == "to" and (word.tag == "TO" or following.pos in VERBS)
        if infinitive or (word.low == "from" and following.low.endswith("ing")):
            clause = after[place + 1 + (following.pos == "ADV" and place + 2 < len(after)) :]
            inner = read_from_verb(clause, 0)
            named = noun_phrase(after[:place], 0)
            is_own = outer.passive or (named and after[named[1] - 1].key in ABILITIES)
            subject = outer.subject if is_own else named[0] if named else None
            return clause, replace(inner, subject=subject)
    return None


def _german(words: Words, outer: Predicate) -> tuple[Words, Predicate] | None:
    for start, end in chunks(words)[1:]:
        clause = words[start:end]
        if clause[1:] and clause[0].low in ("dass", "daß"):
            return clause[1:], read_predicate(clause[1:])
        if not clause[0].subordinate and any(w.tag in ("PTKZU", "VVIZU") for w in clause[-2:]):
            inner = read_predicate(clause)
            datives = (n for n, word in enumerate(words[:start]) if word.low in ("dem", "einem"))
            named = noun_phrase(words[:start], next(datives, start))
            acted_on = inner.complement or inner.subject
            return clause, replace(inner, subject=named[0] if named else None, complement=acted_on)
    return None
