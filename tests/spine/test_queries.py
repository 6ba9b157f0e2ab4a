import csv
import io
import json

import openpyxl
import pytest

import ontogen
from ontogen import InputError, QueryError
from ontogen.reports.queries import bundled_queries
from ontogen.tables import Table, render, save_table

REQUIREMENTS = {
    "R10": "If the door switch is pressed, the door control unit (DCU) shall unlock the door.",
    "R2": "The DCU shall read the rear door switch.",
    "R3": "The window switch shall be illuminated.",
    "R4": "The battery shall supply the heater.",
    "R5": "The driver shall be able to switch off the heater.",
    "R6": "Das Sitzsteuergerät muss das Gurtschloss überwachen.",
}


@pytest.fixture(scope="module")
def ontology(build):
    return ontogen.Ontology(build(REQUIREMENTS).source)


@pytest.mark.parametrize(
    ("name", "identifiers"),
    [
        ("door switch", ["R10", "R2"]),
        ("The Door-Switches", ["R10", "R2"]),
        ("switch", ["R10", "R2", "R3"]),
        ("dcu", ["R10", "R2"]),
        ("batteries", ["R4"]),
        ("Gurtschlösser", ["R6"]),
        ("des sitzsteuergeraetes", ["R6"]),
    ],
)
def test_trace_takes_any_form_of_a_name(ontology, name, identifiers):
    assert ontology.trace(name).identifiers() == identifiers


def test_trace_names_the_innermost_part(ontology):
    part = ontology.trace("door switch").parts[0]
    assert (part.kind, part.text) == ("precondition", "the door switch is pressed")


def test_trace_lists_weaker_matches_apart(ontology):
    assert ontology.trace("switch").identifiers("text") == ["R5"]
    assert ontology.trace("door").identifiers() == ["R10"]
    assert ontology.trace("door").identifiers("part-of") == ["R2"]


def test_a_miss_suggests_near_names_and_bare_text(ontology):
    with pytest.raises(InputError, match="Did you mean: door switch"):
        ontology.trace("dor swich")
    with pytest.raises(InputError, match="bare text has it in R3"):
        ontology.trace("illuminated")


def test_parameters_are_terms(ontology):
    query = "SELECT ?id ?text { ?r dcterms:identifier ?id ; req:text ?text }"
    assert ontology.query(query, id="R3") == [{"id": "R3", "text": REQUIREMENTS["R3"]}]
    assert ontology.query(query, id='R3" } UNION { ?r req:text ?text } #') == []


def test_a_query_file_may_declare_a_concept(ontology, tmp_path):
    path = tmp_path / "mine.rq"
    path.write_text(
        "# Parameter ?concept (concept): a concept.\n"
        "SELECT ?concept ?id { ?r req:concerns ?concept ; dcterms:identifier ?id } ORDER BY ?id",
        "utf-8-sig",
    )
    assert ontology.query(path, concept="door switches") == [{"id": "R10"}, {"id": "R2"}]
    with pytest.raises(QueryError, match="needs --param concept"):
        ontology.query(path)


def test_ask_and_construct_give_rows(ontology):
    assert ontology.query("ASK { ?r dcterms:identifier 'R3' }") == [{"answer": True}]
    [row] = ontology.query("CONSTRUCT WHERE { ?r dcterms:identifier 'R3' }")
    assert row["object"] == "R3"


def test_every_bundled_query_asks_a_question_and_runs(ontology):
    queries = bundled_queries()
    assert len(queries) >= 12
    samples = {"concept": "door switch", "quality": "security", "text": "R10", "number": "1"}
    for name, query in queries.items():
        assert query.question.endswith("?"), name
        ontology.query(name, **{p.name: samples[p.kind] for p in query.parameters})
    with pytest.raises(QueryError, match="Did you mean taxonomy"):
        ontology.query("taxonomie")


def test_cells_stay_text_in_spreadsheets(tmp_path):
    cells = ["=1+1", "3.10", "007", "1-2", "https://example.org/", "@SUM(A1)"]
    table = Table(["text", "number"], [(cell, -1.5) for cell in cells])
    save_table(table, tmp_path / "result.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "result.xlsx").active.iter_rows(min_row=2))
    assert [(text.value, text.data_type) for text, _ in rows] == [(cell, "s") for cell in cells]
    assert rows[0][1].value == -1.5
    assert list(csv.reader(io.StringIO(render(table, "csv"))))[1] == ["'=1+1", "-1.5"]
    assert json.loads(render(table, "json"))[0] == {"text": "=1+1", "number": -1.5}
