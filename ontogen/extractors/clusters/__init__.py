"""Clusters concepts by the verbs and prepositions that they depend on.

The workers import this package too, so SciPy is imported only where it is used.
"""

from collections.abc import Sequence

from ontogen.extractors.clusters.contexts import ContextObservation, observe_contexts
from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job

__all__ = ["ContextObservation", "add_clusters", "observe_contexts", "paper_taxonomy"]


def paper_taxonomy(
    lexicon: Lexicon, observations: Sequence[ContextObservation], job: Job
) -> Taxonomy:
    from ontogen.extractors.clusters.paper import Setting, cluster_taxonomy

    return cluster_taxonomy(lexicon, observations, job.thesauri, Setting(job.options.clustering))


def add_clusters(
    taxonomy: Taxonomy, observations: Sequence[ContextObservation], job: Job
) -> Taxonomy:
    """Add groups of related concepts and suggested parents. Nothing asserted changes."""
    from ontogen.extractors.clusters.suggestions import with_clusters

    return with_clusters(taxonomy, observations, job.encoders)
