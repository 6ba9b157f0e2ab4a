"""States a taxonomy."""

from collections.abc import Iterator
from functools import cache

from ontogen.extractors.taxonomy.model import Relation, Taxonomy
from ontogen.rdf.terms import Names, Term, Triple, decimal, text
from ontogen.rdf.vocabulary import RDF, RDFS, REQ
from ontogen.records import Specification

_PROPERTY_AND_RECORD: dict[Relation, tuple[Term, Term]] = {
    "is-a": (REQ.subconceptOf, REQ.IsALink),
    "part-of": (REQ.partOf, REQ.PartOfLink),
    "suggested": (REQ.suggestedParent, REQ.SuggestedLink),
}
_NAMED_MEMBERS = 3


def taxonomy_triples(
    specification: Specification, taxonomy: Taxonomy, names: Names
) -> Iterator[Triple]:
    yield from _link_triples(taxonomy, names)
    yield from _group_triples(taxonomy, names)

    @cache
    def with_ancestors(key: str) -> list[Term]:
        return [names.concept(found) for found in (key, *taxonomy.ancestors(key))]

    for requirement, references in zip(
        specification.requirements, taxonomy.lexicon.references, strict=False
    ):
        iri = names.requirement(requirement.key)
        for concept in {c for reference in references for c in with_ancestors(reference.key)}:
            yield iri, REQ.concerns, concept


def _link_triples(taxonomy: Taxonomy, names: Names) -> Iterator[Triple]:
    as_decimal = cache(decimal)
    for link in taxonomy.links:
        child, parent = names.concept(link.child), names.concept(link.parent)
        direct, record = _PROPERTY_AND_RECORD[link.relation]
        yield child, direct, parent
        if link.relation == "is-a":
            yield child, RDFS.subClassOf, parent
        iri = names.hashed("relation", link.child, link.relation, link.parent)
        yield iri, RDF.type, record
        yield iri, REQ.child, child
        yield iri, REQ.parent, parent
        yield iri, REQ.method, text(link.method)
        yield iri, REQ.confidence, as_decimal(link.confidence, 2)
        yield iri, REQ.evidence, text(link.evidence)


def _group_triples(taxonomy: Taxonomy, names: Names) -> Iterator[Triple]:
    concepts = taxonomy.lexicon.concepts
    for group in taxonomy.groups:
        members = [key for key in group if key in concepts]
        if len(members) > 1:
            iri = names.hashed("group", *sorted(members))
            label = ", ".join(concepts[key].label.text for key in members[:_NAMED_MEMBERS])
            yield iri, RDF.type, REQ.ConceptGroup
            yield iri, RDFS.label, text(label + (", …" if members[_NAMED_MEMBERS:] else ""))
            yield from ((iri, REQ.groupMember, names.concept(key)) for key in members)
