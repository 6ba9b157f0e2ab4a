import doctest
import re
import shutil
from pathlib import Path

import pytest
import typer

from ontogen.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_has_help_and_docs(name):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert COMMANDS[name].help
    assert f"ontogen {name}" in manual
    for option in (p for p in COMMANDS[name].params if p.opts[0].startswith("-")):
        assert option.help, option.name
        assert any(spelling in manual for spelling in option.opts), option.opts


def test_links_lead_somewhere_and_the_readme_names_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_api_examples_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    page = str(ROOT / "docs/python-api.md")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)
