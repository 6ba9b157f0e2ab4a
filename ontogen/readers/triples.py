"""States the requirements as read, with their attributes, hierarchy and stated links."""

from collections.abc import Iterator

from ontogen.rdf.terms import Names, Triple, boolean, integer, text
from ontogen.rdf.vocabulary import DCTERMS, RDF, RDFS, REQ
from ontogen.records import Specification, StatedLink


def requirement_triples(specification: Specification, names: Names) -> Iterator[Triple]:
    # Requirements with the same value share one attribute, which keeps the file small.
    attributes: dict[tuple[str, str], str] = {}
    for requirement in specification.requirements:
        iri, source = names.requirement(requirement.key), requirement.source
        yield iri, RDF.type, REQ.Requirement
        yield iri, DCTERMS.identifier, text(requirement.identifier)
        yield iri, RDFS.label, text(requirement.identifier)
        yield iri, REQ.text, text(requirement.text, requirement.language)
        yield iri, REQ.side, REQ.Customer if requirement.side == "customer" else REQ.Design
        yield iri, REQ.document, text(source.document)
        if source.section:
            yield iri, REQ.section, text(source.section)
        if source.line is not None:
            yield iri, REQ.line, integer(source.line)
        if requirement.module:
            yield iri, REQ.module, text(requirement.module)
        if requirement.parent:
            yield iri, REQ.parentRequirement, names.requirement(requirement.parent)
        for pair in requirement.attributes:
            if pair not in attributes:
                attributes[pair] = names.hashed("attribute", *pair)
            yield iri, REQ.hasAttribute, attributes[pair]
    for (name, value), iri in attributes.items():
        yield iri, RDF.type, REQ.Attribute
        yield iri, REQ.attributeName, text(name)
        yield iri, REQ.attributeValue, text(value)
    for link in specification.links:
        yield from _link_triples(link, names)


def _link_triples(link: StatedLink, names: Names) -> Iterator[Triple]:
    here, there = (
        (REQ.linkTarget, REQ.linkSource) if link.incoming else (REQ.linkSource, REQ.linkTarget)
    )
    other = link.target or link.target_name
    iri = names.hashed("stated-link", link.source, link.kind, other, link.incoming)
    yield iri, RDF.type, REQ.StatedLink
    yield iri, REQ.linkType, text(link.kind)
    yield iri, here, names.requirement(link.source)
    if link.target:
        yield iri, there, names.requirement(link.target)
    else:
        yield iri, REQ.unresolvedEnd, text(link.target_name)
    if link.verifies:
        yield iri, REQ.isVerification, boolean(True)
