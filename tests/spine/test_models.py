import base64
import hashlib
import http.client
import http.server
import random
import shutil
import socketserver
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import spacy

from ontogen import ModelError
from ontogen.language.downloads import Download, Model, model_folder, provide
from ontogen.language.encoder import ENCODER_MODELS, Encoders
from ontogen.language.fetching import proxy_for
from ontogen.language.parser import PARSER_MODELS, load_parser, parse
from ontogen.language.provision import provide_models

CONTENT = b"weights" * 1000
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def no_proxies(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def hub(tmp_path, monkeypatch, no_proxies):
    """A model server on loopback. `/cut` breaks off, and `/wrong` serves other bytes."""
    requests, logins = [], []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            logins.append(self.headers["Proxy-Authorization"])
            if requests == ["/busy"]:
                self.send_response(429)
                self.send_header("Retry-After", "7")
                self.end_headers()
                return
            if self.path == "/missing":
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(
                {"/cut": CONTENT[:99], "/wrong": CONTENT[::-1]}.get(self.path, CONTENT)
            )

    def model(path):
        url = f"http://127.0.0.1:{server.server_port}{path}"
        download = Download(url, hashlib.sha256(CONTENT).hexdigest())
        return Model("tiny", [download], lambda files, folder: shutil.copy(files[0], folder / "w"))

    monkeypatch.setenv("ONTOGEN_MODELS", str(tmp_path))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        model.requests, model.logins, model.port = requests, logins, server.server_port
        yield model
        server.shutdown()


def test_concurrent_first_uses_fetch_once(hub, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(model_folder, [hub("/model")] * 4))
    assert folders == {tmp_path / "tiny"}
    assert (tmp_path / "tiny" / "w").read_bytes() == CONTENT
    assert hub.requests == ["/model"]


@pytest.mark.parametrize("path", ["/cut", "/wrong", "/missing"])
def test_a_failed_download_says_what_to_do_and_leaves_no_model(hub, tmp_path, path):
    with pytest.raises(ModelError, match=r"ontogen setup.*ONTOGEN_MODELS"):
        model_folder(hub(path))
    assert not (tmp_path / "tiny").exists()
    assert (model_folder(hub("/model")) / "w").read_bytes() == CONTENT


@pytest.mark.parametrize("password", ["se#c/r@t?", "se%23c%2Fr%40t%3F"])
def test_downloads_go_through_the_proxy(hub, monkeypatch, password):
    monkeypatch.setenv("NO_PROXY", "[::1], fd00::/8,.example.org")
    monkeypatch.setenv("http_proxy", f"http://me:{password}@127.0.0.1:{hub.port}")
    model_folder(hub("/model"))
    assert hub.requests == [f"http://127.0.0.1:{hub.port}/model"]
    assert hub.logins == [f"Basic {base64.b64encode(b'me:se#c/r@t?').decode()}"]


def test_downloads_go_through_a_socks_proxy(hub, monkeypatch):
    class Proxy(socketserver.StreamRequestHandler):
        """Accepts the handshake of RFC 1928, and then answers in the server's place."""

        def handle(self):
            self.rfile.read(3)
            self.wfile.write(b"\x05\x00")
            ports.append(int.from_bytes(self.rfile.read(10)[-2:]))
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            http.client.parse_headers(self.rfile)
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + CONTENT)

    ports = []
    with socketserver.TCPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        assert (model_folder(hub("/model")) / "w").read_bytes() == CONTENT
    assert (ports, hub.requests) == ([hub.port], [])


def test_no_proxy_knows_names_and_address_ranges(monkeypatch, no_proxies):
    monkeypatch.setenv("ALL_PROXY", "socks5://proxy.invalid:1080")
    monkeypatch.setenv("NO_PROXY", "[::1], fd00::/8,10.0.0.0/8,.example.org")
    for host in ("[::1]", "[fd00::7]:8080", "10.1.2.3", "hub.example.org"):
        assert proxy_for(f"https://{host}/model") is None
    assert proxy_for("https://example.com/") == "socks5://proxy.invalid:1080"


