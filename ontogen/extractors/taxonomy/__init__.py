"""Links concepts into a taxonomy, from evidence only."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import Lexicon, TermObservation
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy
from ontogen.job import Job
from ontogen.rdf.terms import Names, Triple, decimal, text
from ontogen.rdf.vocabulary import RDF, RDFS, REQ
from ontogen.records import Specification

if TYPE_CHECKING:
    from spacy.tokens import Doc

RelationObservation = tuple[tuple[int, int], ...]


def observe_relations(doc: Doc, terms: TermObservation) -> RelationObservation:
    """The (child, parent) mention numbers of each "parent such as child"."""
    return tuple(
        (number + 1, number)
        for number, (left, right) in enumerate(
            zip(terms.mentions, terms.mentions[1:], strict=False)
        )
        if doc.text[left.end : right.start].strip(" ,(") in ("such as", "z. B.")
    )


def arrange_concepts(
    specification: Specification,
    lexicon: Lexicon,
    observations: Sequence[RelationObservation],
    job: Job,
) -> Taxonomy:
    keys = {concept.label.text: key for key, concept in lexicon.concepts.items()}
    links = [
        ConceptLink(key, keys[head], "is-a", "head", 0.9, f"its head is “{head}”")
        for key, concept in lexicon.concepts.items()
        if (head := next((head for head in concept.heads if head in keys), None))
    ]
    return Taxonomy(lexicon, tuple(links))


def taxonomy_triples(
    specification: Specification, taxonomy: Taxonomy, names: Names
) -> Iterator[Triple]:
    direct = {"is-a": REQ.subconceptOf, "part-of": REQ.partOf, "suggested": REQ.suggestedParent}
    kinds = {"is-a": REQ.IsALink, "part-of": REQ.PartOfLink, "suggested": REQ.SuggestedLink}
    for link in taxonomy.links:
        child, parent = names.concept(link.child), names.concept(link.parent)
        yield child, direct[link.relation], parent
        if link.relation == "is-a":
            yield child, RDFS.subClassOf, parent
        iri = names.hashed("relation", link.child, link.relation, link.parent)
        yield iri, RDF.type, kinds[link.relation]
        yield iri, REQ.child, child
        yield iri, REQ.parent, parent
        yield iri, REQ.method, text(link.method)
        yield iri, REQ.confidence, decimal(link.confidence, 2)
        yield iri, REQ.evidence, text(link.evidence)
    for requirement, references in zip(
        specification.requirements, taxonomy.lexicon.references, strict=False
    ):
        keys = {reference.key for reference in references}
        for key in keys.union(*map(taxonomy.ancestors, keys)):
            yield names.requirement(requirement.key), REQ.concerns, names.concept(key)
