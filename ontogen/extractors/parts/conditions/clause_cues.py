"""Decides whether a conjunction such as "when" or "bis" opens a conditional clause."""

from itertools import pairwise

from ontogen.extractors.parts.grammar import cues as rules
from ontogen.extractors.parts.grammar.clauses import (
    SUBORDINATORS,
    THEN,
)
from ontogen.extractors.parts.words import Words, binds, chunks, has_finite
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import AUXILIARIES, BE, MODALS
from ontogen.language.tokens import NOUNS


def opens_clause(words: Words, place: int, end: int, leading: bool) -> bool:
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
        # In "während der Fahrt darf sie nicht geöffnet werden" the verb is the main clause's.
        if any(
            w.key in MODALS and w.finite and n.key not in JOINERS
            for w, n in pairwise(words[start : stop - 1])
        ):
            return False
        verb_last = (
            last.finite or last.key in AUXILIARIES or (subject_follows and last.pos == "VERB")
        )
        return (set_off or word.token.tag_ == "KOUS") and verb_last and not words[end].quantity
    clause = _english_clause(words, end)
    if word.depth:
        return has_finite(clause, word.depth)
    if word.key in rules.NEED_CLAUSE:
        after = words[place + 1]
        is_participle = before and (before.key in BE or after.pos == "ADP" or after.finite)
        is_attribute = before and before.pos in ("DET", "ADP")
        if word.low in ("provided", "given") and (is_participle or is_attribute):
            return False
        # The main clause may follow without a comma: "After a reset the unit shall".
        own = [w for w in clause if w.finite and not w.depth and w.key not in MODALS]
        rest = words[end + len(clause) :]
        main_follows = has_finite(rest) or not leading
        return bool(own) and (main_follows or any(w.key in MODALS for w in clause))
    if leading or before is None:
        return True
    if word.low in ("in", "under") and end > place + 1:
        return words[end].text == ":" or has_finite(clause)
    if word.low in ("where", "wherever") and words[end].pos in ("ADJ", "VERB"):
        return not has_finite(clause)
    if word.low == "where":
        is_place = before.pos in (*NOUNS, "ADP", "PUNCT") or before.finite or before.tag == "VB"
        is_linked = before.low == "or" or (before.low == "but" and not binds(words[end:]))
        is_place |= is_linked and not any(
            w.key in rules.CASES or w.low == "where" for w in words[:place]
        )
        return not is_place and not _is_asked(words, place)
    if word.low == "once":
        return before.low not in ("least", "most", "at") and (
            has_finite(clause) or words[end].is_participle
        )
    if word.low == "while":
        set_off = before.text == "," and place > 1 and words[place - 2].key not in AUXILIARIES
        set_off &= has_finite(words[:place]) and not words[end].is_participle
        contrasts = set_off or any(w.key in MODALS for w in clause)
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
        first = next(n for n, word in enumerate(words) if word.key == words[place].key)
        asks = any(word.key in rules.QUESTION_WORDS for word in words[:place])
        return asks or (0 < first < place and _is_asked(words, first))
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


def is_verb_first(words: Words, place: int) -> bool:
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
        if other.key in JOINERS or other.key in SUBORDINATORS:
            break
        attribute = before is word and other.low.endswith(("te", "ten"))
        if other.finite and not (other.depth or word.finite or attribute or before.pos == "PUNCT"):
            return False
    mains = [start for start, _ in rest if words[start].finite or words[start].key in THEN]
    if not mains:
        return unmarked_main(words, place) is not None
    return word.finite or mains[0] == rest[0][0] or words[mains[0]].key in THEN


def unmarked_main(words: Words, verb: int) -> int | None:
    """Where the comma is missing in "Ist die Tür offen muss sie schließen"."""
    if words[verb].finite:
        for place in range(verb + 1, len(words) - 2):
            word = words[place]
            if word.text in ",;:" or word.key in JOINERS or word.key in SUBORDINATORS:
                break
            if word.finite and word.key in MODALS and not word.depth:
                return place if place > verb + 2 and not word.text.istitle() else None
    return None
