import pytest

import ontogen
from ontogen.errors import InputError, OutputError

TEXTS = [
    "The door control unit (DCU) shall read both door switches.",
    "The door control unit shall lock the door.",
    "The door controller shall lock the door within 1 s.",
    "The door controller shall read the door switch.",
    "Das Steuergerät muss die Türschalter und das Ventil überwachen.",
]
GIVEN = """Term,Deutsch,Synonyms,Definition
door switch,Türschalter,"switch, door;",=A switch that reports the closed door
horn,,hooter,
"""


@pytest.fixture(scope="module")
def ontology(build, tmp_path_factory):
    given = tmp_path_factory.mktemp("given") / "terms.csv"
    given.write_text(GIVEN, "utf-8")
    return ontogen.Ontology(build(TEXTS, glossary=given).source)


def test_a_row_has_real_synonyms_and_keeps_suggestions_apart(ontology):
    rows = {row["Term"]: row for row in ontology.glossary()}
    assert rows["door control unit"]["Synonyms (EN)"] == "DCU"
    assert rows["door control unit"]["Suggested synonyms"] == "door controller"
    switch = rows["door switch"]
    assert (switch["Translation (DE)"], switch["Parent"]) == ("Türschalter", "switch")
    assert (switch["Synonyms (EN)"], switch["Requirements"]) == ("switch, door;", 3)


@pytest.mark.parametrize("name", ["terms.xlsx", "terms.csv", "terms.ttl", "terms.rdf"])
def test_a_build_reads_the_export_back_unchanged(ontology, build, tmp_path, name):
    ontology.save_glossary(tmp_path / name)
    again = ontogen.Ontology(build(TEXTS, glossary=tmp_path / name).source)
    for before, after in zip(ontology.glossary(), again.glossary(), strict=True):
        assert after == {**before, "Suggested synonyms": after["Suggested synonyms"]}
    assert again.trace("door controller").identifiers() == ["R3", "R4"]
    assert again.trace("door controller").identifiers("synonym") == ["R1", "R2"]


def test_the_command_replaces_neither_its_source_nor_a_reviewed_export(ontology, cli, tmp_path):
    source, target = ontology.store.source, tmp_path / "terms.csv"
    assert cli("glossary", source, "-o", target).returncode == 0
    target.write_bytes(target.read_bytes() + b"bell,en\n")
    for path in (target, source):
        with pytest.raises(OutputError):
            ontology.save_glossary(path)
    with pytest.raises(InputError, match="must end in"):
        ontology.save_glossary(tmp_path / "terms.pdf")


def test_moving_a_suggestion_to_the_synonyms_merges_the_pair(ontology, build, tmp_path):
    path = tmp_path / "terms.csv"
    ontology.save_glossary(path)
    path.write_bytes(path.read_bytes().replace(b"DCU", b"DCU; door controller"))
    again = ontogen.Ontology(build(TEXTS, glossary=path).source)
    assert again.trace("door controller").identifiers() == ["R1", "R2", "R3", "R4"]
