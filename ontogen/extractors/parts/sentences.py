"""Cuts a text into sentences and marks the items of its lists.

The parser's own boundaries fall inside legal references and after units, so they are not used.
"""

import re
from collections.abc import Iterator

from ontogen.extractors.parts.grammar.clauses import ABBREVIATIONS, JOINERS, MONTHS, OPENERS
from ontogen.extractors.parts.grammar.verbs import BINDING, MODALS
from ontogen.extractors.parts.lists import announces
from ontogen.extractors.parts.words import NOUNS, Word, Words, has_finite

# The rules look ahead to the end of a sentence, so its length bounds their time.
LONGEST_SENTENCE = 400

_MARKER = re.compile(r"(?:([-–•*·▪●◦])|\(?(\d{1,2}|[a-z]|[ivx]{2,4})\)|(\d{1,2}|[a-z])\.)\s")


def split_sentences(words: Words, text: str) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    listing = False
    skip_to, mark = 0, ""
    for place, word in enumerate(words):
        if word.start < skip_to:
            continue
        if marker := _marker(words, place, text, listing):
            skip_to, mark = marker.end(), _kind_of(marker, text)
            if sentence and not listing and sentence[-1].text in ".!?" and not announces(sentence):
                yield sentence
                sentence = []
            listing = bool(sentence)
            continue
        if sentence:
            marked = sentence[-1].place + 1 < place
            if word.new_line and sentence[-1].text == ":":
                listing = marked = True
            elif listing and word.new_line and not marked:
                marked = _starts_unmarked_item(sentence, word)
            word.item = (mark or "line") * marked
            if len(sentence) >= LONGEST_SENTENCE or (not marked and _ends(sentence, words, place)):
                yield sentence
                sentence, listing, mark, word.item = [], False, "", ""
        sentence.append(word)
    if sentence:
        yield sentence


def _marker(words: Words, place: int, text: str, listing: bool) -> re.Match[str] | None:
    word = words[place]
    if len(word.text) > 4 or word.depth > (word.text == "("):
        return None
    found = _MARKER.match(text, word.start)
    if found is None or place == 0 or word.new_line:
        return found
    before = words[place - 1]
    if before.end == word.start or (word.quantity and word.quantity.unit):
        return None
    bullet, label = found[1], found[2] or found[3]
    if listing:
        follows_item = before.text in ",;.:" or before.key in JOINERS
        return (
            found
            if (follows_item and label not in ("z", "d")) or found[2] or bullet == "•"
            else None
        )
    if before.text == ":":
        return found if bullet or label in ("1", "a", "i") else None
    if label in ("1", "a") and before.pos not in (*NOUNS, "ADP", "DET"):
        second = found[0].replace(label, "2" if label == "1" else "b")
        return found if f" {second}" in text[word.start : word.start + 1000] else None
    return None


def _kind_of(marker: re.Match[str], text: str) -> str:
    """What the marks of one list share: their indentation, and a bullet, digits or letters."""
    before = text[max(marker.start() - 16, 0) : marker.start()]
    indentation = before[len(before.rstrip()) :].partition("\n")[2].lstrip("\r\n")
    return indentation + (marker[1] or ("1" if (marker[2] or marker[3]).isdigit() else "a"))


def _starts_unmarked_item(sentence: Words, word: Word) -> bool:
    """A list without bullets has an item on each line."""
    first = next(place for place, earlier in enumerate(sentence) if earlier.item)
    bulleted = sentence[first - 1].place + 1 < sentence[first].place
    return not bulleted and sentence[-1].text != "."


def _ends(sentence: Words, words: Words, place: int) -> bool:
    """Whether a new sentence starts at `place`."""
    last, word = sentence[-1], words[place]
    if last.text == ";" and last.depth == 0:
        return _parts_statements(sentence, words[place : place + LONGEST_SENTENCE])
    if word.new_line and word.text.istitle() and word.key in OPENERS and word.depth == 0:
        return last.pos in (*NOUNS, "VERB", "ADJ", "NUM") or last.text in ".!?)"
    if last.text in ')"”“' and len(sentence) > 1 and sentence[-2].text == ".":
        return word.text.istitle() and word.key in OPENERS and word.depth == 0
    if last.text not in ".!?" or last.depth or last.end == word.start or len(sentence) < 2:
        return False
    if word.text.islower() or word.text in ",;:)":
        return False
    before = sentence[-2]
    if word.key in OPENERS and before.low not in ("e.g", "i.e"):
        return True
    if before.quantity and before.quantity.unit:
        return True
    if before.german and before.text.isdigit() and len(sentence) > 2:
        return word.key not in MONTHS and sentence[-3].pos not in ("DET", "ADP")
    return before.key not in ABBREVIATIONS and not (len(before.text) == 1 and before.text.isalpha())


def _parts_statements(sentence: Words, rest: Words) -> bool:
    """A semicolon parts two statements, unless it parts the items of a list."""
    end = next((n for n, word in enumerate(rest) if word.text in ".;" and not word.depth), None)
    following = rest[:end]
    if not (has_finite(sentence) and has_finite(following)):
        return False
    if any(word.item or word.text == ":" for word in sentence):
        return any(word.key in BINDING for word in following) and any(
            word.key in MODALS for word in sentence
        )
    return rest[0].low != "then"
