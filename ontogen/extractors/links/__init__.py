"""Trace links between customer and design requirements.

Reports read links back, so what finds them is imported only when a build asks for it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from ontogen.extractors.links.model import COVERING, Pair, TraceLink
from ontogen.extractors.links.stated import stated_links
from ontogen.rdf.terms import Names, Triple, decimal, text
from ontogen.rdf.vocabulary import OSLC_RM, RDF, REQ

if TYPE_CHECKING:
    from ontogen.extractors.links.ranking import Ranking
    from ontogen.extractors.rules import RuleSet
    from ontogen.extractors.taxonomy.model import Taxonomy
    from ontogen.job import Job
    from ontogen.records import Specification

_FORMER = (REQ.formerCustomerText, REQ.formerDesignText)


def link_requirements(
    specification: Specification,
    taxonomy: Taxonomy,
    rules: RuleSet,
    job: Job,
    verdicts: Mapping[Pair, bool],
) -> list[TraceLink]:
    """The stated links and the proposed ones. `verdicts` say which pairs a reviewer accepted."""
    stated, tests = stated_links(specification)
    requirements = [each for each in specification.requirements if each.key not in tests]
    if len({requirement.side for requirement in requirements}) < 2:
        return stated
    if job.options.method == "paper":
        from ontogen.extractors.links.paper import chunk_links

        proposed = chunk_links(requirements, rules)
    else:
        known = {(link.customer, link.design): True for link in stated} | dict(verdicts)
        proposed = _ranking(specification, tests, taxonomy, job).proposals(known)
    # What the authors have traced at both ends needs no guess.
    traced = {key for link in stated for key in (link.customer, link.design)}
    return stated + [link for link in proposed if not {link.customer, link.design} <= traced]


def _ranking(
    specification: Specification, tests: set[str], taxonomy: Taxonomy, job: Job
) -> Ranking:
    from ontogen.extractors.links.ranking import Ranking
    from ontogen.extractors.links.similarity import MOST_COMPARED

    requirements, lexicon = specification.requirements, taxonomy.lexicon
    if min(Counter(requirement.side for requirement in requirements).values()) > MOST_COMPARED:
        job.note(
            f"For links, each requirement was compared with the {MOST_COMPARED:,} nearest in topic."
        )
    concerns = (
        (requirement, {reference.key for reference in references})
        for requirement, references in zip(requirements, lexicon.references, strict=False)
        if requirement.key not in tests
    )
    return Ranking(concerns, lexicon.concepts, taxonomy.parents, job.encoders)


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
