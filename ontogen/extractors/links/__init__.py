"""Links customer requirements to the design requirements that implement them."""

from collections.abc import Iterator, Sequence

from ontogen.extractors.links.model import TraceLink
from ontogen.extractors.rules import RuleSet
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.language.words import Words
from ontogen.rdf.terms import Names, Triple, decimal, text
from ontogen.rdf.vocabulary import RDF, REQ
from ontogen.records import Specification


def link_requirements(
    specification: Specification,
    words: Sequence[Words],
    taxonomy: Taxonomy,
    rules: RuleSet,
    job: Job,
) -> list[TraceLink]:
    """Return the stated links between the two sides, and the proposed ones."""
    return []


def link_triples(links: Sequence[TraceLink], names: Names) -> Iterator[Triple]:
    for link in links:
        iri = names.hashed("link", link.customer, link.design)
        yield iri, RDF.type, REQ.TraceLink
        yield iri, REQ.customerRequirement, names.requirement(link.customer)
        yield iri, REQ.designRequirement, names.requirement(link.design)
        yield iri, REQ.status, REQ[link.status]
        yield iri, REQ.score, decimal(link.score, 2)
        yield iri, REQ.method, text(link.method)
        for reason in link.reasons:
            yield iri, REQ.evidence, text(reason)
