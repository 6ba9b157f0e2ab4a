"""The RDF syntax that goes with a file's extension."""

from pathlib import Path

import pyoxigraph as ox

from ontogen.errors import InputError

FORMATS = {
    ".ttl": ox.RdfFormat.TURTLE,
    ".owl": ox.RdfFormat.RDF_XML,
    ".rdf": ox.RdfFormat.RDF_XML,
    ".nt": ox.RdfFormat.N_TRIPLES,
    ".jsonld": ox.RdfFormat.JSON_LD,
}


def format_of(path: Path) -> ox.RdfFormat:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path}: an ontology's name must end in {', '.join(FORMATS)}.")
    return FORMATS[path.suffix.lower()]
