"""Hands a built ontology to the other RDF libraries."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from ontogen.rdf.store import Store
from ontogen.rdf.vocabulary import PREFIXES

if TYPE_CHECKING:
    import rdflib


def to_rdflib(store: Store) -> rdflib.Graph:
    import rdflib

    graph = rdflib.Graph()
    for prefix, iri in PREFIXES.items():
        graph.bind(prefix, iri)
    return graph.parse(data=store.dump(ox.RdfFormat.N_TRIPLES), format="nt")


def to_owlready2(store: Store) -> Any:
    import owlready2

    [header] = store.select("SELECT ?iri { ?iri req:formatVersion ?version }")
    content = io.BytesIO(store.dump(ox.RdfFormat.N_TRIPLES))
    return owlready2.World().get_ontology(header["iri"]).load(fileobj=content, format="ntriples")
