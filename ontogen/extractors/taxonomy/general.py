"""What the general ontology says of a noun."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from ontogen.extractors.concepts.model import Label
from ontogen.extractors.concepts.spelling import fold
from ontogen.language.dictionary import dictionary
from ontogen.language.general_ontology import GeneralConcept, general_concepts
from ontogen.options import Language

_SHORTEST_BORROWED = 5


class Noun(NamedTuple):
    """A noun of the ontology. It names its one meaning if `is_name`, else a kind of it."""

    meanings: tuple[GeneralConcept, ...]
    is_ambiguous: bool = False
    is_name: bool = False

    @property
    def meaning(self) -> GeneralConcept | None:
        return None if self.is_ambiguous else self.meanings[0]


def look_up(label: Label) -> Noun | None:
    """`label` is in base form."""
    noun = _nouns(label.language).get(fold(*label))
    if noun or label.language == "en" or not label.text.isascii() or label.text.isupper():
        return noun
    # German borrows nouns such as "Session". Its own "Gift" and "Herd" are not meant.
    lower = label.text.lower()
    if len(lower) < _SHORTEST_BORROWED or lower in dictionary("de").nouns:
        return None
    borrowed = _nouns("en").get(fold(lower, "en"))
    return borrowed._replace(is_name=False) if borrowed else None


@cache
def _nouns(language: Language) -> dict[str, Noun]:
    """A noun under two concepts is ambiguous, and so is a name that is marked as such."""
    meanings: dict[str, dict[GeneralConcept, None]] = defaultdict(dict)
    names: set[str] = set()
    marked: set[str] = set()
    for concept in general_concepts().values():
        for word in concept.nouns(language):
            meanings[fold(word, language)][concept] = None
        names.update(fold(word, language) for word in concept.names[language])
        marked.update(fold(word, language) for word in concept.ambiguous[language])
    nouns = {}
    for word, found in meanings.items():
        is_ambiguous = word in marked or len(found) > 1
        nouns[word] = Noun(tuple(found), is_ambiguous, word in names and not is_ambiguous)
    return nouns
