"""Steps 1 and 2 of Ringsquandl and Schraps (2014): cleaning, noun heads and fuzzy merging."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import Mention
from ontogen.language.inflection import english_noun, german_noun
from ontogen.language.thesauri import Thesaurus
from ontogen.options import Language

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BRACKET = re.compile(r"[()\[\]{}]")
_PLAIN_WORD = re.compile(r"[^\W\d_]{2,60}(?:-[^\W\d_]{1,40}){0,4}")
_MOST_MODIFIERS = 4
# Nouns merge when fewer than this many edits in a hundred letters part them.
_EDITS_PER_HUNDRED = 15
_MOST_PER_PIECE = 50

# The nouns of a length that have a piece at a place.
_Index = dict[tuple[int, int, str], list[str]]


def noun_heads(doc: Doc, language: Language, signals: Sequence[Mention]) -> Iterator[Mention]:
    """The lemmatised head of each noun phrase, outside brackets, formulas and identifiers.

    The text is not cut before parsing, since the parts need all of it. An English head keeps the
    nouns that form a compound with it, as a German one does by its spelling.
    """
    spans = [*_brackets(doc.text), *((signal.start, signal.end) for signal in signals)]
    dropped = {place for start, end in spans for place in range(start, end)}
    for token in doc:
        if token.pos_ not in ("NOUN", "PROPN") or token.dep_ in ("compound", "pnc"):
            continue
        if token.idx in dropped or not _PLAIN_WORD.fullmatch(token.text):
            continue
        end = token.idx + len(token)
        if language == "de":
            yield Mention(token.idx, end, german_noun(token.text, token.lemma_))
            continue
        first = token
        while (
            first.i > max(0, token.i - _MOST_MODIFIERS)
            and (before := doc[first.i - 1]).dep_ == "compound"
        ):
            if before.idx in dropped or not _PLAIN_WORD.fullmatch(before.text):
                break
            first = before
        words = [
            word.text if word.text[1:2].isupper() else word.lower_
            for word in doc[first.i : token.i + 1]
        ]
        yield Mention(first.idx, end, " ".join([*words[:-1], english_noun(words[-1])]))


def _brackets(text: str) -> list[tuple[int, int]]:
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for found in _BRACKET.finditer(text):
        if found[0] in "([{":
            opened.append(found.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, found.end()))
    return spans


def is_nominalisation(noun: str, language: Language, thesauri: Sequence[Thesaurus]) -> bool:
    """Whether a thesaurus has the noun as a verb or, in English, has the verb of this gerund."""
    verbs = [noun.lower()]
    if language == "en":
        if " " in noun or not noun.endswith("ing") or not re.search("[aeiouy]", stem := noun[:-3]):
            return False
        verbs = [stem, f"{stem}e", *([stem[:-1]] if stem[-2:] == stem[-1] * 2 else [])]
    return any(
        sense.word_class == "verb"
        for thesaurus in thesauri
        if language in thesaurus.languages
        for verb in verbs
        for sense in thesaurus.senses(verb, language)
    )


def merge_similar(nouns: Iterable[str]) -> dict[str, str]:
    """Map each noun to the shortest that is more than 85% like it and has itself stayed."""
    from rapidfuzz.distance import Levenshtein

    index: _Index = defaultdict(list)
    merged = {}
    for noun in sorted(set(nouns), key=_shortest_first):
        lower, edits = noun.lower(), _most_edits(len(noun))
        similar = [
            other
            for other in set(_candidates(lower, edits, index))
            if Levenshtein.distance(lower, other.lower(), score_cutoff=edits) <= edits
        ]
        merged[noun] = min(similar, key=_shortest_first, default=noun)
        if not similar:
            for start, end in _pieces(len(lower)):
                index[len(lower), start, lower[start:end]].append(noun)
    return merged


def _candidates(noun: str, edits: int, index: _Index) -> Iterator[str]:
    """Of any k + 1 pieces of a noun, k edits leave one whole and at most k places away.

    So the k + 1 rarest pieces find every partner, without a comparison of all pairs. Where
    even these are shared by many, as after a long prefix, only the alphabetically nearest count.
    """
    for length in range(len(noun) - edits, len(noun) + 1):
        by_piece = [
            [
                index.get((length, start, noun[start + shift : end + shift]), ())
                for shift in range(-min(edits, start), edits + 1)
            ]
            for start, end in _pieces(length)
        ]
        for groups in sorted(by_piece, key=lambda groups: sum(map(len, groups)))[: edits + 1]:
            for group in groups:
                yield from group[-_MOST_PER_PIECE:]


def _shortest_first(noun: str) -> tuple[int, str]:
    return len(noun), noun


def _most_edits(longer: int) -> int:
    return (_EDITS_PER_HUNDRED * longer - 1) // 100


def _pieces(length: int) -> list[tuple[int, int]]:
    """Over twice as many as the edits that the longest partner allows, to leave a choice."""
    count = 2 * _most_edits(length * 100 // (100 - _EDITS_PER_HUNDRED)) + 1
    return [(length * n // count, length * (n + 1) // count) for n in range(count)]
