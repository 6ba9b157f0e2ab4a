"""Trace links between customer and design requirements.

Reports read links back, so what finds them is imported only when a build asks for it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from ontogen.extractors.links.model import COVERING, Pair, TraceLink
from ontogen.rdf.terms import Names, Triple, decimal, text
from ontogen.rdf.vocabulary import OSLC_RM, RDF, REQ

if TYPE_CHECKING:
    from ontogen.extractors.rules import RuleSet
    from ontogen.extractors.taxonomy.model import Taxonomy
    from ontogen.job import Job
    from ontogen.language.words import Words
    from ontogen.records import Specification

_FORMER = (REQ.formerCustomerText, REQ.formerDesignText)


def link_requirements(
    specification: Specification,
    words: Sequence[Words],
    taxonomy: Taxonomy,
    rules: RuleSet,
    job: Job,
    verdicts: Mapping[Pair, bool],
) -> list[TraceLink]:
    """The stated links and the proposed ones. `verdicts` say which pairs a reviewer accepted."""
    from ontogen.extractors.links.proposals import link_requirements

    return link_requirements(specification, words, taxonomy, rules, job)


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
        for predicate, former in zip(_FORMER, link.former, strict=True):
            if former:
                yield iri, predicate, text(former)
        if link.status in COVERING:
            yield (
                names.requirement(link.design),
                OSLC_RM.satisfies,
                names.requirement(link.customer),
            )
