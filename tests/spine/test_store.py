import gc
import http.server
import json
import shutil
import threading

import pytest

from ontogen import InputError, OutputError, QueryError
from ontogen.rdf.query_guard import DEEPEST_NESTING, MOST_STEPS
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


def flipped(content):
    return content[:40] + bytes(byte ^ 1 for byte in content[40:50]) + content[50:]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda content: content[:-9], flipped])
@pytest.mark.parametrize("name", ["texts", "oxigraph/*.sst", "oxigraph/MANIFEST-*"])
def test_damage_never_loses_matches(old, tmp_path, name, damage):
    def spoil(pattern):
        for path in tmp_path.glob(f"generation-*/{pattern}"):
            path.write_bytes(damage(path.read_bytes()))

    write_store(old.source, tmp_path)
    spoil(name)
    assert len(Store(tmp_path).requirements_containing("open the door")) == 1

    spoil("texts")
    spoil("*.gz")
    with pytest.raises(InputError, match=r"damaged.*build again"):
        Store(tmp_path)


def test_a_store_of_version_1_opens_even_without_its_texts(old, tmp_path):
    write_store(old.source, tmp_path)
    marker = json.loads((tmp_path / "ontogen-store.json").read_bytes())
    del marker["files"]
    (tmp_path / "ontogen-store.json").write_text(json.dumps(marker), "utf-8")
    next(tmp_path.glob("generation-*/texts")).write_bytes(b"")
    assert len(Store(tmp_path).requirements_containing("open the door")) == 1


def test_file_and_store_agree_when_the_disk_is_full(build, tmp_path, monkeypatch):
    def fill_disk(_):
        raise OSError(28, "No space left on device")

    places = {"output": tmp_path / "req.ttl", "store": tmp_path / "store"}
    build([OLD], **places)
    monkeypatch.setattr("ontogen.rdf.store_folder.build_text_index", fill_disk)
    with pytest.raises(OutputError, match="No space left"):
        build([NEW], **places)
    assert [Store(place).select(TEXTS) for place in places.values()] == [[{"text": OLD}]] * 2
    assert len(list(tmp_path.glob("store/generation-*"))) == 1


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
    renamed = "SELECT (STR(?service) AS ?Service) { ?r a req:Requirement ; req:text ?service }"
    assert old.select(renamed) == [{"Service": OLD}]
    with pytest.raises(QueryError, match="Bad SPARQL"):
        old.execute("SELECT ?service {")


@pytest.mark.parametrize(
    ("pattern", "most"),
    [
        (lambda n: f"FILTER({' || '.join(['1'] * n)})", MOST_STEPS),
        (lambda n: f"FILTER({'+'.join(['1'] * n)})", MOST_STEPS),
        (lambda n: f"?s {'|'.join(['req:text'] * n)} ?o", MOST_STEPS),
        (lambda n: f"FILTER({'STR(' * n}1{')' * n})", DEEPEST_NESTING),
        (lambda n: "{" * n + "}" * n, DEEPEST_NESTING),
    ],
)
def test_a_query_that_would_crash_the_engine_is_refused(old, pattern, most):
    assert old.execute(f"ASK {{ {pattern(most - 2)} }}")
    with pytest.raises(QueryError, match=f"limit of {most:,}"):
        old.execute(f"ASK {{ {pattern(20_000)} }}")


def test_long_lists_are_allowed(old):
    numbers = [str(number) for number in range(5000)]
    assert old.execute(f"ASK {{ VALUES (?n) {{ ({') ('.join(numbers)}) }} }}")
    assert old.execute(f"ASK {{ FILTER(7 IN ({', '.join(numbers)})) }}")
