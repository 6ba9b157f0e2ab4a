"""Context and compound features of concepts: steps 3 and 4 of Ringsquandl and Schraps."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal

from ontogen.extractors.clusters.contexts import ContextObservation, lemmas_of
from ontogen.extractors.concepts.model import Concept, Lexicon
from ontogen.language.thesauri import Thesaurus
from ontogen.options import Language

# Each concept's key, with how often it has each feature.
Features = dict[str, Counter[str]]
CompoundRule = Literal["i", "ii"]

# A nominalisation's ending, with the endings that its verb may have instead.
_NOMINALISATIONS: dict[Language, dict[str, tuple[str, ...]]] = {
    "en": {
        "ication": ("y",),
        "ation": ("ate", "e", ""),
        "ssion": ("t", "ss"),
        "ion": ("", "e"),
        "ment": ("",),
        "ing": ("e", ""),
        "al": ("e", ""),
    },
    "de": {"lung": ("eln", "len"), "ung": ("en", "n"), "n": ("n",)},
}


def concepts_by_language(lexicon: Lexicon) -> Iterator[tuple[Language, dict[str, Concept]]]:
    """The languages share no verbs, so each is clustered alone."""
    found: dict[Language, dict[str, Concept]] = defaultdict(dict)
    for key, concept in sorted(lexicon.concepts.items()):
        found[concept.label.language][key] = concept
    return iter(sorted(found.items()))


def context_features(
    lexicon: Lexicon, observations: Sequence[ContextObservation], thesauri: Sequence[Thesaurus]
) -> Features:
    verbs = lemmas_of("verb", observations)

    @cache
    def verb_of(noun: str, language: Language) -> str | None:
        for verb in _possible_verbs(noun, language):
            senses = (sense for t in thesauri for sense in t.senses(verb, language))
            if verb in verbs or any(sense.word_class == "verb" for sense in senses):
                return verb
        return None

    features: Features = defaultdict(Counter)
    for references, contexts in zip(lexicon.references, observations, strict=True):
        ordered = sorted(references)
        starts = [reference.start for reference in ordered]
        for start, kind, lemma in contexts:
            place = bisect_right(starts, start)
            if place and start < ordered[place - 1].end:
                key = ordered[place - 1].key
                language = lexicon.concepts[key].label.language
                if feature := verb_of(lemma, language) if kind == "noun" else lemma:
                    features[key][feature] += 1
    return dict(features)


def with_compound_features(
    concepts: Mapping[str, Concept], contexts: Features, rules: Collection[CompoundRule]
) -> Features:
    """The features of these concepts. Those that have none are left out."""
    keys = {concept.label.text.lower(): key for key, concept in concepts.items()}
    features = {}
    for key, concept in concepts.items():
        counts = Counter(contexts.get(key))
        heads = [keys[head.lower()] for head in concept.heads if head.lower() in keys]
        if "i" in rules:
            for head in heads:
                counts.update(contexts.get(head))
        if "ii" in rules and concept.heads and concept.modifier.lower() in keys:
            suffix = concepts[heads[0]].label.text if heads else concept.heads[-1]
            counts[f"has {suffix}"] = 1
        if counts:
            features[key] = counts
    return features


def best_attested(features: Features, most: int) -> list[str]:
    return sorted(sorted(features, key=lambda key: (-features[key].total(), key))[:most])


def _possible_verbs(noun: str, language: Language) -> Iterator[str]:
    for ending, replacements in _NOMINALISATIONS[language].items():
        if noun.endswith(ending) and len(stem := noun.removesuffix(ending)) > 2:
            yield from (stem + replacement for replacement in replacements)
            if ending == "ing" and stem[-1] == stem[-2]:
                yield stem[:-1]
