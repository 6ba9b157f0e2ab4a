import csv

import openpyxl
import pytest

import ontogen
from ontogen import Ontology
from ontogen.edits import matrix_columns as column
from ontogen.edits.file import load_edits
from ontogen.edits.matrix import matrix_changes
from ontogen.edits.merging import merge_edits
from ontogen.edits.wording import fingerprint
from ontogen.errors import InputError
from ontogen.reports import matrix


def row(customer, design, decision, **cells):
    values = {column.DECISION: decision}
    for side, identifier in (("Customer", customer), ("Design", design)):
        if identifier:
            values[f"{side} ID"] = identifier
            values[f"{side} text"] = f"Text of {identifier}"
            values[f"{side} IRI"] = f"https://example.org/requirement/{side.lower()}-{identifier}"
    return values | {name.replace("_", " "): value for name, value in cells.items()}


@pytest.fixture
def review(tmp_path):
    def read(*rows):
        path = tmp_path / "matrix.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["Review of March"], []])
            writer = csv.DictWriter(file, [*column.COLUMNS, "Bemerkung"])
            writer.writeheader()
            writer.writerows(rows)
        changes = matrix_changes(path)
        return changes.entries, changes.not_carried

    return read


def test_decisions_are_read_as_people_type_them(review):
    accepted = ["Accept", " OK ", "i.O.", "ja", "✔️", "TRUE", "bestätigt", "yes, see minutes"]
    rejected = ["REJECTED", "n.i.O.", "nein", "not ok", "abgelehnt (falsche Tür)", "no - not it"]
    undecided = ["", "-", "?", "offen"]
    cells = [*accepted, *rejected, *undecided]
    links, problems = review(*(row("C1", f"R{n}", cell) for n, cell in enumerate(cells)))
    assert not problems
    assert [link.decision for link in links] == ["accept"] * 8 + ["reject"] * 6
    assert links[12].note == "falsche Tür"


@pytest.mark.parametrize("cell", ["x", "ok?", "maybe", "ja, aber nur hinten", "yes; no"])
def test_an_unclear_decision_is_listed_and_not_guessed(review, cell):
    links, [problem] = review(row("C1", "R1", cell))
    assert not links
    assert problem.startswith(f"row 4: “{cell}” is no clear decision")


def test_rows_that_disagree_or_lack_an_end_are_listed(review):
    links, problems = review(row("C1", "R1", "ja"), row("C1", "R1", "nein"), row("C2", "", "ja"))
    assert not links
    assert problems == [
        "row 6: a decision needs a Design ID",
        "row 4 and row 5: they disagree on C1 / R1",
    ]


def test_typed_identifiers_take_their_text_from_other_rows(review):
    links, _ = review(
        row("C1", "", "accept", Design_ID="r2, R9", Bemerkung="both"),
        row("C2", "12", "accept", Design_ID="2"),
        row("", "R2", ""),
        row("", "2", ""),
    )
    assert [(link.design, link.fingerprint, link.note) for link in links] == [
        ("R2", fingerprint("Text of C1", "Text of R2"), "both"),
        ("R9", fingerprint("Text of C1") + " -", "both"),
        ("2", fingerprint("Text of C2", "Text of 2"), ""),
    ]


@pytest.mark.parametrize(("real", "cell"), [("007", "7"), ("3.10", "3,1"), ("3.10", "03. Okt")])
def test_an_identifier_that_excel_rewrote_is_restored(review, real, cell):
    [link], _ = review(row("C1", real, "ok", Design_ID=cell))
    assert link.design == real


def test_another_table_is_refused(tmp_path):
    (tmp_path / "spec.csv").write_text("id,text\nR1,The lamp shall glow.\n", encoding="utf-8")
    with pytest.raises(InputError, match="no trace matrix"):
        merge_edits(tmp_path / "spec.csv")


def test_a_workbook_goes_out_and_comes_back_as_coverage(build, tmp_path):
    design = {"=R1": "The lamp shall glow when the door opens.", "007": "The horn shall sound."}
    customer = ["The lamp shall glow when a door opens."]
    path, edits = tmp_path / "matrix.xlsx", tmp_path / "review.toml"
    Ontology(build(design, customer).source).save_matrix(path)
    book = openpyxl.load_workbook(path)
    headings, *rows = book[matrix.SHEET].rows
    for cells in rows:
        cell = {heading.value: each for heading, each in zip(headings, cells, strict=True)}
        cell[column.CUSTOMER_ID].value = "C1"
        cell[column.DECISION].value = "ja" if cell[column.DESIGN_ID].value == "007" else "nein"
    book.save(path)
    merge_edits(path, edits)
    assert not merge_edits(path, edits).recorded
    assert len(load_edits(edits).entries) == 2
    links = build(design, customer, edits=edits).select(
        "SELECT ?id ?status { ?link req:designRequirement/dcterms:identifier ?id ; "
        "req:status/rdfs:label ?status FILTER (LANG(?status) = 'en') }"
    )
    assert links == [{"id": "007", "status": "accepted"}]


def test_a_decision_on_a_positional_identifier_keeps_its_text(review):
    iri = "https://example.org/requirement/design-R-0a1b2c3d4e"
    [link], _ = review(row("C1", "2.4", "ok", Design_IRI=iri))
    assert link.fingerprint == fingerprint("Text of C1", "Text of 2.4")


def test_decisions_on_a_repeated_identifier_reach_the_right_requirement(tmp_path):
    (design := tmp_path / "design.csv").write_text(
        "id,text\nD1,The lamp shall glow when the door opens.\nD1,The horn shall sound twice.\n",
        encoding="utf-8",
    )
    (customer := tmp_path / "customer.csv").write_text(
        "id,text\nC1,The lamp shall glow when a door opens.\nC1,The horn shall sound.\n",
        encoding="utf-8",
    )
    output, path, edits = tmp_path / "req.ttl", tmp_path / "matrix.csv", tmp_path / "review.toml"
    ontogen.build(design, output, customer=customer)
    rows = ontogen.Ontology(output).matrix()
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, column.COLUMNS)
        writer.writeheader()
        for cells in rows:
            decision = "accept" if "horn" in cells[column.DESIGN_TEXT] else "reject"
            writer.writerow(cells | {column.DECISION: decision})
    assert not merge_edits(path, edits).not_carried
    ontogen.build(design, output, customer=customer, edits=edits)
    rows = ontogen.Ontology(output).matrix()
    assert {r[column.CUSTOMER_TEXT]: r[column.COVERAGE] for r in rows if r[column.CUSTOMER_ID]} == {
        "The lamp shall glow when a door opens.": "uncovered",
        "The horn shall sound.": "covered",
    }


def test_a_matrix_starts_no_second_edits_file_unasked(review, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    review(row("C1", "R1", "accept"))
    (tmp_path / "pyproject.toml").write_text('[project]\nname = "door"\n', encoding="utf-8")
    (tmp_path / "door.toml").write_text('[[drop]]\nconcept = "thing"\n', encoding="utf-8")
    with pytest.raises(InputError, match=r"--edits \S*door\.toml"):
        merge_edits(tmp_path / "matrix.csv")
    (tmp_path / "door.toml").unlink()
    assert merge_edits(tmp_path / "matrix.csv").edits_file.name == "edits.toml"
