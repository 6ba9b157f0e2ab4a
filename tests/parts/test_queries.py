import pytest

from ontogen.extractors.concepts.model import Reference
from ontogen.extractors.parts import mention_triples
from ontogen.rdf.terms import Names
from ontogen.rdf.vocabulary import REQ
from ontogen.records import Requirement, Source
from ontogen.reports.queries import run_query

SPECIFICATION = [
    "If the battery voltage is below 9.5 V, the controller shall set LOW_BATT to 1 within 0.5 s.",
    "The controller shall not start the pump unless the battery voltage exceeds 11000 mV.",
    "When LOW_BATT == 1 or the lid is open, the controller shall stop the pump within 200 ms.",
    "If the lid is open and the pump is on or the tank is empty, the lamp shall flash.",
    "Pump housing: The controller shall, if the tank is full, close the valve.",
    "If the tank is empty, the lamp shall flash. Otherwise, the lamp shall stay dark.",
    "The hatch may open only if the gear is in position P or N.",
    "If the pump runs, the tank shall be drained to 5 l.",
]


@pytest.fixture(scope="module")
def ask(build):
    store = build(SPECIFICATION, jobs=1)

    def run(query, columns=None, **parameters):
        table = run_query(store, query, parameters)
        places = [table.columns.index(name) for name in (columns or "").split()]
        return [tuple(row[place] for place in places) if places else row for row in table.rows]

    return run


def test_thresholds_are_ordered_across_units(ask):
    assert ask("thresholds", "id use negated operator value unit", concept="battery voltage") == [
        ("R1", "tests", False, "<", 9.5, "V"),
        ("R2", "tests", True, ">", 11000, "mV"),
    ]


def test_each_value_of_a_choice_is_a_threshold(ask):
    assert ask("thresholds", "operator value", concept="gear") == [("one of", "N"), ("one of", "P")]


def test_what_happens_when(ask):
    assert ask("what-happens-when", "id cue postaction", concept="lid") == [
        ("R3", "when", "the controller shall stop the pump within 200 ms"),
        ("R4", "if", "the lamp shall flash"),
    ]


def test_what_sets_signal(ask):
    assert ask("what-sets-signal", "id verb value", signal="low_batt") == [("R1", "set", 1)]


def test_deadlines(ask):
    assert [(i, float(s)) for i, s in ask("deadlines", "id seconds")] == [("R3", 0.2), ("R1", 0.5)]


def test_prohibitions(ask):
    assert ask("prohibitions", "id obligation") == [("R2", "shall not"), ("R7", "only if")]


def test_ambiguous_conditions(ask):
    assert ask("ambiguous-conditions", "id") == [("R4",)]


def test_unread_values(ask):
    assert ask("unread-values", "id value") == [("R8", "5 l")]


def test_test_cases(ask):
    rows = ask("test-cases", "id step joined text")
    assert [row[1:] for row in rows if row[0] in ("R3", "R6", "R7")] == [
        ("given", "or", "LOW_BATT == 1"),
        ("given", "or", "the lid is open"),
        ("expect", None, "the controller shall stop the pump within 200 ms"),
        ("given", None, "the tank is empty"),
        ("expect", None, "the lamp shall flash"),
        ("given not", None, "the tank is empty"),
        ("expect", None, "the lamp shall stay dark"),
        ("only given", None, "the gear is in position P or N"),
        ("expect", None, "The hatch may open"),
    ]


def test_a_joined_part_has_its_stretches(ask):
    rows = ask("""SELECT ?start ?end {
        ?r dcterms:identifier "R5" ; req:hasPart/req:hasPostaction/req:hasStretch ?stretch .
        ?stretch req:start ?start ; req:end ?end } ORDER BY ?start""")
    assert [SPECIFICATION[4][a:b] for a, b in rows] == ["The controller shall", "close the valve"]


def test_a_condition_references_the_concepts_of_its_parts(ask):
    pattern = "?c req:hasPrecondition|req:hasPostaction ?p . ?p req:references ?k"
    assert ask(f"ASK {{ {pattern} }}") == [(True,)]
    assert ask(f"ASK {{ {pattern} FILTER NOT EXISTS {{ ?c req:references ?k }} }}") == [(False,)]


def test_a_concept_in_a_title_is_still_referenced(split):
    text = "Pump: The lamp shall flash."
    requirement = Requirement("R1", "R1", text, "en", "design", Source("spec"))
    names = Names("https://example.org/")
    triples = mention_triples(
        [requirement], [split(text)], [[Reference(0, 4, "pump")]], [[]], names
    )
    assert split(text)[0].words(text) == "The lamp shall flash"
    assert [o for _, p, o in triples if p == REQ.references] == [names.concept("pump")]


def test_actor_and_object_are_concepts(ask):
    rows = ask("""SELECT ?actor ?object {
        ?part req:verb "stop" ; req:actor/skos:prefLabel ?actor ; req:object/skos:prefLabel ?object
        FILTER(LANG(?actor) = "en" && LANG(?object) = "en") }""")
    assert rows == [("controller", "pump")]
