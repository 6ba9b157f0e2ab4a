import pytest

from ontogen.analysis import analyse
from ontogen.extractors.concepts import collect_concepts
from ontogen.extractors.taxonomy import arrange_concepts
from ontogen.job import Job
from ontogen.language.encoder import Encoders
from ontogen.language.thesauri import load_thesaurus
from ontogen.options import BuildOptions
from ontogen.readers.glossary import GlossaryEntry
from ontogen.records import Passage, Requirement, Source, Specification

ENCODERS = Encoders()
SOURCE = Source("spec")


def arrange(en=(), de=(), glossary=(), prose=(), thesauri=()):
    texts = [(text, "en") for text in en] + [(text, "de") for text in de]
    specification = Specification(
        [Requirement(str(n), str(n), *text, "design", SOURCE) for n, text in enumerate(texts)],
        [Passage(text, "en", SOURCE) for text in prose],
    )
    job = Job(BuildOptions(), ENCODERS, thesauri, print)
    analyses = analyse([*specification.requirements, *specification.passages], "default", 1)
    lexicon = collect_concepts(specification, [a.terms for a in analyses], glossary, job)
    relations, parts = [a.relations for a in analyses], [a.parts for a in analyses]
    return arrange_concepts(specification, lexicon, relations, parts, job)


def terms(listed, language="en"):
    return [GlossaryEntry(term, language) for term in listed.split("; ")]


def with_terms(listed, language="en"):
    return arrange(en=["It shall work."], glossary=terms(listed, language))


def links(taxonomy, relation="is-a"):
    return {(x.child, x.parent): x for x in taxonomy.links if x.relation == relation}


def test_a_compound_stands_under_its_nearest_head_and_the_general_concepts():
    taxonomy = with_terms("rear rain sensor; rain sensor")
    assert taxonomy.parents == {
        "rear_rain_sensor": ["rain_sensor"],
        "rain_sensor": ["sensor"],
        "sensor": ["component"],
    }
    assert set(taxonomy.lexicon.concepts) == {*taxonomy.parents, "component"}


def test_german_terms_get_german_general_concepts():
    taxonomy = with_terms("Kühlwasserpumpe", "de")
    assert taxonomy.ancestors("Kühlwasserpumpe") == {"Pumpe", "Bauteil"}
    names = {label.text for label in taxonomy.lexicon.concepts["Bauteil"].alternatives}
    assert {"Komponente", "component"} <= names


def test_a_term_with_a_synonym_of_a_general_concept_is_that_concept():
    taxonomy = with_terms("Komponente; Ventil", "de")
    assert taxonomy.parents == {"Ventil": ["Komponente"]}


def test_both_languages_share_a_general_concept():
    taxonomy = arrange(
        en=["The valve shall close."], de=["Das Ventil und das Ablassventil müssen öffnen."]
    )
    assert "Ventil" not in taxonomy.lexicon.concepts
    assert taxonomy.lexicon.concepts["valve"].translation.text == "Ventil"
    assert taxonomy.parents["Ablassventil"] == ["valve"]
    assert "valve" in {reference.key for reference in taxonomy.lexicon.references[1]}


@pytest.mark.parametrize(
    ("term", "head", "language"),
    [
        ("dummy sensor", "sensor", "en"),
        ("steering wheel", "wheel", "en"),
        ("supply chain", "chain", "en"),
        ("on-train", "train", "en"),
        ("Motorrad", "Rad", "de"),
        ("Gesetzgeber", "Geber", "de"),
        ("Spielzeugauto", "Auto", "de"),
    ],
)
def test_some_heads_are_no_parents(term, head, language):
    taxonomy = with_terms(f"{term}; {head}", language)
    key = term.replace(" ", "_")
    assert key in taxonomy.lexicon.concepts
    assert head not in taxonomy.ancestors(key)


def test_a_denied_adjective_leaves_the_head():
    assert "memory" in with_terms("non-volatile memory").ancestors("non-volatile_memory")


def test_an_ambiguous_head_does_not_join_its_meanings():
    taxonomy = with_terms("Leitung; Bremsleitung; Datenleitung; Projektleitung", "de")
    assert {"Leitung", "Bauteil"} <= taxonomy.ancestors("Bremsleitung")
    assert taxonomy.ancestors("Projektleitung") == {"Organisation"}


@pytest.mark.parametrize("word", ["key", "line", "table", "driver"])
def test_an_ambiguous_noun_alone_gets_no_parent(word):
    assert with_terms(word).parents == {}


