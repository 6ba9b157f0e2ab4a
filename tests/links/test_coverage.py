import csv
from itertools import chain

import openpyxl
import pytest

from ontogen import Ontology
from ontogen.edits import matrix_columns as column
from ontogen.errors import InputError, OutputError
from ontogen.extractors.links import link_triples
from ontogen.extractors.links.model import TraceLink
from ontogen.options import BuildOptions
from ontogen.pipeline import run_build
from ontogen.rdf.store import Store
from ontogen.rdf.terms import Names
from ontogen.rdf.writer import Statements, write_ontology
from ontogen.readers.triples import requirement_triples
from ontogen.records import Requirement, Source, Specification
from ontogen.reports import matrix
from ontogen.reports.queries import run_query

FORMULA = "=SUM(A1:A9) shall be shown."
REQUIREMENTS = [
    Requirement(key, identifier, text, "en", side, Source(document))
    for key, identifier, text, side, document in [
        ("stated", "C-1", "One.", "customer", "c.csv"),
        ("accepted", "C-2", "Two.", "customer", "c.csv"),
        ("guessed", "C-9", "Nine.", "customer", "c.csv"),
        ("open", "C-10", FORMULA, "customer", "c.csv"),
        ("a", "007", "First.", "design", "a.csv"),
        ("b", "007", "Second.", "design", "b.csv"),
        ("orphan", "D-3", "Third.", "design", "a.csv"),
    ]
]
LINKS = [
    TraceLink("stated", "b", "Proposed", 0.4, "similarity", ("shared words: one",)),
    TraceLink("stated", "a", "Stated", 1, "stated", ()),
    TraceLink("accepted", "a", "Accepted", 0.5, "edit", ()),
    TraceLink("guessed", "b", "Proposed", 0.99, "similarity", ("first", "second")),
]


def stored(path, requirements, links):
    names = Names("https://example.org/")
    triples = chain(
        requirement_triples(Specification(requirements), names), link_triples(links, names)
    )
    write_ontology(Statements(triples), names, path)
    return Store(path)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return stored(tmp_path_factory.mktemp("coverage") / "req.ttl", REQUIREMENTS, LINKS)


def test_a_guess_never_passes_as_coverage(store):
    assert [row[:4] for row in run_query(store, "coverage").rows] == [
        ("C-10", "uncovered", 0, 0),
        ("C-9", "proposed only", 0, 1),
        ("C-1", "covered", 1, 1),
        ("C-2", "covered", 1, 0),
    ]
    uncovered, orphans = (run_query(store, name).rows for name in ("uncovered", "orphans"))
    assert [row[:2] for row in uncovered] == [("C-10", "uncovered"), ("C-9", "proposed only")]
    assert [row[:3] for row in orphans] == [
        ("D-3", "orphaned", "a.csv"),
        ("007", "proposed only", "b.csv"),
    ]


def test_trace_links_query(store):
    rows = run_query(store, "trace-links").rows
    assert rows[:2] == [
        ("C-1", "007", "stated", 1, None),
        ("C-1", "007", "proposed", 0.4, "shared words: one"),
    ]


def test_matrix_rows(store):
    table = matrix.trace_matrix(store)
    assert matrix.for_reading(table).rows == [
        ["covered", "C-1", "007", "stated", 1, ""],
        ["covered", "C-1", "007", "proposed", 0.4, "shared words: one"],
        ["covered", "C-2", "007", "accepted", 0.5, ""],
        ["proposed only", "C-9", "007", "proposed", 0.99, "first; second"],
        ["uncovered", "C-10", "", "", None, ""],
        ["orphaned", "", "D-3", "", None, ""],
    ]
    first, second = table.records()[:2]
    assert first[column.DESIGN_IRI] != second[column.DESIGN_IRI]


def test_text_stays_text(store, tmp_path):
    Ontology(store.source).save_matrix(tmp_path / "m.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "m.xlsx")[matrix.SHEET]
    assert (sheet["C6"].value, sheet["C6"].data_type, sheet["D2"].value) == (FORMULA, "s", "007")
    assert sheet.data_validations.dataValidation[0].formula1 == '"accept,reject"'
    Ontology(store.source).save_matrix(tmp_path / "m.csv")
    with (tmp_path / "m.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.DictReader(file))[4][column.CUSTOMER_TEXT] == f"'{FORMULA}"


def test_a_reviewed_matrix_is_not_overwritten(store, tmp_path):
    path = tmp_path / "m.xlsx"
    Ontology(store.source).save_matrix(path)
    Ontology(store.source).save_matrix(path)
    book = openpyxl.load_workbook(path)
    book.active.cell(3, column.COLUMNS.index(column.DECISION) + 1, "reject")
    book.save(path)
    reviewed = path.read_bytes()
    with pytest.raises(OutputError, match="--force"):
        Ontology(store.source).save_matrix(path)
    assert path.read_bytes() == reviewed
    Ontology(store.source).save_matrix(path, force=True)
    assert path.read_bytes() != reviewed


def test_without_a_customer_nothing_is_orphaned(tmp_path):
    store = stored(tmp_path / "req.ttl", REQUIREMENTS[4:], [])
    assert run_query(store, "orphans").rows == []
    with pytest.raises(InputError, match="--customer"):
        matrix.trace_matrix(store)


def test_command(store, cli, tmp_path):
    done = cli("matrix", store.source, "-o", tmp_path / "m.csv")
    assert "2 covered, 1 proposed only, 1 uncovered" in done.stderr
    assert (tmp_path / "m.csv").exists()


def test_from_documents_to_coverage(tmp_path):
    (tmp_path / "customer.csv").write_text(
        "id,text\n"
        "C-1,The seat shall be heated.\n"
        "C-2,The horn shall reach 100 dB.\n"
        "C-3,The wiper shall start in the rain.\n",
        "utf-8",
    )
    (tmp_path / "design.csv").write_text(
        "id,text,satisfies,verifies\n"
        "D-1,The mat shall draw 60 W.,C-1,\n"
        "D-2,The test shall show that the horn reaches 100 dB.,,C-2\n"
        "D-3,The rain sensor shall start the wiper.,,\n",
        "utf-8",
    )
    options = BuildOptions(customer=(tmp_path / "customer.csv",))
    run_build([tmp_path / "design.csv"], tmp_path / "req.ttl", options)
    rows = run_query(Store(tmp_path / "req.ttl"), "coverage").rows
    assert {row[0]: row[1] for row in rows} == {
        "C-1": "covered",
        "C-2": "uncovered",
        "C-3": "proposed only",
    }
