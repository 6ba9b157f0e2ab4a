import gc
import http.server
import shutil
import threading

import pytest

from ontogen import InputError, QueryError
from ontogen.rdf.store import Store
from ontogen.rdf.store_folder import write_store

TEXTS = "SELECT ?text { ?r a req:Requirement ; req:text ?text }"
OLD, NEW = "The door service shall open the door.", "The seat heater shall warm the seat."


@pytest.fixture(scope="module")
def old(build):
    return build([OLD])


@pytest.fixture(scope="module")
def new(build):
    return build([NEW])


def test_a_reader_keeps_its_generation_while_builds_replace_it(old, new, tmp_path):
    write_store(old.source, tmp_path)
    reader = Store(tmp_path)
    write_store(new.source, tmp_path)
    write_store(new.source, tmp_path)
    assert reader.select(TEXTS) == [{"text": OLD}]
    assert len(reader.requirements_containing("DOOR  service")) == 1
    assert Store(tmp_path).select(TEXTS) == [{"text": NEW}]

    del reader
    gc.collect()
    write_store(new.source, tmp_path)
    assert len(list(tmp_path.glob("generation-*"))) == 1


def test_readers_see_only_whole_builds(old, new, tmp_path):
    write_store(old.source, tmp_path)
    writer = threading.Thread(
        target=lambda: [write_store(built.source, tmp_path) for built in (new, old) * 3]
    )
    writer.start()
    seen = []
    while writer.is_alive():
        seen.append(Store(tmp_path).select(TEXTS))
    assert seen
    assert all(rows in ([{"text": OLD}], [{"text": NEW}]) for rows in seen)


def test_a_store_that_cannot_be_opened_is_rebuilt_or_explained(old, tmp_path):
    write_store(old.source, tmp_path)
    next(tmp_path.glob("generation-*/oxigraph/CURRENT")).write_text("damaged", "utf-8")
    assert Store(tmp_path).select(TEXTS) == [{"text": OLD}]

    for generation in tmp_path.glob("generation-*"):
        shutil.rmtree(generation)
    with pytest.raises(InputError, match=r"damaged.*build again"):
        Store(tmp_path)


def test_what_is_no_built_ontology_is_explained(old, tmp_path):
    content = old.source.read_text("utf-8")
    cases = {
        "is not valid Turtle": "this is no turtle",
        "not built by ontogen": "<a:s> <a:p> <a:o> .",
        "Upgrade ontogen": content.replace("req:formatVersion 2", "req:formatVersion 99"),
    }
    for message, written in cases.items():
        (tmp_path / "req.ttl").write_text(written, "utf-8")
        with pytest.raises(InputError, match=message):
            Store(tmp_path / "req.ttl")
    with pytest.raises(InputError, match="does not exist"):
        Store(tmp_path / "missing.ttl")
    with pytest.raises(InputError, match="not a store"):
        Store(tmp_path)


@pytest.fixture(scope="module")
def listener():
    """A server of the test's own on loopback, which records whether anything reached it."""
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

        do_POST = do_GET

    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", requests
        server.shutdown()


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK{sErViCe SILENT<URL>{?s ?p ?o}}",
        "ASK { ?s ?p ?o.SERVICE#comment\n<URL>{?a ?b ?c} }",
        "PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }",
        "PREFIX : <URL> ASK { ?s ?p 1SERVICE:x { ?a ?b ?c } }",
        "PREFIX : <URL> ASK { FILTER(1<2)SERVICE:x#>\n{ ?s ?p ?o } }",
        "ASK { FILTER EXISTS { VALUES ?u { <URL> } SERVICE ?u { ?s ?p ?o } } }",
        r"ASK { \u0053ERVIC\U00000065 <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
        "PREFIX a: <b:> # comment\n load SILENT <URL>",
    ],
)
def test_no_query_reaches_the_network(old, listener, query):
    url, requests = listener
    with pytest.raises(QueryError, match="is refused"):
        old.execute(query.replace("URL", url))
    assert not requests


def test_the_word_service_is_allowed(old):
    query = """PREFIX service: <a:service> # the SERVICE
        SELECT ?service { ?r a req:Requirement ; req:text ?service
                          FILTER(CONTAINS(?service, "service") && ?r != service:x) }"""
    assert old.select(query) == [{"service": OLD}]
    with pytest.raises(QueryError, match="Bad SPARQL"):
        old.execute("SELECT ?service {")
