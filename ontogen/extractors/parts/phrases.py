"""Noun phrases, found by the classes of their words, since the parser attaches them badly."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile

from ontogen.extractors.parts.grammar.clauses import CORRELATIVES
from ontogen.extractors.parts.grammar.verbs import MAYBE_OF, OF
from ontogen.extractors.parts.model import Phrase
from ontogen.extractors.parts.words import Words
from ontogen.language.function_words import BETWEEN, JOINERS
from ontogen.language.parsed import Word
from ontogen.language.tokens import NOUNS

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
    """The noun phrase, with its genitives but without conjuncts, that ends just before `end`."""
    found = None
    for found, start in phrases_before(words, end):
        if not (_is_genitive(words[start]) or (start and words[start - 1].key in OF)):
            return found
    return found


def start_of_phrase(words: Words, end: int) -> int:
    """Where the nouns start that prepositions join up to `end`."""
    return min((start for _, start in phrases_before(words, end)), default=end)


def phrases_before(words: Words, end: int) -> Iterator[tuple[Phrase, int]]:
    """Ever longer phrases up to `end`, with their places: "the car", "the roof of the car"."""
    last = end
    while found := _simple_before(words, end):
        head, start = found
        yield Phrase(words[start].start, words[last - 1].end, (head.end - 1,)), start
        near = range(start - 2, max(start - 8, -1), -1)
        between = next((n for n in near if words[n].key in BETWEEN), None)
        if between is not None and words[start - 1].key in JOINERS:
            end = between
        elif start and words[start - 1].pos == "ADP":
            end = start - 1
        elif _is_genitive(words[start]):
            end = start
        else:
            break


def head_of(phrase: Phrase, words: Words) -> Word:
    return words[bisect_right(words, phrase.heads[0], key=lambda word: word.start) - 1]


def _is_genitive(word: Word) -> bool:
    return word.german and (word.key in OF or word.key in MAYBE_OF or word.tag == "ADJA")


def _simple_before(words: Words, end: int) -> tuple[Word, int] | None:
    """The head and the start of the longest simple phrase that ends just before `end`."""
    own = words[:end]
    for place in range(max(end - _LONGEST_PHRASE, 0), end):
        word = words[place]
        opens = word.is_word or (word.depth and word.text != "(")
        if opens and word.key not in JOINERS and not _is_verb(words, place):
            found = _simple(own, place)
            if found and found[1] == end:
                return found[0], place
    return None


def _is_verb(words: Words, place: int) -> bool:
    return words[place].pos == "VERB" and words[place].token.dep_ not in ("amod", "compound")


def _simple(words: Words, start: int) -> tuple[Word, int] | None:
    """The head and the end of a phrase such as "the rear door switch (RDS)"."""
    if start >= len(words):
        return None
    depth = min(words[start].depth, words[start - 1].depth if start else 0)
    head: Word | None = None
    place = end = _past_extended_attribute(words, start)
    while place < min(start + _LONGEST_PHRASE, len(words)):
        word = words[place]
        if word.depth > depth:
            inside = list(takewhile(lambda other: other.depth > depth, words[place:]))
            if word.text != "(" or head is None:
                head = next((other for other in reversed(inside) if other.is_word), head)
            end = place = place + len(inside)
            continue
        if word.finite or (word.quantity and word.quantity.unit):
            break
        if word.pos in (*NOUNS, "X") or word.is_name:
            if head and word.german and word.pos == "NOUN" and not word.is_name:
                break
            head, end = word, place + 1
        elif word.pos == "PRON" and word.tag not in ("PRP$", "EX", "PRF") and place == start:
            quantifies = word.low == "all" and any(w.pos == "ADJ" for w in words[place + 1 :][:1])
            if word.key not in CORRELATIVES and not quantifies:
                return word, place + 1
        elif head and word.pos == "NUM":
            end = place + 1
        elif word.tag == "VBG" and place + 1 == len(words):
            return word, place + 1
        elif not _modifies(words, place, head):
            break
        place += 1
    return (head, end) if head else None


def _past_extended_attribute(words: Words, start: int) -> int:
    """Where "bestimmte" stands in "die durch die Bauart bestimmte Geschwindigkeit"."""
    if words[start].tag == "ART" and any(word.pos == "ADP" for word in words[start + 1 :][:1]):
        for place in range(start + 3, min(start + _LONGEST_PHRASE, len(words))):
            if words[place].tag == "ADJA" and words[place - 1].pos not in ("DET", "ADP", "ADJ"):
                return place
    return start


def _modifies(words: Words, place: int, head: Word | None) -> bool:
    word = words[place]
    if head is None:
        joins_adjectives = word.key in JOINERS and place > 0 and words[place - 1].pos == "ADJ"
        joins_adjectives |= word.text == "," and place > 0 and words[place - 1].tag == "ADJA"
        attribute = word.pos in ("DET", "ADJ", "NUM", "PRON") or word.tag in ("VBN", "VBG", "RB")
        return attribute or joins_adjectives or word.key in CORRELATIVES
    if word.german:
        return False
    inside_compound = word.tag == "VBG" and all(w.pos != "DET" for w in words[place : place + 2])
    return inside_compound or word.token.dep_ in ("amod", "compound", "nmod")
