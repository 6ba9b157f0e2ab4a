import random

from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

from ontogen.extractors.concepts.model import Concept, Label, Lexicon
from ontogen.extractors.rules.concept_rules import Kinship, mine_concepts
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy

FILLER = [[f"other{number}", f"other{number + 30}"] for number in range(30)] + [["x"]] * 30


def mine(rows, concepts=(), is_a=()):
    known = {term: Concept(term, Label(term, "en")) for row in rows for term in row}
    known |= {concept.key: concept for concept in concepts}
    links = tuple(ConceptLink(child, parent, "is-a", "test", 1, "") for child, parent in is_a)
    kinship, notes = Kinship(Taxonomy(Lexicon(known, [], []), links)), []
    found = {f"R{number:05}": frozenset(row) for number, row in enumerate(rows)}
    rules, weights = mine_concepts("design", found, kinship, notes.append)
    return {rule.terms: rule for rule in rules}, {w.term: w for w in weights}, notes


def test_a_rule_has_its_measures_and_requirements():
    rules, weights, notes = mine([["horn", "alarm"]] * 4 + [["horn"]] + FILLER)
    assert set(rules) == {("horn", "alarm"), ("alarm", "horn")}
    assert rules["horn", "alarm"].measures[:3] == approx((4 / 35, 0.8, 7))
    assert rules["horn", "alarm"].requirements == ("R00000", "R00001", "R00002", "R00003")
    assert weights["x"].weight > weights["horn"].weight > weights["alarm"].weight > 0.1
    assert notes == []


def test_no_term_implies_its_head_acronym_or_ancestor():
    compound = Concept("Türgriff", Label("Türgriff", "de"), heads=("Griff",), modifier="Tür")
    pairs = [
        ["door switch", "switch"],
        ["body control module", "BCM"],
        ["Türgriff", "Tür"],
        ["buzzer", "device"],
        ["horn", "alarm"],
    ]
    rules, weights, _ = mine(pairs * 5 + FILLER, [compound], [("buzzer", "device")])
    assert set(rules) == {("horn", "alarm"), ("alarm", "horn")}
    assert weights["switch"].derived == weights["Tür"].derived == 1


def test_a_term_that_is_everywhere_follows_from_nothing():
    assert mine([["system", f"part{number % 8}"] for number in range(80)])[0] == {}


def test_a_second_antecedent_must_add_something():
    rows = [["rain", "night", "lamp"]] * 8 + [["rain", "wiper"], ["night", "clock"]] * 12
    rows += [["key", "seat", "lock"]] * 6 + [["key", "lock"], ["seat"], ["lock"]] * 6
    rules, _, _ = mine(rows + FILLER)
    assert rules["night", "rain", "lamp"].measures.confidence == 1
    assert ("key", "lock") in rules
    assert ("key", "seat", "lock") not in rules


def test_terms_that_always_go_together_do_not_repeat_each_other():
    rules, _, _ = mine([[f"t{number:02}" for number in range(30)]] * 10 + FILLER)
    assert len(rules) == 2 * 29
    assert all("t00" in terms for terms in rules)


def test_dense_input_reaches_a_bound_and_says_so():
    chance = random.Random(0)
    rows = [
        [f"f{number % 4}t{term}" for term in chance.sample(range(80), 70)] for number in range(400)
    ]
    rules, _, notes = mine(rows)
    assert 0 < sum(len(rule.requirements) for rule in rules.values()) <= 22_000
    assert any("commonest terms" in note for note in notes)
    assert any("rules are kept" in note for note in notes)


GROUPS = st.lists(st.tuples(st.sets(st.sampled_from("abcdefg")), st.integers(1, 8)), max_size=12)


@given(GROUPS)
@example([({"a", "b"}, 2), ({"a"}, 1), ({"b"}, 1)])
def test_rules_agree_with_their_requirements(groups):
    rows = [terms for terms, times in groups for _ in range(times)]
    rules, weights, _ = mine(rows)
    for rule in rules.values():
        both = [f"R{number:05}" for number, row in enumerate(rows) if row >= {*rule.terms}]
        left, found = sum(row >= {*rule.antecedents} for row in rows), rule.measures
        assert list(rule.requirements) == both
        assert found.confidence == approx(len(both) / left)
        assert found.weighted_confidence == approx(
            found.confidence * weights[rule.consequent].weight
        )
        assert found.weighted_lift == approx(found.lift)
        assert found.lift > 1
    assert list(mine(rows[::-1])[0]) == list(rules)
