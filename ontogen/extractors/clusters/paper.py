"""The taxonomy of Ringsquandl and Schraps (2014), from the concepts onwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from threadpoolctl import threadpool_limits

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
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy
from ontogen.language.thesauri import Thesaurus
from ontogen.options import Clustering

_MOST_FEATURES = 1500
_VALUES_OF_K = 16
_SMALLEST_MEAN_CLUSTER = 3
# About the share of such links that are true.
_CONFIDENCE = 0.15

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
    counts = cluster_counts(len(keys), _VALUES_OF_K, _SMALLEST_MEAN_CLUSTER, len(keys))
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
    """A concept keeps the first parent that closes no cycle. The glossary's links come first."""
    concepts = dict(lexicon.concepts)
    links: list[ConceptLink] = []
    taxonomy = Taxonomy(lexicon, ())

    def add(link: ConceptLink) -> bool:
        if acyclic := link.child not in (link.parent, *taxonomy.ancestors(link.parent)):
            taxonomy.parents.setdefault(link.child, []).append(link.parent)
            links.append(link)
        return acyclic

    for child, key in lexicon.glossary_links:
        add(ConceptLink(child, key, "is-a", "glossary", 1.0, "stated in the glossary"))
    for child, (parent, method, reason), size in placements:
        evidence = f"in a cluster of {size} concepts; “{parent.label.text}” is {reason}"
        link = ConceptLink(child, parent.key, "is-a", method, _CONFIDENCE, evidence)
        if child in concepts and child not in taxonomy.parents and add(link):
            concepts.setdefault(parent.key, parent)
    return Taxonomy(replace(lexicon, concepts=concepts), tuple(links), tuple(groups))
