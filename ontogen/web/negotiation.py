"""Chooses the syntax of an answer."""

from collections.abc import Mapping
from typing import TypeVar

import pyoxigraph as ox

Syntax = TypeVar("Syntax", ox.QueryResultsFormat, ox.RdfFormat)

# The first of each table is the default. Short names are what clients put in `format=`.
RESULT_SYNTAXES = {
    "application/sparql-results+json": ox.QueryResultsFormat.JSON,
    "application/sparql-results+xml": ox.QueryResultsFormat.XML,
    "text/csv": ox.QueryResultsFormat.CSV,
    "text/tab-separated-values": ox.QueryResultsFormat.TSV,
    "application/json": ox.QueryResultsFormat.JSON,
    "application/xml": ox.QueryResultsFormat.XML,
    "text/xml": ox.QueryResultsFormat.XML,
    "json": ox.QueryResultsFormat.JSON,
    "xml": ox.QueryResultsFormat.XML,
    "csv": ox.QueryResultsFormat.CSV,
    "tsv": ox.QueryResultsFormat.TSV,
}
GRAPH_SYNTAXES = {
    "text/turtle": ox.RdfFormat.TURTLE,
    "application/rdf+xml": ox.RdfFormat.RDF_XML,
    "application/n-triples": ox.RdfFormat.N_TRIPLES,
    "application/ld+json": ox.RdfFormat.JSON_LD,
    "application/x-turtle": ox.RdfFormat.TURTLE,
    "text/n3": ox.RdfFormat.N3,
    "application/json": ox.RdfFormat.JSON_LD,
    "application/xml": ox.RdfFormat.RDF_XML,
    "turtle": ox.RdfFormat.TURTLE,
    "ttl": ox.RdfFormat.TURTLE,
    "n3": ox.RdfFormat.N3,
    "nt": ox.RdfFormat.N_TRIPLES,
    "xml": ox.RdfFormat.RDF_XML,
    "rdf": ox.RdfFormat.RDF_XML,
    "rdf+xml": ox.RdfFormat.RDF_XML,
    "json": ox.RdfFormat.JSON_LD,
    "json-ld": ox.RdfFormat.JSON_LD,
}


def negotiate(offers: Mapping[str, Syntax], accept: str, named: list[str]) -> Syntax | None:
    """A `format=` that fits wins. Otherwise the Accept header decides, as in RFC 9110."""
    if name := next((name.lower() for name in named if name.lower() in offers), None):
        return offers[name]
    weights = _weights(accept.strip() or "*/*")

    def merit(media_type: str) -> tuple[float, int]:
        ranges = (media_type, f"{media_type.partition('/')[0]}/*", "*/*")
        fitting = ((weights[r], -vagueness) for vagueness, r in enumerate(ranges) if r in weights)
        return next(fitting, (0, 0))

    best = max((name for name in offers if "/" in name), key=merit)
    return offers[best] if merit(best)[0] > 0 else None


def _weights(accept: str) -> dict[str, float]:
    weights = {}
    for item in accept.lower().split(","):
        media_range, *parameters = (piece.strip() for piece in item.split(";"))
        quality = next((p.removeprefix("q=") for p in parameters if p.startswith("q=")), "1")
        try:
            weights[media_range] = float(quality)
        except ValueError:
            continue
    return weights
