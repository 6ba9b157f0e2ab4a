import pytest

from ontogen.options import BuildOptions
from ontogen.pipeline import run_build
from ontogen.rdf.store import Store
from ontogen.reports.queries import run_query

SPECIFICATION = """# Gateway

R-1: The gateway shall encrypt all passwords.

R-2: The response time of the gateway shall be under 40 ms.

# Roof

R-3: When it rains, the roof shall close.
"""


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quality")
    (folder / "spec.md").write_text(SPECIFICATION, encoding="utf-8")
    run_build([folder / "spec.md"], folder / "req.ttl", BuildOptions())
    return Store(folder / "req.ttl")


def test_coverage_lists_the_empty_qualities_too(store):
    rows = run_query(store, "quality-coverage").rows
    assert len(rows) == 33
    assert [row for row in rows if row[2]] == [
        ("Efficiency", "", 1),
        ("Efficiency", "TimeBehaviour", 1),
        ("Functionality", "", 1),
        ("Functionality", "Security", 1),
    ]


def test_coverage_by_section(store):
    assert run_query(store, "quality-by-section").rows == [
        ("spec.md", "Gateway", 2, 1, 1, 0, 0, 1, 0, 0),
        ("spec.md", "Roof", 1, 0, 0, 0, 0, 0, 0, 0),
    ]


def test_coverage_by_concept(store):
    rows = run_query(store, "quality-by-concept").rows
    assert ("gateway", 2, 1, 1, 0, 0, 1, 0, 0) in rows
    assert ("roof", 1, 0, 0, 0, 0, 0, 0, 0) in rows


@pytest.mark.parametrize("name", ["efficiency", "Zeitverhalten", "iso:TimeBehaviour"])
def test_requirements_of_one_quality(store, name):
    (row,) = run_query(store, "quality-requirements", {"quality": name}).records()
    assert row["id"] == "R-2"
    assert "response time" in row["evidence"]
    assert row["confidence"] > 0.5