def test_the_rest_of_the_term_chooses_the_meaning():
    taxonomy = with_terms("graphics driver; taxi driver")
    found = links(taxonomy) | links(taxonomy, "suggested")
    assert ("graphics_driver", "software") in found
    assert ("taxi_driver", "person") in found
    assert "person" not in taxonomy.ancestors("graphics_driver")


def test_the_classifier_places_an_unseen_noun_and_leaves_an_abstract_one():
    taxonomy = with_terms("geologist; serendipity")
    assert links(taxonomy)["geologist", "person"].method == "classifier"
    assert "serendipity" not in taxonomy.parents


def test_a_definition_is_asserted_with_its_words():
    taxonomy = arrange(en=["The snorkel is a valve.", "The flapper is a kind of valve."])
    assert "“snorkel is a valve”" in links(taxonomy)["snorkel", "valve"].evidence
    assert ("flapper", "valve") in links(taxonomy)


def test_german_definitions_and_examples():
    taxonomy = arrange(
        de=[
            "Der Schnorchel ist ein Ventil.",
            "Verschleißteile, z. B. Bremsbeläge oder Dichtungen, müssen tauschbar sein.",
        ]
    )
    assert ("Schnorchel", "Ventil") in links(taxonomy)
    assert {("Bremsbelag", "Verschleißteil"), ("Dichtung", "Verschleißteil")} <= set(
        links(taxonomy)
    )


@pytest.mark.parametrize(
    "text",
    [
        "If the visitor is a patient, the door shall open.",
        "The visitor is not a patient.",
        "The system shall store data of a patient, such as the address.",
    ],
)
def test_conditions_denials_and_loose_examples_assert_nothing(text):
    taxonomy = arrange(en=[text])
    assert "patient" in taxonomy.lexicon.concepts
    assert "patient" not in {parent for _, parent in links(taxonomy)}


def test_examples_are_asserted_only_of_concrete_things():
    taxonomy = arrange(
        en=[
            "The system shall check input devices such as keyboards and wands.",
            "The system shall show service information such as the canteen.",
        ]
    )
    assert {("keyboard", "input_device"), ("wand", "input_device")} <= set(links(taxonomy))
    assert ("canteen", "service_information") in links(taxonomy, "suggested")


def test_prose_contributes_only_what_it_defines():
    taxonomy = arrange(
        en=["The valve shall close."], prose=["The snorkel is a valve.", "The canteen is closed."]
    )
    assert "snorkel" in taxonomy.lexicon.concepts
    assert "canteen" not in taxonomy.lexicon.concepts


def test_parts_are_kept_apart_from_kinds():
    taxonomy = arrange(
        en=[
            "The door sensor shall watch the door.",
            "The housing of the pump shall bear the temperature of the pump.",
            "The oil pump shall move the oil.",
            "The gizmo consists of a lever and a spring.",
        ]
    )
    assert set(links(taxonomy, "part-of")) == {
        ("door_sensor", "door"),
        ("housing", "pump"),
        ("lever", "gizmo"),
        ("spring", "gizmo"),
    }
    assert "door" not in taxonomy.ancestors("door_sensor")


def test_the_glossary_wins_and_its_definitions_count():
    glossary = [
        GlossaryEntry("pressure switch", "en", parents=(("sensor", "en"),)),
        GlossaryEntry("snorkel", "en", definition="A small valve that lets air in."),
        *terms("sensor; switch; valve"),
    ]
    taxonomy = arrange(glossary=glossary)
    assert taxonomy.parents == {"pressure_switch": ["sensor"], "snorkel": ["valve"]}
    assert ("pressure_switch", "switch") in links(taxonomy, "suggested")


def test_a_glossary_alone_gains_no_terms():
    taxonomy = arrange(glossary=terms("component; drain valve; tilt sensor; invoice"))
    assert len(taxonomy.lexicon.concepts) == 4
    assert taxonomy.parents == {"drain_valve": ["component"], "tilt_sensor": ["component"]}


def test_a_heading_covers_the_nouns_that_it_lists():
    taxonomy = arrange(glossary=terms("Pumpen und Ventile; Kreiselpumpen; Ventile", "de"))
    (heading,) = taxonomy.parents["Ventil"]
    assert taxonomy.parents["Kreiselpumpe"] == [heading]


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("The cricket player shall hit the ball with the bat.", "equipment", "mammal"),
        ("The bat shall fly from its cave at night to hunt insects.", "mammal", "equipment"),
    ],
)
def test_a_thesaurus_sense_is_chosen_by_context(text, right, wrong):
    glossary = terms("bat; mammal; equipment")
    taxonomy = arrange(en=[text], glossary=glossary, thesauri=[load_thesaurus("wordnet")])
    found = {x.parent for x in taxonomy.links if x.child == "bat" and x.method == "thesaurus"}
    assert right in found
    assert wrong not in found


