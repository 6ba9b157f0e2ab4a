"""The paper's taxonomy: concepts clustered by the verbs and prepositions that they depend on.

The workers import this package too, so scikit-learn is imported only where it is used.
"""

from collections.abc import Sequence

from ontogen.extractors.clusters.contexts import ContextObservation, observe_contexts
from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job

__all__ = ["ContextObservation", "observe_contexts", "paper_taxonomy"]


def paper_taxonomy(
    lexicon: Lexicon, observations: Sequence[ContextObservation], job: Job
) -> Taxonomy:
    from ontogen.extractors.clusters.paper import Setting, cluster_taxonomy

    return cluster_taxonomy(lexicon, observations, job.thesauri, Setting(job.options.clustering))
