import csv
import io
import json
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from gherkin import Compiler, Parser

from ontogen import Ontology
from ontogen.errors import InputError, OutputError
from ontogen.reports.testcases import derive_tests
from ontogen.reports.testcases.rendering import record, render_suite, suite_file

TEXTS = {
    "speed": "If the speed exceeds 5 km/h, the doors shall be locked within 2 s.",
    "window": "If the voltage is below 9.5 V or the voltage is above 16 V, the lamp shall flash.",
    "loose": "If the voltage exceeds 16 V ± 0.5 V, the lamp shall flash.",
    "narrow": "If the voltage is above 5 V and the voltage is below 6 V, the lamp shall flash.",
    "units": "If the delay is above 500 ms and the delay is below 2 s, the lamp shall flash.",
    "lasting": "If the voltage is below 9 V for more than 200 ms, the unit shall restart.",
    "only": "The door shall open only if the train is stopped and the button is pressed.",
    "unless": "Unless the lid is open, the pump shall run.",
    "else": "If the temperature is between -20 °C and 60 °C, the pump shall run. "
    "Otherwise the pump shall stop.",
    "states": "If (the door is open and the key is missing) or (the door is closed and the lid is "
    "missing), the chime shall sound.",
    "may": "If the tank is full, the operator may stop the pump.",
    "mass": "The mass shall not exceed 12.5 kg.",
    "höhe": "Wenn die Höhe 1,10 m überschreitet, muss die Lampe für 3 s ± 0,1 s blinken.",
    "cars": "Cars over 12 m shall have at least four doors.",
    "plain": "The unit shall log all faults.",
    "mixed": "If the key is in and the door is open or the lid is open, the chime shall sound.",
    "never": "If the pressure is below 5 bar and the pressure is above 9 bar, the valve shuts.",
    "ratio": "The gear ratio shall be at least 45 : 100.",
    "=1+1 @a|b": 'If the "<name>" field is empty,\nthe unit shall show\n"""\n| x |\nScenario: #1.',
}


@pytest.fixture(scope="module")
def store(build):
    return build(TEXTS)


@pytest.fixture(scope="module")
def suite(store):
    return derive_tests(store)


def cases(suite, name):
    return [case for case in suite.cases if case.requirement == name]


@pytest.mark.parametrize(
    ("name", "demanded", "not_demanded"),
    [
        ("speed", "6", "5"),
        ("window", "9.4 17", "9.5 16"),
        ("loose", "16.6", "15.4"),
        ("narrow", "5.5", "5 6"),
        ("units", "501 1000", "500 2000"),
        ("höhe", "1.11", "1.1"),
        ("else", "-20 -21 60 61", ""),
    ],
)
def test_a_comparison_is_tried_at_its_boundary(suite, name, demanded, not_demanded):
    for wanted, numbers in ((True, demanded), (False, not_demanded)):
        found = [c.given[0].value for c in cases(suite, name) if c.demanded == wanted]
        assert found == list(map(Decimal, numbers.split()))


def test_a_duration_has_its_own_boundary(suite):
    found = [(c.demanded, [m.value for m in c.given[0].measures]) for c in cases(suite, "lasting")]
    assert found == [(True, [8, 201]), (False, [9, 201]), (False, [8, 200])]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("only", [("++", "+", True), ("-+", "-", True), ("+-", "-", True)]),
        ("unless", [("+", "-", False), ("-", "+", True)]),
        ("may", [("+", "+", False), ("-", "-", False)]),
    ],
)
def test_what_is_demanded(suite, name, expected):
    def signs(steps):
        return "".join("+" if step.holds else "-" for step in steps)

    found = [(signs(c.given), signs(c.expect), c.demanded) for c in cases(suite, name)]
    assert sorted(found) == sorted(expected)


def test_an_otherwise_branch_says_what_happens_outside(suite):
    assert [c.expect[0].text.split()[-1] for c in cases(suite, "else")] == ["run", "stop"] * 2


def test_a_door_is_either_open_or_closed(suite):
    assert {c.given[0].holds != c.given[2].holds for c in cases(suite, "states")} == {True}


def test_times_and_tolerances_are_expected(suite):
    assert record(cases(suite, "speed")[0])["expect"][0]["measures"] == [
        {"aspect": "deadline", "operator": "<=", "value": 2, "unit": "s"}
    ]
    [measure] = cases(suite, "höhe")[0].expect[0].measures
    assert (measure.aspect, measure.value, measure.tolerance) == ("duration", 3, Decimal("0.1"))


