"""Finds the words that look like a condition and only leave a way out: "where possible"."""

from itertools import takewhile

from ontogen.extractors.parts.grammar import cues as rules
from ontogen.extractors.parts.words import Words
from ontogen.language.modality import MODALS
from ontogen.language.parsed import Word
from ontogen.language.tokens import NOUNS


def is_escape(words: Words, place: int) -> bool:
    """Whether a way out starts here: "where possible", "sofern nicht anders angegeben"."""
    if words[place].key not in rules.ESCAPE_CUES:
        return False
    rest = words[place + 1 : place + 8]
    for number, word in enumerate(rest):
        if word.key in rules.ESCAPES:
            after = rest[number + 1 :]
            if word.german:
                # "Soweit möglich sollte ..." lacks its comma.
                clause = takewhile(lambda w: w.text not in ",;.)" and w.key not in MODALS, after)
                return word.low in ("bedarf", "anders") or not any(other.finite for other in clause)
            # "When necessary to stop" and "if required data is missing" say more.
            says_more = any(
                w.low in ("to", "for", "under") or w.pos in (*NOUNS, "ADJ") for w in after[:1]
            )
            if words[place].low in ("where", "wherever", "whenever"):
                says_more = any(w.low in ("to", "for", "under") for w in after[:1])
            if word.low == "any":
                return all(other.text in ",.)" for other in after[:1])
            return word.low == "otherwise" or not (says_more or _has_agent(word, after))
        if not (word.key in rules.BEFORE_ESCAPE or word.pos == "ADV" or word.is_participle):
            break
    return False


def _has_agent(word: Word, after: Words) -> bool:
    return word.is_participle and any(other.low == "by" for other in after[:1])
