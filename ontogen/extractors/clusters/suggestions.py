"""The default's use of clusters: groups of related concepts, and a few suggested parents.

A shared context is weak evidence. So a group's members must be close in meaning too, and a parent
is suggested only when a close neighbour has it and the concept's own wording points there too.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ontogen.extractors.clusters.acyclic import first_parents
from ontogen.extractors.clusters.contexts import ContextObservation, lemmas_of
from ontogen.extractors.clusters.features import (
    Features,
    best_attested,
    concepts_by_language,
    context_features,
)
from ontogen.extractors.clusters.kmeans import best_clusters, cluster_counts
from ontogen.extractors.clusters.space import count_matrix, ppmi, principal_components, unit_rows
from ontogen.extractors.concepts.model import Concept
from ontogen.extractors.taxonomy.classifier import guess_branches
from ontogen.extractors.taxonomy.general import look_up
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy
from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.options import Language

MOST_CONCEPTS = 1500
MOST_SUGGESTIONS = 50
_MOST_FEATURES = 400
_VALUES_OF_K = 3
_MEAN_CLUSTER_SIZES = 4, 8
_CORE_SIZES = range(3, 13)
# A core is a set of concepts that are used alike. Each costs the encoding of its labels.
_FEWEST_CORES = 10
_TEXTS_PER_CORE = 40
_GROUP_COSINE = 0.5
# The multilingual encoder finds all short terms more alike than the English one does.
_MEANING_COSINE: dict[Language, float] = {"en": 0.35, "de": 0.5}
_NEIGHBOUR_COSINE = 0.3
_MOST_ASKED = 300
_MOST_WITNESSES = 8
_LIKELY = 0.25
_CONFIDENCE = 0.3
# Words that any concept may depend on.
_EMPTY_CONTEXTS = frozenset(
    """be have do use provide include contain allow support make need require of
    sein haben werden müssen sollen können dürfen verwenden nutzen enthalten geben gelten erfolgen
    von vom""".split()
)

_Cosines = NDArray[np.float64]


class _Guess(NamedTuple):
    link: ConceptLink
    likeness: float


def with_clusters(
    taxonomy: Taxonomy, observations: Sequence[ContextObservation], encoders: Encoders
) -> Taxonomy:
    """Even if every suggestion is accepted, there is no cycle."""
    contexts = context_features(taxonomy.lexicon, observations, ())
    prepositions = lemmas_of("preposition", observations)
    most_cores = max(_FEWEST_CORES, len(observations) // _TEXTS_PER_CORE)
    groups: list[tuple[str, ...]] = []
    guesses: list[_Guess] = []
    with threadpool_limits(1):
        for language, concepts in concepts_by_language(taxonomy.lexicon):
            cores, neighbours = [], {}
            features = {key: row for key in concepts if (row := _telling(contexts.get(key)))}
            for members, cosines in _clusters(features):
                cores += [
                    [concepts[key] for key in core]
                    for core in _close_sets(members, cosines > _GROUP_COSINE)
                    if len(core) in _CORE_SIZES and _in_common(features, core) - prepositions
                ]
                for key, is_near in zip(members, cosines > _NEIGHBOUR_COSINE, strict=True):
                    if key not in taxonomy.parents:
                        near = compress(members, is_near)
                        placed = [other for other in near if other in taxonomy.parents]
                        if alike := _sharing_a_verb(key, placed, features, prepositions):
                            neighbours[key] = alike
            cores.sort(key=lambda core: -min(contexts[concept.key].total() for concept in core))
            asked = sorted(neighbours, key=lambda key: -features[key].total())[:_MOST_ASKED]
            asked_of = {key: neighbours[key] for key in asked}
            guesses += _guesses(asked_of, features, taxonomy, encoders)
            groups += _alike_in_meaning(cores[:most_cores], language, encoders)
    guesses.sort(key=lambda guess: (-guess.likeness, guess.link.child))
    settled = (link for link in taxonomy.links if link.relation != "part-of")
    suggested = first_parents((guess.link for guess in guesses), settled)
    return replace(
        taxonomy,
        links=(*taxonomy.links, *islice(suggested, MOST_SUGGESTIONS)),
        groups=(*taxonomy.groups, *groups),
    )


def _telling(counts: Counter[str] | None) -> Counter[str]:
    return Counter({word: n for word, n in (counts or {}).items() if word not in _EMPTY_CONTEXTS})


def _clusters(features: Features) -> Iterator[tuple[list[str], _Cosines]]:
    """Unit length keeps the often named concepts from each forming a cluster of their own."""
    keys = best_attested(features, MOST_CONCEPTS)
    if len(keys) < 2 * _CORE_SIZES.start:
        return
    weights = unit_rows(ppmi(count_matrix([features[key] for key in keys], _MOST_FEATURES)))
    counts = cluster_counts(len(keys), _VALUES_OF_K, *_MEAN_CLUSTER_SIZES)
    rows = weights.toarray()
    for cluster in best_clusters(principal_components(weights), counts):
        if len(cluster) >= _CORE_SIZES.start:
            cosines = rows[cluster] @ rows[cluster].T
            np.fill_diagonal(cosines, 0)
            yield [keys[number] for number in cluster], cosines


def _close_sets(members: Sequence[str], close: NDArray[np.bool_]) -> Iterator[tuple[str, ...]]:
    """The best connected member with those that are close to it, then the same of the rest."""
    close = close & ~np.eye(len(members), dtype=bool)
    while close.any():
        centre = close.sum(axis=1).argmax()
        taken = close[centre].copy()
        taken[centre] = True
        yield tuple(compress(members, taken))
        close[taken] = close[:, taken] = False


def _alike_in_meaning(
    cores: Sequence[Sequence[Concept]], language: Language, encoders: Encoders
) -> Iterator[tuple[str, ...]]:
    """Encoding every label would cost too much, so meaning only sifts what context has found."""
    labels = [concept.label.text for core in cores for concept in core]
    vectors = dict(zip(labels, encoders.encode(labels, ENCODER_OF[language]), strict=True))
    for core in cores:
        meanings = np.array([vectors[concept.label.text] for concept in core])
        alike = meanings @ meanings.T > _MEANING_COSINE[language]
        yield from _close_sets([concept.key for concept in core], alike)


def _in_common(features: Features, keys: Sequence[str]) -> set[str]:
    return set.intersection(*(set(features[key]) for key in keys))


def _sharing_a_verb(
    key: str, others: Iterable[str], features: Features, prepositions: set[str]
) -> list[str]:
    sharing = (other for other in others if _in_common(features, [key, other]) - prepositions)
    return list(islice(sharing, _MOST_WITNESSES))


def _guesses(
    neighbours: Mapping[str, Sequence[str]],
    features: Features,
    taxonomy: Taxonomy,
    encoders: Encoders,
) -> Iterator[_Guess]:
    """A neighbour's branch of the general ontology, if the classifier favours it too."""
    concepts = taxonomy.lexicon.concepts
    guesses = guess_branches([concepts[key].label for key in neighbours], encoders)
    for key, others in neighbours.items():
        branch, likeness = max(guesses[concepts[key].label].items(), key=lambda item: item[1])
        if likeness < _LIKELY or concepts[key].label.text.isupper():
            continue
        above = {other: _named(branch, other, taxonomy) for other in others}
        if witnesses := [other for other in others if above[other]]:
            names = [concepts[other].label.text for other in witnesses]
            verbs = _quoted(sorted(_in_common(features, [key, witnesses[0]])))
            evidence = f"used with {verbs}, like {_quoted(names)}"
            link = ConceptLink(
                key, above[witnesses[0]], "suggested", "cluster", _CONFIDENCE, evidence
            )
            yield _Guess(link, likeness)


def _named(branch: str, key: str, taxonomy: Taxonomy) -> str:
    """The concept's ancestor that stands for this branch of the general ontology, if any."""
    for ancestor in sorted(taxonomy.ancestors(key)):
        noun = look_up(taxonomy.lexicon.concepts[ancestor].label)
        if noun and noun.is_name and noun.meanings[0].identifier == branch:
            return ancestor
    return ""


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in words[:3])
