import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.errors import InputError
from ontogen.reports import evaluation
from ontogen.reports.evaluation import Hierarchy, compare, evaluate_taxonomy, read_gold

GOLD_TABLE = "child,parent\ndoor switch,switch\nlamp switch,switch\nwiper,switch\n"
GOLD_FILES = {
    "gold.csv": GOLD_TABLE + "switch,-\n",
    "gold.tsv": "My terms\n\n" + GOLD_TABLE.replace(",", "\t"),
    "german.csv": GOLD_TABLE.replace("child,parent", "Unterbegriff,Oberbegriff").replace(",", ";"),
    "gold.ttl": """@prefix : <urn:x#> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .
        :switch s:narrower :door_switch, :lamp_switch, :wiper .""",
}


def hierarchy(links, referenced=(), **alternatives):
    pairs = {tuple(link.split("<")) for link in links.split()}
    keys = {key for pair in pairs for key in pair}
    return Hierarchy({key: [key, *alternatives.get(key, ())] for key in keys}, pairs, referenced)


def test_a_worked_example():
    gold = hierarchy("a<b b<c d<c e<c")
    result = compare(hierarchy("a<x x<b d<b b<c"), gold)
    assert result.concepts == (4 / 5, 4 / 5)
    assert result.direct_links == (2 / 3, 2 / 4)
    assert result.ancestor_links == (4 / 5, 4 / 5)
    # The overlaps of a, b, c and d.
    assert result.paper == pytest.approx(((1 + 3 / 4 + 1 + 2 / 3) / 4, 4 / 5))
    assert result.judged == 2 / 3
    assert result.differences == (
        ("wrong link", "d", "b"),
        ("missing concept", "e", None),
        ("extra concept", "x", None),
    )


def test_labels_match_one_to_one_and_preferred_ones_first():
    built = hierarchy("Door-Switch<part a<part", part=["component"], a=["doorswitch"])
    result = compare(built, hierarchy("door_switch<component"))
    assert result.direct_links == (1, 1)
    assert result.differences == (("extra concept", "a", None),)


def test_only_referenced_concepts_and_their_ancestors_count():
    result = compare(hierarchy("a<top unused<top", referenced={"a"}), hierarchy("a<b unused<b"))
    assert result.concepts == (1, 1 / 3)


@given(st.sets(st.permutations("abcde").map(lambda p: f"{p[0]}<{p[1]}"), min_size=1))
def test_any_taxonomy_agrees_with_itself_even_with_cycles(links):
    result = compare(hierarchy(" ".join(links)), hierarchy(" ".join(links)))
    assert {row[1:] for row in result.table().rows} == {(1, 1, 1)}
    assert result.differences == ()


def test_a_taxonomy_too_deep_is_refused(monkeypatch):
    monkeypatch.setattr(evaluation, "MOST_ANCESTOR_PAIRS", 2)
    with pytest.raises(InputError, match="too deep"):
        compare(hierarchy("a<b"), hierarchy("a<b b<c"))


@pytest.fixture(scope="module")
def store(build):
    return build(["The door switch shall be a switch.", "The lamp switch shall be sealed."])


@pytest.mark.parametrize("name", GOLD_FILES)
def test_a_build_is_scored_against_each_kind_of_gold_file(store, tmp_path, name):
    (tmp_path / name).write_text(GOLD_FILES[name], "utf-8")
    result = evaluate_taxonomy(store, tmp_path / name)
    assert result.direct_links == (1, 2 / 3)
    assert ("missing concept", "wiper", None) in result.differences


def test_a_gold_file_with_no_links_is_refused(tmp_path):
    (tmp_path / "gold.csv").write_text("door switch,switch\n", "utf-8")
    with pytest.raises(InputError, match="headings “child” and “parent”"):
        read_gold(tmp_path / "gold.csv")


def test_the_command(cli, store, tmp_path):
    gold = tmp_path / "gold.csv"
    gold.write_text(GOLD_TABLE, "utf-8")
    done = cli("evaluate", store.source, gold, "--format", "csv")
    assert ["direct links", "1.0", "0.667", "0.8"] in csv.reader(io.StringIO(done.stdout))
    assert "wiper" in cli("evaluate", store.source, gold, "--differences").stdout
    for arguments, message in [
        ([], "Name a gold taxonomy"),
        ([gold, "--folds", 3], "go with quality labels"),
        ([gold, "-o", gold], "would replace an input"),
    ]:
        refused = cli("evaluate", store.source, *arguments)
        assert refused.returncode == 2
        assert message in refused.stderr


def test_the_command_scores_quality_labels_too(cli, tmp_path):
    table = tmp_path / "labelled.csv"
    table.write_text("text,labels\nAll passwords shall be encrypted.,security\n", "utf-8")
    done = cli("evaluate", table, "--folds", 0, "--format", "csv")
    assert done.returncode == 0, done.stderr
    assert "security" in done.stdout.lower()
