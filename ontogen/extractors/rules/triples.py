"""States rules, weights and chunks."""

from collections.abc import Iterator

from ontogen.extractors.rules.model import KEY_TERMS, RuleSet
from ontogen.rdf.terms import Names, Term, Triple, decimal, integer, text
from ontogen.rdf.vocabulary import RDF, RDFS, REQ


def rule_triples(rules: RuleSet, names: Names) -> Iterator[Triple]:
    def term(name: str) -> Term:
        return names.concept(name) if rules.chunks is None else names.hashed("chunk", name)

    for weight in rules.weights:
        iri = names.hashed("weight", weight.side, weight.term)
        yield iri, RDF.type, REQ.TermWeight
        yield iri, REQ.side, REQ[weight.side.title()]
        yield iri, REQ.weightOf, term(weight.term)
        yield iri, REQ.weight, decimal(weight.weight)
        yield iri, REQ.derivedCount, integer(weight.derived)
        yield iri, REQ.requirementCount, integer(weight.requirements)

    for rule in rules.rules:
        iri, measures = names.hashed("rule", rule.side, *rule.terms), rule.measures
        for kind in ("AssociationRule", *rule.kinds):
            yield iri, RDF.type, REQ[kind]
        yield iri, RDFS.label, text(rules.describe(rule))
        yield iri, REQ.side, REQ[rule.side.title()]
        yield from ((iri, REQ.antecedent, term(name)) for name in rule.antecedents)
        yield iri, REQ.consequent, term(rule.consequent)
        yield iri, REQ.support, _share(measures.support)
        yield iri, REQ.confidence, _share(measures.confidence)
        yield iri, REQ.lift, decimal(measures.lift, 2)
        yield iri, REQ.weightedSupport, _share(measures.weighted_support)
        yield iri, REQ.weightedConfidence, _share(measures.weighted_confidence)
        yield iri, REQ.weightedLift, decimal(measures.weighted_lift, 2)
        yield iri, REQ.requirementCount, integer(len(rule.requirements))
        yield from ((iri, REQ.supportedBy, names.requirement(key)) for key in rule.requirements)

    for key, weights in rules.key_terms.items():
        yield names.requirement(key), REQ.weight, decimal(sum(weights.values()) / KEY_TERMS)
        if weights:
            labels = ", ".join(rules.labels.get(name, name) for name in weights)
            yield names.requirement(key), REQ.keyTerms, text(labels)

    if rules.chunks is not None:
        mains = {weight.term: term(weight.term) for weight in rules.weights}
        for chunk, iri in mains.items():
            yield iri, RDF.type, REQ.Chunk
            yield iri, RDFS.label, text(chunk)
        for key, chunks in rules.chunks.items():
            for chunk in filter(mains.get, chunks):
                yield names.requirement(key), REQ.hasChunk, mains[chunk]


def _share(value: float) -> Term:
    """Three significant digits, since a support can be very small."""
    return decimal(float(f"{value:.3g}"), 12)
