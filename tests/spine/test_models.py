import hashlib
import http.server
import random
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from ontogen import ModelError
from ontogen.language.downloads import Download, Model, model_folder
from ontogen.language.encoder import Encoders
from ontogen.language.parser import load_parser, parse

CONTENT = b"weights" * 1000
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A model server on loopback. `/cut` breaks off, and `/wrong` serves other bytes."""
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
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
        model.requests, model.port = requests, server.server_port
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


def test_downloads_go_through_the_proxy(hub, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{hub.port}")
    model_folder(hub("/model"))
    assert hub.requests == [f"http://127.0.0.1:{hub.port}/model"]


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
