import json
import random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import ontogen
from ontogen.rdf.store import Store
from ontogen.reports.diff import compare
from ontogen.reports.diff.matching import match
from ontogen.reports.diff.rendering import render_difference, save_difference
from ontogen.reports.diff.versions import Item, is_bookkeeping

OLD = {
    "R1": "If the battery voltage is below 9 V, the controller shall stop the wiper motor.",
    "R2": "If the battery voltage is above 16 V, the controller shall store a fault.",
    "R3": "The controller shall start the washer pump within 200 ms.",
    "R4": "If the hood is open and the ignition is on, the controller shall sound the horn.",
    "R5": "The rain sensor shall be mounted behind the mirror.",
    "R6": "The nozzle heater shall run for 60 s.",
    "R7": "The controller shall store the settings.",
    "R8": "Wenn die Temperatur unter 4 °C fällt, muss das Steuergerät die Düse heizen.",
    "R9": "When the wiper motor stops, the controller shall park the wiper arm.",
}
NEW = OLD | {
    "R1": OLD["R1"].replace("9 V", "9.5 V"),
    "R3": OLD["R3"].replace("200 ms", "0.2 s"),
    "R4": OLD["R4"].replace(" and ", " or ").replace("shall", "should"),
    "R7": "The controller shall encrypt all stored passwords against unauthorised access.",
    "R8": OLD["R8"].replace("Wenn die", "Wenn die Zündung eingeschaltet ist und die"),
    "R10": "=The display shall show <b>a | b</b> to @team, see [x](https://example.org).",
    "R50": OLD["R5"],
}
del NEW["R5"], NEW["R6"]
CUSTOMER = ["The wiper motor must stop when the battery voltage is low.", "The paint is blue."]


@pytest.fixture(scope="module")
def versions(build):
    return build(OLD, CUSTOMER), build(NEW, CUSTOMER)


@pytest.fixture(scope="module")
def difference(versions):
    return compare(*versions)


def details(difference, identifier):
    [change] = (change for change in difference.changes if change.identifier == identifier)
    return {detail.aspect: (detail.old, detail.new) for detail in change.details}


def test_each_kind_of_change(difference):
    assert {change.identifier: change.kind for change in difference.changes} == {
        **dict.fromkeys(["R1", "R3", "R4", "R7", "R8"], "reworded"),
        "R6": "removed",
        "R10": "added",
        "R50": "renumbered",
    }
    assert "nozzle heater" in difference.concepts_removed
    assert "password" in difference.concepts_added


def test_what_a_rewording_means(difference):
    [(aspect, (old, new))] = details(difference, "R1").items()
    assert (aspect, old[-5:], new[-7:]) == ("threshold", "< 9 V", "< 9.5 V")
    assert "deadline" not in details(difference, "R3")
    assert details(difference, "R4")["logic"] == ("A and B", "A or B")
    assert details(difference, "R4")["obligation"] == ("shall", "should")
    assert "security" in details(difference, "R7")["quality"][1]
    assert details(difference, "R8")["condition"] == ("", "wenn die Zündung eingeschaltet ist")


def test_the_impact_has_its_reasons(difference):
    found = {(i.kind, i.name): i.reason for i in difference.impacts if i.cause == "R1"}
    assert found["customer requirement", "C1"] == "proposed trace link"
    assert found["requirement", "R2"] == "also has a value for “battery voltage”"
    assert found["requirement", "R9"] == "has a condition on “wiper motor”"
    assert ("requirement", "R50") not in found


def test_the_impact_reaches_into_an_embedded_statement(build):
    fixed = "The recorder shall not permit the driver to erase the event log."
    old, new = (
        build([fixed, f"The server shall {verb} the event log."]) for verb in ("sign", "copy")
    )
    assert [(i.name, i.reason) for i in compare(old, new).impacts] == [
        ("R1", "also acts on “event log”")
    ]


def test_reordering_and_another_base_are_no_change(build, versions):
    shuffled = dict(random.Random(0).sample(list(OLD.items()), len(OLD)))
    assert not compare(versions[0], build(shuffled, CUSTOMER, base_iri="https://example.org/a/"))


def test_shifted_clauses_attributes_and_missing_identifiers(compared):
    old = f"3.1 {OLD['R1']}\n3.2 {OLD['R5']}\n"
    new = f"3.1 {OLD['R6']}\n3.2 {NEW['R1']}\n3.3 {OLD['R5']}\n"
    assert [
        (c.kind, c.old_identifier, c.identifier) for c in compared("a.txt", old, new).changes
    ] == [
        ("added", "", "3.1"),
        ("reworded", "3.1", "3.2"),
        ("renumbered", "3.2", "3.3"),
    ]
    [change] = compared("b.txt", f"{OLD['R1']}\n{OLD['R5']}", f"{OLD['R5']}\n{NEW['R1']}").changes
    assert (change.kind, change.old_identifier) == ("reworded", "")
    table = f"id,text,ASIL,Last Modified\nR5,{OLD['R5']},"
    [change] = compared("c.csv", table + "B,2020-01-01", table + "D,2021-01-01").changes
    assert (change.kind, *map(str, change.details)) == ("reclassified", "attribute “ASIL”: B → D")


@given(st.data(), st.lists(st.text("abc ", min_size=1), max_size=8))
def test_any_renumbering_is_followed(data, texts):
    def items(order):
        return [Item(f"i{n}", f"k{n}", f"R{n}", text, "design") for n, text in enumerate(order)]

    pairs = match(items(texts), items(data.draw(st.permutations(texts))))
    assert len(set(pairs.values())) == len(texts)
    assert all(old.text == new.text for old, new in pairs.items())


