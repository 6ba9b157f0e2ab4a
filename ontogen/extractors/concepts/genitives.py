"""Where a text has the "tank level", its "level of the tank" is that too."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ontogen.extractors.concepts.model import Occurrence
from ontogen.extractors.concepts.spelling import fold
from ontogen.extractors.concepts.word_lists import ESTABLISHED
from ontogen.language.derivation import is_deverbal
from ontogen.options import Language

_BETWEEN = {
    "en": re.compile(r" (?:of|in) (?:the|an?|each|every) "),
    "de": re.compile(r" (?:des|der|eines|einer|jedes|jeder|im|in der) "),
}


def with_genitives(
    text: str, found: Sequence[Occurrence], terms: Mapping[str, str], language: Language
) -> list[Occurrence]:
    """`terms` maps folds to terms. The tank stays a term of its own, so only the head changes."""
    joined = {}
    for head, owner in pairwise(found):
        if _BETWEEN[language].fullmatch(text, head.end, owner.start):
            names = (fold(name, language) for name in _compounds(owner.term, head.term, language))
            term = next(filter(None, map(terms.get, names)), None)
            noun = head.term.lower()
            # "The monitoring of the door" is done to it, while "the door monitoring" may be a unit.
            if term and (noun in ESTABLISHED[language] or not is_deverbal(noun, language)):
                joined[head] = head._replace(term=term, form=text[head.start : owner.end])
    return [joined.get(occurrence, occurrence) for occurrence in found]


def _compounds(owner: str, head: str, language: Language) -> Iterator[str]:
    if language == "en":
        yield f"{owner} {head}"
    elif " " not in owner + head:
        fronts = (*(owner + link for link in ("", "s", "n", "en", "es")), owner.removesuffix("e"))
        yield from (front + head.lower() for front in fronts)
