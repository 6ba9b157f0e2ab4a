"""Suggests which concepts are two names of one thing."""

from ontogen.extractors.synonyms.triples import synonym_triples

__all__ = ["synonym_triples"]
