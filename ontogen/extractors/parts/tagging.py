"""Marks finite verbs and subordinate clauses, and undoes the tagger's commonest mistakes."""

import re
from decimal import Decimal
from itertools import pairwise, takewhile

from ontogen.extractors.parts.grammar.clauses import RELATIVES, SUBORDINATORS
from ontogen.extractors.parts.grammar.values import FRACTIONS, OPERATORS, SPREADING
from ontogen.extractors.parts.grammar.verbs import (
    ALSO_NOUNS,
    ALWAYS_FINITE,
    BEFORE_BARE_CLAUSE,
    UNCHANGING,
    USUALLY_VERBS,
)
from ontogen.extractors.parts.nouns import names_quantity
from ontogen.extractors.parts.words import Words, binds, chunks
from ontogen.language.function_words import INDEFINITE_ARTICLES, JOINERS, OR
from ontogen.language.modality import AUXILIARIES, BE, BECOME, BINDING, MODALS
from ontogen.language.parsed import Word
from ontogen.language.quantities import Quantity
from ontogen.language.tokens import NOUNS, RELATIONS, VERBS

_FINITE_TAGS = frozenset(["VBZ", "VBP", "VBD", "MD", "VVFIN", "VAFIN", "VMFIN"])
_GERMAN_PARTICIPLE = re.compile(r"(?!un)[a-zäöüß]{0,8}ge[a-zäöüß]{3,}(?:t|en)|[a-zäöüß]{3,}iert")


def mark_verbs(words: Words) -> None:
    if not words:
        return
    german = words[0].german
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        if word.quantity:
            word.pos = "NUM" if word.pos in VERBS else word.pos
            continue
        if word.pos == "PUNCT":
            word.finite = word.text in RELATIONS and _relates(before, word, after)
        elif german:
            _mend_participle(word, after)
            if (
                word.pos in VERBS
                and word.is_name
                and not (word.text.isalpha() and word.key in MODALS)
            ):
                word.pos, word.tag = "PROPN", "NE"
            word.finite = _is_german_finite(before, word, after)
        else:
            _mend_noun(before, word, after)
            if _is_second_verb(words, word):
                word.pos, word.tag = "NOUN", "NNS" if word.low.endswith("s") else "NN"
            if word.key in UNCHANGING and before and before.key in BE:
                word.pos, word.tag = "VERB", "VBN"
            # "Shall not fall below 5 V or exceed 9 V"
            if word.tag == "VBP" and before and before.key in OR and word.token.head.tag_ == "VB":
                word.tag = "VB"
            word.finite = _is_english_finite(before, word, after)


def mark_ones(words: Words) -> None:
    """After "mindestens" the German article is a number, but not in "mindestens eine Höhe von"."""
    for place, word in enumerate(words):
        if word.german and word.key in INDEFINITE_ARTICLES and not word.quantity:
            stated = OPERATORS.ending(words, place)
            noun = next((w for w in words[place + 1 : place + 5] if w.text[0].isupper()), None)
            counts = stated and (SPREADING.ending(words, place) or words[stated[1]].low == "mehr")
            if not (counts and noun) or names_quantity(noun) or noun.key in FRACTIONS:
                continue
            after = words[noun.place + 1 : noun.place + 3]
            if not (after[1:] and after[0].low == "von" and after[1].quantity):
                word.quantity = Quantity(word.start, word.end, Decimal(1))


def mark_fractions(words: Words) -> None:
    """A share in words, such as "two thirds of", is a value that is not read."""
    for before, word in pairwise(words):
        is_share = word.german or any(w.low == "of" for w in words[word.place + 1 : word.place + 2])
        if word.key in FRACTIONS and is_share and not word.quantity:
            word.unread = True
            before.unread |= before.pos in ("NUM", "DET") and not before.quantity


def mark_subclauses(sentence: Words) -> None:
    """German sets each subordinate clause off by commas, and ends it with its finite verb."""
    if not sentence[0].german:
        return
    earlier: Words = []
    for start, end in chunks(sentence):
        said = [word for word in sentence[start:end] if word.is_word and not word.depth]
        antecedent = sentence[start - 2] if start > 1 else None
        follows_main = bool(earlier) and _is_main_clause(earlier)
        earlier = sentence[start:end]
        if len(said) > 1 and _is_subclause(said, antecedent, follows_main):
            sentence[start].subordinate = True
            # The last of several clauses has a finite verb of its own.
            seams = (
                n for n in range(1, len(said)) if said[n].key in JOINERS and said[n - 1].finite
            )
            verbless = not any(word.finite for word in said[max(seams, default=0) :])
            infinitive = said[-1].tag == "VVIZU" or said[-2].low == "zu"
            if verbless and not infinitive and said[-1].pos in VERBS:
                said[-1].finite = True


def _is_main_clause(chunk: Words) -> bool:
    """Or the subject that opens one."""
    opens_sentence = chunk[0].text[0].isupper() and not any(word.finite for word in chunk[1:])
    return not chunk[0].subordinate and (
        binds(chunk[:-1]) or (opens_sentence and not chunk[0].finite)
    )


