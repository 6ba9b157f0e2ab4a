"""Every failure exits with 2 and one message, and a terminal shows users' text as text."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ontogen import OntogenError, progress
from ontogen.cli import app
from ontogen.tables import Table, render

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and terminals of POSIX")


def python(*arguments, **streams):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, **streams)


@posix
@pytest.mark.parametrize("bad", ["loop", "n" * 300, "spec.txt/below"], ids=["loop", "long", "file"])
@pytest.mark.parametrize(
    "command",
    [
        "build BAD.txt",
        "build spec.txt -o BAD.ttl",
        "build spec.txt --customer BAD.txt",
        "build spec.txt --store BAD",
        "build spec.txt --edits BAD.toml",
        "build spec.txt --glossary BAD.txt",
        "build spec.txt --thesaurus BAD.txt",
        "build spec.txt --quality-model BAD",
        "read BAD.txt",
        "read spec.txt -o BAD.csv",
        "query BAD taxonomy",
        "query BUILT BAD.rq",
        "check BAD.ttl",
        "check BUILT --edits BAD.toml",
        "edits BAD.ttl",
        "evaluate BUILT BAD.csv",
        "train BAD.csv -o model",
    ],
)
def test_an_unusable_path_is_named(english_example, tmp_path, monkeypatch, command, bad):
    monkeypatch.chdir(tmp_path)
    Path("spec.txt").write_text("The door shall open.", "utf-8")
    for suffix in ("", ".txt", ".ttl", ".toml", ".csv", ".rq"):
        Path(f"loop{suffix}").symlink_to(f"loop{suffix}")
    words = command.replace("BAD", bad).split()
    words = [str(english_example.source) if word == "BUILT" else word for word in words]
    error = CliRunner().invoke(app, words).exception
    # The command line words both kinds as one line.
    assert isinstance(error, OntogenError | OSError)
    assert bad[-5:] in str(error)


@pytest.mark.parametrize("fault", ["KeyError('x')", "EOFError()", "MemoryError()"])
def test_an_unforeseen_failure_is_no_finding(fault):
    script = f"from ontogen import cli\n@cli.app.command()\ndef fail(): raise {fault}\ncli.main()"
    result = python("-c", script, "fail")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["query", "--list"], ["read", "examples/tailgate-en.txt"]])
def test_standard_output_on_a_full_disk(arguments):
    with Path("/dev/full").open("w") as full:
        result = python("-m", "ontogen", *arguments, stdout=full)
    assert result.returncode == 2
    assert result.stderr.endswith("Cannot write to standard output: No space left on device.\n")


@posix
def test_a_reader_that_has_seen_enough_is_no_failure():
    reader, writer = os.pipe()
    os.close(reader)
    result = python("-m", "ontogen", "query", "--list", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "")


@posix
@pytest.mark.parametrize("style", ["csv", "json", "table"])
def test_no_control_character_reaches_a_terminal(english_example, style):
    screen, terminal = os.openpty()
    query = r'SELECT ("a\u001B[2Jb\u009B1m" AS ?text) {}'
    python(
        "-m", "ontogen", "query", english_example.source, query, "--format", style, stdout=terminal
    )
    shown = os.read(screen, 4096).decode()
    os.close(screen), os.close(terminal)
    assert "[2Jb" in shown
    assert not {"\x1b", "\x9b"} & set(shown)


def test_a_terminal_table_wraps_and_reads_no_markup(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    text = "[bold]x[/red] :smile: " + "word " * 30
    printed = render(Table(["[id]", "text"], [("R1", text)]), "table")
    assert max(map(len, printed.splitlines())) <= 40
    assert [word for word in printed.split() if word.isascii()] == [
        "[id]",
        "text",
        "R1",
        *text.split(),
    ]


def test_a_piped_table_has_a_line_for_each_row():
    printed = render(Table(["id", "text"], [("R1", "word\n" * 90), ("R22", "\x1b")]), "table")
    assert printed.splitlines()[2:] == ["R1   " + " ".join(["word"] * 90), "R22"]


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_comes_to_an_end(monkeypatch, capsys, terminal):
    monkeypatch.setattr(progress, "_shown", True)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress("Reading [/a]", 4) as advance:
        for _ in range(4):
            advance(1)
    shown = capsys.readouterr().err
    if terminal:
        assert "Reading [/a]" in shown and "100%" in shown
    else:
        assert shown == "Reading [/a]: 25%\nReading [/a]: 100%\n"
