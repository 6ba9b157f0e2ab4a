"""A review with no rebuild, and what becomes of its decisions when the wording changes."""

import shutil

import pytest

import ontogen
from ontogen.edits.decisions import Decisions
from ontogen.edits.file import load_edits, record_decisions
from ontogen.edits.model import IsA, Link, Waive
from ontogen.edits.waivers import Waivers
from ontogen.edits.wording import exact_fingerprint
from ontogen.errors import InputError
from ontogen.reports.coverage import coverage
from ontogen.reports.matrix import trace_matrix

CUSTOMER = ["The door shall lock above 5 km/h.", "The horn shall sound."]
DESIGN = [
    "The controller shall lock the door above 5 km/h.",
    "The controller shall check the code of the door switch.",
    "Das Steuergerät muss den Code und den Schalter prüfen.",
]
RADIO = ["The radio shall play music.", *DESIGN[1:]]
BY_HAND = (
    Link("C1", "R1", note="a lower price"),
    Waive("conflict", "our secret", ("R1", "R2")),
)
BASE = "https://w3id.org/ontogen/data/"


def iris(store):
    rows = store.select("SELECT * { ?iri a req:Requirement ; dcterms:identifier ?id }")
    return {row["id"]: row["iri"] for row in rows}


def status(store, edits=None, pair=("C1", "R1")):
    links = coverage(store, edits).links
    return next(
        (x.status for x in links if (x.customer.identifier, x.design.identifier) == pair), ""
    )


def waived(store, edits=None, names=("R1", "R2")):
    return bool(Waivers(store, edits).covering("conflict", map(iris(store).get, names)))


@pytest.fixture(scope="module")
def store(build):
    return build(DESIGN, CUSTOMER)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "edits.toml"


@pytest.fixture
def decisions(store, path):
    return Decisions(store, path)


def test_a_decision_shows_at_once_and_can_be_undone(store, decisions):
    at = iris(store)
    made = decisions.record(decisions.link(at["C1"], at["R1"], "reject", "why"))
    assert status(store, decisions.edits) == ""
    assert [link.note for link in coverage(store, decisions.edits).rejected] == ["why"]
    assert decisions.record(decisions.link(at["C1"], at["R1"])) == made
    decisions.record(decisions.link(at["C2"], at["R2"]))
    assert set(coverage(store, decisions.edits).customers.values()) == {"covered"}
    assert [(m.entry.design, m.entry.note) for m in decisions.made()] == [("R2", ""), ("R1", "why")]
    assert decisions.undo(made)
    assert status(store, decisions.edits) == "proposed"
    with pytest.raises(InputError, match="from a customer"):
        decisions.link(at["R1"], at["C1"])


def test_undoing_all_that_was_built_does_not_look_like_a_lost_file(build, store, decisions, path):
    at = iris(store)
    for pair in (("C1", "R1"), ("C2", "R3")):
        decisions.record(decisions.link(*map(at.get, pair)))
    built = build(DESIGN, CUSTOMER, edits=path)
    later = Decisions(built, path)
    for made in later.made():
        assert made.is_built
        later.undo(made.id)
    assert [status(built, later.edits, pair) for pair in (("C1", "R1"), ("C2", "R3"))] == [
        "proposed",
        "",
    ]
    assert status(build(DESIGN, CUSTOMER, output=built.source, edits=path)) == "proposed"


def test_a_decision_by_hand_is_recognised_and_counts_once_confirmed(store, decisions, path):
    record_decisions(path, BY_HAND)
    at = iris(store)
    assert decisions.on(decisions.link(at["C1"], at["R1"])).decision == "accept"
    assert (status(store, decisions.edits), waived(store, decisions.edits)) == ("suspect", False)
    for made in decisions.made():
        assert "no fingerprint" in made.doubt
        decisions.confirm(made.id)
    assert (status(store, decisions.edits), waived(store, decisions.edits)) == ("accepted", True)
    assert len(load_edits(path).entries) == 2


def test_a_waiver_covers_its_finding_and_no_other(store, decisions):
    at = iris(store)
    decisions.record(decisions.waiver("conflict", [at["R2"], at["R1"]], "", "variants"))
    decisions.record(decisions.waiver("vague", [at["R3"]], "fast", "quoted"))
    decisions.record(Waive("undefined-acronym", "well known", term="CAN"))
    covering = Waivers(store, decisions.edits).covering
    assert covering("conflict", [at["R1"], at["R2"]], "door")
    assert covering("undefined-acronym", [at["R3"]], "CAN")
    assert covering("vague", [at["R3"]], "Fast")
    assert not covering("conflict", [at["R1"], at["R2"], at["R3"]])
    assert not covering("conflict")
    assert not covering("duplicate", [at["R1"], at["R2"]])
    assert not covering("vague", [at["R3"]], "easy")


