import pytest

from ontogen.rdf.store import Store
from ontogen.rdf.terms import Names
from ontogen.rdf.writer import Statements, write_ontology
from ontogen.readers import read_specification
from ontogen.readers.triples import requirement_triples
from ontogen.reports.queries import run_query

TABLE = """ID,Text,Section,ASIL,Satisfies,Test case
R1,Close it.,Doors,B,R2,T1
R2,Lock it.,Doors,A,C9,
R3,Light it.,Lamps,B,,
R3,Dim it.,Lamps,,,
"""


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    table = tmp_path_factory.mktemp("queries") / "a.csv"
    table.write_text(TABLE, "utf-8")
    names, output = Names("https://example.org/"), table.with_suffix(".ttl")
    triples = requirement_triples(read_specification([table]), names)
    write_ontology(Statements(triples), names, output)
    return Store(output)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("sections", [("a.csv", "Doors", 2), ("a.csv", "Lamps", 2)]),
        ("duplicate-identifiers", [("R3", "Light it.", "a.csv", 4), ("R3", "Dim it.", "a.csv", 5)]),
        ("attributes", [("ASIL", 3, 2), ("Section", 4, 2)]),
        ("dangling-links", [("R2", "Satisfies", "C9")]),
        (
            "stated-links",
            [
                ("R1", "Satisfies", "R2", True),
                ("R1", "Test case", "T1", False),
                ("R2", "Satisfies", "C9", False),
            ],
        ),
    ],
)
def test_rows(store, query, rows):
    assert run_query(store, query).rows == rows


def test_requirements(store):
    assert run_query(store, "requirements").rows[1] == ("R2", "Lock it.", "a.csv", "Doors", 3)


def test_with_attribute(store):
    found = run_query(store, "with-attribute", {"name": "asil", "value": "b"})
    assert found.rows == [("R1", "Close it."), ("R3", "Light it.")]
