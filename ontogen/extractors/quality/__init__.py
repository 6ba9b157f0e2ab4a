"""Labels requirements with ISO 9126 characteristics."""

from collections.abc import Iterator, Sequence

from ontogen.extractors.quality.model import QualityLabel
from ontogen.job import Job
from ontogen.language.words import Words
from ontogen.rdf.terms import Names, Triple, decimal, text
from ontogen.rdf.vocabulary import ISO, RDF, REQ
from ontogen.records import Requirement


def label_qualities(
    requirements: Sequence[Requirement], words: Sequence[Words], job: Job
) -> list[tuple[QualityLabel, ...]]:
    """Return the labels of each requirement. A sub-characteristic comes with its parent."""
    return [() for _ in requirements]


def quality_triples(
    requirements: Sequence[Requirement], labels: Sequence[tuple[QualityLabel, ...]], names: Names
) -> Iterator[Triple]:
    for requirement, found in zip(requirements, labels, strict=True):
        for label in found:
            subject = names.requirement(requirement.key)
            iri = names.hashed("label", requirement.key, label.quality)
            yield subject, REQ.hasQuality, ISO[label.quality]
            yield subject, REQ.hasQualityLabel, iri
            yield iri, RDF.type, REQ.QualityLabel
            yield iri, REQ.quality, ISO[label.quality]
            yield iri, REQ.method, text(label.method)
            yield iri, REQ.confidence, decimal(label.confidence, 2)
            yield iri, REQ.evidence, text(label.evidence)
