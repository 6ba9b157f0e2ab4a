"""English noun phrases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ontogen.extractors.concepts.english_words import (
    ARTICLES,
    NOUN,
    OTHER,
    follows_article,
    kind_of,
)
from ontogen.extractors.concepts.linked_words import LinkedWord
from ontogen.extractors.concepts.model import Phrase, TermWord
from ontogen.extractors.concepts.spelling import usual_english_case
from ontogen.extractors.concepts.surroundings import (
    designator,
    is_defined,
    is_idiom,
    is_measure,
    rating,
)
from ontogen.extractors.concepts.word_lists import DESCRIBING, OPPOSITES
from ontogen.language.derivation import names_a_kind
from ontogen.language.inflection import english_noun

_DETERMINERS = ("DT", "PRP$", "POS", "CD")
_BEFORE_VERB = frozenset(["and", "or", "to", "then", ",", ":", ")", "-", "•", "\n"])
_MOST_ADJECTIVES = 4


def english_phrases(items: Sequence[LinkedWord]) -> Iterator[Phrase]:
    kinds: list[str] = []
    for item in items:
        kinds.append(kind_of(item, kinds[-1] if kinds else OTHER))
    borrowers = {
        n - 2: n for n in range(2, len(items)) if _shares_head(items[n], kinds[n - 2 : n + 2])
    }
    start = 0
    for place, kind in enumerate(kinds):
        if kind == OTHER or place in borrowers:
            start = place + 1
        elif kind == NOUN and _ends_phrase(items, kinds, place):
            phrase = _phrase(items[start : place + 1], kinds.index(NOUN, start) - start)
            if start - 2 in borrowers and place > start:
                yield phrase._replace(fragment=_word(items[start - 2]))
            if not is_idiom(items, start, place, "en") and not _only_modifies_measure(items[place]):
                yield phrase
            start = place + 1


def _shares_head(item: LinkedWord, kinds: Sequence[str]) -> bool:
    """Whether this is the "output" of "input and output signals"; `kinds` are of those four."""
    joiner = item.previous
    if not joiner or not joiner.previous or joiner.lower not in ("and", "or", "/", "and/or"):
        return False
    first = joiner.previous
    is_pair = first.lower in OPPOSITES["en"].get(item.lower, ()) or all(
        word.tag == "JJ" and word.lower not in DESCRIBING["en"] and names_a_kind(word.lower, "en")
        for word in (first, item)
    )
    # "the slat and flap actuators": the parser hangs the first noun on the plural.
    shared = first.token.head
    is_pair |= (
        first.tag == item.tag == "NN"
        and first.token.dep_ in ("nmod", "compound")
        and (shared.i, shared.tag_) == (item.token.i + 1, "NNS")
        and follows_article(first)
    )
    return is_pair and len(kinds) == 4 and OTHER not in kinds[2:]


def _ends_phrase(items: Sequence[LinkedWord], kinds: Sequence[str], place: int) -> bool:
    item = items[place]
    if not item.next or kinds[place + 1] != NOUN:
        return True
    return (
        item.tag == "NNS"
        and "-" not in item.text
        and item.token.dep_ not in ("compound", "nmod", "amod")
    )


def _only_modifies_measure(item: LinkedWord) -> bool:
    """The "operating" of "operating hours"."""
    after = item.next
    return bool(
        after and item.token.dep_ == "compound" and after.text.isalpha() and is_measure(after, "en")
    )


def _word(item: LinkedWord) -> TermWord:
    return TermWord(item.start, item.text, usual_english_case(item.text))


def _phrase(items: Sequence[LinkedWord], first_noun: int) -> Phrase:
    head, before, words = items[-1], items[0].previous, [_word(item) for item in items]
    singular = english_noun(words[-1].base)
    determined = before is not None and (before.lower in ARTICLES or before.tag in _DETERMINERS)
    is_subject = head.token.dep_ in ("nsubj", "nsubjpass")
    return Phrase(
        tuple(filter(None, [rating(items[0], "en"), *words[:first_noun]]))[-_MOST_ADJECTIVES:],
        (*words[first_noun:-1], words[-1]._replace(base=singular)),
        designator(head, "en"),
        has_complement=bool(head.next and head.next.lower == "of"),
        is_subject=is_subject,
        is_defined=is_defined(head),
        is_bare=singular == words[-1].base and not determined and not is_subject,
        is_introduced=determined or is_subject,
        may_follow_modal=before is not None and before.lower in _BEFORE_VERB,
        is_definite=before is not None and before.lower in ("the", "this", "that"),
    )