@pytest.mark.parametrize(
    "proxy", ["socks5://me:se#cret@HERE", "ftp://me:se#cret@HERE", "me:cret@["]
)
def test_an_unusable_proxy_is_explained_without_its_password(hub, monkeypatch, proxy):
    with socketserver.TCPServer(("127.0.0.1", 0), socketserver.BaseRequestHandler) as mute:
        threading.Thread(target=mute.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv(
            "ALL_PROXY", proxy.replace("HERE", f"127.0.0.1:{mute.server_address[1]}")
        )
        with pytest.raises(ModelError, match="HTTPS_PROXY") as failure:
            model_folder(hub("/model"))
        mute.shutdown()
    assert "cret" not in str(failure.value)
    assert not hub.requests


def test_a_busy_server_gets_the_time_that_it_asks_for(hub, monkeypatch):
    monkeypatch.setattr(time, "sleep", (waits := []).append)
    model_folder(hub("/busy"))
    assert (hub.requests, waits) == (["/busy", "/busy"], [7])


def test_a_mirror_stands_in_for_hugging_face(monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "https://mirror.invalid/hub/")
    url = ENCODER_MODELS["english"].downloads[0].url
    assert url.startswith("https://mirror.invalid/hub/sentence-transformers/")


@pytest.mark.parametrize("damaged", [b"", CONTENT[:-1], CONTENT[::-1], None])
def test_a_damaged_model_is_noticed_and_fetched_again(hub, damaged):
    file = model_folder(hub("/model")) / "w"
    file.unlink() if damaged is None else file.write_bytes(damaged)
    if damaged != CONTENT[::-1]:
        with pytest.raises(ModelError, match=r"damaged.*ontogen setup"):
            model_folder(hub("/model"))
    for _ in range(2):
        provide(hub("/model"), load=pytest.fail)
    assert (file.read_bytes(), len(hub.requests)) == (CONTENT, 2)


def test_a_model_that_version_1_fetched_is_tried_out(tmp_path, monkeypatch):
    without_inventory = shutil.ignore_patterns("ontogen-inventory.json")
    encoder = ENCODER_MODELS["english"]
    for model in (PARSER_MODELS["en"], encoder):
        shutil.copytree(model_folder(model), tmp_path / model.name, ignore=without_inventory)
    (tmp_path / encoder.name / "model.bin").write_bytes(b"")
    monkeypatch.setenv("ONTOGEN_MODELS", str(tmp_path))
    with pytest.raises(ModelError, match=r"damaged.*ontogen setup"):
        Encoders().encode(["door"], "english")

    fetched = []
    monkeypatch.setattr("ontogen.language.downloads._install", lambda m, *_: fetched.append(m))
    provide_models("en", thesauri=False)
    assert encoder in fetched
    assert PARSER_MODELS["en"] not in fetched


@pytest.mark.parametrize(
    ("name", "example"), [("english", "tailgate-en.txt"), ("multilingual", "sitzsteuerung-de.txt")]
)
def test_a_vector_does_not_depend_on_its_batch(name, example):
    texts = [line for line in (EXAMPLES / example).read_text("utf-8").splitlines() if line]
    together = Encoders(threads=2).encode(texts, name)
    alone = Encoders()
    for row in random.Random(0).sample(range(len(texts)), 30):
        assert np.array_equal(alone.encode([texts[row]], name)[0], together[row])


def test_the_multilingual_encoder_knows_translations():
    texts = ["The door shall open.", "Die Tür muss sich öffnen.", "Die Spannung ist zu niedrig."]
    english, translation, other = Encoders().encode(texts, "multilingual")
    assert english @ translation > 0.8 > 0.3 > english @ other


def test_remembered_word_rules_give_spacys_own_annotations():
    texts = (EXAMPLES / "tailgate-en.txt").read_text("utf-8").splitlines()
    texts += ["There is a door.  It's  open:\n- let's see", "Is there a door? We're gonna see."]

    def annotations(docs):
        return [(t.tag_, t.dep_, t.head.i, t.pos_, str(t.morph), t.lemma_) for d in docs for t in d]

    expected = annotations(load_parser("en").pipe(texts, batch_size=64))
    assert annotations(parse(texts, "en")) == expected


@pytest.mark.parametrize(
    ("language", "example"), [("en", "tailgate-en.txt"), ("de", "sitzsteuerung-de.txt")]
)
def test_not_even_the_last_digit_of_a_parse_depends_on_its_batch(language, example):
    texts = [line for line in (EXAMPLES / example).read_text("utf-8").splitlines() if line]
    for doc in random.Random(0).sample(list(parse(texts, language)), 20):
        assert np.array_equal(next(parse([doc.text], language)).tensor, doc.tensor)


def test_the_shortcuts_give_the_numbers_of_plain_spacy():
    texts = ["", "The door shan't open, the door  shall close. Doors can't", "door"]
    plain = spacy.load(model_folder(PARSER_MODELS["en"]), enable="tok2vec")
    for ours, theirs in zip(parse(texts, "en"), plain.pipe(texts), strict=True):
        assert np.allclose(ours.tensor, theirs.tensor, atol=1e-3)
    assert [len(doc) for doc in parse([""], "en")] == [0]
