"""What the query workers do. Results are serialised there, under the same limits."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyoxigraph as ox

from ontogen.errors import QueryError
from ontogen.rdf.store import Store
from ontogen.reports.queries import Query, run_query
from ontogen.tables import Table, file_content
from ontogen.web.negotiation import GRAPH_SYNTAXES, RESULT_SYNTAXES, negotiate


class NotAcceptable(QueryError):
    """No syntax of this kind of answer is one that the client takes."""


@dataclass(frozen=True)
class ProtocolRequest:
    sparql: str
    accept: str
    formats: list[str]
    default_graphs: list[str]
    named_graphs: list[str]


def protocol_answer(store: Store, request: ProtocolRequest) -> tuple[bytes, str]:
    """Return the body and its media type."""
    results = store.execute(request.sparql, None, **_dataset(request))
    try:
        if isinstance(results, ox.QueryTriples):
            if graph := negotiate(GRAPH_SYNTAXES, request.accept, request.formats):
                return results.serialize(format=graph) or b"", graph.media_type
        elif table := negotiate(RESULT_SYNTAXES, request.accept, request.formats):
            return results.serialize(format=table) or b"", table.media_type
    except (OSError, RuntimeError) as error:
        raise QueryError(f"The query failed: {error}") from error
    offers = GRAPH_SYNTAXES if isinstance(results, ox.QueryTriples) else RESULT_SYNTAXES
    raise NotAcceptable(f"This answer is available as {', '.join(list(offers)[:4])}.")


def _dataset(request: ProtocolRequest) -> dict[str, list[ox.NamedNode]]:
    if not (request.default_graphs or request.named_graphs):
        return {}
    try:
        return {
            "default_graph": [ox.NamedNode(iri) for iri in request.default_graphs],
            "named_graphs": [ox.NamedNode(iri) for iri in request.named_graphs],
        }
    except ValueError as error:
        raise QueryError(f"A graph's name is no IRI: {error}") from error


def table_page(
    store: Store, query: Query, parameters: Mapping[str, str], rows: slice
) -> tuple[Table, int]:
    """Return some of the rows, and how many there are."""
    table = run_query(store, query, parameters)
    return Table(table.columns, table.rows[rows]), len(table.rows)


def table_file(store: Store, query: Query, parameters: Mapping[str, str], suffix: str) -> bytes:
    return file_content(run_query(store, query, parameters), suffix)
