"""The query operation of the SPARQL 1.1 Protocol."""

import pyoxigraph as ox
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from ontogen.errors import QueryError
from ontogen.web.answers import NotAcceptable, ProtocolRequest, protocol_answer
from ontogen.web.bodies import read_body
from ontogen.web.negotiation import GRAPH_SYNTAXES, RESULT_SYNTAXES, negotiate
from ontogen.web.query_pool import QueryStopped

_NO_UPDATES = "SPARQL updates are refused: a built ontology is read-only."
_STATUS: dict[type[QueryError], int] = {NotAcceptable: 406, QueryStopped: 503}
_SERVICE_DESCRIPTION = "http://www.w3.org/ns/sparql-service-description#"


async def sparql(request: Request) -> Response:
    try:
        return await _answer(request)
    except HTTPException as refusal:
        return PlainTextResponse(f"{refusal.detail}\n", refusal.status_code)
    except QueryError as error:
        return PlainTextResponse(f"{error}\n", _STATUS.get(type(error), 400))


async def _answer(request: Request) -> Response:
    parameters = await _parameters(request)
    accept = ",".join(request.headers.getlist("accept"))
    formats = [*parameters.getlist("format"), *parameters.getlist("output")]
    if "update" in parameters:
        raise HTTPException(403, _NO_UPDATES)
    if "query" not in parameters and request.method != "POST":
        syntax = negotiate(GRAPH_SYNTAXES, accept, formats) or ox.RdfFormat.TURTLE
        body, media_type = _describe_service(request, syntax), syntax.media_type
    elif len(parameters.getlist("query")) != 1:
        raise HTTPException(400, "A request must have exactly one query.")
    else:
        asked = ProtocolRequest(
            parameters["query"],
            accept,
            formats,
            [iri for iri in parameters.getlist("default-graph-uri") if iri],
            [iri for iri in parameters.getlist("named-graph-uri") if iri],
        )
        body, media_type = await run_in_threadpool(_run, request, asked)
    return Response(body, media_type=media_type, headers={"Vary": "Accept"})


def _run(request: Request, asked: ProtocolRequest) -> tuple[bytes, str]:
    snapshot = request.app.state.snapshots.current()
    answer: tuple[bytes, str] = snapshot.pool.run(protocol_answer, asked)
    return answer


async def _parameters(request: Request) -> QueryParams:
    in_address = request.query_params.multi_items()
    if request.method != "POST":
        return request.query_params
    match request.headers.get("content-type", "").partition(";")[0].strip().lower():
        case "application/x-www-form-urlencoded":
            return QueryParams([*in_address, *QueryParams(await read_body(request)).multi_items()])
        case "application/sparql-query":
            return QueryParams([*in_address, ("query", await read_body(request))])
        case "application/sparql-update":
            raise HTTPException(403, _NO_UPDATES)
    raise HTTPException(415, "Post application/sparql-query or application/x-www-form-urlencoded.")


def _describe_service(request: Request, syntax: ox.RdfFormat) -> bytes:
    offered = sorted({s.iri for s in (*RESULT_SYNTAXES.values(), *GRAPH_SYNTAXES.values())})  # type: ignore[attr-defined]
    description = f"""
        @prefix sd: <{_SERVICE_DESCRIPTION}> .
        <> a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query ;
            sd:resultFormat {", ".join(f"<{iri}>" for iri in offered)} ;
            sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph [ a sd:Graph ] ] ."""
    try:
        address = str(request.url.replace(query=""))
        triples = ox.parse(description, ox.RdfFormat.TURTLE, base_iri=address)
    except ValueError as error:
        raise HTTPException(400, "The Host header is malformed.") from error
    return ox.serialize(triples, format=syntax, prefixes={"sd": _SERVICE_DESCRIPTION}) or b""
