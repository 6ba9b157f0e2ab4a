"""K-means, with k chosen by the silhouette coefficient (step 6).

It is written on NumPy because importing scikit-learn takes longer than a small build may.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontogen.extractors.clusters.space import Points, nearest, squared_distances

Labels = NDArray[np.intp]

MOST_CLUSTERS = 500
SAMPLE = 2500
_MOST_ROUNDS = 30
# Nearer than this, two points differ only by rounding.
_SAME_POINT = 1e-3


def cluster_counts(points: int, tries: int, smallest_mean: int, largest_mean: int) -> list[int]:
    """Values of k at even ratios, between those that give these mean cluster sizes."""
    most = min(max(points // smallest_mean, 2), MOST_CLUSTERS)
    fewest = min(max(points // largest_mean, 2), most)
    return sorted({round(k) for k in np.geomspace(fewest, most, tries)})


def best_clusters(points: Points, counts: Sequence[int], seed: int = 0) -> list[list[int]]:
    """Try each k on a sample, and cluster all points from the best one's centres."""
    random = np.random.default_rng(seed)
    sample = points[random.permutation(len(points))[:SAMPLE]]
    squared = squared_distances(sample, sample)
    squared[squared < _SAME_POINT] = 0
    seeds = _spread_seeds(squared, max(counts), random)
    distances = np.sqrt(squared, out=squared)
    trials = [kmeans(sample, sample[seeds[:k]]) for k in {min(k, len(seeds)): 0 for k in counts}]
    centres, _ = max(trials, key=lambda trial: float(silhouettes(distances, trial[1]).mean()))
    clusters = defaultdict(list)
    for number, label in enumerate(kmeans(points, centres)[1].tolist()):
        clusters[label].append(number)
    return list(clusters.values())


def kmeans(points: Points, centres: Points) -> tuple[Points, Labels]:
    """Lloyd's algorithm. A centre that loses all its points is dropped."""
    labels = np.full(len(points), -1)
    for _ in range(_MOST_ROUNDS):
        before, labels = labels, np.unique(nearest(points, centres), return_inverse=True)[1]
        if np.array_equal(before, labels):
            break
        centres = _sums(points, labels) / np.bincount(labels).astype(np.float32)[:, None]
    return centres, labels


def silhouettes(distances: Points, labels: Labels) -> NDArray[np.float64]:
    """Rousseeuw's coefficient of each point; 0 for one that is alone in its cluster."""
    sizes, everyone = np.bincount(labels), np.arange(len(labels))
    if len(sizes) < 2:
        return np.zeros(len(labels))
    sums = _sums(distances, labels)
    own = sums[labels, everyone] / np.maximum(sizes[labels] - 1, 1)
    sums[labels, everyone] = np.inf
    other = (sums / sizes[:, None]).min(axis=0)
    return np.where(sizes[labels] > 1, (other - own) / np.maximum(np.maximum(own, other), 1e-9), 0)


def _spread_seeds(squared: Points, count: int, random: np.random.Generator) -> list[int]:
    """The k-means++ choice. Its first k seeds are also its choice for k clusters."""
    seeds = [0]
    gaps = squared[0].astype(float)
    while len(seeds) < count and (running := gaps.cumsum())[-1] > 0:
        seeds.append(int(np.searchsorted(running, random.random() * running[-1], "right")))
        np.minimum(gaps, squared[seeds[-1]], out=gaps)
    return seeds


def _sums(rows: Points, labels: Labels) -> Points:
    ones, places = np.ones(len(labels), np.float32), np.arange(len(labels) + 1)
    return np.asarray(sparse.csc_array((ones, labels, places)) @ rows)
