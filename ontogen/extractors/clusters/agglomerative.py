"""The paper's comparison: a superconcept for every merge of a hierarchical clustering (step 8)."""

from collections.abc import Iterator, Sequence

from scipy.cluster import hierarchy
from sklearn.metrics import pairwise_distances_argmin

from ontogen.extractors.clusters.naming import Namer, Superconcept
from ontogen.extractors.clusters.space import Points, medoid
from ontogen.options import Clustering

# Linkage needs the distances of all pairs.
MOST_LEAVES = 1500


def merge_hierarchy(
    keys: Sequence[str], points: Points, leaves: Sequence[int], linkage: Clustering, namer: Namer
) -> Iterator[tuple[str, Superconcept, int]]:
    """Yield, from the top down, each child with its superconcept and that cluster's size.

    Only the points numbered in `leaves` are merged. Each other one goes beside its nearest leaf.
    """
    merges = hierarchy.linkage(points[leaves], linkage)[:, :2].astype(int).tolist()
    members = [[leaf] for leaf in leaves]
    subsumers = [namer.subsumers(keys[leaf]) for leaf in leaves]
    names = [keys[leaf] for leaf in leaves]
    steps = []
    for left, right in merges:
        merged = sorted(members[left] + members[right])
        members.append(merged)
        subsumers.append(subsumers[left] + subsumers[right])
        parent = namer.superconcept(subsumers[-1], keys[merged[medoid(points[merged])]])
        names.append(parent.concept.key)
        steps += [(names[part], parent, len(merged)) for part in (left, right)]
    yield from reversed(steps)

    first_merge = {child: (parent, size) for child, parent, size in reversed(steps)}
    others = sorted(set(range(len(keys))) - set(leaves))
    nearest = pairwise_distances_argmin(points[others], points[leaves]) if others else ()
    for other, leaf in zip(others, nearest, strict=True):
        yield keys[other], *first_merge[names[leaf]]
