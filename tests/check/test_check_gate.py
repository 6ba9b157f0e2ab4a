import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ontogen
from ontogen.cli import app
from ontogen.rdf.store import Store
from ontogen.reports.check import check_ontology
from ontogen.reports.diff import compare

OLD = {
    "R1": "The door shall close within 3 s.",
    "R2": "The door shall close within 3.2 s.",
    "R3": "The XYZ shall log voltage, current, etc.",
}


@pytest.fixture(scope="module")
def old(build):
    return build(OLD)


def check(*arguments):
    return CliRunner().invoke(
        app, ["check", "--max-pairs=0", *map(str, arguments)], catch_exceptions=False
    )


def test_renumbered_findings_and_further_uses_of_a_term_are_not_new(build, old):
    new = build(["The XYZ shall sound the horn.", *reversed(OLD.values())])
    result = check(new.source, "--baseline", old.source)
    assert result.exit_code == 0
    assert result.stdout.startswith("No new findings; ")


def test_a_reworded_or_copied_fault_is_new(build, old):
    new = build(OLD | {"R2": "The door shall close within 9 s.", "R4": OLD["R3"]})
    report = check_ontology(new, baseline=old, max_pairs=0)
    assert {(f.rule, *f.requirements) for f in report.findings} == {
        ("conflict", "R1", "R2"),
        ("duplicate", "R3", "R4"),
        ("vague", "R4"),
    }


def test_the_level_decides_the_exit_status_and_hides_nothing(old):
    lenient, strict = (check(old.source, "--fail-on", level) for level in ("error", "warning"))
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert lenient.stdout == strict.stdout


def test_sarif_points_at_the_file_and_keeps_text_as_text(build, monkeypatch):
    store = build([f"The {{0}} [a](b) valve shall close within {n} s." for n in (3, 4)])
    monkeypatch.chdir(store.source.parent)
    (store.source.parent / "my specs").mkdir()
    store.source.with_name("spec.csv").rename("my specs/spec.csv")
    check(store.source, "-o", "findings.sarif")
    [run] = json.loads(store.source.with_name("findings.sarif").read_text("utf-8"))["runs"]
    first = run["results"][0]
    assert run["tool"]["driver"]["rules"][first["ruleIndex"]]["id"] == "conflict"
    assert [
        place["physicalLocation"] for place in first["locations"] + first["relatedLocations"]
    ] == [
        {"artifactLocation": {"uri": "my%20specs/spec.csv"}, "region": {"startLine": line}}
        for line in (2, 3)
    ]
    assert "{{0}} [a] (b)" in first["message"]["text"]
    assert all(result["locations"] for result in run["results"])


def test_a_file_of_version_1_serves_as_the_baseline_of_its_own_rebuild(tmp_path):
    stored = Path(__file__).parents[1] / "formats" / "version-1"
    ontogen.build(stored / "spec.csv", tmp_path / "req.ttl", jobs=1)
    rules = "conflict,duplicate,near-duplicate,vague,no-postaction"
    old, new = Store(stored / "req.ttl"), Store(tmp_path / "req.ttl")
    assert check_ontology(new, rules=rules, baseline=old, max_pairs=0).findings == []
    assert {change.kind for change in compare(old, new).changes} <= {"reclassified"}