def test_concepts_that_differ_in_case_have_their_own_decisions(decisions, path):
    english, german, door = (f"{BASE}concept/{name}" for name in ("code", "Code", "door"))
    record_decisions(path, [IsA("Code", "Door", "reject")])
    decisions.record(decisions.is_a(english, door))
    assert decisions.on(decisions.is_a(german, door)).decision == "reject"
    assert (door in decisions.parents(english), door in decisions.parents(german)) == (True, False)
    with pytest.raises(InputError, match="cycle"):
        decisions.record(decisions.move(door, [english]))
    decisions.record(decisions.merge(english, german))
    decisions.record(decisions.distinct(german, english))
    assert [entry.kind for entry in load_edits(path).entries] == ["is-a", "is-a", "distinct"]


def test_qualities_show_as_the_next_build_has_them(store, decisions):
    iri = iris(store)["R1"]
    decisions.record(decisions.quality(iri, "Security"))
    decisions.record(decisions.quality(iri, "Functionality", "reject"))
    assert decisions.qualities(iri, ["Functionality", "Accuracy"]) == {"Security", "Functionality"}


def test_nothing_written_by_hand_covers_a_later_wording(build, store, path, tmp_path):
    record_decisions(path, BY_HAND)
    fresh_checkout = build(RADIO, CUSTOMER, edits=path)
    assert (status(fresh_checkout), waived(fresh_checkout)) == ("suspect", False)
    assert not fresh_checkout.select("SELECT * { ?design oslc_rm:satisfies ?customer }")

    assert len(ontogen.merge_edits(shutil.copy(store.source, tmp_path), path).pinned) == 2
    retyped = build([DESIGN[0].lower().rstrip("."), *DESIGN[1:]], CUSTOMER, edits=path)
    assert (status(retyped), waived(retyped)) == ("accepted", True)

    reworded = build(RADIO, CUSTOMER, edits=path)
    assert not ontogen.merge_edits(reworded.source, path).pinned
    assert (status(reworded), waived(reworded, load_edits(path))) == ("suspect", False)
    row = trace_matrix(reworded).records()[0]
    assert row["Coverage"] == "suspect"
    assert f"R1 was “{DESIGN[0]}” and is now “{RADIO[0]}”" in row["Reasons"]


def test_a_fingerprint_that_only_the_old_ontology_holds_is_kept(build, path):
    marks = " ".join(map(exact_fingerprint, (CUSTOMER[0], DESIGN[0])))
    record_decisions(path, [Link("C1", "R1", fingerprint=marks)])
    output = build(DESIGN, CUSTOMER, edits=path).source
    path.write_text('version = 1\n[[link]]\ncustomer = "C1"\ndesign = "R1"\n', "utf-8")
    assert status(build(DESIGN, CUSTOMER, output=output, edits=path)) == "accepted"
    ontogen.merge_edits(output, path)
    assert load_edits(path).entries[0].wording == (CUSTOMER[0], DESIGN[0])


@pytest.mark.parametrize("with_notes", [False, True])
def test_notes_leave_the_edits_file_only_when_asked(build, store, decisions, path, with_notes):
    record_decisions(path, BY_HAND)
    for made in decisions.made():
        decisions.confirm(made.id)
    built = build(DESIGN, CUSTOMER, edits=path, with_notes=with_notes)
    content = built.source.read_text("utf-8")
    assert ("price" in content, "secret" in content) == (with_notes, with_notes)
    for edits in (None, load_edits(path)):
        assert "price" not in str(trace_matrix(built, edits).rows)
    assert trace_matrix(built, load_edits(path), with_notes=True).rows[0][-1] == "a lower price"
    recovered = ontogen.merge_edits(built.source, path.with_name("again.toml")).recovered
    assert any(entry.note == "a lower price" for entry in recovered) == with_notes


def test_deleting_a_suggested_synonym_in_an_editor_dismisses_it(build, tmp_path):
    texts = [
        "The burner controller shall close the gas valve when the flame goes out.",
        "The burner controller shall purge the chamber before ignition.",
        "After a flame failure the burner control unit shuts the gas valve within 1 s.",
        "The burner control unit is reset by hand.",
    ]
    saved = build(texts, output=tmp_path / "req.nt").source
    lines = saved.read_text("utf-8").splitlines(keepends=True)
    saved.write_text("".join(x for x in lines if "#suggestedSynonym> <" + BASE not in x), "utf-8")
    summary = ontogen.merge_edits(saved, tmp_path / "edits.toml")
    assert list(map(str, summary.recorded)) == [
        "[[distinct]] burner control unit / burner controller"
    ]
    assert not summary.not_carried
