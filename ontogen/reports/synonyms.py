"""The pairs of concepts that a build suggests as two names of one thing."""

from dataclasses import dataclass

from ontogen.rdf.store import Store, node
from ontogen.rdf.vocabulary import RDF, REQ

_TYPE, _SUGGESTION, _SYNONYM = node(RDF.type), node(REQ.SynonymSuggestion), node(REQ.synonym)
_CONFIDENCE, _EVIDENCE = node(REQ.confidence), node(REQ.evidence)


@dataclass(frozen=True, slots=True)
class SuggestedSynonym:
    """`concepts` are the two IRIs, and `labels` their names."""

    concepts: tuple[str, str]
    labels: tuple[str, str]
    confidence: float
    evidence: str


def suggested_synonyms(store: Store) -> list[SuggestedSynonym]:
    """Each pair once, the surest first."""
    found = []
    for record in store.subjects(_TYPE, _SUGGESTION):
        ends = sorted((quad.object for quad in store.match(record, _SYNONYM)), key=str)
        # An editor that deletes a concept leaves the record with one end.
        if len(ends) == 2:
            one, other = ends
            found.append(
                SuggestedSynonym(
                    (one.value, other.value),
                    (store.label(one), store.label(other)),
                    float(store.value(record, _CONFIDENCE)),
                    store.value(record, _EVIDENCE),
                )
            )
    return sorted(found, key=lambda pair: (-pair.confidence, pair.concepts))