def _is_subclause(said: Words, antecedent: Word | None, follows_main: bool) -> bool:
    if said[said[0].low in ("so", "auch", "selbst")].key in SUBORDINATORS:
        return True
    opener, after = said[1:3] if said[0].pos == "ADP" and said[2:] else said[:2]
    if antecedent is None or opener.key not in RELATIVES:
        return False
    # "Die Länge darf 12 m, die Breite 3 m nicht überschreiten"
    if antecedent.quantity and names_quantity(after):
        return False
    infinitive = said[-2].low == "zu" or said[-1].tag == "VVIZU"
    if follows_main and said[-1].pos in VERBS and not (infinitive or binds(said[:-1])):
        return True
    # "Die" is an article in "wenn der Zug steht, die Türen offen sind".
    if antecedent.pos in VERBS and after.pos in (*NOUNS, "ADJ") and opener is said[0]:
        return opener.tag == "PRELAT"
    return opener.tag.startswith(("PREL", "PW")) or (said[-1].finite and antecedent.pos in NOUNS)


def _mend_noun(before: Word | None, word: Word, after: Word | None) -> None:
    # "The bandwidth shall"
    if (
        after
        and after.key in BINDING
        and word.pos in ("ADJ", "VERB")
        and before
        and before.pos == "DET"
    ):
        word.pos, word.tag = "NOUN", "NN"
    attribute = after and after.pos in (*NOUNS, "ADJ") and after.key not in USUALLY_VERBS
    if word.key in ALSO_NOUNS and not attribute:
        word.pos, word.tag = "NOUN", "NN"


def _is_second_verb(words: Words, word: Word) -> bool:
    """Whether a "verb" after a noun is one too many for its clause: "the pressure drop exceeds"."""
    before = words[word.place - 1]
    if word.tag not in ("VB", "VBP", "VBZ") or word.key in AUXILIARIES or before.tag != "NN":
        return False
    if word.place == 0 or before.quantity or word.key in USUALLY_VERBS:
        return False

    def in_clause(other: Word) -> bool:
        cue = other.key in SUBORDINATORS or other.low in ("after", "before", "once", "as", "case")
        return not (cue or other.key in JOINERS or other.text in ",;:.(")

    earlier = list(takewhile(in_clause, reversed(words[max(word.place - 20, 0) : word.place])))
    later = list(takewhile(in_clause, words[word.place + 1 : word.place + 20]))
    if any(other.key in BINDING for other in earlier):
        return not any(other.key in BEFORE_BARE_CLAUSE for other in earlier)
    # A singular noun would take "drops".
    is_subject = not any(other.finite for other in earlier)
    return (
        word.tag != "VBZ"
        and is_subject
        and any(other.tag in ("VBZ", "MD") for other in later[:8])
        and not any(w.pos == "DET" for w in later[:1])
    )


def _mend_participle(word: Word, after: Word | None) -> None:
    before_auxiliary = after is not None and (after.key in BE or after.key in BECOME)
    if before_auxiliary and word.tag == "ADJD" and _GERMAN_PARTICIPLE.fullmatch(word.text):
        word.pos, word.tag = "VERB", "VVPP"


def _is_german_finite(before: Word | None, word: Word, after: Word | None) -> bool:
    if word.key in ALWAYS_FINITE:
        return True
    if word.key in MODALS:
        return word.tag == "VMFIN" or (after is not None and after.is_word)
    # "Die dafür benötigten Protokolle"
    attribute = after is not None and after.pos == "NOUN" and word.low.endswith(("ten", "te"))
    if word.tag not in _FINITE_TAGS or (attribute and before and before.tag in ("PROAV", "ART")):
        return False
    if not word.text.istitle():
        return True
    opens_sentence = before is None or before.text in ".:;!?-)"
    return opens_sentence and not (after and (after.key in JOINERS or after.key in MODALS))


def _is_english_finite(before: Word | None, word: Word, after: Word | None) -> bool:
    if word.text in ("CAN", "May"):
        return after is not None and after.tag == "VB"
    if word.key in ALWAYS_FINITE:
        return not (word.low == "can" and before and before.pos == "DET")
    if before is None:
        return word.tag in _FINITE_TAGS
    if word.tag in _FINITE_TAGS:
        if before.key in AUXILIARIES or before.low in ("to", "the", "a", "an", "of"):
            return False
        return word.tag != "VBD" or word.token.dep_ not in ("amod", "acl")
    following = after.low if after else ""
    if (word.low, following) == ("need", "not"):
        return True
    plural = word.low.endswith("s") and word.text.islower() and word.pos in (*NOUNS, "VERB")
    if plural and before.pos in (*NOUNS, "PRON"):
        governs = following in ("a", "an", "the", "that", "its")
        return word.key in USUALLY_VERBS or (governs and word.token.dep_ not in ("pobj", "dobj"))
    return False


def _relates(before: Word | None, sign: Word, after: Word | None) -> bool:
    """In "<Message>" the signs are brackets, and in "is > 5" the verb is "is"."""
    if before is None or after is None or before.key in AUXILIARIES:
        return False
    if sign.text not in ("<", ">") or after.quantity:
        return True
    if before.end == sign.start and sign.end == after.start:
        return before.is_word and after.is_word
    return before.end < sign.start and sign.end < after.start
