import re
import zipfile
from pathlib import Path

import pytest

import ontogen
from ontogen.errors import InputError
from ontogen.rdf.store import Store
from ontogen.readers import read_specification
from ontogen.reports.export import ExportOptions, export

ROOT = Path(__file__).parents[2]


def summary(specification):
    names = {r.key: r.identifier for r in specification.requirements}
    requirements = {
        r.identifier: (
            *(r.text, r.source.section, names.get(r.parent)),
            {pair for pair in r.attributes if not pair[0].startswith("ontogen.")},
        )
        for r in specification.requirements
    }
    links = {(names[k.source], k.kind, k.target_name, bool(k.target)) for k in specification.links}
    return requirements, links


def read_back(content, folder, name="out.reqif"):
    (folder / name).write_bytes(content)
    return ontogen.read(folder / name)


@pytest.mark.parametrize("suffix", [".reqif", ".reqifz"])
def test_it_reads_back_with_the_same_requirements_and_links(project, tmp_path, suffix):
    folder = project.source.parent
    requirements, links = summary(
        read_specification([folder / "design.csv"], [folder / "needs.xlsx"])
    )
    content = export(project, suffix, ExportOptions(with_proposals=True)).content
    assert summary(read_back(content, tmp_path, f"out{suffix}")) == (
        requirements,
        links | {("=D-4", "satisfies", "C-2", True)},
    )
    assert requirements["D-3"][2] == "D-2"
    assert ("D-1", "Test case", "TC-1", False) in links


def test_it_is_valid_and_has_proposals_only_on_request(project, valid_reqif):
    def relation_types(**options):
        content = export(project, options=ExportOptions(**options)).content
        valid_reqif(content)
        return set(re.findall(r'<SPEC-RELATION-TYPE [^>]*NAME="([^"]*)', content.decode()))

    assert relation_types() == {"Parent", "Satisfies", "satisfies"}
    assert relation_types(with_proposals=True) - relation_types() == {"ontogen.Proposed"}


def test_results_are_attributes(project, tmp_path):
    content = export(project, options=ExportOptions(side="customer")).content
    found = {r.identifier: dict(r.attributes) for r in read_back(content, tmp_path).requirements}
    assert list(found) == ["C-1", "C-2", "C-3"]
    assert b"secret" not in content
    assert b"private" not in content
    first = found["C-1"]
    assert (first["ontogen.Coverage"], first["ontogen.SatisfiedBy"]) == ("covered", "D-1")
    assert (first["ontogen.Kind"], "roof" in first["ontogen.Concepts"]) == ("condition", True)
    assert "ontogen.SatisfiedBy" not in found["C-3"]


def test_identifiers_survive_a_new_version(build):
    def identifiers(requirements):
        content = export(build(requirements)).content
        return set(re.findall(rb'IDENTIFIER="([^"]*)', content))

    door, lamp = {"R1": "The door shall close."}, {"R2": "The lamp shall light."}
    assert identifiers(door) < identifiers(lamp | {"R1": "The door shall lock."})


def test_an_ontology_of_version_1(valid_reqif):
    store = Store(next(iter(sorted((ROOT / "tests/formats/version-1").rglob("*.ttl")))))
    objects = valid_reqif(export(store).content).core_content.req_if_content.spec_objects
    exported = [o for o in objects if o.identifier.startswith("ontogen-requirement")]
    assert len(exported) == len(store.select("SELECT ?r { ?r a req:Requirement }")) > 0


def test_the_command_and_the_api_write_the_same(project, cli, tmp_path):
    done = cli("export", project.source, "-o", tmp_path / "a.reqifz")
    assert (done.returncode, done.stdout) == (0, "")
    assert ontogen.Ontology(project.source).export(tmp_path / "b.reqifz").requirements == 8
    assert (tmp_path / "a.reqifz").read_bytes() == (tmp_path / "b.reqifz").read_bytes()
    assert zipfile.ZipFile(tmp_path / "a.reqifz").namelist() == ["requirements.reqif"]
    with pytest.raises(InputError, match="must end in"):
        ontogen.Ontology(project.source).export(tmp_path / "a.xlsx")


def test_a_file_for_each_side_keeps_the_links_between_them(project, tmp_path):
    for side in ("design", "customer"):
        ontogen.Ontology(project.source).export(tmp_path / f"{side}.reqif", side=side)
    both = read_specification([tmp_path / "design.reqif"], [tmp_path / "customer.reqif"])
    across = [(k.source, k.target) for k in both.links if (k.target or "").startswith("customer")]
    assert [(source[-3:], target[-3:]) for source, target in across] == [
        ("D-1", "C-1"),
        ("D-4", "C-2"),
    ]
