"""Noun phrases, found by the classes of their words, since the parser often attaches them wrongly."""

from ontogen.extractors.parts.grammar.clauses import JOINERS
from ontogen.extractors.parts.grammar.verbs import MAYBE_OF, OF
from ontogen.extractors.parts.model import Phrase
from ontogen.extractors.parts.words import NOUNS, Word, Words

_LONGEST_PHRASE = 16


def noun_phrase(words: Words, start: int) -> tuple[Phrase, int] | None:
    """The phrase that starts here, with its genitives and conjuncts, and the place after it."""
    found = _simple(words, start)
    if found is None:
        return None
    head, end = found
    heads, has_genitive = [head], False
    kept = (end, 1)
    while end + 1 < len(words):
        link = words[end]
        if link.key in OF or (link.key in MAYBE_OF and link.token.head.dep_ == "ag"):
            more = _simple(words, end + (not link.german))
            has_genitive = True
        elif link.key in JOINERS or link.text == ",":
            more = _simple(words, end + 1 + (words[end + 1].key in JOINERS))
            if more and not has_genitive:
                heads.append(more[0])
        else:
            break
        if more is None:
            break
        # A comma continues the phrase only in a list, which a conjunction closes.
        if link.text != "," or words[end + 1].key in JOINERS:
            kept = (more[1], len(heads))
        end = more[1]
    end, count = kept
    places = tuple(head.end - 1 for head in heads[:count])
    return Phrase(words[start].start, words[end - 1].end, places), end


def phrase_before(words: Words, end: int) -> Phrase | None:
    """The longest noun phrase, without conjuncts, that ends just before `end`."""
    start = end
    while start > max(end - _LONGEST_PHRASE, 0) and words[start - 1].key not in JOINERS:
        start -= 1
    for place in range(start, end):
        if words[place].pos != "PUNCT" or words[place].depth:
            found = noun_phrase(words[:end], place)
            if found and found[1] == end and not _is_verb(words, place):
                return found[0]
    return None


def _is_verb(words: Words, place: int) -> bool:
    return words[place].pos == "VERB" and words[place].token.dep_ not in ("amod", "compound")


def _simple(words: Words, start: int) -> tuple[Word, int] | None:
    """The head and the end of a phrase such as "the rear door switch (RDS)"."""
    head: Word | None = None
    end = start
    depth = min(words[start].depth, words[start - 1].depth if start else 0) if words[start:] else 0
    for place in range(start, min(start + _LONGEST_PHRASE, len(words))):
        word = words[place]
        if word.depth > depth:
            if word.text == "(":
                depth = -1 if head else depth
            elif word.is_word and depth >= 0:
                head = word
            end = place + 1
            if depth < 0 and word.text == ")":
                break
        elif word.finite or (word.quantity and word.quantity.unit):
            break
        elif word.pos in NOUNS or word.is_name or word.pos == "X":
            if head and word.german and word.pos == "NOUN" and not word.is_name:
                break
            head, end = word, place + 1
        elif word.pos == "PRON" and word.tag not in ("PRP$", "EX", "PRF") and place == start:
            return word, place + 1
        elif head and word.pos == "NUM":
            end = place + 1
        elif not _modifies(word, head):
            break
    return (head, end) if head else None


def _modifies(word: Word, head: Word | None) -> bool:
    if head is None:
        return word.pos in ("DET", "ADJ", "NUM", "PRON") or word.tag in ("VBN", "VBG", "RB")
    return not word.german and word.token.dep_ in ("amod", "compound", "nmod")
