from ontogen.edits.embedded import BuildEdits
from ontogen.edits.file import record_decisions
from ontogen.edits.labels import apply_to_labels
from ontogen.edits.links import apply_to_links
from ontogen.edits.locator import Locator
from ontogen.edits.model import Edits, Link, Quality, Waive
from ontogen.edits.notes import standing_with_notes
from ontogen.edits.waivers import check_waivers
from ontogen.edits.wording import fingerprint
from ontogen.extractors.links.model import TraceLink
from ontogen.extractors.quality.model import QualityLabel
from ontogen.records import Requirement, Source

REQUIREMENTS = [
    Requirement("c1", "1", "Open quickly.", "en", "customer", Source("wish.csv")),
    Requirement("a1", "1", "Open in 2 s.", "en", "design", Source("a.csv")),
    Requirement("b1", "1", "Log each use.", "en", "design", Source("b.csv")),
    Requirement("a2", "R2", "Close in 3 s.", "en", "design", Source("a.csv")),
]
NOW = fingerprint("Open quickly.", "Close in 3 s.")
TIMING = tuple(QualityLabel(name, "model", 0.7, "") for name in ("Efficiency", "TimeBehaviour"))
PROPOSED = TraceLink("c1", "a2", "Proposed", 0.4, "similarity", ("words",))


def labelled(*entries):
    notes = []
    edits = BuildEdits(entries, "edits.toml")
    labels = apply_to_labels(REQUIREMENTS, [(), (), (), TIMING], edits, notes.append)
    return [{(label.quality, label.method) for label in found} for found in labels], pinned(notes)


def pinned(notes):
    return [note for note in notes if "go unnoticed" not in note]


def linked(*entries, links=(PROPOSED,)):
    notes = []
    standing = standing_with_notes(Link, Locator(REQUIREMENTS), Edits(entries), notes.append)
    return apply_to_links(links, standing), pinned(notes)


def test_a_quality_comes_and_goes_with_its_relatives():
    labels, notes = labelled(Quality("r2", "Security"), Quality("R2", "Efficiency", "reject"))
    assert labels[3] == {("Security", "edit"), ("Functionality", "edit")}
    assert not notes


def test_a_repeated_identifier_needs_its_document_or_fingerprint():
    labels, [note] = labelled(
        Quality("1", "Usability"),
        Quality("1", "Reliability", document="b.csv"),
        Quality("1", "Portability", document="old.csv", fingerprint=fingerprint("Open  in 2 s.")),
    )
    assert "3 requirements are called 1" in note
    assert labels[:3] == [set(), {("Portability", "edit")}, {("Reliability", "edit")}]


def test_rewording_renumbering_and_removal_are_reported():
    labels, notes = labelled(
        Quality("R2", "Usability", fingerprint=fingerprint("Close in 4 s.")),
        Quality("R7", "Reliability", fingerprint=fingerprint("Close in 3 s.")),
        Quality("R8", "Usability"),
        Quality("R2", "Security", "reject"),
    )
    assert {label for label, method in labels[3] if method == "edit"} == {"Reliability"}
    causes = ("no requirement R8", "R2 has been reworded", "R7 is now R2", "no such label")
    assert [cause in note for cause, note in zip(causes, notes, strict=True)] == [True] * 4


def test_an_accepted_quality_outlasts_the_rejection_of_its_characteristic():
    labels, _ = labelled(Quality("R2", "Security"), Quality("R2", "Functionality", "reject"))
    assert ("Security", "edit") in labels[3]


def test_a_rejection_lapses_with_its_wording_unless_the_link_would_cover():
    rejected = Link("1", "R2", "reject", fingerprint=fingerprint("Open quickly.", "Close in 4 s."))
    assert linked(rejected)[0] == [PROPOSED]
    assert linked(rejected, links=[TraceLink("c1", "a2", "Stated", 1.0, "stated", ())])[0] == []


def test_links_are_accepted_added_and_rejected():
    links, notes = linked(
        Link("1", "R2", fingerprint=NOW, note="seen"),
        Link("1", "1", wording=("Open quickly.", "Open in 2 s.")),
    )
    assert not notes
    assert [(link.design, link.status, link.method, link.score) for link in links] == [
        ("a2", "Accepted", "edit", 0.4),
        ("a1", "Accepted", "edit", 1.0),
    ]
    assert links[0].reasons == ("words", "seen")
    assert linked(Link("1", "R2"), Link("1", "R2", "reject", "wish.csv")) == ([], [])


def test_an_accepted_link_stops_covering_when_an_end_is_reworded():
    old = fingerprint("Open quickly.", "Close in 4 s.")
    [link], [note] = linked(Link("1", "R2", fingerprint=old), links=())
    assert link.status == "Suspect"
    assert fingerprint("Open quickly.", "Close in 3 s.") in note


def test_entries_without_a_fingerprint_get_one_note_for_each_outcome():
    entries = [Link("1", "1", design_document=name) for name in ("a.csv", "b.csv")]
    notes, edits = [], Edits((*entries, Link("1", "R2", "reject")))
    standing_with_notes(Link, Locator(REQUIREMENTS), edits, notes.append)
    suspect, unnoticed = notes
    assert "is suspect" in suspect
    assert "R2 / reject: without a fingerprint, a rewording would go unnoticed" in unnoticed


def test_a_stated_link_stays_stated():
    stated = TraceLink("c1", "a2", "Stated", 1.0, "stated", ())
    assert linked(Link("1", "R2", fingerprint=NOW), links=[stated]) == ([stated], [])


def test_a_waiver_for_a_missing_requirement_is_reported():
    notes = []
    waivers = (
        Waive("conflict", "why", ("1", "R2"), fingerprint=NOW),
        Waive("conflict", "why", ("R9",)),
    )
    check_waivers(REQUIREMENTS, BuildEdits(waivers), notes.append)
    [note] = notes
    assert "no requirement R9" in note


def test_a_decision_after_renumbering_keeps_the_one_on_the_earlier_text(build, tmp_path):
    lamp, horn = "The lamp shall glow.", "The horn shall sound."
    path = tmp_path / "edits.toml"
    for text in (lamp, horn):
        record_decisions(path, [Quality("R1", "Usability", fingerprint=fingerprint(text))])
    rows = build([horn, lamp], edits=path).select(
        "SELECT ?id { ?r req:hasQuality iso:Usability ; dcterms:identifier ?id } ORDER BY ?id"
    )
    assert [row["id"] for row in rows] == ["R1", "R2"]
