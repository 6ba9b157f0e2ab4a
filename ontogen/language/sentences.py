"""Cuts a text into sentences and marks the items of its lists.

The parser's own boundaries fall inside legal references and after units, so they are not used.
"""

import re
from collections.abc import Iterator, Sequence

from ontogen.language.function_words import ARTICLES, JOINERS, MONTHS, PREPOSITIONS
from ontogen.language.modality import AUXILIARIES, BINDING, MODALS
from ontogen.language.phrases import keys, phrases
from ontogen.language.quantities import read_tokens
from ontogen.language.tokens import NOUNS, AnyToken, Token
from ontogen.options import Language

# The rules look ahead to the end of a sentence, so its length bounds their time.
LONGEST_SENTENCE = 400

ABBREVIATIONS = keys(
    en="approx appr ca cf ch chap e.g eg eq fig figs i.e ie incl max min no nr para ref req resp "
    "rev sect tab ver vol vs u.s",
    de="abb abl abs anh art bgbl bspw bzgl bzw ca d.h einschl evtl gem ggf inkl kap lfd max min "
    "mind nr sog tab u.a vgl z.b ziff zzgl",
)
# After a dot that might be an abbreviation's, these open a sentence if they are capitalised.
OPENERS = keys(
    en="the a an if when while it this these each all in otherwise",
    de="der die das ein eine wenn falls bei es er sie dies diese dieser dieses andernfalls",
)
# "If any of the following holds:" announces a list of preconditions.
FOLLOWING = phrases(
    en="following, of these, conditions below, criteria below, listed below, of the below",
    de="folgende, folgenden, folgender, folgendes, nachfolgenden, nachstehenden",
)
CONDITION_NOUNS = keys(
    en="condition conditions preconditions criteria events cases situations circumstances "
    "statements requirements hold holds apply applies occur occurs",
    de="bedingung bedingungen vorbedingungen voraussetzungen kriterien ereignisse fälle fällen "
    "situationen umstände aussagen anforderungen",
)

# A text without one of these is one sentence.
_MAYBE_AN_END = re.compile(r"[.!?;][\"”“)]?\s|\n")
_MARKER = re.compile(r"(?:([-–•*·▪●◦])|\(?(\d{1,2}|[a-z]|[ivx]{2,4})\)|(\d{1,2}|[a-z])\.)\s")


def sentences(text: str, language: Language) -> list[str]:
    """The sentences of plain text. A list belongs to the sentence that opens it."""
    text = text.strip()
    if not _MAYBE_AN_END.search(text):
        return [text] if text else []
    found = split_sentences(read_tokens(text, language), text)
    return [text[sentence[0].start : sentence[-1].end] for sentence in found]


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”“’)]⌋ ").endswith((".", "!", "?"))


def split_sentences(words: Sequence[AnyToken], text: str) -> Iterator[list[AnyToken]]:
    """The tokens of each sentence, without the marks of its list."""
    sentence: list[AnyToken] = []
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


def _marker(words: Sequence[Token], place: int, text: str, listing: bool) -> re.Match[str] | None:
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
    if label in ("1", "a") and before.pos not in NOUNS and not _leads_to_noun(before):
        second = found[0].replace(label, "2" if label == "1" else "b")
        return found if f" {second}" in text[word.start : word.start + 1000] else None
    return None


def _kind_of(marker: re.Match[str], text: str) -> str:
    """What the marks of one list share: their indentation, and a bullet, digits or letters."""
    before = text[max(marker.start() - 16, 0) : marker.start()]
    indentation = before[len(before.rstrip()) :].partition("\n")[2].lstrip("\r\n")
    return indentation + (marker[1] or ("1" if (marker[2] or marker[3]).isdigit() else "a"))


def _starts_unmarked_item(sentence: Sequence[Token], word: Token) -> bool:
    """A list without bullets has an item on each line."""
    first = next(place for place, earlier in enumerate(sentence) if earlier.item)
    bulleted = sentence[first - 1].place + 1 < sentence[first].place
    return not bulleted and sentence[-1].text != "."


def _ends(sentence: Sequence[Token], words: Sequence[Token], place: int) -> bool:
    """Whether a new sentence starts at `place`."""
    last, word = sentence[-1], words[place]
    if last.text == ";" and last.depth == 0:
        return _parts_statements(sentence, words[place : place + LONGEST_SENTENCE])
    if word.new_line and word.text.istitle() and word.key in OPENERS and word.depth == 0:
        if not last.pos:
            return not (_leads_to_noun(last) or last.key in JOINERS or last.key in AUXILIARIES)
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
        return word.key not in MONTHS and not _leads_to_noun(sentence[-3])
    return before.key not in ABBREVIATIONS and not (len(before.text) == 1 and before.text.isalpha())


def _parts_statements(sentence: Sequence[Token], rest: Sequence[Token]) -> bool:
    """A semicolon parts two statements, unless it parts the items of a list."""
    end = next((n for n, word in enumerate(rest) if word.text in ".;" and not word.depth), None)
    following = rest[:end]
    if not (_has_finite(sentence) and _has_finite(following)):
        return False
    if any(word.item or word.text == ":" for word in sentence):
        return any(word.key in BINDING for word in following) and any(
            word.key in MODALS for word in sentence
        )
    return rest[0].low != "then"


def _leads_to_noun(word: Token) -> bool:
    return word.pos in ("DET", "ADP") or word.key in ARTICLES or word.key in PREPOSITIONS


def _has_finite(words: Sequence[Token]) -> bool:
    """Without a parse, only an auxiliary verb tells."""
    verbs = (word for word in words if word.finite or (not word.pos and word.key in AUXILIARIES))
    return any(not word.depth for word in verbs)


def points_ahead(words: Sequence[Token]) -> bool:
    return any(FOLLOWING.starting(words, place) for place in range(len(words)))


def announces(words: Sequence[Token]) -> bool:
    """Whether the words only stand for a list of conditions, unlike "the following lamps fail"."""
    for place in range(len(words)):
        if found := FOLLOWING.starting(words, place):
            nouns = [word for word in words[found[1] : found[1] + 2] if word.pos in NOUNS]
            return not nouns or any(word.key in CONDITION_NOUNS for word in nouns)
    return False
