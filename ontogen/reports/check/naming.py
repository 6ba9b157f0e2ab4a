"""Senses in which each concept goes by its preferred name."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import get_args

from ontogen.language.opposites import listed_poles
from ontogen.language.senses import Senses, content, senses_in
from ontogen.options import Language

Labels = dict[str, list[tuple[str, Language]]]


class Naming:
    def __init__(self, preferred: Labels, others: Labels) -> None:
        self._preferred, self._others = preferred, others
        self._senses: dict[tuple[tuple[str, ...], Language], Senses] = {}
        self._names: dict[tuple[str, Language], Senses] = {}

    def senses(self, lemmas: Iterable[str], language: Language) -> Senses:
        """ "The DCU" and "the door control unit (DCU)" are both "the door control unit"."""
        key = tuple(lemmas), language
        if key not in self._senses:
            self._senses[key] = self._renamed(content(*key), language)
        return self._senses[key]

    def name(self, concept: str, language: Language) -> Senses:
        """The senses of the concept's preferred label, or nothing if it has none there."""
        if (concept, language) not in self._names:
            labels = (text for text, tag in self._preferred.get(concept, ()) if tag == language)
            self._names[concept, language] = self.senses(next(labels, "").lower().split(), language)
        return self._names[concept, language]

    def _renamed(self, found: Senses, language: Language) -> Senses:
        meanings, lengths = self._other_names[language]
        renamed: list[str] = []
        done = 0
        for place in [place for place, word in enumerate(found) if word in lengths]:
            for length in lengths[found[place]] if place >= done else ():
                if preferred := meanings.get(found[place : place + length]):
                    renamed += found[done:place]
                    if tuple(renamed[-len(preferred) :]) != preferred:
                        renamed += preferred
                    done = place + length
                    break
        return (*renamed, *found[done:]) if done else found

    @cached_property
    def _other_names(self) -> dict[Language, tuple[dict[Senses, Senses], dict[str, list[int]]]]:
        return {language: self._other_names_in(language) for language in get_args(Language)}

    def _other_names_in(
        self, language: Language
    ) -> tuple[dict[Senses, Senses], dict[str, list[int]]]:
        """What each means, and how long those with one first word are, the longest first.

        A name that two concepts share stays as it is.
        """
        meanings: dict[Senses, set[Senses]] = defaultdict(set)
        for concept, others in self._others.items():
            own = [text for text, tag in others if tag == language]
            if len(own) < len(others):
                # A concept in two languages is a general one, whose synonyms are loose.
                own = [text for text in own if " " in text or text.isupper()]
            for label, tag in self._preferred.get(concept, ()):
                for text in (label, *own) if tag == language else ():
                    meanings[senses_in(text, language)].add(senses_in(label, language))
        sole = {
            name: min(meant)
            for name, meant in meanings.items()
            if len(meant) == 1 and name and not listed_poles(" ".join(name), language)
        }
        changing = {name[0] for name, meant in sole.items() if name != meant}
        lengths = defaultdict(set)
        for name in sole:
            if name[0] in changing:
                lengths[name[0]].add(len(name))
        return sole, {first: sorted(found, reverse=True) for first, found in lengths.items()}
