"""English noun phrases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.english_words import (
    ARTICLES,
    NOUN,
    OTHER,
    follows_article,
    kind_of,
)
from ontogen.extractors.concepts.model import Mention, Phrase, Word
from ontogen.extractors.concepts.spelling import usual_english_case
from ontogen.extractors.concepts.units import (
    Unit,
    designator,
    is_defined,
    is_idiom,
    is_measure,
    rating,
    units_of,
)
from ontogen.extractors.concepts.word_lists import DESCRIBING, OPPOSITES
from ontogen.language.derivation import names_a_kind
from ontogen.language.inflection import english_noun

if TYPE_CHECKING:
    from spacy.tokens import Doc

_DETERMINERS = ("DT", "PRP$", "POS", "CD")
_MOST_ADJECTIVES = 4


def english_phrases(doc: Doc, signals: Sequence[Mention]) -> Iterator[Phrase]:
    units = units_of(doc, signals)
    kinds: list[str] = []
    for unit in units:
        kinds.append(kind_of(unit, kinds[-1] if kinds else OTHER))
    borrowers = {
        n - 2: n for n in range(2, len(units)) if _shares_head(units[n], kinds[n - 2 : n + 2])
    }
    start = 0
    for place, kind in enumerate(kinds):
        if kind == OTHER or place in borrowers:
            start = place + 1
        elif kind == NOUN and _ends_phrase(units, kinds, place):
            phrase = _phrase(units[start : place + 1], kinds.index(NOUN, start) - start)
            if start - 2 in borrowers and place > start:
                yield phrase._replace(fragment=_word(units[start - 2]))
            if not is_idiom(units, start, place, "en") and not _only_modifies_measure(units[place]):
                yield phrase
            start = place + 1


def _shares_head(unit: Unit, kinds: Sequence[str]) -> bool:
    """Whether this is the "output" of "input and output signals"; `kinds` are of those four."""
    joiner = unit.previous
    if not joiner or not joiner.previous or joiner.lower not in ("and", "or", "/", "and/or"):
        return False
    first = joiner.previous
    is_pair = first.lower in OPPOSITES["en"].get(unit.lower, ()) or all(
        word.tag == "JJ" and word.lower not in DESCRIBING["en"] and names_a_kind(word.lower, "en")
        for word in (first, unit)
    )
    # "the slat and flap actuators": the parser hangs the first noun on the plural.
    shared = first.token.head
    is_pair |= (
        first.tag == unit.tag == "NN"
        and first.token.dep_ in ("nmod", "compound")
        and (shared.i, shared.tag_) == (unit.token.i + 1, "NNS")
        and follows_article(first)
    )
    return is_pair and len(kinds) == 4 and OTHER not in kinds[2:]


def _ends_phrase(units: Sequence[Unit], kinds: Sequence[str], place: int) -> bool:
    unit = units[place]
    if not unit.next or kinds[place + 1] != NOUN:
        return True
    return (
        unit.tag == "NNS"
        and "-" not in unit.text
        and unit.token.dep_ not in ("compound", "nmod", "amod")
    )


def _only_modifies_measure(unit: Unit) -> bool:
    """The "operating" of "operating hours"."""
    after = unit.next
    return bool(
        after and unit.token.dep_ == "compound" and after.text.isalpha() and is_measure(after, "en")
    )


def _word(unit: Unit) -> Word:
    return Word(unit.start, unit.text, usual_english_case(unit.text))


def _phrase(units: Sequence[Unit], first_noun: int) -> Phrase:
    head, before, words = units[-1], units[0].previous, [_word(unit) for unit in units]
    singular = english_noun(words[-1].base)
    determined = before is not None and (before.lower in ARTICLES or before.tag in _DETERMINERS)
    is_subject = head.token.dep_ in ("nsubj", "nsubjpass")
    return Phrase(
        tuple(filter(None, [rating(units[0], "en"), *words[:first_noun]]))[-_MOST_ADJECTIVES:],
        (*words[first_noun:-1], words[-1]._replace(base=singular)),
        designator(head, "en"),
        has_complement=bool(head.next and head.next.lower == "of"),
        is_subject=is_subject,
        is_defined=is_defined(head),
        is_bare=singular == words[-1].base and not determined and not is_subject,
        is_definite=before is not None and before.lower in ("the", "this", "that"),
    )
