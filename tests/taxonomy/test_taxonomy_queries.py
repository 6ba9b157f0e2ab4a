import pytest

from ontogen.extractors.concepts.model import Concept, Label, Lexicon
from ontogen.extractors.taxonomy import taxonomy_triples
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.rdf.terms import Names
from ontogen.rdf.vocabulary import REQ
from ontogen.records import Specification
from ontogen.reports.queries import run_query


@pytest.fixture(scope="module")
def store(build):
    return build(
        [
            "The door sensor shall watch the door.",
            "The rear door sensor shall be quiet.",
            "The door of the vehicle shall close.",
            "The vehicle shall show service information such as the canteen.",
        ]
    )


def rows(store, name, concept=None):
    return run_query(store, name, {"concept": concept} if concept else None).rows


def test_taxonomy(store):
    assert ("sensor", "door sensor", "head") in [row[:3] for row in rows(store, "taxonomy")]


def test_subconcepts(store):
    assert rows(store, "subconcepts", "sensor") == [
        ("rear door sensor", "door sensor"),
        ("door sensor", "sensor"),
    ]


def test_suggestions(store):
    assert ("canteen", "service information", "text") in [
        row[:3] for row in rows(store, "suggestions")
    ]


def test_parts_of(store):
    assert [row[:2] for row in rows(store, "parts-of", "vehicle")] == [
        ("door sensor", "door"),
        ("door", "vehicle"),
    ]


def test_link_evidence(store):
    found = rows(store, "link-evidence", "door sensor")
    assert [row[:3] for row in found] == [
        ("door sensor", "is-a", "sensor"),
        ("rear door sensor", "is-a", "door sensor"),
        ("door sensor", "part-of", "door"),
    ]
    assert found[0][-1] == "its name ends in “sensor”"


def test_a_requirement_concerns_the_ancestors_of_its_concepts(store):
    query = 'SELECT ?l { [] dcterms:identifier "R2" ; req:concerns/skos:prefLabel ?l }'
    names = {name for (name,) in run_query(store, query).rows}
    assert names == {"rear door sensor", "door sensor", "sensor", "component"}


def test_groups_are_stated_with_the_members_that_remain():
    concepts = {key: Concept(key, Label(key, "en")) for key in ("pump", "valve")}
    groups = (("pump", "valve", "dropped"), ("pump", "dropped"))
    names = Names("urn:test:")
    triples = taxonomy_triples(
        Specification(), Taxonomy(Lexicon(concepts, [], []), (), groups), names
    )
    members = [value for _, predicate, value in triples if predicate == REQ.groupMember]
    assert members == [names.concept("pump"), names.concept("valve")]


def test_priority_calls_only_things_components(build):
    texts = [f"The pump shall raise the threshold at step {n}." for n in range(12)]
    rows = run_query(build(texts), "priority").records()
    assert {row["name"]: row["kind"] for row in rows} == {"pump": "component", "threshold": "term"}
