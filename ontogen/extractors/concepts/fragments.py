"""Cuts off what the tagger wrongly took into an English noun phrase, judged by the whole text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ontogen.extractors.concepts.model import Phrase, TermWord
from ontogen.extractors.concepts.word_lists import NAMED_BY_ADJECTIVES
from ontogen.language.derivation import is_no_noun, noun_lead
from ontogen.language.dictionary import dictionary
from ontogen.language.inflection import english_noun

_ADJECTIVE_ENDINGS = ("ory", "ous", "ive", "ic", "ent", "ite", "able", "ible")
# More nouns in a row are a list that lost its punctuation.
_LONGEST_MENDED = 12


class Boundaries:
    """An article shows where a term begins, and a plural that a word is a noun.

    So "the parking brake" in one text vouches for "parking brake" in another, while nothing
    vouches for "adding user".
    """

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._openings: set[tuple[str, ...]] = set()
        self._heads: set[str] = set()
        for phrase in phrases:
            if phrase.is_introduced and (phrase.adjectives or phrase.nouns[1:]):
                words = [word.base.lower() for word in (*phrase.adjectives, *phrase.nouns)]
                self._openings.update(pairwise(words))
            head = phrase.nouns[-1]
            if head.form.lower() != head.base.lower() or (
                phrase.is_introduced and phrase.is_subject
            ):
                self._heads.add(head.base.lower())

    def mended(self, phrases: Sequence[Phrase]) -> Iterator[Phrase]:
        for phrase in phrases:
            if phrase.fragment or len(phrase.nouns) > _LONGEST_MENDED:
                yield phrase
            elif len(phrase.nouns) == 1 and not phrase.adjectives:
                yield from filter(None, [self._without_last(phrase)])
            else:
                for piece in _split_at_verbs(phrase):
                    yield from filter(None, [self._without_last(self._without_first(piece))])

    def _without_first(self, phrase: Phrase) -> Phrase:
        """The verb of "cancelling alarms", and of "shall check, store and delete data"."""
        words = [word.base.lower() for word in (*phrase.adjectives, *phrase.nouns)]
        if len(words) < 2 or (words[0], words[1]) in self._openings:
            return phrase
        if phrase.is_subject or not _leans_to_verb(words[0], words[-1], phrase.may_follow_modal):
            return phrase
        if phrase.adjectives:
            return phrase._replace(adjectives=phrase.adjectives[1:])
        return phrase._replace(nouns=phrase.nouns[1:])

    def _without_last(self, phrase: Phrase) -> Phrase | None:
        """The last word of "table modified", "timer running" and "patient expiratory"."""
        if not self._is_no_head(phrase.nouns[-1], len(phrase.nouns) > 1):
            return phrase
        return _ending_at(phrase, -1) if len(phrase.nouns) > 1 else None

    def _is_no_head(self, word: TermWord, follows_noun: bool) -> bool:
        lower, known = word.base.lower(), dictionary("en")
        if word.base.isupper() or lower in self._heads or lower in known.listed:
            return False
        if lower in known.nouns or lower.rpartition("-")[2] in known.nouns:
            return is_no_noun(lower) and follows_noun
        return lower.endswith(("ed", *_ADJECTIVE_ENDINGS)) or lower in known.adjectives


def _leans_to_verb(word: str, head: str, may_follow_modal: bool) -> bool:
    known = dictionary("en")
    if (stem := word.removesuffix("ing")) != word:
        is_gerund = any(verb in known.verbs for verb in (stem, f"{stem}e", stem[:-1]))
        return is_gerund and word not in known.nouns and head not in NAMED_BY_ADJECTIVES["en"]
    if (base := english_noun(word)) != word:
        return base in known.verbs and noun_lead(base) < -2
    is_only_verb = word not in known.adjectives and word not in known.listed
    return may_follow_modal and is_only_verb and noun_lead(word) < -0.5


def _split_at_verbs(phrase: Phrase) -> Iterator[Phrase]:
    """ "GUI displays list" is two terms. So is "data data item", since no term repeats a word."""
    bases = [word.base.lower() for word in phrase.nouns]
    for place, word in enumerate(phrase.nouns[1:], start=1):
        is_verb = place < len(bases) - 1 and _is_third_person(word)
        if is_verb or bases[place] in bases[:place]:
            if is_verb:
                yield _ending_at(phrase, place)
            rest = phrase.nouns[place + 1 if is_verb else place :]
            yield from _split_at_verbs(phrase._replace(adjectives=(), nouns=rest, is_subject=False))
            return
    yield phrase


def _is_third_person(word: TermWord) -> bool:
    base = english_noun(word.form)
    is_verb = base != word.form and word.form.islower() and base in dictionary("en").verbs
    return is_verb and noun_lead(base) < 1


def _ending_at(phrase: Phrase, end: int) -> Phrase:
    *front, head = phrase.nouns[:end]
    nouns = (*front, head._replace(base=english_noun(head.base)))
    return phrase._replace(nouns=nouns, designator=None, has_complement=False)
