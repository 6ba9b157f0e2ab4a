import pyoxigraph as ox
import pytest

from ontogen.rdf.query_errors import explain_syntax_error, unknown_terms
from ontogen.rdf.vocabulary import PREFIXES
from ontogen.reports.queries import bundled_queries


def explained(sparql):
    with pytest.raises(SyntaxError) as caught:
        ox.Store().query(sparql, prefixes=PREFIXES)
    return explain_syntax_error(sparql, caught.value)


@pytest.mark.parametrize(
    ("sparql", "said"),
    [
        ("SELEC ?x { ?x ?y ?z }", "line 1: “SELEC” is not expected"),
        ("SELECT ?x {\n ?x a req:Requirement\n ?y req:text ?t }", "line 3: “?y” is not expected"),
        ("SELECT ?x { ?x foo:bar ?z }", "the prefix “foo:” is not declared"),
        ("SELECT ?x { ?x a ?z # }", "A “}” is missing"),
        ("SELECT ?x { ?x req:text 'ab }", "this string does not end"),
        ("SELECT ?x { ?x a ?ä } ORDR BY ?x", "“ORDR” is not expected"),
        ("SELECT ?x (COUNT(?z) AS ?n) { ?x a ?z }", "neither in GROUP BY"),
        ("SELECT ?x ?x { ?x a ?z }", "Bad SPARQL: Duplicated variable name in SELECT."),
    ],
)
def test_an_error_names_its_line_and_word(sparql, said):
    assert said in explained(sparql)


@pytest.mark.parametrize("query", bundled_queries().values(), ids=lambda query: query.name)
def test_a_stray_word_is_found_at_the_end_of_any_query(query):
    line = query.sparql.count("\n") + 1
    assert explained(f"{query.sparql}stray").startswith(f"Bad SPARQL in line {line}: “stray”")


def test_a_term_that_does_not_exist_is_named(english_example):
    store = ox.Store()
    store.load(path=english_example.source)
    asked = "SELECT * { ?r a req:Requirment ; req:text 'req:quoted' } # req:comment"
    assert unknown_terms(asked, store) == [
        "req:Requirment does not exist in this ontology. Did you mean req:Requirement?"
    ]
    assert not unknown_terms(f"PREFIX req: <https://example.org/> {asked}", store)
    assert not [n for q in bundled_queries().values() for n in unknown_terms(q.sparql, store)]
