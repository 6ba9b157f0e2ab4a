"""What kind of thing a noun names, by the general concepts that come with ontogen."""

from functools import cache, lru_cache

from ontogen.extractors.parts.grammar.values import MORE_QUANTITIES, MORE_TIMES
from ontogen.language.general_ontology import LANGUAGES, general_concepts
from ontogen.language.morphology import fold
from ontogen.language.parsed import Word
from ontogen.language.phrases import spellings
from ontogen.options import Language

_ENDINGS: dict[Language, tuple[str, ...]] = {
    "en": ("s", "es"),
    "de": ("e", "n", "s", "en", "es", "se", "sen"),
}
# A shorter end of a German compound is too often a mere syllable.
_SHORTEST_HEAD = 4


def names_time(word: Word) -> bool:
    return kind_of(word) == "Time"


def names_quantity(word: Word) -> bool:
    return kind_of(word) in ("Time", "Quantity", "Property")


def kind_of(word: Word, inflected: bool = True) -> str:
    """The top general concept, such as "Vehicle", but "Time" for times. Empty if unknown."""
    return _kind(word.low.rpartition("-")[2], word.language, inflected)


@lru_cache(maxsize=1 << 14)
def _kind(low: str, language: Language, inflected: bool) -> str:
    kinds, noun = _kinds()[language], fold(low)
    last = len(noun) - _SHORTEST_HEAD if language == "de" else 0
    for start in range(max(last, 0) + 1):
        head = noun[start:]
        forms = [head.removesuffix(ending) for ending in (_ENDINGS[language] if inflected else ())]
        for form in (head, *forms, head.replace("ies", "y")):
            if form in kinds and (not start or len(form) >= _SHORTEST_HEAD):
                return kinds[form]
    return ""


@cache
def _kinds() -> dict[Language, dict[str, str]]:
    kinds: dict[Language, dict[str, str]] = {language: {} for language in LANGUAGES}
    # Where a noun has several senses, that of a quantity counts.
    concepts = sorted(general_concepts().values(), key=lambda c: c.branch == "Quantity")
    for language, known in kinds.items():
        for concept in concepts:
            kind = "Time" if concept.identifier == "Time" else concept.branch
            known.update((fold(noun.lower()), kind) for noun in concept.nouns(language))
        known.update((fold(noun), "Quantity") for noun in spellings(MORE_QUANTITIES, language))
        known.update((fold(noun), "Time") for noun in spellings(MORE_TIMES, language))
    return kinds
