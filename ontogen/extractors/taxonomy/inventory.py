"""The concepts of a build while links are sought: finds them by name, and adds missing ones."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from ontogen.extractors.concepts.model import Concept, Label, Lexicon, concept_key
from ontogen.extractors.concepts.spelling import base_form, fold
from ontogen.extractors.taxonomy.general import Noun, look_up
from ontogen.extractors.taxonomy.heads import true_heads
from ontogen.language.general_ontology import GeneralConcept
from ontogen.options import Language


def base_label(concept: Concept) -> Label:
    label = concept.label
    return Label(base_form(*label), label.language) if concept.in_glossary else label


def _other_language(language: Language) -> Language:
    return "de" if language == "en" else "en"


def _noun_of(concept: Concept) -> Noun | None:
    if concept.translation and concept.in_glossary:
        label = Label(base_form(*concept.translation), concept.translation.language)
        nouns = filter(None, (look_up(base_label(concept)), look_up(label)))
        return min(nouns, key=lambda noun: noun.is_ambiguous, default=None)
    return look_up(base_label(concept))


class Inventory:
    """`concepts` starts as the lexicon's. A general concept is one with the term of its name."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.concepts = dict(sorted(lexicon.concepts.items()))
        self.uses = Counter(reference.key for found in lexicon.references for reference in found)
        self._lexicon = lexicon
        self._by_name: dict[tuple[Language, str], str] = {}
        self._general: dict[GeneralConcept, str] = {}
        own = list(self.concepts.values())
        for concept in own:
            self._index(base_label(concept), concept.key)
        for concept in own:
            written = concept.label if concept.in_glossary else None
            for label in filter(None, (written, concept.translation, *concept.alternatives)):
                self._index(label, concept.key)
        spoken = Counter(concept.label.language for concept in own)
        spoken.update(concept.translation.language for concept in own if concept.translation)
        self._languages = sorted(spoken, key=lambda language: (-spoken[language], language != "en"))
        self._nouns: dict[str, Noun | None] = {}
        self._heads: dict[str, list[Label]] = {}

    def _index(self, label: Label, key: str) -> None:
        self._by_name.setdefault((label.language, fold(*label)), key)

    def find(self, label: Label) -> str | None:
        return self._by_name.get((label.language, fold(*label)))

    def add(self, label: Label) -> str:
        """The key of the concept with this name, which is made if need be."""
        if key := self.find(label):
            return key
        key = self._take_as_translation(label) or concept_key(label)
        self.concepts.setdefault(key, Concept(key, label))
        self._index(label, key)
        return key

    def _take_as_translation(self, label: Label) -> str | None:
        """In a build of two languages, "Ventil" is the concept "valve" if that is there."""
        noun = look_up(label) if len(self._languages) > 1 else None
        if not noun or not noun.is_name or label.text != noun.meanings[0].names[label.language][0]:
            return None
        other = _other_language(label.language)
        key = self.find(Label(noun.meanings[0].names[other][0], other))
        if key and not (concept := self.concepts[key]).translation and not concept.in_glossary:
            self.concepts[key] = replace(concept, translation=label)
        return key

    def name(self, key: str) -> str:
        return self.concepts[key].label.text

    def noun(self, key: str) -> Noun | None:
        """What the general ontology says of the concept's own name."""
        if key not in self._nouns:
            self._nouns[key] = _noun_of(self.concepts[key])
        return self._nouns[key]

    def heads(self, key: str) -> list[Label]:
        if key not in self._heads:
            concept = self.concepts[key]
            self._heads[key] = list(true_heads(concept, base_label(concept)))
        return self._heads[key]

    def is_ambiguous(self, key: str) -> bool:
        noun = self.noun(key)
        return noun is not None and noun.is_ambiguous

    def general(self, general: GeneralConcept) -> str:
        """The key of a general concept: that of a term with one of its names, or a new one."""
        if general not in self._general:
            names = [
                label
                for language in self._languages
                for name in general.names[language]
                if (noun := look_up(label := Label(name, language))) and noun.is_name
            ]
            # Of "error" and "failure", neither is a kind of the other; both are faults.
            found = list(dict.fromkeys(filter(None, map(self.find, names))))
            given = [key for key in found if self.concepts[key].in_glossary]
            key = (given or found)[0] if given or len(found) == 1 else self.add(names[0])
            self._general[general] = key
            self._take_names(key, general, [label for label in names if not self.find(label)])
        return self._general[general]

    def _take_names(self, key: str, general: GeneralConcept, names: list[Label]) -> None:
        """In a build of two languages, each gives the concept a preferred label."""
        concept = self.concepts[key]
        for label in names:
            self._index(label, key)
        if concept.in_glossary:
            return
        own = concept.label.language
        other = _other_language(own)
        alternatives = {*concept.alternatives, *(name for name in names if name.language == own)}
        translation = concept.translation
        if other in self._languages:
            translation = translation or next((n for n in names if n.language == other), None)
        else:
            alternatives.add(Label(general.names[other][0], other))
        self.concepts[key] = replace(
            concept, alternatives=tuple(sorted(alternatives)), translation=translation
        )

    def lexicon(self, keys: Collection[str]) -> Lexicon:
        """The lexicon with just these concepts."""
        old = self._lexicon
        gone = old.concepts.keys() - set(keys)
        return replace(
            old,
            concepts={key: self.concepts[key] for key in sorted(keys)},
            references=[
                found
                if gone.isdisjoint(reference.key for reference in found)
                else tuple(reference for reference in found if reference.key not in gone)
                for found in old.references
            ],
        )
