"""Gives German words the stems of their English counterparts in the same specification."""

from collections.abc import Sequence

import numpy as np

from ontogen.extractors.links.features import TRANSLATED_AS, Profile, Stemmer
from ontogen.extractors.links.vectors import centred
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.language.encoder import Encoders

# The encoder puts the words that it does not know close together, so a loose match must be mutual.
_SURE, _SURE_IF_MUTUAL = 0.8, 0.55
_BLOCK = 512


def translate_words(
    profiles: Sequence[Profile], taxonomy: Taxonomy, stemmer: Stemmer, encoders: Encoders
) -> None:
    """Terms of several words are candidates too: Batteriespannung is battery voltage."""
    sides = {(p.requirement.side, p.requirement.language) for p in profiles}
    if not any({("customer", a), ("design", b)} <= sides for a, b in (("de", "en"), ("en", "de"))):
        return
    # Both sides are translated, so that German texts still share their words with each other.
    german = [p for p in profiles if p.requirement.language == "de"]
    english = [p for p in profiles if p.requirement.language == "en"]
    labels = (taxonomy.lexicon.concepts[key].label for p in english for key in p.terms)
    targets = {word.lower() for p in english for _, word in p.words}
    targets |= {label.text.lower() for label in labels if label.language == "en"}
    sources = {word for p in german for _, word in p.words}
    # Names, numbers and loan words are the same in both languages.
    dictionary = {word: word for word in sources if word.lower() in targets and word.isalpha()}
    dictionary |= _nearest(_words(sources - dictionary.keys()), _words(targets), encoders)
    for profile in german:
        profile.words = [
            pair for stem, word in profile.words for pair in _both(stem, word, dictionary, stemmer)
        ]


def _words(candidates: set[str]) -> list[str]:
    return sorted(word for word in candidates if len(word) > 2 and word[0].isalpha())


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


def _both(
    stem: str, word: str, dictionary: dict[str, str], stemmer: Stemmer
) -> list[tuple[str, str]]:
    if word not in dictionary:
        return [(stem, word)]
    translation = dictionary[word]
    shown = word if translation == word else word + TRANSLATED_AS + translation
    return [(stemmer.stem(part, "en"), shown) for part in translation.split()]
