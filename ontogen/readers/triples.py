"""States the requirements as read."""

from collections.abc import Iterator

from ontogen.rdf.terms import Names, Triple, integer, text
from ontogen.rdf.vocabulary import DCTERMS, RDF, RDFS, REQ
from ontogen.records import Specification


def requirement_triples(specification: Specification, names: Names) -> Iterator[Triple]:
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
