from collections import Counter

import pyoxigraph as ox
import pytest

from ontogen.bundled import ONTOLOGIES
from ontogen.errors import InputError
from ontogen.extractors.quality.standard import characteristic_of, qualities, resolve_quality
from ontogen.rdf.vocabulary import PREFIXES


def test_six_characteristics_have_27_sub_characteristics():
    parts = Counter(characteristic_of(q) for q in qualities() if characteristic_of(q) != q)
    assert parts == {
        "Functionality": 5,
        "Reliability": 4,
        "Usability": 5,
        "Efficiency": 3,
        "Maintainability": 5,
        "Portability": 5,
    }


def test_each_quality_has_two_labels_a_definition_and_counterparts():
    store = ox.Store()
    store.load(path=ONTOLOGIES / "iso9126.ttl")
    complete = """SELECT DISTINCT ?q { ?q rdfs:label ?en, ?de ; rdfs:comment [] ;
        iso:counterpartIn25010-2011 [] ; iso:counterpartIn25010-2023 [] .
        FILTER (LANG(?en) = "en" && LANG(?de) = "de") }"""
    found = {row[0].value.partition("#")[2] for row in store.query(complete, prefixes=PREFIXES)}
    assert found == set(qualities())


@pytest.mark.parametrize(
    ("name", "quality"),
    [
        ("iso:TimeBehaviour", "TimeBehaviour"),
        (" time-behavior ", "TimeBehaviour"),
        ("ZUVERLÄSSIGKEIT", "Reliability"),
        ("<https://w3id.org/ontogen/iso9126#CoExistence>", "CoExistence"),
        ("performance efficiency", "Efficiency"),
        ("availability", "Maturity"),
    ],
)
def test_names_resolve(name, quality):
    assert resolve_quality(name) == quality


def test_each_quality_resolves_to_itself():
    assert tuple(map(resolve_quality, qualities())) == qualities()


@pytest.mark.parametrize(
    ("name", "hint"),
    [("secruity", "Did you mean Security"), ("Safety", "not Security"), ("tasty", "Use one of")],
)
def test_unknown_names_get_a_hint(name, hint):
    with pytest.raises(InputError, match=hint):
        resolve_quality(name)