def test_users_text_stays_text(difference, tmp_path):
    page = (
        MarkdownIt("commonmark").enable("table").render(render_difference(difference, "markdown"))
    )
    assert "&lt;b&gt;a | b&lt;/b&gt;" in page
    assert "<a " not in page
    assert "@team" not in page
    assert "<ins>9.5</ins>" in page
    save_difference(difference, tmp_path / "diff.xlsx")
    cells = [c for row in openpyxl.load_workbook(tmp_path / "diff.xlsx")["Changes"] for c in row]
    assert [cell.data_type for cell in cells if cell.value == NEW["R10"]] == ["s"]


def test_a_report_replaces_only_a_report(difference, tmp_path):
    for _ in range(2):
        save_difference(difference, tmp_path / "changes.md")
    (tmp_path / "spec.md").write_text("# My specification", "utf-8")
    with pytest.raises(ontogen.OutputError, match="somebody's work"):
        save_difference(difference, tmp_path / "spec.md")


def test_the_exit_status_tells_whether_anything_changed(cli, versions):
    old, new = (store.source for store in versions)
    same, changed = cli("diff", old, old), cli("diff", old, new, "--format", "json")
    assert (same.returncode, same.stdout) == (0, "No changes.\n")
    assert changed.returncode == 1
    assert len(json.loads(changed.stdout)["changes"]) == 8


@pytest.fixture
def compared(tmp_path):
    def run(name, old, new):
        stores = []
        for number, content in enumerate((old, new)):
            (tmp_path / name).write_text(content, "utf-8")
            ontogen.build(tmp_path / name, tmp_path / f"{name}{number}.ttl", jobs=1)
            stores.append(Store(tmp_path / f"{name}{number}.ttl"))
        return compare(*stores)

    return run


def test_only_bookkeeping_is_ignored_and_it_is_counted(compared):
    table = "id,text,Software version,Last Modified On\nR-1,The delay shall be 5 ms.,"
    difference = compared("a.csv", table + "1.0,2020-01-01", table + "2.0,2021-01-01")
    [change] = difference.changes
    assert [*map(str, change.details)] == ["attribute “Software version”: 1.0 → 2.0"]
    assert "Ignored as bookkeeping: Last Modified On (1)." in render_difference(difference, "text")


def test_which_attributes_are_bookkeeping():
    kept = "Target version,Revision,Authority,Last stop,Change request,Update rate,Belastung"
    ignored = "Created By,ReqIF.ForeignModifiedOn,last_modified,Geändert am,CREATED ON,createdAt"
    assert not any(map(is_bookkeeping, kept.split(",")))
    assert all(map(is_bookkeeping, ignored.split(",")))


def test_a_move_to_another_heading_is_a_change_and_its_new_number_is_none(compared):
    door, horn, lamp = (f"D-{n}: {OLD[f'R{n}']}\n\n" for n in (3, 5, 6))
    difference = compared(
        "a.md",
        f"# 1 Variant Metro\n\n{door}{lamp}# 2 Variant Tram\n\n{horn}",
        f"# 1 Variant Tram\n\n{door}{horn}# 2 Variant Metro\n\n{lamp}",
    )
    [change] = difference.changes
    assert (change.kind, change.identifier) == ("moved", "D-3")
    assert [*map(str, change.details)] == ["section: 1 Variant Metro → 1 Variant Tram"]
    assert difference.ignored == {"heading numbers": 2}


def test_an_opposite_verb_and_a_dropped_only_are_named(build):
    texts = {
        "A": ("Only the driver may release the doors.", "The driver may release the doors."),
        "B": tuple(
            f"The brake shall be {v} when the signal is lost." for v in ("applied", "released")
        ),
        "C": tuple(f"Bei Regen muss das Dach {v} werden." for v in ("geschlossen", "geöffnet")),
        "D": tuple(f"The flap shall open {cue} the key is in." for cue in ("only if", "if")),
    }
    difference = compare(*(build({name: two[n] for name, two in texts.items()}) for n in (0, 1)))
    assert [details(difference, name) for name in texts] == [
        {"restriction": ("only driver", "")},
        {"opposite": ("apply", "release")},
        {"opposite": ("schließen", "öffnen")},
        {"restriction": ("only if", "")},
    ]


def test_a_split_and_a_merge_keep_a_changed_value_in_sight(build):
    whole = build(
        {"A": "The unit shall sound the horn for 2 s and flash the roof lamp.", "B": OLD["R5"]}
    )
    pieces = build(
        {
            "A": "The unit shall sound the horn for 3 s.",
            "A2": "The unit shall flash the roof lamp.",
            "B": OLD["R5"],
            "C": "The unit shall test the heater.",
        }
    )
    split, merge = compare(whole, pieces), compare(pieces, whole)
    assert [(c.kind, c.old_identifier, c.identifier) for c in split.changes] == [
        ("split", "A", "A"),
        ("split", "A", "A2"),
        ("added", "", "C"),
    ]
    assert "3 s" in details(split, "A")["duration"][1]
    assert "1 added, 1 split." in render_difference(split, "text")
    assert [(c.kind, c.old_identifier) for c in merge.changes][:2] == [
        ("merged", "A"),
        ("merged", "A2"),
    ]
