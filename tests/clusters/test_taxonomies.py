"""The paper's taxonomy, on concepts with given contexts."""

from collections import Counter
from dataclasses import replace
from graphlib import TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.extractors.clusters import paper
from ontogen.extractors.clusters.contexts import Context
from ontogen.extractors.clusters.features import with_compound_features
from ontogen.extractors.clusters.naming import Namer, Subsumers
from ontogen.extractors.clusters.paper import Setting, cluster_taxonomy
from ontogen.extractors.concepts.model import Concept, Label, Lexicon, Reference
from ontogen.language.thesauri import load_thesaurus

LINKAGES = ["single", "average", "complete"]
USES = {
    "car": "drive park",
    "truck": "drive park",
    "ecar": "drive park",
    "abox": "send log",
    "bbox": "send log store",
    "cbox": "send store",
    "valve": "open close",
    "avalve": "open close",
    "bvalve": "open close",
}


@pytest.fixture(scope="module")
def wordnet():
    return load_thesaurus("wordnet")


def concepts_of(words, language="en"):
    return {word: Concept(word, Label(word, language)) for word in words}


def observed(uses):
    lexicon = Lexicon(concepts_of(uses), [(Reference(0, 1, key),) for key in uses], [])
    return lexicon, [tuple(Context(0, "verb", v) for v in verbs.split()) for verbs in uses.values()]


def assert_no_cycle(links):
    order = TopologicalSorter()
    for link in links:
        order.add(link.child, link.parent)
    assert set(order.static_order()) >= {link.child for link in links}


def test_the_two_compound_rules():
    concepts = concepts_of(["Blinker", "Hebel"], "de")
    for word, modifier in (("Blinkerhebel", "Blinker"), ("Kipphebel", "Kipp")):
        concepts[word] = Concept(word, Label(word, "de"), heads=("Hebel",), modifier=modifier)
    contexts = {"Hebel": Counter(ziehen=2), "Blinkerhebel": Counter(ziehen=1, in_=3)}
    first = with_compound_features(concepts, contexts, ["i"])
    assert first["Blinkerhebel"] == Counter(ziehen=3, in_=3)
    assert first["Kipphebel"] == first["Hebel"] == Counter(ziehen=2)
    second = with_compound_features(concepts, contexts, ["ii"])
    assert second["Blinkerhebel"] == Counter({"ziehen": 1, "in_": 3, "has Hebel": 1})
    assert "Kipphebel" not in second


def test_the_three_ways_to_name_a_cluster(wordnet):
    taxonomy = cluster_taxonomy(*observed(USES), [wordnet], Setting())
    assert {(link.child, link.parent, link.method) for link in taxonomy.links} == {
        ("car", "motor_vehicle", "cluster subsumer"),
        ("truck", "motor_vehicle", "cluster subsumer"),
        ("ecar", "motor_vehicle", "cluster subsumer"),
        ("abox", "bbox", "cluster medoid"),
        ("cbox", "bbox", "cluster medoid"),
        ("avalve", "valve", "cluster member"),
        ("bvalve", "valve", "cluster member"),
    }
    assert taxonomy.lexicon.concepts["motor_vehicle"].label == ("motor vehicle", "en")
    assert ("abox", "bbox", "cbox") in taxonomy.groups


@pytest.mark.parametrize(
    ("members", "expected"),
    [(["mouse", "rat"], "rodent"), (["mouse", "trackball"], "electronic device")],
)
def test_the_other_members_choose_a_words_meaning(wordnet, members, expected):
    namer = Namer(concepts_of(members), "en", [wordnet])
    name = namer.superconcept(sum(map(namer.subsumers, members), Subsumers()), members[0])
    assert name.concept.label.text == expected


def test_known_members_with_no_common_subsumer_get_the_medoid():
    members = ["Tür", "Sensor"]
    namer = Namer(concepts_of(members, "de"), "de", [load_thesaurus("openthesaurus")])
    name = namer.superconcept(sum(map(namer.subsumers, members), Subsumers()), "Sensor")
    assert (name.concept.key, name.method) == ("Sensor", "cluster medoid")


def test_a_glossary_link_wins():
    lexicon, contexts = observed(USES)
    lexicon = replace(lexicon, glossary_links=(("bbox", "abox"), ("cbox", "car"), ("car", "car")))
    parents = cluster_taxonomy(lexicon, contexts, [], Setting()).parents
    assert (parents["bbox"], parents["cbox"], parents.get("abox")) == (["abox"], ["car"], None)


@pytest.mark.parametrize("leaves", [100, 5])
@pytest.mark.parametrize("linkage", LINKAGES)
def test_a_linkage_gives_one_tree_of_all_concepts(monkeypatch, linkage, leaves):
    monkeypatch.setattr(paper, "MOST_LEAVES", leaves)
    taxonomy = cluster_taxonomy(*observed(USES), [], Setting(linkage))
    [root] = USES.keys() - taxonomy.parents.keys()
    assert all(root in taxonomy.ancestors(key) for key in taxonomy.parents)
    assert taxonomy.parents["ecar"] in (["car"], taxonomy.parents.get("car"))


def test_a_linkage_nests_the_thesaurus_concepts_that_it_adds(wordnet):
    uses = {"car": "drive park", "truck": "drive park", "bicycle": "drive ride", "valve": "open"}
    parents = cluster_taxonomy(*observed(uses), [wordnet], Setting("complete")).parents
    assert parents["truck"] == ["motor_vehicle"]
    assert parents["motor_vehicle"] == parents["bicycle"] == ["wheeled_vehicle"]
    assert parents["wheeled_vehicle"] == parents["valve"] == ["instrumentality"]


WORDS = ["car", "truck", "vehicle", "device", "valve", "switch", "entity", "abox", "bbox", "cbox"]
uses = st.dictionaries(st.sampled_from(WORDS), st.lists(st.sampled_from("abcd")).map(" ".join))


@given(uses, st.sampled_from(["kmeans", *LINKAGES]))
def test_the_papers_taxonomy_is_a_forest_whatever_the_order(wordnet, uses, clustering):
    taxonomy = cluster_taxonomy(*observed(uses), [wordnet], Setting(clustering))
    assert_no_cycle(taxonomy.links)
    assert all(len(parents) == 1 for parents in taxonomy.parents.values())
    assert {link.parent for link in taxonomy.links} <= taxonomy.lexicon.concepts.keys()
    reordered = observed(dict(reversed(uses.items())))
    assert cluster_taxonomy(*reordered, [wordnet], Setting(clustering)).links == taxonomy.links
