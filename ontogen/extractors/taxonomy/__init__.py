"""Links concepts into a taxonomy, from evidence only."""

from ontogen.extractors.taxonomy.arrangement import arrange_concepts
from ontogen.extractors.taxonomy.patterns import RelationObservation, observe_relations
from ontogen.extractors.taxonomy.triples import taxonomy_triples

__all__ = ["RelationObservation", "arrange_concepts", "observe_relations", "taxonomy_triples"]
