"""PPMI, PCA, k-means and the silhouette, against worked values."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from ontogen.extractors.clusters import kmeans as module
from ontogen.extractors.clusters.kmeans import best_clusters, cluster_counts
from ontogen.extractors.clusters.space import count_matrix, medoid, ppmi, principal_components


def blobs(count, size, spread):
    random = np.random.default_rng(1)
    centres = np.repeat(np.eye(count), size, axis=0)
    return (centres + random.normal(0, spread, centres.shape)).astype(np.float32)


def test_ppmi_of_a_worked_example():
    counts = count_matrix([Counter(open=3, send=1), Counter(send=4)], 10)
    # The columns are "send", which two concepts have, and "open".
    assert ppmi(counts).toarray() == pytest.approx(np.array([[0, 1], [np.log2(1.6), 0]]))


def test_only_the_most_widespread_features_are_kept():
    assert count_matrix([Counter(a=9, b=1), Counter(b=2)], 1).toarray().tolist() == [[1], [2]]


def test_concepts_that_are_all_used_alike_are_one_point():
    points = principal_components(sparse.csr_array(np.ones((3, 2))))
    assert best_clusters(points, [2]) == [[0, 1, 2]]


@pytest.mark.parametrize("sample", [1000, 40])
def test_the_silhouette_finds_the_number_of_clusters(monkeypatch, sample):
    monkeypatch.setattr(module, "SAMPLE", sample)
    clusters = best_clusters(blobs(4, 25, 0.02), range(2, 9))
    assert clusters == [list(range(start, start + 25)) for start in (0, 25, 50, 75)]


def test_the_medoid_is_nearest_the_centroid():
    assert medoid(np.array([[0], [1], [3], [9]], np.float32)) == 2


def test_the_grid_is_bounded():
    counts = cluster_counts(1_000_000, 16, 3)
    assert (counts[0], counts[-1]) == (2, module.MOST_CLUSTERS)
    assert len(counts) <= 16


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=30))
def test_clusters_hold_every_point_once_and_keep_equal_ones_together(rows):
    clusters = best_clusters(np.array(rows, np.float32), [2, 5, 40])
    assert sorted(n for cluster in clusters for n in cluster) == list(range(len(rows)))
    assert sum(len({rows[n] for n in cluster}) for cluster in clusters) == len(set(rows))
