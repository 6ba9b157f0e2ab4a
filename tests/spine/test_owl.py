"""The built file in the tools that users open it with."""

from pathlib import Path

import owlready2
import pytest
import rdflib
from rdflib.compare import isomorphic

import ontogen
from ontogen.rdf.vocabulary import ISO, REQ

AWKWARD = {
    "3.2.1 [a]/b.": 'If the door switch is pressed, the I/O unit shall send "<open> & \\ go".',
    "-7%": "The door lock shall withstand 50 µA at 1 m² for 10 s.",
    "Ä_x41_": "Wenn der Türschalter betätigt wird, muss das Steuergerät das Licht einschalten.",
    "R.": "The window switch shall respond within 20 ms.\x0b",
}
SYNTAXES = {".ttl": "turtle", ".owl": "xml", ".nt": "nt", ".jsonld": "json-ld"}


@pytest.fixture(scope="module")
def files(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    customer = ["The door switch shall turn on the light."]
    return {
        suffix: build(AWKWARD, customer, output=folder / f"req{suffix}").source
        for suffix in SYNTAXES
    }


def test_every_format_holds_the_same_graph(files):
    graphs = [rdflib.Graph().parse(files[suffix], format=name) for suffix, name in SYNTAXES.items()]
    for graph in graphs:
        graph.remove((None, rdflib.URIRef(f"{REQ.iri}checksum"), None))
    assert all(isomorphic(graphs[0], graph) for graph in graphs[1:])
    assert set(AWKWARD) < {str(v) for v in graphs[0].objects(None, rdflib.DCTERMS.identifier)}


def test_every_format_has_lines_for_a_diff(files):
    assert all(len(path.read_bytes().splitlines()) > 100 for path in files.values())


def test_every_format_can_be_queried(files):
    answers = [ontogen.Ontology(path).trace("door switch") for path in files.values()]
    assert answers[0].identifiers()
    assert all(answer == answers[0] for answer in answers)


def test_builds_are_owl_2_dl(files, english_example, german_example, owl_api):
    paths = [files[".ttl"], files[".owl"], english_example.source, german_example.source]
    lines = owl_api(Path(__file__).with_name("OwlCheck.java"), *paths).splitlines()
    assert [line.split()[0] for line in lines] == ["axioms"] * len(paths), lines[:10]
    assert lines[0] == lines[1]


def test_every_term_is_declared_and_labelled(files, english_example, german_example):
    for path in (files[".ttl"], english_example.source, german_example.source):
        graph = rdflib.Graph().parse(path)
        terms = {t for triple in graph for t in triple if t.startswith((REQ.iri, ISO.iri))}
        for term in (term for term in terms if isinstance(term, rdflib.URIRef)):
            assert graph.value(term, rdflib.RDF.type), term
            languages = {label.language for label in graph.objects(term, rdflib.RDFS.label)}
            assert languages == {"en", "de"}, term
        assert (None, rdflib.OWL.imports, None) not in graph


def test_hermit_infers_traceability_through_subconcepts(files, require):
    require("java", "default-jdk-headless")
    world = owlready2.World()
    with files[".owl"].open("rb") as file:
        world.get_ontology("https://example.org/built").load(fileobj=file)
    [switch] = ontogen.Ontology(files[".owl"]).query("SELECT * { ?iri skos:prefLabel 'switch'@en }")
    question = f"""
        @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix req: <{REQ.iri}> .
        <https://example.org/question#OnSwitch> a owl:Class ; owl:equivalentClass [
            a owl:Restriction ; owl:onProperty req:hasPart ; owl:someValuesFrom [
                a owl:Restriction ; owl:onProperty req:references ;
                owl:hasValue <{switch["iri"]}> ] ] ."""
    asked = files[".owl"].with_name("question.nt")
    rdflib.Graph().parse(data=question).serialize(asked, "nt", encoding="utf-8")
    with asked.open("rb") as file:
        world.get_ontology("https://example.org/question").load(fileobj=file, format="ntriples")
    owlready2.sync_reasoner_hermit(world, debug=0)
    found = {item.label[0] for item in world["https://example.org/question#OnSwitch"].instances()}
    assert {"3.2.1 [a]/b.", "R."} <= found
    assert "-7%" not in found


@pytest.mark.parametrize("example", ["english_example", "german_example"])
def test_the_examples_are_consistent_in_hermit(example, request, require):
    require("java", "default-jdk-headless")
    ontology = ontogen.Ontology(request.getfixturevalue(example).source).to_owlready2()
    owlready2.sync_reasoner_hermit(ontology.world, debug=0)
    assert len(ontology.world[f"{REQ.iri}Requirement"].instances()) == 70
    assert not list(ontology.world.inconsistent_classes())


def test_to_rdflib_holds_the_requirements(english_example):
    graph = ontogen.Ontology(english_example.source).to_rdflib()
    assert len(graph.query("SELECT ?r { ?r a req:Requirement }")) == 70
