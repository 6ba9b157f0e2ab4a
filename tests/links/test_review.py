"""`matrix --next`: which pairs are offered, and what is learnt from decisions."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import pytest

import ontogen
from ontogen.edits.file import record_decisions
from ontogen.edits.model import Edits, Link
from ontogen.errors import InputError
from ontogen.extractors.links import evidence
from ontogen.extractors.links.ranking import Ranking
from ontogen.language.encoder import Encoders
from ontogen.records import Requirement, Source
from ontogen.reports.coverage import coverage
from ontogen.reports.review import LinkReview

CHARGER = Path(__file__).parents[2] / "benchmarks" / "data" / "unimplemented" / "charger"


def rows_of(name):
    return [tuple(row) for row in csv.reader((CHARGER / name).read_text("utf-8").splitlines())][1:]


DESIGN, CUSTOMER = dict(rows_of("design.csv")), dict(rows_of("customer.csv"))
TRUE = set(rows_of("links.csv"))


def pairs(links):
    return [(link.customer.identifier, link.design.identifier) for link in links]


def decided(*found):
    return Edits(tuple(Link(*pair, "accept" if pair in TRUE else "reject") for pair in found))


@pytest.fixture(scope="module")
def store(build):
    return build(DESIGN, CUSTOMER)


@pytest.fixture(scope="module")
def review(store):
    return LinkReview(store)


def test_the_first_round_has_the_builds_proposals_and_scores(store, review):
    proposed = coverage(store).links
    offered = review.next(None, 2 * len(proposed)).links
    assert set(offered) > set(proposed)
    assert [link.score for link in offered] == sorted((k.score for k in offered), reverse=True)


def test_learning_finds_more_than_a_fixed_ranking_and_says_when_to_stop(review):
    seen = []
    while not (coming := review.next(decided(*seen), 6)).done:
        assert not set(pairs(coming.links)) & set(seen)
        seen += pairs(coming.links)
    assert "unlikely to pay" in coming.advice
    assert len(seen) < 6 * len(TRUE)
    assert len(TRUE & set(seen)) >= 0.9 * len(TRUE)
    fixed = pairs(review.next(None, 2 * len(TRUE)).links)
    assert len(TRUE & set(seen[: len(fixed)])) > len(TRUE & set(fixed))


def test_every_pair_can_be_reached(review):
    every = [(customer, design) for customer in CUSTOMER for design in DESIGN]
    assert pairs(review.next(decided(*every[:-1]), 5).links) == every[-1:]
    assert review.next(decided(*every), 5).done


def test_a_suspect_link_comes_first_with_its_old_wording(review):
    edits = Edits((Link("C-07", "D-01", wording=("It shall be cool.", DESIGN["D-01"])),))
    first, *others = review.next(edits, 1000).links
    assert (first.status, first.former_customer) == ("suspect", "It shall be cool.")
    assert ("C-07", "D-01") not in pairs(others)


def test_a_build_learns_from_the_same_decisions(build, store, review, tmp_path):
    edits = decided(*pairs(review.next(None, 20).links))
    record_decisions(tmp_path / "edits.toml", edits.entries)
    links = coverage(build(DESIGN, CUSTOMER, edits=tmp_path / "edits.toml")).links
    proposed = [link for link in links if link.status == "proposed"]
    assert set(proposed) < set(review.next(edits, 30).links)
    assert set(pairs(proposed)) - set(pairs(coverage(store).links))


def test_large_sides_keep_their_best_pairs_only(store, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_PAIRS", 0)
    offered = pairs(LinkReview(store).next(decided(("C-27", "D-01")), 10_000).links)
    assert len(offered) < len(DESIGN) * len(CUSTOMER) / 2
    assert {customer for customer, _ in offered} == set(CUSTOMER)
    assert len(TRUE & set(offered[:30])) >= 14


def test_accepted_links_between_two_sections_speak_for_more():
    def requirement(side, number, text):
        source = Source(side, f"Section {number % 2}", number)
        return Requirement(f"{side}{number}", f"{number}", text, "en", side, source)

    texts = {"customer": list(CUSTOMER.values())[:12], "design": list(DESIGN.values())[-12:]}
    requirements = [requirement(s, n, text) for s in texts for n, text in enumerate(texts[s])]
    verdicts = {
        (f"customer{c}", f"design{d}"): c % 2 == d % 2 == 0 for c in range(6) for d in range(6)
    }

    def lead(requirements):
        ranking = Ranking(((each, set()) for each in requirements), {}, {}, encoders)
        scores = {(k.customer, k.design): k.score for k in ranking.undecided(verdicts, 200)}
        return scores["customer10", "design10"] / scores["customer11", "design11"]

    encoders = Encoders()
    plain = [replace(each, source=replace(each.source, section="")) for each in requirements]
    assert lead(requirements) > 2 * lead(plain)


def test_the_command_and_the_api_give_the_matrixs_columns(store, cli, tmp_path):
    path = tmp_path / "edits.toml"
    path.write_text('version = 1\n[[link]]\ncustomer = "C-01"\ndesign = "D-01"\n', "utf-8")
    done = cli("matrix", store.source, "--edits", path, "--next", 3, "--format", "csv")
    rows, ontology = list(csv.DictReader(io.StringIO(done.stdout))), ontogen.Ontology(store.source)
    assert list(rows[0]) == list(ontology.matrix()[0])
    assert [row["Design IRI"] for row in rows] == [
        row["Design IRI"] for row in ontology.matrix(edits=path, next=3)
    ]
    assert "You accepted 1 of the last 1" in done.stderr


def test_a_design_of_tests_alone_has_nothing_to_review(tmp_path):
    design, customer = tmp_path / "design.csv", tmp_path / "customer.csv"
    design.write_text("id,text,verifies\nT-1,The test shall sound the horn.,C-1\n", "utf-8")
    customer.write_text("id,text\nC-1,The horn shall sound.\n", "utf-8")
    built = ontogen.build(design, tmp_path / "req.ttl", customer=customer)
    with pytest.raises(InputError, match="only tests"):
        ontogen.Ontology(built.output).review(5)


def test_the_matrix_and_a_round_show_a_broken_limit(build):
    design = ["The door shall close within 5 s.", "The horn shall sound within 1 s."]
    customer = ["The door shall close within 3 s.", "The horn shall sound within 2 s."]
    ontology = ontogen.Ontology(build(design, customer).source)
    for rows in (ontology.matrix(), ontology.matrix(next=2)):
        reasons = {row["Design ID"]: row["Reasons"] for row in rows}
        assert reasons["R1"].startswith("breaks-limit: C1 asks for")
        assert "breaks-limit" not in reasons["R2"]
