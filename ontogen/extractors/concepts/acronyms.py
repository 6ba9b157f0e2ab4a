"""Acronyms, and the long forms that a text gives them."""

import re
from collections.abc import Container, Iterator, Sequence

from ontogen.extractors.concepts.model import Definition
from ontogen.extractors.concepts.spelling import NARROWING, base_form
from ontogen.extractors.concepts.surroundings import ROMAN_NUMBER
from ontogen.extractors.concepts.word_lists import BORROWED_ACRONYMS, NO_ACRONYMS, STANDARDS
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.units import is_unit
from ontogen.options import Language

_SHORT = r"(?=[\w&/]{0,9}[A-ZÄÖÜ][\w&/]{0,9}[A-ZÄÖÜ])[^\W_](?:[^\W_]|[&/]){1,9}"
_TWO_CAPITALS = re.compile(r"[A-ZÄÖÜ][\w&/]{0,8}[A-ZÄÖÜ]")
_LONG = r"[^\W\d_][\w ,&/'’-]{4,100}"
_SHORT_IN_BRACKETS = re.compile(rf"\((?:kurz:? |short:? )?[\"“„]?({_SHORT})[\"”“]?\)")
_LONG_IN_BRACKETS = re.compile(rf"\b({_SHORT}) ?\(({_LONG})\)")
_SPELLED_OUT = re.compile(
    rf"^({_SHORT})(?: ?[:=–—\t] ?| - | (?:stands for|means|steht für|bedeutet) )({_LONG})",
    re.MULTILINE,
)
_ACRONYM = re.compile(rf"(?<![\w&/]){_SHORT}(?![\w&])")
_PLURAL = re.compile(r"(?<=[A-Z\d])s$")
_NUMBERED = re.compile(r"[-.]\d")
_COMMON = 11.0
_WORDS_BEFORE = re.compile(r"[\w &/'’-]*$")
_SMALL_WORDS = (
    NARROWING["en"] | NARROWING["de"] | frozenset("a and the und die das den dem &".split())
)
_LONGEST_LONG_FORM = 120


def definitions(text: str, language: Language) -> Iterator[Definition]:
    """Read "long form (LF)", "LF (long form)" and "LF: long form"."""
    if not _TWO_CAPITALS.search(text):
        return
    for found in _SHORT_IN_BRACKETS.finditer(text):
        since = max(0, found.start() - _LONGEST_LONG_FORM)
        words = list(re.finditer(r"[^\s]+", text[since : found.start()]))
        spans = [(since + word.start(), since + word.end()) for word in words[-12:]]
        readings = [(start, spans[-1][1]) for start, _ in reversed(spans)]
        last = text[slice(*spans[-1])] if spans else ""
        if spelled := list(_first_fit(found[1], readings, text, language)):
            yield from spelled
        elif language == "de" and _is_borrowed(found[1], last):
            yield Definition(found[1], base_form(last, language), *spans[-1])
    for pattern in (_LONG_IN_BRACKETS, _SPELLED_OUT) if "(" in text else (_SPELLED_OUT,):
        for found in pattern.finditer(text):
            start = found.start(2)
            ends = [start + word.end() for word in re.finditer(r"[^\s,]+", found[2])]
            readings = [(start, end) for end in reversed(ends[:12])]
            yield from _first_fit(found[1], readings, text, language)


def _is_borrowed(acronym: str, noun: str) -> bool:
    """Other brackets that spell nothing may be examples: "Schnittstelle (USB)"."""
    endings = BORROWED_ACRONYMS.get(acronym)
    return bool(endings and noun[:1].isupper() and base_form(noun, "de").lower().endswith(endings))


def _first_fit(
    acronym: str, readings: Sequence[tuple[int, int]], text: str, language: Language
) -> Iterator[Definition]:
    """The reading that spells the acronym with the most initials, and the fewest inner letters."""
    acronym = _PLURAL.sub("", acronym)
    letters = "".join(filter(str.isalnum, acronym.lower()))
    fits: list[tuple[int, int, int, str]] = []
    for start, end in readings:
        written = text[start:end].strip('"“”„')
        words = re.findall(r"-?[^\W_]+|&", written.lower())
        plain = _WORDS_BEFORE.fullmatch(written) and len(written) > len(acronym) + 2
        if plain and words and not {words[0], words[-1]} & _SMALL_WORDS and _spells(letters, words):
            initials = sum(word not in _SMALL_WORDS and word[0] != "-" for word in words)
            fits.append((-initials, len(fits), text.index(written, start), written))
    if fits:
        *_, start, written = min(fits)
        yield Definition(acronym, base_form(written, language), start, start + len(written))


def _spells(letters: str, words: Sequence[str]) -> bool:
    """Whether each word gives its initial, and perhaps more. Small and hyphened ones need not."""
    reached = {0}
    for written in words:
        word = written.lstrip("-")
        following = set(reached) if word in _SMALL_WORDS or word != written else set()
        initials = (word[0], "x") if word.startswith("ex") else (word[0],)
        for place in reached:
            if not letters.startswith(initials, place):
                continue
            rest = iter(word[1:])
            following.add(place := place + 1)
            while place < len(letters) and letters[place] in rest:
                following.add(place := place + 1)
        reached = following
    return len(letters) in reached


def is_acronym(word: str) -> bool:
    return bool(re.fullmatch(_SHORT, word)) and sum(map(str.isupper, word)) * 2 >= len(word)


def acronyms_in(text: str, language: Language, defined: Container[str]) -> Iterator[str]:
    """The defined acronyms, and all else that looks like one and is no unit, number or word."""
    for found in _ACRONYM.finditer(text) if _TWO_CAPITALS.search(text) else ():
        whole = _PLURAL.sub("", found[0])
        parts = whole.split("/")
        for word in [whole] if whole in defined or len(parts[0]) == 1 else parts:
            if word in defined or (
                is_acronym(word) and not _is_something_else(word, found, language)
            ):
                yield word


def _is_something_else(word: str, found: re.Match[str], language: Language) -> bool:
    lower, text = word.lower(), found.string
    if lower in NO_ACRONYMS[language] or _NUMBERED.match(text, found.end()) or word[-2:].isdigit():
        return True
    if text[max(0, found.start() - 2) : found.start()].strip().isdigit() and is_unit(word):
        return True
    if ROMAN_NUMBER.fullmatch(word) or word in STANDARDS:
        return True
    known = dictionary(language)
    stems = (lower, *(lower.removesuffix(ending) for ending in ("s", "d", "ed", "t", "en", "ing")))
    tables = (known.nouns, known.verbs, known.adjectives)
    return len(word) > 3 and any(
        t.get(s, UNKNOWN) < _COMMON for t in tables for s in stems if len(s) > 3
    )
