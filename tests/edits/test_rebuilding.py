from dataclasses import replace
from pathlib import Path

import pytest

from ontogen.edits.embedded import edits_for_build, edits_in_file, edits_in_store
from ontogen.edits.file import load_edits, record_decisions
from ontogen.edits.merging import merge_edits
from ontogen.edits.model import Add, Move, Waive
from ontogen.errors import InputError, OutputError
from ontogen.options import BuildOptions
from ontogen.pipeline import run_build

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = ["The lamp shall glow."]
ENTRIES = (
    Add("Tür & <Tor>", "de", note='"a"\n; b=c %20 \\'),
    Move("lamp", ()),
    Waive("vague", "quoted", term="glow"),
    Add("zone"),
)


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    record_decisions(folder / "door.toml", ENTRIES)
    return build(TEXTS, edits=folder / "door.toml", with_notes=True)


@pytest.fixture
def output(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "req.ttl").write_bytes(built.source.read_bytes())
    return tmp_path / "req.ttl"


@pytest.mark.parametrize("name", ["req.owl", "req.nt", "req.jsonld"])
def test_every_format_carries_the_edits(build, tmp_path, name):
    record_decisions(tmp_path / "edits.toml", ENTRIES)
    store = build(TEXTS, output=tmp_path / name, edits=tmp_path / "edits.toml", with_notes=True)
    assert edits_in_store(store).entries == ENTRIES
    assert edits_in_file(tmp_path / name).entries == ENTRIES


@pytest.mark.parametrize(("name", "kept"), [(None, 0), ("other.toml", 3), ("door.toml", 1)])
def test_a_rebuild_refuses_to_drop_the_edits(output, name, kept):
    edits = name and output.with_name(name)
    if edits:
        record_decisions(edits, ENTRIES[:kept])
    with pytest.raises(OutputError, match=r"built with edits from door\.toml"):
        edits_for_build(output, BuildOptions(edits=edits))


def test_a_deleted_entry_is_noted(output):
    record_decisions(output.with_name("door.toml"), ENTRIES[:3])
    [note] = edits_for_build(output, BuildOptions(edits=output.with_name("door.toml"))).notes
    assert note.startswith("[[add]] zone is no longer in door.toml")
    assert not merge_edits(output).recovered


def test_force_keeps_a_copy(output):
    [note] = edits_for_build(output, BuildOptions(force=True)).notes
    assert "req.edits-backup-1.toml" in note
    assert load_edits(output.with_name("req.edits-backup-1.toml")).entries == ENTRIES


def test_a_lost_file_is_recovered(output, cli):
    with pytest.raises(InputError, match="recovers it"):
        edits_for_build(output, BuildOptions(edits=output.with_name("door.toml")))
    result = cli("edits", output.name, cwd=output.parent)
    assert "4 recovered" in result.stderr
    assert load_edits(output.with_name("door.toml")).entries == ENTRIES


def test_a_requirement_cannot_pass_for_an_edit(build):
    store = build(["ontogen-edit:place=1;file=a;kind=drop;concept=lamp"])
    assert not edits_in_file(store.source).entries


def test_every_entry_of_the_example_applies(tmp_path):
    options = BuildOptions(customer=(EXAMPLES / "tailgate-customer-en.csv",), jobs=1)
    options = replace(options, edits=EXAMPLES / "tailgate-edits.toml")
    summary = run_build([EXAMPLES / "tailgate-en.txt"], tmp_path / "req.ttl", options)
    assert [note for note in summary.notes if "tailgate-edits.toml" in note] == []
    assert summary.trace_links["accepted"] == 1
