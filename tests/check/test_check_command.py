import json
import pickle
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from ontogen.cli import app
from ontogen.edits.wording import fingerprint
from ontogen.errors import InputError, OutputError
from ontogen.rdf.store import Store
from ontogen.reports.check import RULES, find_faults
from ontogen.reports.diff import compare

TEXTS = [
    "If the door is open, the controller shall switch on the lamp.",
    "If the door is open, the controller shall switch off the lamp.",
    "=SUM(A1) shall be sent to the XYZ.\x1b[31m",
]


def waiver(rule, *numbers):
    names, texts = [f"R{n}" for n in numbers], [TEXTS[n - 1] for n in numbers]
    lines = f'rule = "{rule}"', f"requirements = {names}", f'fingerprint = "{fingerprint(*texts)}"'
    return "\n".join(["[[waive]]", *lines, 'reason = "Known"\n'])


@pytest.fixture(scope="module")
def store(build):
    return build(TEXTS)


def check(*arguments):
    return CliRunner().invoke(
        app, ["check", "--max-pairs=0", *map(str, arguments)], catch_exceptions=False
    )


def test_json_is_a_list_of_located_findings(cli, store):
    result = cli("check", store.source, "--format", "json")
    first = json.loads(result.stdout)[0]
    assert result.returncode == 1
    assert (first["rule"], first["severity"]) == ("conflict", "error")
    assert (first["requirements"], first["document"], first["line"]) == (
        ["R1", "R2"],
        "spec.csv",
        2,
    )
    assert "Correct one" in first["message"]


def test_text_names_place_rule_and_requirements(store):
    text = check(store.source).stdout
    assert text.startswith("spec.csv:2: error: ")
    assert f"[conflict]\n    R1: {TEXTS[0]}\n" in text
    assert "\x1b" not in text


def test_notes_do_not_fail(store):
    result = check(store.source, "--rule", "missing-quality")
    assert result.exit_code == 0
    assert "note: No requirement is about portability" in result.stdout


def test_rules_are_selected(store):
    def rules(**choice):
        return {finding.rule for finding in find_faults(store, **choice)}

    assert rules(rules=["Undefined_Acronym"]) == {"undefined-acronym"}
    assert rules(skip=["conflict, undefined-acronym"]) == {"missing-quality"}
    with pytest.raises(InputError, match="Did you mean conflict"):
        rules(rules=["conflicts"])


def test_every_rule_is_listed_and_documented():
    listed = check("--list-rules").stdout
    manual = (Path(__file__).parents[2] / "docs" / "checking.md").read_text("utf-8")
    assert all(name in listed and f"| `{name}` |" in manual for name in RULES)


def test_waivers_come_from_the_option_and_from_the_build(build, store, tmp_path):
    edits = tmp_path / "edits.toml"
    edits.write_text(waiver("conflict", 1, 2), "utf-8")
    for arguments in ([store.source, "--edits", edits], [build(TEXTS, edits=edits).source]):
        result = check(*arguments, "--rule", "conflict")
        assert (result.exit_code, result.stdout) == (0, "No findings; 1 waived.\n")


def test_a_waiver_lapses_when_a_requirement_is_reworded(build, tmp_path):
    edits = tmp_path / "edits.toml"
    edits.write_text(waiver("conflict", 1, 2), "utf-8")
    reworded = build([TEXTS[0], "The controller shall never switch on the lamp."], edits=edits)
    result = check(reworded.source, "--rule", "conflict")
    assert result.exit_code == 1
    assert "R2" in result.stderr


def test_a_link_whose_end_was_reworded_is_suspect_in_check_and_diff(build, tmp_path):
    wish, design = "The door shall lock.", "The latch shall lock the door."
    edits = tmp_path / "edits.toml"
    entry = f'customer = "C1"\ndesign = "R1"\nfingerprint = "{fingerprint(wish, design)}"'
    edits.write_text(f"[[link]]\n{entry}", "utf-8")
    old, new = (build([text], [wish], edits=edits) for text in (design, "The radio shall play."))
    rules = "unlinked,suspect-link"
    assert find_faults(old, rules=rules) == []
    assert [(f.rule, *f.requirements) for f in find_faults(new, rules=rules)] == [
        ("suspect-link", "C1", "R1")
    ]
    [change] = compare(old, new).changes
    assert str(change.details[-1]) == "link to C1: accepted → suspect"


def test_a_waiver_that_waives_nothing_is_pointed_out(store, tmp_path):
    edits = tmp_path / "edits.toml"
    edits.write_text(waiver("conflict", 1) + waiver("vage", 1), "utf-8")
    result = check(store.source, "--edits", edits)
    assert result.exit_code == 1
    assert "matches no finding" in result.stderr
    assert "Did you mean vague" in result.stderr


def test_a_workbook_keeps_text_as_text(store, tmp_path):
    assert check(store.source, "-o", tmp_path / "findings.xlsx").exit_code == 1
    header, *rows = openpyxl.load_workbook(tmp_path / "findings.xlsx")["Findings"].rows
    assert [cell.value for cell in rows[0][:3]] == ["error", "conflict", "R1, R2"]
    assert header[0].value == "severity"
    assert all(cell.data_type != "f" for row in rows for cell in row)


def test_the_specification_is_never_overwritten(store):
    with pytest.raises(OutputError, match="name of the specification"):
        check(store.source, "-o", store.source.with_name("spec.csv"))


def test_findings_survive_pickling(store):
    findings = find_faults(store)
    assert pickle.loads(pickle.dumps(findings)) == findings


def test_the_reasoner_finds_an_inconsistency(store, require, tmp_path):
    require("java", "default-jre-headless")
    assert find_faults(store, rules="conflict", skip="conflict", reason=True) == []
    broken = tmp_path / "broken.ttl"
    axiom = "req:Precondition owl:disjointWith req:RequirementPart .\n"
    broken.write_text(store.source.read_text("utf-8") + axiom, "utf-8")
    [finding] = find_faults(Store(broken), rules="inconsistent")
    assert (finding.severity, finding.requirements) == ("error", ())


def test_the_reasoner_asks_for_java(store, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="needs Java"):
        find_faults(store, reason=True)
