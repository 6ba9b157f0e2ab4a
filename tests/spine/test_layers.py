from pathlib import Path

from importlinter.cli import lint_imports


def test_a_package_imports_only_from_those_below_it():
    contract = Path(__file__).parents[2] / "pyproject.toml"
    assert lint_imports(str(contract), no_cache=True) == 0
