import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.extractors.links import word_list
from ontogen.extractors.links.word_list import LISTS, WordList
from ontogen.reports.coverage import coverage

PAIRS = {
    "separable": (
        "Das Steuergerät lehnt einen fehlerhaften Befehl ab.",
        "The control unit shall reject a faulty command.",
    ),
    "compound": (
        "Der Kühlmitteldruck muss überwacht werden.",
        "The pump shall monitor the coolant pressure.",
    ),
    "quantity": (
        "Der Lüfter muss 1.500 Sekunden laufen.",
        "The fan shall run for 1,500 s.",
    ),
    "signal": (
        "Die Hupe muss bei HORN_REQUESTS ertönen.",
        "The horn shall sound on HORN_REQUESTS.",
    ),
}
GERMAN, ENGLISH = ({name: pair[side] for name, pair in PAIRS.items()} for side in (0, 1))


@pytest.fixture(scope="module")
def words():
    return WordList([], {"Kupplung": ("dog clutch",)})


@pytest.mark.parametrize(
    ("german", "english"),
    [
        ("Ventile", ["valve"]),
        ("Tuer", ["door"]),
        ("Kühlung", ["cool"]),
        ("Verriegelung", ["lock"]),
        ("abgelehnte", ["reject"]),
        ("abzulehnen", ["reject"]),
        ("einstellbar", ["set"]),
        ("Sichtbarkeit", ["visible"]),
        ("Bremsdrucksensor", ["brake", "pressure", "sensor"]),
        ("Wartungsklappe", ["maintenance", "flap"]),
        ("Kühlmittelpumpe", ["coolant", "pump"]),
        ("Nennspannung", ["nominal", "voltage"]),
        ("temperaturabhängig", ["temperature", "dependent"]),
        ("Kupplungspedal", ["dog clutch", "pedal"]),
    ],
)
def test_equivalents(words, german, english):
    assert [part.english[0] for part in words.parts(german)] == english


@given(st.text("abegnrstuzäßİKS-", min_size=1, max_size=100))
def test_any_word_has_parts(words, word):
    parts = words.parts(word)
    assert parts
    assert all(part.german for part in parts)


def test_each_line_is_a_word_with_up_to_three_equivalents():
    for path in LISTS.glob("*.txt"):
        for line in path.read_text("utf-8").splitlines():
            assert re.fullmatch(r"\w+-?: [\w ]+(, [\w ]+){0,2}", line)


@pytest.mark.parametrize(("design", "customer"), [(ENGLISH, GERMAN), (GERMAN, ENGLISH)])
def test_both_directions(build, design, customer):
    links = coverage(build(design, customer)).links
    reasons = {(k.customer.identifier, k.design.identifier): " ".join(k.reasons) for k in links}
    assert set(reasons) == {(name, name) for name in PAIRS}
    assert "ablehnen ≈ reject" in reasons["separable", "separable"]
    assert "Kühlmittel ≈ coolant" in reasons["compound", "compound"]
    assert re.search(r"1[.,]500", reasons["quantity", "quantity"])
    assert "Sekunde ≈ s" in reasons["quantity", "quantity"]
    assert "REQUESTS" in reasons["signal", "signal"]


def test_one_language_needs_no_list(build, monkeypatch):
    monkeypatch.delattr(word_list, "_listed")
    assert coverage(build(GERMAN, GERMAN)).links


def test_the_glossary_translates_a_word_that_the_list_lacks(build, tmp_path):
    glossary = tmp_path / "terms.txt"
    glossary.write_text("pawl = Zirbelklinke\n", "utf-8")
    design = ENGLISH | {"pawl": "The pump shall lubricate the pawl daily."}
    customer = GERMAN | {"pawl": "Die Zirbelklinken müssen geschmiert werden."}
    links = coverage(build(design, customer, glossary=glossary)).links
    assert any("Zirbelklinke ≈ pawl" in reason for link in links for reason in link.reasons)
