"""Suggests which concepts are two names of one thing."""

from collections.abc import Container, Sequence

from ontogen.extractors.synonyms.model import SynonymPair
from ontogen.extractors.synonyms.triples import synonym_triples
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.language.words import TaggedWords
from ontogen.records import Specification

__all__ = ["suggest_synonyms", "synonym_triples"]


def suggest_synonyms(
    specification: Specification,
    words: Sequence[TaggedWords],
    taxonomy: Taxonomy,
    dismissed: Container[frozenset[str]],
    job: Job,
) -> list[SynonymPair]:
    if job.options.method == "paper":
        return []
    from ontogen.extractors.synonyms.suggestions import likely_pairs

    pairs = likely_pairs(specification, words, taxonomy, job.encoders)
    return sorted(pair for pair in pairs if frozenset((pair.one, pair.other)) not in dismissed)
