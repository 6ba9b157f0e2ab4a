import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import rdflib
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore

from ontogen import InputError
from ontogen.options import ServeOptions
from ontogen.web.server import create_app

TEXT = "Die Tür muss öffnen."
SELECT = "SELECT ?text { ?r a req:Requirement ; req:text ?text }"
CONSTRUCT = "CONSTRUCT WHERE { ?r a req:Requirement ; req:text ?text }"
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
FRIEND = "https://friend.example"
TOKEN = "a-token-of-proper-length"


@pytest.fixture(scope="module")
def built(build):
    return build([TEXT]).source


@pytest.fixture(scope="module")
def client(serve, built):
    with httpx.Client(base_url=serve(built, allowed_origins=(FRIEND,)), timeout=60) as client:
        yield client


def texts(response):
    assert response.status_code == 200, response.text
    return [row["text"]["value"] for row in response.json()["results"]["bindings"]]


def test_get_and_both_kinds_of_post(client):
    form = {"content-type": "application/x-www-form-urlencoded; charset=UTF-8"}
    direct = {"content-type": "application/sparql-query"}
    assert texts(client.get("/sparql", params={"query": SELECT})) == [TEXT]
    assert texts(client.post("/sparql", data={"query": SELECT}, headers=form)) == [TEXT]
    assert texts(client.post("/sparql", content=SELECT, headers=direct)) == [TEXT]


@pytest.mark.parametrize(
    ("query", "accept", "named", "media_type"),
    [
        (SELECT, "application/sparql-results+xml", "", "application/sparql-results+xml"),
        (SELECT, "text/csv;q=0.5, text/tab-separated-values", "", "text/tab-separated-values"),
        (SELECT, "text/*", "", "text/csv"),
        (SELECT, "*/*", "csv", "text/csv"),
        (SELECT, "*/*", "turtle", "application/sparql-results+json"),
        (CONSTRUCT, "*/*", "", "text/turtle"),
        (CONSTRUCT, "text/csv, application/n-triples;q=0.1", "", "application/n-triples"),
    ],
)
def test_content_negotiation(client, query, accept, named, media_type):
    parameters = {"query": query, "format": named}
    response = client.get("/sparql", params=parameters, headers={"accept": accept})
    assert response.headers["content-type"].partition(";")[0] == media_type
    assert TEXT in response.text


@pytest.mark.parametrize(
    ("request_", "status", "message"),
    [
        ({"data": {"query": "SELECT nonsense"}}, 400, "line 1: “nonsense”"),
        ({"data": {"query": [SELECT, SELECT]}}, 400, "exactly one"),
        ({"data": {"query": "ASK { SERVICE <a:b> {} }"}}, 400, "SERVICE is refused"),
        ({"data": {"query": "CLEAR ALL"}}, 400, "read-only"),
        ({"data": {"update": "CLEAR ALL"}}, 403, "read-only"),
        ({"headers": {"content-type": "application/sparql-update"}}, 403, "read-only"),
        ({"data": {"query": SELECT}, "headers": {"accept": "image/png"}}, 406, "text/csv"),
        ({"data": {"query": "#" * 1_000_001}}, 413, "at most"),
        ({"json": {"query": SELECT}}, 415, "application/sparql-query"),
    ],
)
def test_refusals_name_their_cause(client, request_, status, message):
    response = client.post("/sparql", **request_)
    assert response.status_code == status
    assert message in response.text


def test_the_service_describes_itself(client):
    graph = rdflib.Graph().parse(data=client.get("/sparql").text, format="turtle")
    endpoint = rdflib.URIRef("http://www.w3.org/ns/sparql-service-description#endpoint")
    assert [str(url) for url in graph.objects(None, endpoint)] == [f"{client.base_url}/sparql"]


