"""States the concepts, acronyms and signals."""

from collections.abc import Iterator

from ontogen.extractors.concepts.model import Lexicon
from ontogen.rdf.terms import Names, Triple, boolean, decimal, text
from ontogen.rdf.vocabulary import OWL, RDF, RDFS, REQ, SKOS
from ontogen.records import Specification


def concept_triples(
    specification: Specification, lexicon: Lexicon, names: Names
) -> Iterator[Triple]:
    for concept in lexicon.concepts.values():
        iri = names.concept(concept.key)
        yield iri, RDF.type, OWL.Class
        yield iri, RDF.type, REQ.Concept
        preferred = [label for label in (concept.label, concept.translation) if label]
        for label in preferred:
            yield iri, SKOS.prefLabel, (literal := text(*label))
            yield iri, RDFS.label, literal
        for label in concept.alternatives:
            if label not in preferred:
                yield iri, SKOS.altLabel, text(*label)
        if concept.definition:
            yield iri, SKOS.definition, text(concept.definition, concept.label.language)
        if concept.in_glossary:
            yield iri, REQ.inGlossary, boolean(True)
    yield from _acronym_triples(specification, lexicon, names)
    yield from _signal_triples(specification, lexicon, names)
    for requirement, citations in zip(specification.requirements, lexicon.citations, strict=False):
        for citation in citations:
            iri = names.named("citation", citation.name.replace(" ", "_"))
            yield names.requirement(requirement.key), REQ.cites, iri
            yield iri, RDF.type, REQ.CitedDocument
            yield iri, RDF.type, REQ[citation.kind]
            yield iri, RDFS.label, text(citation.name)


def _acronym_triples(
    specification: Specification, lexicon: Lexicon, names: Names
) -> Iterator[Triple]:
    def requirements(numbers: tuple[int, ...]) -> list[str]:
        found = specification.requirements
        return [names.requirement(found[number].key) for number in numbers if number < len(found)]

    for acronym in lexicon.acronyms:
        users = requirements(acronym.used_in)
        if not users and not acronym.expansions:
            continue
        iri = names.named("acronym", acronym.text)
        yield iri, RDF.type, REQ.Acronym
        yield iri, RDFS.label, text(acronym.text)
        yield from ((user, REQ.usesAcronym, iri) for user in users)
        for label, key, defined_in in acronym.expansions:
            long_form = names.hashed("longform", acronym.text, *label)
            yield iri, REQ.hasLongForm, long_form
            yield long_form, RDF.type, REQ.LongForm
            yield long_form, RDFS.label, text(*label)
            yield from ((long_form, REQ.definedIn, user) for user in requirements(defined_in))
            if key in lexicon.concepts:
                yield long_form, REQ.standsFor, names.concept(key)


def _signal_triples(
    specification: Specification, lexicon: Lexicon, names: Names
) -> Iterator[Triple]:
    used = lexicon.signals[: len(specification.requirements)]
    for name in {signal.key for found in used for signal in found} | set(lexicon.signal_concepts):
        iri = names.signal(name)
        yield iri, RDF.type, REQ.Signal
        yield iri, RDFS.label, text(name)
        if (key := lexicon.signal_concepts.get(name, "")) in lexicon.concepts:
            yield iri, REQ.standsFor, names.concept(key)
            if found := lexicon.signal_evidence.get(name):
                yield iri, REQ.method, text(found.method)
                yield iri, REQ.confidence, decimal(found.confidence, 2)
                yield iri, REQ.evidence, text(found.evidence)
