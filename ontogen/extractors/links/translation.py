"""Gives German words the stems of their English counterparts in the same specification."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice, pairwise

import numpy as np

from ontogen.extractors.concepts.model import Concept
from ontogen.extractors.links.profiles import TRANSLATED_AS, Profile, content_words, stem_of
from ontogen.extractors.links.vectors import centred
from ontogen.extractors.links.word_list import Equivalents, Part, WordList
from ontogen.language.encoder import Encoders
from ontogen.language.function_words import JOINERS, PARTICLES
from ontogen.language.inflection import german_noun
from ontogen.language.tokens import tokenise
from ontogen.language.units import in_base_units, is_unit

# The encoder puts the words that it does not know close together, so a loose match must be mutual.
_SURE, _SURE_IF_MUTUAL = 0.8, 0.55
_BLOCK = 512


def crosses_languages(profiles: Sequence[Profile]) -> bool:
    sides = {(p.requirement.side, p.requirement.language) for p in profiles}
    return any({("customer", a), ("design", b)} <= sides for a, b in (("de", "en"), ("en", "de")))


def translate_words(
    profiles: Sequence[Profile], concepts: Mapping[str, Concept], encoders: Encoders
) -> None:
    """The glossary and the word list translate; the encoder matches what they leave over."""
    # Both sides are translated, so that German texts still share their words with each other.
    german = [p for p in profiles if p.requirement.language == "de"]
    english = _English([p for p in profiles if p.requirement.language == "en"], concepts)
    nouns = (german_noun(word) for p in german for _, word in p.words if word.istitle())
    word_list = WordList(nouns, _glossary(concepts.values()))

    sources = [_whole_words(p, word_list) for p in german]
    parts = {word: english.parts(word, word_list) for word in set().union(*sources)}
    every = {part for found in parts.values() for part in found}
    # Known words take part as rivals, so that their equivalents are not guessed for others.
    guesses = _nearest(_words({part.german for part in every}), _words(english.terms), encoders)
    features = {part: english.features(part, guesses.get(part.german)) for part in every}
    for profile, own_words in zip(german, sources, strict=True):
        own_parts = (part for word in own_words for part in parts[word])
        profile.words = [pair for part in own_parts for pair in features[part]]


class _English:
    """The words of the English texts, which decide among a German word's equivalents."""

    def __init__(self, profiles: Sequence[Profile], concepts: Mapping[str, Concept]) -> None:
        self._stems = {stem for p in profiles for stem, _ in p.words}
        self._written = {word for p in profiles for _, word in p.words}
        labels = (concepts[key].label for p in profiles for key in p.terms)
        self.terms = {word.lower() for word in self._written}
        self.terms |= {label.text.lower() for label in labels if label.language == "en"}
        self._units = defaultdict(list)
        for unit in sorted(filter(is_unit, self._written)):
            self._units[in_base_units(Decimal(1), unit)].append(unit)

    def parts(self, word: str, word_list: WordList) -> list[Part]:
        """Names, signals and loan words are the same in both languages, but a Gang is no gang."""
        if word[0].isdigit():
            return [Part(word, ())]
        if word.isupper() or (word not in word_list and word.lower() in self.terms):
            return [Part(word, (word,))]
        found = word_list.parts(word)
        if len(found) > 1 and not is_unit(word):
            return found
        spellings = self._units.get(in_base_units(Decimal(1), word), []) if is_unit(word) else []
        return [Part(word, (*found[0].english, *spellings))]

    def features(self, part: Part, guess: str | None) -> list[tuple[str, str]]:
        """(stem, word as shown) for each equivalent that the English texts use."""
        used = [phrase for phrase in part.english if self._stems.issuperset(self._stems_of(phrase))]
        chosen = used or part.english[:1] or ([guess] if guess else [])
        if not chosen:
            return [(stem_of(part.german, "de"), part.german)]
        return [
            (stem, _shown(part.german, phrase))
            for phrase in chosen
            for stem in self._stems_of(phrase)
        ]

    def _stems_of(self, phrase: str) -> list[str]:
        """As in an English text's features, "switch off" is "switch"."""
        return [stem_of(word, "en") for word in content_words(phrase, "en") or [phrase]]


def _shown(german: str, english: str) -> str:
    return german if german.lower() == english.lower() else german + TRANSLATED_AS + english


def _glossary(concepts: Iterable[Concept]) -> dict[str, Equivalents]:
    """A lone word's language is a guess, so a synonym with a capital may be German too."""
    entries: dict[str, Equivalents] = {}
    for concept in (concept for concept in concepts if concept.in_glossary):
        labels = [concept.label, *filter(None, [concept.translation]), *concept.alternatives]
        english = tuple(label.text for label in labels if label.language == "en")
        for text, language in labels:
            if (language == "de" or text.istitle()) and set(english) - {text}:
                entries[text] = english
    return entries


def _whole_words(profile: Profile, word_list: WordList) -> list[str]:
    verbs = dict(_separated_verbs(profile.requirement.text, word_list))
    words = (word for _, word in profile.words)
    return [german_noun(word) if word.istitle() else verbs.get(word, word) for word in words]


def _separated_verbs(text: str, word_list: WordList) -> Iterator[tuple[str, str]]:
    """“schaltet den Motor ab” has abschalten. A particle ends its clause; a preposition cannot."""
    verbs: list[str] = []
    for token, after in pairwise(tokenise(f"{text} .", "de")):
        if token.key in PARTICLES and (not after.is_word or after.key in JOINERS):
            joined = ((verb, word_list.base_form(token.low + verb)) for verb in reversed(verbs))
            yield from islice(((verb, whole) for verb, whole in joined if whole), 1)
            verbs.clear()
        elif token.text.islower():
            verbs += content_words(token.text, "de")


def _words(candidates: set[str]) -> list[str]:
    words = (word for word in candidates if len(word) > 2 and word[0].isalpha())
    return sorted(word for word in words if not is_unit(word.lower()))


def _nearest(sources: list[str], targets: list[str], encoders: Encoders) -> dict[str, str]:
    if not sources or not targets:
        return {}
    vectors = centred(encoders.encode([*sources, *targets], "multilingual"))
    german, english = vectors[: len(sources)], vectors[len(sources) :]
    matches: list[tuple[int, float]] = []
    rivals = np.zeros(len(targets), np.float32)
    for start in range(0, len(sources), _BLOCK):
        scores = german[start : start + _BLOCK] @ english.T
        matches += zip(scores.argmax(axis=1), scores.max(axis=1), strict=True)
        rivals = np.maximum(rivals, scores.max(axis=0))
    return {
        word: targets[target]
        for word, (target, score) in zip(sources, matches, strict=True)
        if score >= (_SURE_IF_MUTUAL if score == rivals[target] else _SURE)
    }
