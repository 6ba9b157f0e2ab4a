"""States the suggested synonyms."""

from collections.abc import Iterable, Iterator

from ontogen.extractors.synonyms.model import SynonymPair
from ontogen.rdf.terms import Names, Triple, decimal, text
from ontogen.rdf.vocabulary import RDF, REQ


def synonym_triples(pairs: Iterable[SynonymPair], names: Names) -> Iterator[Triple]:
    for pair in pairs:
        one, other = names.concept(pair.one), names.concept(pair.other)
        yield one, REQ.suggestedSynonym, other
        yield other, REQ.suggestedSynonym, one
        record = names.hashed("relation", pair.one, "synonym", pair.other)
        yield record, RDF.type, REQ.SynonymSuggestion
        yield record, REQ.synonym, one
        yield record, REQ.synonym, other
        yield record, REQ.method, text("synonyms")
        yield record, REQ.confidence, decimal(pair.confidence, 2)
        yield record, REQ.evidence, text(pair.evidence)