@pytest.mark.parametrize("method", [SPARQLWrapper.GET, SPARQLWrapper.POST])
def test_sparqlwrapper(client, method):
    wrapper = SPARQLWrapper.SPARQLWrapper(f"{client.base_url}/sparql", returnFormat="json")
    wrapper.setMethod(method)
    wrapper.setQuery(SELECT)
    assert wrapper.queryAndConvert()["results"]["bindings"][0]["text"]["value"] == TEXT
    wrapper.setReturnFormat(SPARQLWrapper.XML)
    wrapper.setQuery(CONSTRUCT)
    assert len(wrapper.queryAndConvert()) == 2


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflibs_store(client, method):
    graph = rdflib.Graph(SPARQLStore(f"{client.base_url}/sparql", method=method))
    assert [str(row.text) for row in graph.query(SELECT)] == [TEXT]
    assert list(graph.subjects(rdflib.DCTERMS.identifier, rdflib.Literal("R1")))


def test_hosts_and_origins_are_checked(client):
    def ask(**headers):
        return client.get("/sparql", params={"query": SELECT}, headers=headers)

    assert ask(host="rebound.example").status_code == 403
    assert ask(host="localhost:1").status_code == 200
    assert ask(origin="https://stranger.example").status_code == 403
    assert ask(**{"sec-fetch-site": "cross-site"}).status_code == 403
    assert ask(origin=FRIEND).headers["access-control-allow-origin"] == FRIEND
    assert "access-control-allow-origin" not in ask().headers
    preflight = {"origin": FRIEND, "access-control-request-method": "POST"}
    assert client.options("/sparql", headers=preflight).status_code == 200
    assert client.get("/", headers={"origin": FRIEND}).status_code == 403


def test_beyond_loopback_needs_a_token(serve, built):
    with pytest.raises(InputError, match="needs a token"):
        create_app(built, ServeOptions(host="0.0.0.0"))
    with pytest.raises(InputError, match="name one origin"):
        create_app(built, ServeOptions(allowed_origins=("*",)))
    with httpx.Client(base_url=serve(built, host="0.0.0.0", token=TOKEN)) as client:
        assert [client.get(path).status_code for path in ("/", "/sparql")] == [401, 401]
        assert client.get("/", auth=("", "wrong")).status_code == 401
        assert client.get("/", auth=("anyone", TOKEN)).status_code == 200
        assert client.get("/sparql", headers={"authorization": f"Bearer {TOKEN}"}).is_success


def test_runaways_are_stopped_while_others_are_answered(serve, built):
    address = serve(built, time_limit=4, memory_limit=100)
    with httpx.Client(base_url=address, timeout=60) as client, ThreadPoolExecutor() as clients:

        def ask(query):
            return client.post("/sparql", data={"query": query})

        runaways = [clients.submit(ask, ENDLESS) for _ in range(2)]
        assert texts(ask(SELECT)) == [TEXT]
        assert not any(runaway.done() for runaway in runaways)
        for runaway in runaways:
            assert runaway.result().status_code == 503
            assert "time limit of 4 s" in runaway.result().text
        assert "memory limit" in ask("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }").text
        assert ask("ASK " + "{" * 100_000 + "}" * 100_000).status_code in (400, 503)
        assert texts(ask(SELECT)) == [TEXT]


@pytest.mark.parametrize("served", ["req.ttl", "store"])
def test_a_rebuild_is_picked_up(serve, build, tmp_path, served):
    def rebuild(text):
        build([text], output=tmp_path / "req.ttl", store=tmp_path / "store")

    rebuild("The door shall open.")
    with httpx.Client(base_url=serve(tmp_path / served), timeout=60) as client:
        assert texts(client.get("/sparql", params={"query": SELECT})) == ["The door shall open."]
        rebuild("The seat shall move.")
        assert texts(client.get("/sparql", params={"query": SELECT})) == ["The seat shall move."]
        assert "seat" in client.get("/requirements").text
        (tmp_path / "req.ttl").write_text("half of a fi", "utf-8")
        assert texts(client.get("/sparql", params={"query": SELECT})) == ["The seat shall move."]
        assert json.loads(client.get("/sparql", params={"query": "ASK {}"}).text)["boolean"]
