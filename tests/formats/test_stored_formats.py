"""What an earlier release stored opens whole. Add a folder for a new version; never change one."""

import shutil
from pathlib import Path

import pytest

import ontogen

FOLDER = Path(__file__).parent
QUALITIES = "SELECT ?id ?quality { ?r dcterms:identifier ?id ; req:hasQuality ?quality }"


@pytest.fixture(params=sorted(FOLDER.glob("version-*")), ids=lambda path: path.name)
def stored(request, tmp_path):
    return Path(shutil.copytree(request.param, tmp_path / "stored"))


def qualities(path, identifier):
    rows = ontogen.Ontology(path).query(QUALITIES, id=identifier)
    return {row["quality"].rpartition("#")[2] for row in rows}


def test_the_ontology_answers(stored):
    ontology = ontogen.Ontology(stored / "req.ttl")
    assert ontology.trace("wiper drive").identifiers() == ["R1"]
    [threshold] = ontology.query("thresholds", concept="voltage")
    assert (threshold["operator"], threshold["value"], threshold["unit"]) == ("<", 9, "V")


def test_it_counts_as_unedited_and_gives_its_edits_back(stored):
    summary = ontogen.merge_edits(stored / "req.ttl", stored / "recovered.toml")
    assert (len(summary.recovered), summary.recorded, summary.not_carried) == (2, (), ())


def test_a_rebuild_replaces_it_and_keeps_the_edits(stored):
    ontogen.build(stored / "spec.csv", stored / "req.ttl", edits=stored / "edits.toml")
    assert "Installability" in qualities(stored / "req.ttl", "R2")
    assert not list(stored.glob("*backup*"))


@pytest.mark.parametrize("model", sorted(FOLDER.glob("version-*/*model")), ids=lambda p: p.name)
def test_trained_models_label(model, tmp_path):
    ontogen.build(model.with_name("spec.csv"), tmp_path / "new.ttl", quality_model=model)
    assert "Usability" in qualities(tmp_path / "new.ttl", "R3")


def test_a_review_of_version_2_stays_in_force(tmp_path):
    stored = Path(shutil.copytree(FOLDER / "version-2", tmp_path / "stored"))
    options = {"customer": stored / "customer.csv", "edits": stored / "review.toml"}
    assert not ontogen.build(stored / "spec.csv", stored / "new.ttl", **options).notes
    for ontology in map(ontogen.Ontology, (stored / "reviewed.ttl", stored / "new.ttl")):
        assert ("C1", "covered") in [(r["id"], r["coverage"]) for r in ontology.query("coverage")]
        assert not ontology.check(rules="unlinked")


def test_every_report_reads_it(stored):
    old = ontogen.Ontology(stored / "req.ttl")
    ontogen.build(stored / "spec.csv", stored / "new.ttl", edits=stored / "edits.toml")
    assert not old.diff(ontogen.Ontology(stored / "new.ttl")).changes
    assert not [finding for finding in old.check(max_pairs=0) if finding.fails]
    assert {case.requirement for case in old.tests().cases} == {"R1"}
    assert "wiper drive" in [row["Term"] for row in old.glossary()]
    assert old.export(stored / "out.reqif").requirements == 3
