from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from ontogen.extractors.rules import observe_chunks
from ontogen.extractors.rules.chunk_rules import derivations, mine_chunks
from ontogen.extractors.rules.chunks import chunk_words
from ontogen.language.parser import parse


def mine(*transactions):
    notes = []
    found = {f"R{number:05}": chunks for number, chunks in enumerate(transactions)}
    rules, weights, _ = mine_chunks("design", found, notes.append)
    return {rule.terms: rule for rule in rules}, {w.term: w for w in weights}, notes


@pytest.mark.parametrize(
    ("tagged", "chunks"),
    [
        ("auxiliary/JJ ACM/NNP starts/X", ["auxiliary ACM"]),
        ("line/NN MCM/NNP contactor/NN opens/X", ["line MCM contactor"]),
        ("high/JJ line/NN voltage/NN", ["high line voltage"]),
        ("brake/NN resistor/NN fan/NN motor/NN", ["brake resistor", "fan motor"]),
        ("contactor/NN not/X closed/JJ", []),
    ],
)
def test_grammar(tagged, chunks):
    assert chunk_words([tuple(word.split("/")) for word in tagged.split()]) == chunks


@pytest.mark.parametrize(
    ("text", "language", "chunk"),
    [
        ("The MCM shall measure the DC-link voltage.", "en", "DC-link voltage"),
        ("The driver shall open the front door.", "en", "front door"),
        ("The train shall check the position of the contactor.", "en", "position contactor"),
        ("Der Fahrer muss die hintere Tür öffnen.", "de", "hintere Tür"),
    ],
)
def test_chunks_of_parsed_text(text, language, chunk):
    [doc] = parse([text], language)
    assert chunk in observe_chunks(doc, language, "paper")
    assert observe_chunks(doc, language, "default") == ()


def test_the_unit_of_a_number_is_no_chunk():
    [doc] = parse(["The PTM shall stop within 200 ms at 12 V and wait for 7 s."], "en")
    assert observe_chunks(doc, "en", "paper") == ("PTM",)


def test_a_chunk_derives_from_whole_words_that_are_more_frequent():
    found = derivations({"L": 9, "LCM": 5, "LCM fan": 2, "LCM fault": 5, "fan": 3})
    assert found == {"L": set(), "LCM": set(), "LCM fan": {"LCM"}, "LCM fault": set(), "fan": set()}


def test_worked_example():
    """Derived chunks and their UV: "A x" and "A y" 1 each, "A B" 1/2, "B z" 1.

    So A weighs 2.5, B 1.5 and C 0, which scale to 0.999, 0.6 and 0.001. The two requirements
    without a main chunk drop out, leaving 16 transactions: 12 with A, 8 with B, 6 with both,
    5 with C, all of which have A.
    """
    rules, weights, notes = mine(
        *[["A", "B"]] * 5, ["A B"], *[["A", "C"]] * 5, ["A x", "A y"], ["B"], ["B z"],
        *[["D"]] * 2, ["E", "E"], ["E", "E"],
    )  # fmt: skip
    assert {term: (w.weight, w.derived, w.requirements) for term, w in weights.items()} == {
        "A": (0.999, 3, 12),
        "B": (approx(0.6), 2, 8),
        "C": (0.001, 0, 5),
        "E": (0.001, 0, 2),
    }
    assert list(rules) == [("C", "A"), ("B", "A"), ("A", "B")]
    assert rules["B", "A"].measures == approx((0.375, 0.75, 1.0, 0.224775, 0.74925, 1.0))
    assert rules["A", "B"].measures == approx((0.375, 0.5, 1.0, 0.224775, 0.3, 1.0))
    assert rules["C", "A"].measures == approx((0.3125, 1, 4 / 3, 0.0003121875, 0.999, 4 / 3))
    assert rules["B", "A"].kinds == ("PlainRule", "WeightedRule")
    assert rules["C", "A"].kinds == ("PlainRule",)
    assert rules["B", "A"].requirements == tuple(f"R0000{n}" for n in range(6))
    assert notes == []


CHUNKS = st.sampled_from(["A", "A", "B", "B", "C", "D", "A B", "A x", "B y", "C z"])
CORPORA = st.lists(st.lists(CHUNKS, min_size=2, max_size=5), min_size=15, max_size=30)


@given(CORPORA)
def test_the_two_identities(corpus):
    rules, weights, _ = mine(*corpus)
    for rule in rules.values():
        found = rule.measures
        assert found.weighted_confidence == approx(
            found.confidence * weights[rule.consequent].weight
        )
        assert found.weighted_lift == approx(found.lift)


@given(st.lists(st.sets(st.sampled_from("ABCD")), min_size=15, max_size=30))
def test_plain_rules_agree_with_counting(corpus):
    counts = Counter(
        itemset
        for row in corpus
        for size in range(1, 5)
        for itemset in combinations(sorted(row), size)
    )
    expected = {
        (*left, right)
        for itemset, count in counts.items()
        for right in itemset
        if (left := tuple(chunk for chunk in itemset if chunk != right))
        and count >= max(5, counts[left] / 2)
    }
    rules, _, _ = mine(*map(sorted, corpus))
    assert {terms for terms, rule in rules.items() if "PlainRule" in rule.kinds} == expected


def test_dense_input_reaches_a_bound_and_says_so():
    rules, _, notes = mine(*[[f"C{number}" for number in range(42)]] * 20)
    assert 0 < len(rules) <= 2000
    assert any("at most 3 chunks" in note for note in notes)
    assert any("rules are kept" in note for note in notes)
