"""The header and the vocabulary that make a built file self-contained."""

from collections.abc import Iterator

import pyoxigraph as ox

from ontogen.bundled import ONTOLOGIES
from ontogen.rdf.terms import Names, Triple, integer, text
from ontogen.rdf.vocabulary import FORMAT_VERSION, OWL, RDF, RDFS, REQ


def ontology_iri(names: Names) -> str:
    return f"<{names.base.rstrip('/#')}>"


def header_triples(names: Names, checksum: str) -> Iterator[Triple]:
    ontology = ontology_iri(names)
    yield ontology, RDF.type, OWL.Ontology
    yield ontology, RDFS.label, text("Requirements ontology built by ontogen", "en")
    yield ontology, REQ.formatVersion, integer(FORMAT_VERSION)
    yield ontology, REQ.checksum, text(checksum)


def schema_triples() -> Iterator[Triple]:
    # The parser names blank nodes at random; numbering them keeps the output the same.
    blanks: dict[ox.BlankNode, str] = {}

    def term(node: object) -> str:
        if isinstance(node, ox.BlankNode):
            return blanks.setdefault(node, f"_:schema{len(blanks)}")
        return str(node)

    for path in [*sorted((ONTOLOGIES / "schema").glob("*.ttl")), ONTOLOGIES / "iso9126.ttl"]:
        for quad in ox.parse(path=path):
            yield term(quad.subject), term(quad.predicate), term(quad.object)
