"""Finds the noun that has a value: "a length of 5 m", "Temperaturen unter 5 °C"."""

from typing import NamedTuple

from ontogen.extractors.parts.grammar.values import ADVERBIAL, OF_VALUE
from ontogen.extractors.parts.model import Phrase
from ontogen.extractors.parts.nouns import kind_of, names_quantity
from ontogen.extractors.parts.phrases import head_of, phrases_before
from ontogen.extractors.parts.values.value import Value
from ontogen.extractors.parts.words import Words, has_finite
from ontogen.language.function_words import INDEFINITE_ARTICLES
from ontogen.language.parsed import Word
from ontogen.language.tokens import NOUNS


class Owner(NamedTuple):
    """`start` is the phrase's place in the clause. An owner that is not `sure` is no subject."""

    phrase: Phrase
    head: Word
    start: int
    has_of: bool
    sure: bool = True


def owner_of(words: Words, value: Value) -> Owner | None:
    """In a chain such as "the gap between the plates of", a noun for a quantity comes first."""
    end = value.lead
    while end and words[end - 1].text in "(:":
        end -= 1
    has_of = end > 0 and words[end - 1].key in OF_VALUE
    end -= has_of
    has_of |= words[value.first].key in OF_VALUE and words[value.first].german
    follows_noun = end > 0 and words[end - 1].pos in NOUNS and not words[end - 1].quantity
    # "Width 800 mm, height 2100 mm"
    is_listed = follows_noun and names_quantity(words[end - 1]) and not has_finite(words)
    is_listed &= bool(value.quantity.unit)
    if not (has_of or is_listed or (follows_noun and (value.operator or end < value.lead))):
        return None
    # In "darf kein Teil mehr als 5 m ..." the noun only happens to stand before the value.
    opener = words[value.opening]
    is_adverb = opener.key in ADVERBIAL or words[value.start - 1].low == "als"
    if is_adverb and end == value.lead and not has_of and has_finite(words):
        return None
    chain = [Owner(p, head_of(p, words), start, has_of) for p, start in phrases_before(words, end)]
    if not chain:
        return None
    # Only "of" and a colon reach back over other nouns.
    reaches = has_of or words[value.lead - 1].text == ":"
    nearest = chain[0]
    # What is named with "a" is what is given a value: "a maximum level of noise of 60 dB".
    new = next((n for n, o in enumerate(chain) if words[o.start].key in INDEFINITE_ARTICLES), None)
    if has_of and new is not None:
        if names_quantity(chain[new].head):
            return chain[new]
        chain = chain if new or kind_of(nearest.head) else chain[:1]
    named = (owner for owner in chain[: None if reaches else 1] if names_quantity(owner.head))
    # "A filling of 30 % fruit"
    measures_next = any(word.pos in NOUNS for word in words[value.end :][:1]) and value.unit == "%"
    attached = (
        has_of
        and len(chain) == 1
        and not (value.counted or measures_next)
        and words[nearest.start - 1].low != "to"
    )
    return next(named, nearest._replace(sure=attached))
