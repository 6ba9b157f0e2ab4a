"""One rule for every output: replace only ontogen's own unchanged file, and never an input."""

import io
import json
import shutil
import subprocess
import xml.etree.ElementTree as ET

import openpyxl
import pytest
from typer.testing import CliRunner

from ontogen.cli import app
from ontogen.errors import OutputError
from ontogen.outputs import Output
from ontogen.tables import Table, save_table, workbook

RESULT = Table(["id", "text"], [("R1", "The lamp shall glow.")])
SUFFIXES = [".csv", ".json", ".svg", ".png", ".dot", ".xlsx", ".md", ".reqif", ""]
COMMANDS = [
    ("read spec.csv", ".csv"),
    ("query req.ttl taxonomy", ".json"),
    ("query --list", ".xlsx"),
    ("trace req.ttl door", ".csv"),
    ("check req.ttl", ".json"),
    ("diff req.ttl req.ttl", ".md"),
    ("matrix req.ttl", ".csv"),
    ("glossary req.ttl", ".ttl"),
    ("tests req.ttl", ".feature"),
    ("export req.ttl", ".reqif"),
    ("graph req.ttl", ".svg"),
    ("graph req.ttl", ".png"),
    ("evaluate req.ttl gold.csv", ".csv"),
]


def content(suffix, word):
    if suffix == ".xlsx":
        return workbook({"Sheet": Table([word], [])})
    return f"{word}\nontogen-sha256:{'1' * 64}\n".encode()


def run(command):
    result = CliRunner().invoke(app, command.split())
    if isinstance(result.exception, Exception):
        raise result.exception
    return result


@pytest.fixture(scope="module")
def built(build):
    return build(["The door shall open."], ["The door shall be opened."]).source.parent


@pytest.fixture
def project(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    (tmp_path / "gold.csv").write_text("child,parent\ndoor,component\n", "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_its_own_file_is_replaced_until_somebody_changes_it(tmp_path, suffix):
    path = tmp_path / f"result{suffix}"
    for word in ("first", "second", "third"):
        Output(path).write(content(suffix, word))
    changed = b" " + path.read_bytes()
    path.write_bytes(changed)
    with pytest.raises(OutputError, match="--force"):
        Output(path).write(content(suffix, "fourth"))
    assert path.read_bytes() == changed

    notes = []
    for word in ("fourth", "fifth"):
        Output(path, force=True, note=notes.append).write(content(suffix, word))
    [backup] = tmp_path.glob("*backup*")
    assert backup.read_bytes() == changed
    assert [str(backup) in note for note in notes] == [True]


@pytest.mark.parametrize(("command", "suffix"), COMMANDS)
def test_every_command_keeps_foreign_files_and_replaces_its_own(project, command, suffix):
    path = project / f"out{suffix}"
    path.write_text("mine", "utf-8")
    with pytest.raises(OutputError, match="somebody's work"):
        run(f"{command} -o {path.name}")
    assert path.read_text("utf-8") == "mine"
    assert "out.backup-1" in run(f"{command} -o {path.name} --force").stderr
    Output(path).write(content(suffix, "other"))
    run(f"{command} -o {path.name}")
    assert [file.read_text("utf-8") for file in project.glob("*backup*")] == ["mine"]


@pytest.mark.parametrize(
    "command",
    [
        "read spec.csv -o spec.csv",
        "read spec.csv -o link.csv",
        "check req.ttl -o link.csv",
        "query req.ttl taxonomy -o spec.csv",
        "trace req.ttl door -o spec.csv",
        "matrix req.ttl -o customer.csv",
        "evaluate req.ttl gold.csv -o gold.csv",
        "train gold.csv -o gold.csv",
        "build spec.csv --glossary req.ttl -o req.ttl",
    ],
)
def test_an_input_is_never_replaced(project, command):
    (project / "link.csv").symlink_to("spec.csv")
    before = {path: path.read_bytes() for path in project.glob("*.*") if path.is_file()}
    with pytest.raises(OutputError, match="Choose another name"):
        run(f"{command} --force")
    assert {path: path.read_bytes() for path in project.glob("*.*") if path.is_file()} == before


@pytest.mark.parametrize("name", ["door.csv", "door.xlsx"])
def test_an_export_that_was_built_from_is_a_specification(project, name):
    for command in (f"read spec.csv -o {name}", f"build {name} -o door.ttl"):
        run(command)
    with pytest.raises(OutputError, match="name of the specification"):
        run(f"query door.ttl taxonomy -o {name} --force")
    run(f"read customer.csv -o {name}")
    (project / name).unlink()
    for _ in range(2):
        run(f"query door.ttl taxonomy -o {name}")


def test_a_reply_may_have_the_name_of_the_specification_in_another_folder(project):
    for query in ("taxonomy", "ASK{}"):
        run(f"query req.ttl {query} -o replies/spec.csv")
    assert (project / "replies/spec.csv").read_text("utf-8-sig") == "answer\ntrue\n"


def test_only_a_build_replaces_an_ontology(project):
    with pytest.raises(OutputError, match="is a built ontology"):
        Output(project / "req.ttl").write(b"a glossary or a model")


def test_a_result_that_was_saved_again_is_kept(tmp_path):
    path = tmp_path / "result.xlsx"
    save_table(RESULT, path)
    book = openpyxl.load_workbook(path)
    book.active["C2"] = "Ask the supplier"
    book.save(path)
    with pytest.raises(OutputError, match="somebody's work"):
        save_table(RESULT, path)


def test_a_checkout_with_other_line_ends_is_no_change(tmp_path):
    Output(tmp_path / "changes.md").write(b"# First\n\nText\n")
    clone = tmp_path / "clone.md"
    clone.write_bytes((tmp_path / "changes.md").read_bytes().replace(b"\n", b"\r\n"))
    Output(clone).write(b"# Second\n")
    assert clone.read_bytes().startswith(b"# Second\n")


def test_the_files_stay_valid(project):
    from pygraphviz import AGraph

    for command in ("graph req.ttl -o a.svg", "graph req.ttl -o a.dot"):
        run(command)
    for name in ("a.json", "a.xlsx"):
        save_table(RESULT, project / name)
    assert ET.parse("a.svg").getroot().tag.endswith("svg")
    assert AGraph("a.dot").number_of_nodes()
    assert json.loads((project / "a.json").read_bytes()) == RESULT.records()
    book = openpyxl.load_workbook(io.BytesIO((project / "a.xlsx").read_bytes()))
    assert book.active["A2"].value == "R1"


def test_the_receipts_stay_out_of_git(tmp_path, require):
    git = require("git", "git")
    save_table(RESULT, tmp_path / "result.csv")
    subprocess.run([git, "init", "-q"], cwd=tmp_path, check=True)
    status = subprocess.check_output([git, "status", "--short"], cwd=tmp_path, text=True)
    assert status == "?? result.csv\n"
