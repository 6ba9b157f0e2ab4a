"""K-means, with k chosen by the silhouette coefficient (step 6)."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances, silhouette_score

from ontogen.extractors.clusters.space import Points

MOST_CLUSTERS = 500
# The silhouette needs the distances of all pairs.
SAMPLE = 2500
# Beyond these digits, two points differ only by rounding.
_DIGITS = 3


def cluster_counts(points: int, tries: int, smallest_mean: int) -> list[int]:
    """Values of k at even ratios, from 2 to the one that gives this mean cluster size."""
    most = min(max(points // smallest_mean, 2), MOST_CLUSTERS)
    return sorted({round(k) for k in np.geomspace(2, most, tries)})


def best_clusters(points: Points, counts: Sequence[int], seed: int = 0) -> list[list[int]]:
    """Try each k on a sample, and cluster all points from the best one's centres."""
    points = points.round(_DIGITS)
    sample = points[np.random.default_rng(seed).permutation(len(points))[:SAMPLE]]
    # The silhouette is defined for two clusters or more, of which one has several points.
    most = min(len(np.unique(sample, axis=0)), len(sample) - 1)
    if most < 2:
        labels = np.unique(points, axis=0, return_inverse=True)[1]
    else:
        distances = pairwise_distances(sample)
        possible = sorted({min(k, most) for k in counts})
        trials = (KMeans(k, n_init=1, random_state=seed).fit(sample) for k in possible)
        best = max(
            trials, key=lambda t: silhouette_score(distances, t.labels_, metric="precomputed")
        )
        labels = KMeans(best.n_clusters, init=best.cluster_centers_, n_init=1).fit_predict(points)
    clusters = defaultdict(list)
    for number, label in enumerate(labels.ravel().tolist()):
        clusters[label].append(number)
    return list(clusters.values())
