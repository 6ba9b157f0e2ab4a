"""A build replaces its own output atomically, and nothing else."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import ontogen
from ontogen import InputError, OutputError
from ontogen.files import replacing

TEXTS = ["The door switch shall wake the control unit."]
OTHER = ["The seat heater shall warm the seat."]


@pytest.mark.parametrize("suffix", [".ttl", ".owl", ".nt", ".jsonld"])
def test_changed_line_ends_are_no_edit_but_a_changed_word_is(build, tmp_path, suffix):
    output = build(TEXTS, output=tmp_path / f"req{suffix}").source
    built = output.read_bytes()
    for saved in (built.replace(b"\n", b"\r\n"), built.rstrip(), built + b"\n"):
        output.write_bytes(saved)
        build(TEXTS, output=output)
        assert output.read_bytes() == built

    edited = built.replace(b"door switch", b"door button")
    output.write_bytes(edited)
    with pytest.raises(OutputError, match=r"has been edited.*--force"):
        build(OTHER, output=output)
    assert output.read_bytes() == edited


def test_force_keeps_every_backup(build, tmp_path):
    output = tmp_path / "req.ttl"
    for content in ("first", "second"):
        output.write_text(content, "utf-8")
        with pytest.raises(OutputError, match=r"not written by ontogen.*--force"):
            build(TEXTS, output=output)
        build(TEXTS, output=output, force=True)
    backups = sorted(tmp_path.glob("req.backup-*.ttl"))
    assert [path.read_text("utf-8") for path in backups] == ["first", "second"]


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "req.ttl"
    path.write_text("old", "utf-8")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half", "utf-8")
        raise KeyboardInterrupt
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["old"]


def test_the_draft_of_a_killed_process_is_removed_but_not_that_of_a_living_one(tmp_path):
    script = (
        "import os, sys, pathlib, ontogen.files\n"
        "with ontogen.files.replacing(pathlib.Path(sys.argv[1])): os._exit(9)"
    )
    path = tmp_path / "req.ttl"
    subprocess.run([sys.executable, "-c", script, path], cwd=Path(__file__).parents[2])
    assert len(list(tmp_path.glob("*.tmp"))) == 1
    for name in (".req.ttl.0badcafe.tmp", ".mine.tmp"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    with replacing(path) as living, replacing(path):
        assert living.exists()
    assert sorted(file.name for file in tmp_path.iterdir()) == [".mine.tmp", "req.ttl"]


def test_a_locked_file_is_explained(tmp_path, monkeypatch):
    def refuse_as_windows_does(self, target):
        raise PermissionError(13, "The process cannot access the file")

    monkeypatch.setattr(Path, "replace", refuse_as_windows_does)
    with pytest.raises(OutputError, match="open in Excel"), replacing(tmp_path / "result.xlsx"):
        pass


def test_a_store_never_replaces_a_foreign_folder(build, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine", "utf-8")
    with pytest.raises(OutputError, match="not a store"):
        build(TEXTS, store=tmp_path, force=True)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "req.docx"}, "must end in"),
        ({"base_iri": "no iri"}, "--base-iri"),
        ({"lang": "fr"}, "lang must be one of en, de"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        ontogen.build("spec.txt", **options)
