import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_main_job(cli, tmp_path):
    built = cli("build", ROOT / "examples/tailgate-en.txt", "--store", "store", cwd=tmp_path)
    assert (built.returncode, built.stdout) == (0, "")
    assert "Read     70 requirements (70 English)" in built.stderr
    assert "Try      ontogen trace store" in built.stderr

    traced = cli("trace", "store", "tailgate switch", cwd=tmp_path)
    assert "interior tailgate switch" in traced.stdout
    count = "SELECT (COUNT(*) AS ?n) { ?r a req:Requirement }"
    counted = cli("query", "req.ttl", count, "--format", "json", cwd=tmp_path)
    assert json.loads(counted.stdout) == [{"n": 70}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build"], "Name a specification"),
        (["build", "missing.txt"], "missing.txt"),
        (["query", "BUILT", "SELECT nonsense"], "Bad SPARQL"),
        (["query", "BUILT", "missing.rq"], "Cannot read missing.rq"),
        (["trace", "missing.ttl", "door"], "does not exist"),
    ],
)
def test_bad_input_gets_one_message(cli, english_example, tmp_path, arguments, message):
    arguments = [english_example.source if word == "BUILT" else word for word in arguments]
    result = cli(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(tmp_path.iterdir())


def test_help_imports_nothing_heavy():
    script = "import sys, ontogen.cli; print(*sys.modules)"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert "ontogen.cli" in result.stdout.split()
    assert not {"numpy", "pyoxigraph", "spacy", "rich"} & set(result.stdout.split())
