"""Tokens in which each concept goes by its preferred name."""

from collections import defaultdict
from functools import cached_property

from ontogen.options import Language
from ontogen.reports.check.words import Tokens, content, tokens

Labels = dict[str, list[tuple[str, Language]]]


class Naming:
    def __init__(self, preferred: Labels, others: Labels) -> None:
        self._preferred, self._others = preferred, others
        self._tokens: dict[tuple[str, Language], Tokens] = {}

    def tokens(self, text: str, language: Language) -> Tokens:
        """ "The DCU" and "the door control unit (DCU)" are both "the door control unit"."""
        if (text, language) not in self._tokens:
            self._tokens[text, language] = self._renamed(tokens(text, language), language)
        return self._tokens[text, language]

    def name(self, concept: str, language: Language) -> Tokens:
        """The content of the concept's preferred label, or nothing if it has none there."""
        labels = self._preferred.get(concept, ())
        label = next((text for text, tag in labels if tag == language), "")
        return tuple(content(self.tokens(label, language)))

    def _renamed(self, found: Tokens, language: Language) -> Tokens:
        names = self._other_names[language]
        if names.keys().isdisjoint(found):
            return found
        renamed: list[str] = []
        place = 0
        while place < len(found):
            for other, preferred in names.get(found[place], ()):
                if found[place : place + len(other)] == other:
                    if tuple(renamed[-len(preferred) :]) != preferred:
                        renamed += preferred
                    place += len(other)
                    break
            else:
                renamed.append(found[place])
                place += 1
        return tuple(renamed)

    @cached_property
    def _other_names(self) -> dict[Language, dict[str, list[tuple[Tokens, Tokens]]]]:
        """By first token, the longest first. A name that two concepts share stays as it is."""
        meanings: dict[tuple[Language, Tokens], set[Tokens]] = defaultdict(set)
        for concept, others in self._others.items():
            for label, language in self._preferred.get(concept, ()):
                preferred = tokens(label, language)
                for other in (label, *(text for text, tag in others if tag == language)):
                    meanings[language, tokens(other, language)].add(preferred)
        changing = {(key[0], key[1][:1]) for key, meant in meanings.items() if key[1] not in meant}
        names: dict[Language, dict[str, list[tuple[Tokens, Tokens]]]] = {"en": {}, "de": {}}
        for (language, other), meant in sorted(meanings.items(), key=lambda m: -len(m[0][1])):
            if len(meant) == 1 and content(other) and (language, other[:1]) in changing:
                names[language].setdefault(other[0], []).append((other, min(meant)))
        return names
