"""Every file here is loaded, changed and saved by the OWL API, on which Protégé is built."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ontogen.edits.file import load_edits, record_decisions
from ontogen.edits.merging import merge_edits
from ontogen.edits.model import Add, Link, Move, PartOf, Quality
from ontogen.errors import InputError, OutputError
from ontogen.options import DEFAULT_BASE_IRI as BASE
from ontogen.rdf.vocabulary import PREFIXES

DESIGN = [
    "If the door switch is pressed or the vehicle speed exceeds 5.5 km/h, the lamp shall glow.",
    'The horn shall sound when the sensor reports "A & <B>" in the signal `DS_FL`.',
    "The Body Control Module (BCM) shall read the rain sensor, the switch and the button.",
    "The motor shall move the window, and the motor shall move the mirror.",
    "Wenn die Tür geöffnet ist, muss das Steuergerät die Leuchte einschalten.",
]
CUSTOMER = ["The lamp shall glow.", "The horn shall sound.", "The window shall move."]
# These make the starting point independent of what the extractors find.
EARLIER = (
    Move("door switch", ("switch",)),
    Move("rain sensor", ("sensor",)),
    Add("spare"),
    Move("horn", ("spare",)),
    PartOf("button", "window"),
    Quality("R1", "Security"),
    Link("C1", "R1", wording=(CUSTOMER[0], DESIGN[0])),
    Link("C2", "R2", wording=(CUSTOMER[1], DESIGN[1])),
    Link("C3", "R4", fingerprint="0 0"),
)
CHANGES = {
    "nothing": ([], [], []),
    "classes": (
        [
            "drag|c:door_switch|c:sensor",
            "drag|c:rain_sensor|owl:Thing",
            "new|n:Signal_lamp",
            "drag|n:Signal_lamp|c:lamp",
            "new|n:OWLClass_1f",
            "annotate|n:OWLClass_1f|rdfs:label|de|Stellglied",
            "drag|c:horn|c:window",
            "delete-class|c:spare",
            "equivalent|c:button|c:switch",
            "reannotate|c:horn|rdfs:label|en|fanfare",
            "annotate|c:lamp|skos:altLabel|en|glimmer",
            "annotate|c:lamp|skos:definition||It glows.",
            "rename-class|c:mirror|c:wing_mirror",
            "rename-puns|c:window|n:pane",
            "rename-class|c:motor|c:M1",
            "reannotate|c:M1|skos:prefLabel|en|drive",
        ],
        [
            "[[move]] door switch / sensor",
            "[[move]] rain sensor / (none)",
            "[[add]] Signal lamp",
            "[[is-a]] Signal lamp / lamp / accept",
            "[[add]] Stellglied",
            "[[drop]] spare",
            "[[move]] fanfare / pane",
            "[[merge]] button / switch",
            "[[rename]] horn / fanfare",
            "[[synonym]] lamp / glimmer / accept",
            "[[define]] lamp",
            "[[rename]] mirror / wing mirror",
            "[[rename]] window / pane",
            "[[rename]] motor / drive",
        ],
        [],
    ),
    "individuals": (
        [
            "retract|r:R1|req:hasQuality|iso:Security",
            "assert|r:R2|req:hasQuality|iso:Replaceability",
            "retract|l:C3|req:status|req:Proposed",
            "assert|l:C3|req:status|req:Accepted",
            "assert|l:C1|req:status|req:Rejected",
            "delete-individual|l:C2",
            "assert|n:mine|req:customerRequirement|r:C1",
            "assert|n:mine|req:designRequirement|r:R5",
            "retract|c:button|req:partOf|c:window",
        ],
        [
            "[[quality]] R1 / Security / reject",
            "[[quality]] R2 / Replaceability / accept",
            "[[link]] C3 / R4 / accept",
            "[[link]] C1 / R1 / reject",
            "[[link]] C2 / R2 / reject",
            "[[link]] C1 / R5 / accept",
            "[[part-of]] button / window / reject",
        ],
        [],
    ),
    "others": (
        [
            "disjoint|c:horn|c:lamp",
            "annotate|c:lamp|rdfs:comment|en|Ask the supplier",
            "annotate|c:lamp|rdfs:label|fr|lampe",
            "restrict|c:lamp|req:partOf|c:window",
            "reword|r:R1|req:text|The lamp shall not glow.",
            "assert|r:R2|req:concerns|c:mirror",
            "reannotate|req:hasPart|rdfs:label|en|contains",
            "reannotate|c:horn|rdfs:label|en|motor",
            "delete-individual|c:rain_sensor",
        ],
        [],
        [
            "owl:disjointWith",
            "lamp rdfs:comment “Ask the supplier”",
            "“lampe”@fr",
            "lamp rdfs:subClassOf [an anonymous expression]",
            "the new text of R1",
            "point to “mirror”",
            "rdfs:label statements in the vocabulary",
            "renaming “horn” to “motor”",
            "deleting the individual “rain sensor”",
        ],
    ),
    "refactored": (["rename-puns|c:button|c:switch"], ["[[merge]] button / switch"], []),
}
SYNTAXES = {"turtle": "req.ttl", "xml": "req.owl"}


@pytest.fixture(scope="module")
def saved(build, owl_api, tmp_path_factory):
    folder = tmp_path_factory.mktemp("protege")
    record_decisions(folder / "edits.toml", EARLIER)
    script = []
    for syntax, name in SYNTAXES.items():
        store = build(DESIGN, CUSTOMER, folder / name, edits=folder / "edits.toml")
        for case, (steps, _, _) in CHANGES.items():
            (folder / case).mkdir(exist_ok=True)
            script.append(["open", str(folder / name)])
            script += [[expanded(word, store) for word in step.split("|")] for step in steps]
            script.append(["save", str(folder / case / name), syntax])
    (folder / "script").write_text("\n".join(map("\t".join, script)), encoding="utf-8")
    owl_api(Path(__file__).with_name("Editor.java"), folder / "script")
    return folder


def expanded(word, store):
    prefix, colon, name = word.partition(":")
    paths = {
        "r": "dcterms:identifier ?name",
        "l": "req:method 'edit' ; req:customerRequirement/dcterms:identifier ?name",
    }
    if prefix in paths:
        return store.select(f"SELECT ?iri ?name {{ ?iri {paths[prefix]} }}", name=name)[0]["iri"]
    prefixes = PREFIXES | {"c": f"{BASE}concept/", "n": f"{BASE[:-1]}#"}
    return prefixes[prefix] + name if colon else word


@pytest.fixture
def copy(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda case, name="req.ttl": Path(shutil.copy(saved / case / name, tmp_path))


@pytest.mark.parametrize("name", SYNTAXES.values())
@pytest.mark.parametrize("case", CHANGES)
def test_changes_are_recorded_or_listed_from_the_file_alone(copy, case, name):
    _, entries, listed = CHANGES[case]
    path = copy(case, name)
    summary = merge_edits(path)
    assert sorted(map(str, summary.recorded)) == sorted(entries)
    assert [one for one in listed if one not in "\n".join(summary.not_carried)] == []
    assert bool(summary.not_carried) == bool(listed), summary.not_carried
    assert list(map(str, summary.recovered)) == list(map(str, EARLIER))
    assert merge_edits(path) == replace(
        summary, recorded=(), recovered=(), pinned=(), known=len(entries)
    )


def test_the_whole_loop_needs_no_force(build, copy):
    path = copy("classes")
    edits = merge_edits(path).edits_file
    kept = path.read_bytes()
    path.write_bytes(kept + b"# saved again\n")
    with pytest.raises(OutputError, match="has been edited"):
        build(DESIGN, CUSTOMER, path, edits=edits)
    path.write_bytes(kept)
    store = build(DESIGN, CUSTOMER, path, edits=edits)
    rows = store.select(
        "SELECT ?child ?parent { ?c skos:prefLabel ?child ; req:subconceptOf ?p ; "
        "rdfs:subClassOf ?p . ?p skos:prefLabel ?parent }"
    )
    pairs = {(row["child"], row["parent"]) for row in rows}
    assert {("door switch", "sensor"), ("Signal lamp", "lamp")} <= pairs
    assert not {("door switch", "switch"), ("rain sensor", "sensor")} & pairs
    labels = {row["label"] for row in store.select("SELECT ?label { ?c skos:prefLabel ?label }")}
    assert {"fanfare", "pane", "drive", "wing mirror", "Stellglied"} <= labels
    assert not {"horn", "spare", "button"} & labels
    assert path.with_name("req.backup-1.ttl").read_bytes() == kept


def test_a_change_undone_before_the_rebuild_is_withdrawn(copy):
    merge_edits(copy("classes"))
    summary = merge_edits(copy("nothing"))
    assert len(summary.withdrawn) == len(CHANGES["classes"][1])
    assert sorted(map(str, load_edits(summary.edits_file).entries)) == sorted(map(str, EARLIER))


def test_the_syntax_need_not_match_the_extension(copy):
    path = copy("refactored", "req.owl")
    assert len(merge_edits(path.rename(path.with_suffix(".ttl"))).recorded) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [("Prefix(:=<urn:a>)\nOntology()", "Save as"), ("<urn:a> a <urn:b> .", "no req:snapshot")],
)
def test_an_unusable_file_is_refused(tmp_path, content, message):
    (tmp_path / "req.ttl").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        merge_edits(tmp_path / "req.ttl")
    assert not (tmp_path / "edits.toml").exists()
