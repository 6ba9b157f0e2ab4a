from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontogen
from ontogen.extractors.synonyms.wording import compare
from ontogen.reports.synonyms import suggested_synonyms

TRAINING = Path(__file__).parents[2] / "training/synonyms"
KILN = [
    "The burner controller shall close the gas valve when the flame goes out.",
    "The burner controller shall purge the chamber before ignition.",
    "After a flame failure the burner control unit shuts the gas valve within 1 s.",
    "The burner control unit is reset by hand.",
    "The inlet damper shall open during the purge.",
    "The inlet damper shall be driven by a motor.",
    "The outlet damper shall open during cooling.",
    "The outlet damper shall be driven by a cylinder.",
    "Thermocouple 1 shall measure the roof temperature.",
    "Thermocouple 1 shall be shielded.",
    "Thermocouple 2 shall measure the floor temperature.",
    "Thermocouple 2 shall be shielded.",
]


@pytest.fixture(scope="module")
def kiln(build):
    return ontogen.Ontology(build(KILN).source)


def test_two_names_are_suggested_and_look_alikes_are_not(kiln):
    pairs = {frozenset(pair.labels): pair for pair in suggested_synonyms(kiln.store)}
    found = pairs[frozenset(("burner controller", "burner control unit"))]
    assert found.confidence > 0.5
    assert "mean the same" in found.evidence
    assert frozenset(("inlet damper", "outlet damper")) not in pairs
    assert frozenset(("thermocouple 1", "thermocouple 2")) not in pairs
    assert len(kiln.query("synonyms")) == len(pairs)


def test_trace_lists_the_other_name_apart(kiln, cli):
    found = kiln.trace("burner controller")
    assert found.identifiers() == ["R1", "R2"]
    assert found.identifiers("synonym") == ["R3", "R4"]
    assert found.synonyms == ("burner control unit",)
    printed = cli("trace", kiln.store.source, "burner controller").stdout
    assert printed.index("R2") < printed.index("other names") < printed.index("R3")


def test_trace_lists_a_third_name_too(build):
    texts = [
        "The out valve shall be open in standby.",
        "The out valve shall be closed while the lung fills.",
        "After an alarm the output valve shall go to its safe state.",
        "A stuck output valve shall raise an alarm.",
        "The self-test shall confirm that the expiratory valve works.",
        "The expiratory valve shall be washable.",
        "The inspiratory valve shall respond within 10 ms.",
        "The inspiratory valve shall not leak.",
    ]
    found = ontogen.Ontology(build(texts).source).trace("out valve")
    assert found.identifiers("synonym") == ["R3", "R4", "R5", "R6"]


def test_a_stated_link_shows_the_customers_word_for_a_thing(tmp_path):
    customer, design = tmp_path / "customer.csv", tmp_path / "design.csv"
    customer.write_text("id,text\nC1,The bus stop pole must be visible at night.\n")
    rows = [
        "id,text,satisfies",
        "D1,The flag totem shall glow.,C1",
        "D2,The flag totem shall be made of steel.,",
        "D3,The bus stop pole shall carry the timetable.,",
        "D4,The shelter shall have a bench.,",
    ]
    design.write_text("\n".join(rows))
    ontogen.build(design, tmp_path / "out.ttl", customer=[customer], jobs=1)
    pairs = {frozenset(p.labels): p for p in ontogen.Ontology(tmp_path / "out.ttl").synonyms()}
    assert "a stated link" in pairs[frozenset(("bus stop pole", "flag totem"))].evidence


def test_a_dismissed_pair_is_not_suggested_again(build, tmp_path):
    edits = tmp_path / "edits.toml"
    edits.write_text('[[distinct]]\nconcept = "burner control unit"\nother = "burner controller"\n')
    assert (
        ontogen.Ontology(build(KILN, edits=edits).source).trace("burner controller").synonyms == ()
    )


@pytest.mark.parametrize("name", ["wind-turbine-en", "bibliothek-de"])
def test_most_suggestions_on_the_training_examples_are_right(build, name):
    lines = (TRAINING / f"{name}.txt").read_text("utf-8").splitlines()
    truth = {frozenset(line[2:].split(" | ")) for line in lines if line.startswith("= ")}
    built = build([line for line in lines if not line.startswith("= ")])
    found = {frozenset(pair.labels) for pair in suggested_synonyms(built)}
    assert 2 * len(found & truth) / (len(found) + len(truth)) >= 0.5


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("left mirror", "right mirror", "en"),
        ("overvoltage alarm", "undervoltage alarm", "en"),
        ("locked state", "unlocked state", "en"),
        ("ABS mode", "ASR mode", "en"),
        ("Einschalt verzögerung", "Ausschalt verzögerung", "de"),
        ("Innen spiegel", "Außen spiegel", "de"),
        ("Kanal A", "Kanal B", "de"),
    ],
)
def test_look_alikes_are_told_apart(one, other, language):
    assert compare(tuple(one.split()), tuple(other.split()), language).tells_apart


_TERMS = st.lists(
    st.sampled_from("in out fan blower control unit controller 2".split()), min_size=1, max_size=4
)


@given(_TERMS, _TERMS)
def test_the_order_of_two_terms_does_not_matter(one, other):
    there, back = compare(tuple(one), tuple(other), "en"), compare(tuple(other), tuple(one), "en")
    assert there[1:] == back[1:]
