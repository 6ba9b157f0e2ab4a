"""The taxonomy of Ringsquandl and Schraps (2014), from the concepts onwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from threadpoolctl import threadpool_limits

from ontogen.extractors.clusters.acyclic import first_parents
from ontogen.extractors.clusters.agglomerative import MOST_LEAVES, merge_hierarchy
from ontogen.extractors.clusters.contexts import ContextObservation
from ontogen.extractors.clusters.features import (
    CompoundRule,
    Features,
    best_attested,
    concepts_by_language,
    context_features,
    with_compound_features,
)
from ontogen.extractors.clusters.kmeans import best_clusters, cluster_counts
from ontogen.extractors.clusters.naming import Namer, Subsumers, Superconcept
from ontogen.extractors.clusters.space import medoid, points_of
from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.taxonomy.hierarchy import STATED, without_cycles
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy, is_a
from ontogen.language.thesauri import Thesaurus
from ontogen.options import Clustering

_MOST_FEATURES = 1500
_VALUES_OF_K = 16
_SMALLEST_MEAN_CLUSTER = 3
# Few such links are true.
_CONFIDENCE = 0.1

_Placement = tuple[str, Superconcept, int]


@dataclass(frozen=True)
class Setting:
    """One cell of the paper's tables. The agglomerative variants use no compound rules."""

    clustering: Clustering = "kmeans"
    rules: tuple[CompoundRule, ...] = ("i", "ii")
    seed: int = 0


def cluster_taxonomy(
    lexicon: Lexicon,
    observations: Sequence[ContextObservation],
    thesauri: Sequence[Thesaurus],
    setting: Setting,
) -> Taxonomy:
    contexts = context_features(lexicon, observations, thesauri)
    rules = setting.rules if setting.clustering == "kmeans" else ()
    placements: list[_Placement] = []
    groups: list[tuple[str, ...]] = []
    # With one thread, sums are added up in one order, and so are the same on every run.
    with threadpool_limits(1):
        for language, concepts in concepts_by_language(lexicon):
            features = with_compound_features(concepts, contexts, rules)
            if len(features) < 2:
                continue
            namer = Namer(concepts, language, thesauri)
            if setting.clustering == "kmeans":
                for members, parent in _named_clusters(features, namer, setting.seed):
                    groups.append(members)
                    placements += [(member, parent, len(members)) for member in members]
            else:
                placements += _merged(features, namer, setting.clustering)
    return _taxonomy(lexicon, placements, groups)


def _named_clusters(
    features: Features, namer: Namer, seed: int
) -> Iterator[tuple[tuple[str, ...], Superconcept]]:
    keys = list(features)
    points = points_of(list(features.values()), _MOST_FEATURES)
    counts = cluster_counts(len(keys), _VALUES_OF_K, _SMALLEST_MEAN_CLUSTER)
    for cluster in best_clusters(points, counts, seed):
        if len(members := tuple(keys[number] for number in cluster)) > 1:
            subsumers = sum(map(namer.subsumers, members), Subsumers())
            yield members, namer.superconcept(subsumers, members[medoid(points[cluster])])


def _merged(features: Features, namer: Namer, linkage: Clustering) -> Iterator[_Placement]:
    chosen = set(best_attested(features, MOST_LEAVES))
    leaves = [number for number, key in enumerate(features) if key in chosen]
    points = points_of(list(features.values()), _MOST_FEATURES)
    return merge_hierarchy(list(features), points, leaves, linkage, namer)


def _taxonomy(
    lexicon: Lexicon, placements: Sequence[_Placement], groups: Sequence[tuple[str, ...]]
) -> Taxonomy:
    """The glossary's links come first. A thesaurus adds only ancestors of known concepts."""
    glossary = (
        is_a(child, parent, "glossary", STATED, "the glossary states it")
        for child, parent in lexicon.glossary_links
    )
    stated = list(without_cycles(glossary))
    links = [*stated, *first_parents((_link(*p) for p in placements), stated)]
    used = set(lexicon.concepts).union(
        *map(Taxonomy(lexicon, tuple(links)).ancestors, lexicon.concepts)
    )
    added = {
        name.concept.key: name.concept for _, name, _ in placements if name.concept.key in used
    }
    return Taxonomy(
        replace(lexicon, concepts=added | lexicon.concepts),
        tuple(link for link in links if link.child in used),
        tuple(groups),
    )


def _link(child: str, superconcept: Superconcept, size: int) -> ConceptLink:
    parent, method, reason = superconcept
    evidence = f"in a cluster of {size} concepts; “{parent.label.text}” is {reason}"
    return ConceptLink(child, parent.key, "is-a", method, _CONFIDENCE, evidence)