def test_an_unconditional_limit_is_measured(suite):
    [case] = map(record, cases(suite, "mass"))
    [step] = case["expect"]
    assert (case["given"], step["operator"], step["value"], step["unit"]) == ([], "<=", 12.5, "kg")


def test_a_circumstance_is_given_and_not_expected(suite):
    [case] = cases(suite, "cars")
    assert [(step.text, step.value) for step in case.given] == [("over 12 m", 13)]
    assert [measure.value for measure in case.expect[0].measures] == [4]


def test_every_requirement_has_a_case_or_a_reason(suite):
    assert {gap.requirement for gap in suite.gaps} | {c.requirement for c in suite.cases} == {
        *TEXTS
    }
    assert [(gap.requirement, gap.reason) for gap in suite.gaps if gap.requirement.isalpha()] == [
        ("mixed", "ambiguous logic"),
        ("never", "impossible condition"),
        ("ratio", "unread value"),
        ("plain", "no condition or limit"),
    ]
    assert not cases(suite, "mixed") + cases(suite, "never")


def test_ids_survive_other_changes_and_only_changed_requirements_are_selected(build, store, suite):
    assert len({case.id for case in suite.cases}) == len(suite.cases)
    changed = {
        "new": TEXTS["mass"],
        "only": TEXTS["only"],
        "speed": TEXTS["speed"].replace("5", "7"),
    }
    later = build(changed, base_iri="https://example.org/other/")
    assert cases(derive_tests(later), "only") == cases(suite, "only")
    since = derive_tests(later, since=store).cases
    assert {case.requirement for case in since} == {"new", "speed"}
    assert not {case.id for case in since} & {case.id for case in suite.cases}


def test_selection_by_concept(store):
    found = derive_tests(store, ["chime", "valve"])
    assert {item.requirement for item in found.cases + found.gaps} == {"states", "mixed", "never"}
    assert derive_tests(store, side="customer").cases == ()
    with pytest.raises(InputError, match="No concept"):
        derive_tests(store, ["zeppelin"])


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_official_parser_finds_every_case_and_step(suite, language):
    document = Parser().parse(render_suite(suite, "gherkin", language))
    assert document["feature"]["language"] == language
    scenarios = Compiler().compile(document | {"uri": ""})
    for scenario, case in zip(scenarios, suite.cases, strict=True):
        assert scenario["name"] == case.id
        kinds = ["Context"] * len(case.given) + ["Outcome"] * len(case.expect)
        assert [step["type"] for step in scenario["steps"]] == kinds
        assert ("@not-demanded" in [tag["name"] for tag in scenario["tags"]]) != case.demanded
        for found, step in zip(scenario["steps"], case.given + case.expect, strict=True):
            assert " ".join(step.text.split()) in found["text"]


def test_spreadsheets_keep_text_as_text(suite):
    book = openpyxl.load_workbook(io.BytesIO(suite_file(suite, ".XLSX")))
    assert [row[0].value for row in book["Cases"]][1:] == [case.id for case in suite.cases]
    assert book["Gaps"].max_row == len(suite.gaps) + 1
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    rows = list(csv.reader(io.StringIO(suite_file(suite, ".csv").decode("utf-8-sig"))))
    assert len(rows) == len(suite.cases) + 1
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_the_command(cli, store, suite):
    result = cli("tests", store.source, "--format", "json")
    assert (result.returncode, json.loads(result.stdout)) == (0, list(map(record, suite.cases)))
    assert "mixed: ambiguous logic" in result.stderr
    gaps = json.loads(cli("tests", store.source, "--gaps", "--format", "json").stdout)
    assert len(gaps) == len(suite.gaps)


def test_saving_replaces_only_its_own_file(store, tmp_path):
    ontology, path = Ontology(store.source), tmp_path / "cases.feature"
    ontology.save_tests(path)
    ontology.save_tests(path, concepts="chime", lang="de")
    path.write_text(path.read_text("utf-8") + "# reviewed\n", "utf-8")
    with pytest.raises(OutputError):
        ontology.save_tests(path)
    with pytest.raises(InputError, match="must end in"):
        ontology.save_tests(tmp_path / "cases.pdf")


def test_a_file_of_format_version_1_gives_cases():
    old = Ontology(Path(__file__).parents[1] / "formats" / "version-1" / "req.ttl")
    assert any(case.demanded and case.given for case in old.tests().cases)
