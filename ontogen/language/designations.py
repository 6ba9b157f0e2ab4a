"""Tells the numbers that only name something from values: references, dates and ordinals."""

import re
from collections.abc import Sequence

from ontogen.language.function_words import ARTICLES, FUNCTION_WORDS, JOINERS, MONTHS, PREPOSITIONS
from ontogen.language.modality import AUXILIARIES, MODALS
from ontogen.language.phrases import keys
from ontogen.language.tokens import NOUNS, Token

# A number after one of these points into a document or names an edition.
_LABELS = keys(
    en="§ # section sections sect sec clause clauses subclause chapter chapters paragraph "
    "paragraphs para article articles annex appendix table tables figure figures fig page pages "
    "part parts volume vol issue revision rev version versions release edition no ref reference "
    "requirement note footnote step steps item",
    de="§ # abschnitt abschnitts abschnitte abschnitten kapitel kapitels absatz absatzes absätze "
    "absätzen abs satz satzes sätze sätzen nummer nummern nr ziffer artikel artikels art anlage "
    "anlagen anhang anhangs tabelle tab bild abbildung abb seite s teil band ausgabe version "
    "revision release richtlinie verordnung vorschrift norm schritt punkt fußnote",
)
_ENUMERATING = JOINERS | keys(en=", to through - –", de=", bis - –")
_BEFORE_YEAR = PREPOSITIONS - keys(en="at below above over under to", de="auf bei mit über unter")
_BEFORE_YEAR |= keys(en="year early late mid", de="jahr jahres baujahr anfang mitte ende")
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d(?:\d\d)?){0,2}")
_DATE = re.compile(r"\d\d?([./])\d\d?\1(?:\d\d){1,2}|\d{4}-\d\d-\d\d(?:T.*)?|\d\d?/(?:19|20)\d\d")


def is_designation(tokens: Sequence[Token], place: int, named: set[int], has_unit: bool) -> bool:
    """`named` are the places of the earlier numbers that were."""
    token = tokens[place]
    before = _at(tokens, place - 1)
    if before.text == "." and before.start == _at(tokens, place - 2).end:
        before = tokens[place - 2]
        if before.key not in _LABELS or len(before.text) > 4:
            before = _NOTHING
    if _DATE.fullmatch(token.text) or before.text == "§":
        return True
    # The letter in "Table 3A" and "NFPA 59A" is no unit, but that in "DC 5A" is.
    is_acronym = before.text.isupper() and len(before.text) > 3 and before.text.isalpha()
    if has_unit:
        is_lettered = token.text[-1] in "AB" and token.text[:-1].isdecimal()
        in_capitals = _at(tokens, place - 2).text.isupper()
        is_label = before.key in _LABELS and before.low != "anlage"
        return is_lettered and (
            is_label or (is_acronym and not in_capitals and before.key not in FUNCTION_WORDS)
        )
    if before.key in _ENUMERATING and place - 2 in named:
        return not _counts(tokens, place)
    if before.key in _LABELS:
        return before.low != "no" or before is not tokens[place - 1]
    return (
        _is_in_date(tokens, place, named)
        or _is_ordinal(tokens, place)
        or _is_mark(tokens, place)
        or _continues_name(tokens, place)
    )


_NOTHING = Token(" ", " ", "", "en", -1, -1, -1, new_line=False, pos="PUNCT")


def _at(tokens: Sequence[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else _NOTHING


def is_noun(tokens: Sequence[Token], place: int) -> bool:
    """Without a parse, any word may be one that is no function word and follows no modal verb."""
    token = _at(tokens, place)
    if token.pos:
        return token.pos in NOUNS
    if token.key in FUNCTION_WORDS or token.key in AUXILIARIES or not token.text[0].isalpha():
        return False
    if token.german:
        return token.text[0].isupper()
    return _at(tokens, place - 1).key not in MODALS and not token.low.endswith(("ed", "ly"))


def _counts(tokens: Sequence[Token], place: int) -> bool:
    """Whether what the number counts follows it."""
    after = _at(tokens, place + 1)
    if "." in tokens[place].text and not after.german:
        return False
    could_be_plural = after.german or (after.low.endswith("s") and after.text.islower())
    return could_be_plural and after.key not in _LABELS and is_noun(tokens, place + 1)


def _is_in_date(tokens: Sequence[Token], place: int, named: set[int]) -> bool:
    token, before, after = tokens[place], _at(tokens, place - 1), _at(tokens, place + 1)
    month = _at(tokens, place + 2) if after.text in (".", "of") else after
    if any(near.key in MONTHS and near.text.istitle() for near in (before, month)):
        return before.key in MONTHS or len(token.text) <= 2
    dated = before.key in _BEFORE_YEAR or place - 1 in named
    # "A resolution of 2048" is no year.
    if before.low in ("of", "von"):
        dated = _at(tokens, place - 2).low in ("end", "as", "beginning", "start")
    return dated and bool(_YEAR.fullmatch(token.text)) and not _counts(tokens, place)


def _is_ordinal(tokens: Sequence[Token], place: int) -> bool:
    """As in "ab dem 3. Versuch"."""
    before, dot, noun = (_at(tokens, place + step) for step in (-1, 1, 2))
    has_article = before.key in ARTICLES or before.low in ("am", "im", "beim", "vom", "zum", "zur")
    return before.german and has_article and dot.text == "." and noun.is_word


def _is_mark(tokens: Sequence[Token], place: int) -> bool:
    """As in "[4]", "2)" and "(2) it is dark"."""
    token, before, after = tokens[place], _at(tokens, place - 1), _at(tokens, place + 1)
    if after.text == ")" and len(token.text) <= 2:
        opens_item = not is_noun(tokens, place - 2) and _at(tokens, place + 2).is_word
        return not token.depth or (before.text == "(" and opens_item)
    opens_list = before.text == ":" and token.text == "1" and after.text == "."
    return (opens_list and place + 2 < len(tokens)) or (before.text, after.text) == ("[", "]")


def _continues_name(tokens: Sequence[Token], place: int) -> bool:
    """As in "ISO 26262" and "Windows 10", but not in "wenn der Zähler 5 ist"."""
    before = _at(tokens, place - 1)
    if not before.text.isalpha() and "/" not in before.text and "-" not in before.text[1:]:
        return False
    if before.key in FUNCTION_WORDS or before.key in AUXILIARIES or tokens[place].new_line:
        return before.text == "AS"
    if before.german:
        names_kind = is_noun(tokens, place - 2) or _at(tokens, place - 2).text == "."
        is_long = len(tokens[place].text) > 2 or _at(tokens, place + 1).text.isdecimal()
        return before.text.isupper() and (names_kind or is_long)
    in_capitals = all(_at(tokens, place + step).text.isupper() for step in (-3, -2, -1))
    opens_sentence = place == 1 or _at(tokens, place - 2).text in ".:;-•"
    is_name = before.text.isupper() or (before.text[0].isupper() and not opens_sentence)
    is_name = is_name and before.low not in ("max", "min", "maximum", "minimum")
    return is_name and not in_capitals and not _counts(tokens, place)
