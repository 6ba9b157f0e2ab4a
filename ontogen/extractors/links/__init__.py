"""Links customer requirements to the design requirements that implement them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ontogen.extractors.links.model import TraceLink
from ontogen.extractors.rules import RuleSet
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.language.encoder import EncoderName
from ontogen.language.words import Words
from ontogen.rdf.terms import Names, Triple, decimal, text
from ontogen.rdf.vocabulary import OSLC_RM, RDF, REQ
from ontogen.records import Specification


def link_requirements(
    specification: Specification,
    words: Sequence[Words],
    taxonomy: Taxonomy,
    rules: RuleSet,
    job: Job,
) -> list[TraceLink]:
    """Return the stated links between the two sides, and the proposed ones."""
    requirements = specification.requirements
    customers = [r for r in requirements if r.side == "customer"]
    designs = [r for r in requirements if r.side == "design"]
    links = stated_links(specification)
    if not customers or not designs or job.options.method == "paper":
        return list(links.values())
    english = all(r.language == "en" for r in requirements)
    name: EncoderName = "english" if english else "multilingual"
    vectors = job.encoders.encode([r.text for r in designs], name)
    for customer in customers:
        scores = vectors @ job.encoders.encode([customer.text], name)[0]
        design, score = designs[scores.argmax()], float(scores.max())
        if score > 0.5:
            link = TraceLink(
                customer.key, design.key, "Proposed", score, "similarity", ("meaning",)
            )
            links.setdefault((customer.key, design.key), link)
    return list(links.values())


def stated_links(specification: Specification) -> dict[tuple[str, str], TraceLink]:
    """The documents' own links between the sides. A link to a test is no implementation."""
    sides = {requirement.key: requirement.side for requirement in specification.requirements}
    kinds = defaultdict(set)
    for link in specification.links:
        if link.target and not link.verifies and sides[link.source] != sides[link.target]:
            ends = (link.source, link.target)
            kinds[ends if sides[link.source] == "customer" else ends[::-1]].add(link.kind)
    return {
        ends: TraceLink(
            *ends, "Stated", 1.0, "stated", tuple(f"stated as “{k}”" for k in sorted(v))
        )
        for ends, v in kinds.items()
    }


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
        if link.status != "Proposed":
            yield (
                names.requirement(link.design),
                OSLC_RM.satisfies,
                names.requirement(link.customer),
            )