def test_a_company_thesaurus_brings_its_parents(tmp_path):
    path = tmp_path / "company.ttl"
    path.write_text(
        """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        <urn:a> a skos:Concept ; skos:prefLabel "snorkel"@en ; skos:broader <urn:b> .
        <urn:b> a skos:Concept ; skos:prefLabel "breather"@en .""",
        "utf-8",
    )
    taxonomy = arrange(en=["The snorkel shall open."], thesauri=[load_thesaurus(str(path))])
    assert links(taxonomy)["snorkel", "breather"].method == "thesaurus"


def test_the_order_of_requirements_does_not_matter():
    texts = ["The door sensor shall watch the door.", "The fuel line shall feed the water line."]
    assert arrange(en=texts).links == arrange(en=texts[::-1]).links


def test_heads_that_both_languages_add_are_one_concept():
    taxonomy = arrange(en=["The rain sensor shall work."], de=["Der Lichtsensor muss arbeiten."])
    assert taxonomy.parents["rain_sensor"] == taxonomy.parents["Lichtsensor"]
    for key in taxonomy.ancestors("rain_sensor"):
        concept = taxonomy.lexicon.concepts[key]
        assert {concept.label.language, concept.translation.language} == {"en", "de"}


def test_a_figurative_head_is_no_parent():
    assert "Körperteil" not in with_terms("Formschulter", "de").ancestors("Formschulter")
    assert "animal" in with_terms("guide dog").ancestors("guide_dog")


def test_a_part_is_no_parent_of_its_namesake_in_software():
    taxonomy = arrange(en=["The key shall start the car.", "It shall store cryptographic keys."])
    assert "key" not in taxonomy.ancestors("cryptographic_key")


def test_two_synonyms_stand_side_by_side():
    taxonomy = arrange(en=["An error or a failure shall be logged."])
    assert taxonomy.parents["error"] == taxonomy.parents["failure"] == ["fault"]


def test_a_listed_acronym_is_placed():
    assert "processor" in arrange(en=["The CPU shall sleep."]).ancestors("CPU")


def test_a_definition_goes_before_the_classifier():
    taxonomy = arrange(en=["A geologist is a tool that maps rocks."])
    assert taxonomy.parents["geologist"] == ["tool"]


def test_examples_of_what_opens_the_sentence_are_asserted():
    taxonomy = arrange(de=["Verbraucher, z. B. Sitzheizung und Gebläse, müssen aus sein."])
    assert {("Sitzheizung", "Verbraucher"), ("Gebläse", "Verbraucher")} <= set(links(taxonomy))


def test_management_heads_the_processes_on_its_topic():
    taxonomy = arrange(glossary=terms("key management; key renewal; deletion of keys; key length"))
    assert set(links(taxonomy)) == {
        ("key_renewal", "key_management"),
        ("deletion_of_keys", "key_management"),
    }


def test_a_glossarys_loose_synonym_of_a_branch_is_only_suggested():
    assert ("thermometer", "device") in links(arrange(glossary=terms("device; thermometer")))
    loose = arrange(glossary=terms("equipment; thermometer"))
    assert ("thermometer", "equipment") in links(loose, "suggested")


def test_a_side_after_a_term_is_not_its_head():
    taxonomy = with_terms("fog lamp left; fog lamp right; fog lamp; access right; access")
    assert taxonomy.parents["fog_lamp_left"] == taxonomy.parents["fog_lamp_right"] == ["fog_lamp"]
    assert "access" not in taxonomy.ancestors("access_right")


def test_a_definition_may_give_an_acronym_first(build):
    built = build(
        [
            "The Power Roof Module (PRM) is an electronic control unit that moves the roof.",
            "Der Achszähler (AZ) ist ein Sensor.",
        ]
    )
    query = "SELECT * { ?c skos:prefLabel ?child ; req:subconceptOf/skos:prefLabel ?parent }"
    links = {(row["child"], row["parent"]) for row in built.select(query)}
    assert {("power roof module", "electronic control unit"), ("Achszähler", "Sensor")} <= links
