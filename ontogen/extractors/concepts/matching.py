"""Finds known terms in a text, whatever the parser made of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial

from ontogen.extractors.concepts.model import Mention, Occurrence
from ontogen.extractors.concepts.spelling import WORD, base_form, fold, fold_word
from ontogen.language.dictionary import dictionary
from ontogen.language.inflection import english_noun, german_noun
from ontogen.language.modality import MODALS
from ontogen.language.phrases import any_of
from ontogen.options import Language

_WITHIN_TERM = re.compile(r"[ \t\u00a0]*[-‐‑–/&.'’]?[ \t\u00a0]*|['’]s? ")
_BEFORE_VERB = re.compile(rf"(?:{any_of(MODALS, 'en')}|\b(?:not|it|they))\s+$")
_AFTER_VERB = re.compile(r"\s+(?:the|an?|its|their|all)\b")
_AFTER_INFLECTED_VERB = re.compile(
    rf"\s+(?!{any_of(MODALS, 'en')}|(?:and|are|have|of|or|that|were|which)\b)\w"
)
_JOINED_BEFORE = re.compile(r"(?<=\w-)|(?<=_)")
_GERMAN_CASE_ENDINGS = ("n", "en", "s", "es")
_LONGEST_TERM = 16


class TermFinder:
    """`terms` maps the folds to look for to their base forms."""

    def __init__(self, terms: Mapping[str, str], language: Language) -> None:
        self._terms = terms
        self._language = language
        self._beginnings = {key[:length] for key in terms for length in range(1, len(key) + 1)}
        self._as_front = cache(partial(fold_word, language=language, is_last=False))
        self._as_end = cache(self._folds_as_end)
        self._alone = cache(self._term_alone)

    @classmethod
    def for_names(cls, names: Sequence[str], language: Language) -> "TermFinder":
        """Look for names as they are written and in their base forms. The earlier name wins."""
        sought = {fold(base_form(name, language), language): name for name in reversed(names)}
        return cls(sought | {fold(name, language): name for name in reversed(names)}, language)

    def find(self, text: str) -> Iterator[Occurrence]:
        """The longest matches from left to right."""
        if not self._terms:
            return
        words = WORD.findall(text)
        fronts = list(map(self._as_front, words))
        # Inflection leaves a word's first letter alone, so this rules out most places at once.
        openings = [
            place
            for place, (word, front, after) in enumerate(
                zip(words, fronts, [*fronts[1:], ""], strict=False)
            )
            if front + after[:1] in self._beginnings or self._alone(word)
        ]
        spans, last = list(WORD.finditer(text)) if openings else [], -1
        for place in openings:
            final, term = self._longest(text, spans, place) if place > last else (place, "")
            if term:
                start, end = spans[place].start(), spans[final].end()
                if not self._is_other_word(text, start, end, term):
                    yield Occurrence(start, end, term, " ".join(text[start:end].split()))
                    last = final

    def _longest(self, text: str, words: Sequence[re.Match[str]], first: int) -> tuple[int, str]:
        word, place = words[first][0], first + 1
        found, front = (first, self._alone(word)), self._as_front(word)
        while front in self._beginnings and place < len(words) and place - first < _LONGEST_TERM:
            if not _WITHIN_TERM.fullmatch(text, words[place - 1].end(), words[place].start()):
                break
            word = words[place][0]
            for end in self._as_end(word):
                if term := self._terms.get(front + end):
                    found = (place, term)
                    break
            front += self._as_front(word)
            place += 1
        return found

    def _term_alone(self, word: str) -> str:
        folds = (fold(base, self._language) for base in self._bases(word))
        return next(filter(None, map(self._terms.get, folds)), "")

    def _folds_as_end(self, word: str) -> list[str]:
        return [fold_word(base, self._language, True) for base in self._bases(word)]

    def _bases(self, word: str) -> list[str]:
        if self._language == "en":
            return [english_noun(word)]
        if word.islower():
            return [word]
        stripped = (word[: -len(end)] for end in _GERMAN_CASE_ENDINGS if word.endswith(end))
        return [word, german_noun(word), *(stem for stem in stripped if len(stem) > 2)]

    def _is_other_word(self, text: str, start: int, end: int, term: str) -> bool:
        """Whether the match is a verb, or only a piece of a hyphenated word or an identifier."""
        if _JOINED_BEFORE.match(text, start) or text.startswith(("-", "_"), end):
            return True
        written = text[start:end]
        if self._language == "de":
            return written.islower() and term.istitle() and " " not in written
        if _BEFORE_VERB.search(text[max(0, start - 12) : start]):
            return True
        last = written.split()[-1]
        if not last.islower() or english_noun(last) not in dictionary("en").verbs:
            return False
        is_inflected = english_noun(last) != last and not term.endswith(last)
        return bool((_AFTER_INFLECTED_VERB if is_inflected else _AFTER_VERB).match(text, end))


def overlay(
    extracted: Sequence[Occurrence], known: Sequence[Occurrence], signals: Sequence[Mention]
) -> list[Occurrence]:
    """Known terms replace the extracted ones that they overlap, unless those enclose them."""
    if not known or set(known).issubset(extracted):
        return list(extracted)
    spans = [(term.start, term.end) for term in extracted] + [(s.start, s.end) for s in signals]
    around = {place: span for span in spans for place in range(*span)}
    winners: list[Occurrence] = []
    for term in sorted(known):
        start, end = around.get(term.start, (term.start, term.end))
        is_enclosed = end >= term.end and (start, end) != (term.start, term.end)
        if not is_enclosed and not (winners and winners[-1].end > term.start):
            winners.append(term)
    taken = {place for term in winners for place in range(term.start, term.end)}
    kept = (term for term in extracted if taken.isdisjoint(range(term.start, term.end)))
    return sorted([*kept, *winners])
