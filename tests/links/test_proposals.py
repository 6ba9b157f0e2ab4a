import csv
from pathlib import Path

import pytest

from ontogen.extractors.links import similarity
from ontogen.extractors.links.stated import stated_links
from ontogen.records import Requirement, Source, Specification, StatedLink
from ontogen.reports.coverage import coverage

EXAMPLES = Path(__file__).parents[2] / "examples"
UNIMPLEMENTED = EXAMPLES.with_name("benchmarks") / "data" / "unimplemented"
DESIGN = {
    "wiper": "The rain sensor shall start the wiper motor within 300 ms.",
    "seat": "The seat heater shall reach 38 °C within two minutes.",
    "battery": "The controller shall store a fault when the battery voltage is below 9 V.",
    "update": "The bootloader shall reject a software update without a valid signature.",
    "bus": "The gateway shall forward each frame within 2 ms.",
}
ENGLISH = {
    "wiper": "The wipers shall start by themselves in the rain.",
    "seat": "The seat heater shall warm the driver quickly.",
    "battery": "A low battery voltage shall be recorded.",
    "update": "Only signed software shall be installed.",
    "nothing": "The supplier shall train ten mechanics a year.",
}
GERMAN = {
    "wiper": "Bei Regen müssen die Scheibenwischer von selbst starten.",
    "seat": "Die Sitzheizung muss den Sitz schnell erwärmen.",
    "battery": "Eine zu niedrige Spannung der Batterie muss als Fehler gespeichert werden.",
    "update": "Es darf nur signierte Software installiert werden.",
    "nothing": "Der Lieferant muss jedes Jahr zehn Lehrlinge ausbilden.",
}
TRUE = {(name, name) for name in ("wiper", "seat", "battery", "update")}


def links_in(store):
    return {(k.customer.identifier, k.design.identifier): k for k in coverage(store).links}


@pytest.fixture(scope="module")
def english(build):
    return links_in(build(DESIGN, ENGLISH))


def test_links_have_a_score_and_reasons(english):
    assert set(english) == TRUE
    assert all(link.status == "proposed" and 0 < link.score <= 1 for link in english.values())
    assert "shared concepts: seat heater" in english["seat", "seat"].reasons
    assert any("rain" in reason for reason in english["wiper", "wiper"].reasons)


def test_order_does_not_matter(english, build):
    assert (
        links_in(build(dict(reversed(DESIGN.items())), dict(reversed(ENGLISH.items())))) == english
    )


def test_german_customer_and_english_design(build):
    links = links_in(build(DESIGN, GERMAN))
    assert set(links) == TRUE
    assert any("Batterie ≈ battery" in reason for reason in links["battery", "battery"].reasons)


def test_a_side_may_mix_languages(build):
    assert set(links_in(build(DESIGN, ENGLISH | {"battery": GERMAN["battery"]}))) == TRUE


@pytest.mark.parametrize(("customer", "linked"), [("wiper", True), ("nothing", False)])
def test_one_requirement_on_each_side(build, customer, linked):
    assert bool(links_in(build([DESIGN["wiper"]], [ENGLISH[customer]]))) == linked


def test_the_paper_links_by_chunks_alone(build):
    links = links_in(build(DESIGN, ENGLISH, method="paper"))
    assert links["seat", "seat"].reasons == ("shared chunks: seat heater",)
    assert ("update", "update") not in links


def test_very_large_sides_are_compared_by_topic(build, monkeypatch):
    monkeypatch.setattr(similarity, "MOST_COMPARED", 3)
    monkeypatch.setattr(similarity, "_BLOCK", 2)
    assert set(links_in(build(DESIGN, ENGLISH))) == TRUE


def example_design():
    lines = (EXAMPLES / "tailgate-en.txt").read_text("utf-8").splitlines()
    return dict(line.split(": ", 1) for line in lines if line.startswith("PTG-"))


def texts_in(path):
    return dict(list(csv.reader(path.read_text("utf-8").splitlines()))[1:])


def test_the_example(build):
    links = links_in(build(example_design(), texts_in(EXAMPLES / "tailgate-customer-en.csv")))
    assert {("CR-04", "PTG-015"), ("CR-08", "PTG-025"), ("CR-12", "PTG-056")} <= set(links)
    assert not {"CR-15", "CR-16"} & {customer for customer, _ in links}


def test_a_lone_shared_subject_is_no_link_in_a_tiny_input(build):
    design = [
        "The wiper shall start when the rain sensor detects rain.",
        "The wiper motor shall stop in the park position.",
    ]
    customer = ["The windscreen shall be wiped automatically in rain.", "The wiper shall be black."]
    assert ("C2", "R2") not in links_in(build(design, customer))


@pytest.mark.parametrize(
    ("folder", "implemented", "unimplemented"),
    [
        ("charger", {"C-01", "C-03", "C-04"}, {"C-13", "C-16", "C-19", "C-26"}),
        ("saloon-climate", {"C-02", "C-03", "C-11"}, {"C-12", "C-17", "C-18", "C-21"}),
    ],
)
def test_a_shared_subject_does_not_answer_a_demand(build, folder, implemented, unimplemented):
    sides = (texts_in(UNIMPLEMENTED / folder / name) for name in ("design.csv", "customer.csv"))
    linked = {customer for customer, _ in links_in(build(*sides))}
    assert linked & (implemented | unimplemented) == implemented


@pytest.mark.parametrize(("design", "customer"), [("It shall.", "It is."), ("Close.", "It shall.")])
def test_texts_without_content_words_do_no_harm(build, design, customer):
    assert all(0 < link.score < 1 for link in links_in(build([design], [customer])).values())


def test_one_customer_requirement_does_not_take_a_whole_design(build):
    customer = ["The tailgate shall detect an obstacle while closing and reverse."]
    links = links_in(build(example_design(), customer))
    assert ("C1", "PTG-025") in links
    assert len(links) <= 4


def test_stated_links_join_the_sides_and_leave_out_tests():
    sides = {"c1": "customer", "c2": "customer", "d1": "design", "d2": "design"}
    requirements = [Requirement(k, k, "", "en", side, Source("a")) for k, side in sides.items()]
    stated = [
        StatedLink("d1", "c1", "c1", "satisfies"),
        StatedLink("c1", "d1", "d1", "satisfied by"),
        StatedLink("d2", "c2", "c2", "verifies", verifies=True),
        StatedLink("d2", "d1", "d1", "refines"),
        StatedLink("d2", None, "c9", "satisfies"),
    ]
    [link], tests = stated_links(Specification(requirements, links=stated))
    assert (link.customer, link.design, link.status, len(link.reasons)) == ("c1", "d1", "Stated", 2)
    assert tests == {"d2"}
