"""Users' own thesaurus files, on small samples of each published format."""

import gzip
import json
import unicodedata

import pytest

from ontogen.errors import InputError
from ontogen.language.thesauri import load_thesaurus, own_files
from ontogen.language.thesauri.vocabulary import read_vocabulary

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="x" label="X" language="de" email="" license="" version="1">
  <LexicalEntry id="w1"><Lemma writtenForm="Fühler" partOfSpeech="n"/>
    <Sense id="w1-9" synset="s9"/><Sense id="w1-1" synset="s1"/></LexicalEntry>
  <LexicalEntry id="w2"><Lemma writtenForm="Sensor" partOfSpeech="n"/>
    <Sense id="w2-1" synset="s1"><SenseRelation relType="antonym" target="w4-1"/></Sense>
  </LexicalEntry>
  <LexicalEntry id="w3"><Lemma writtenForm="Gerät" partOfSpeech="n"/>
    <Sense id="w3-1" synset="s2"/></LexicalEntry>
  <LexicalEntry id="w4"><Lemma writtenForm="Aktor" partOfSpeech="n"/>
    <Sense id="w4-1" synset="s3"/></LexicalEntry>
  <Synset id="s1" ili=""><Definition>misst etwas</Definition></Synset>
  <Synset id="s2" ili="" partOfSpeech="n"><SynsetRelation relType="hyponym" target="s1"/></Synset>
  <Synset id="s3" ili="" partOfSpeech="n"/><Synset id="s9" ili="" partOfSpeech="n"/>
</Lexicon>
<Lexicon id="y" label="Y" language="fr" email="" license="" version="1">
  <LexicalEntry id="f1"><Lemma writtenForm="Sensor" partOfSpeech="n"/>
    <Sense id="f1-1" synset="t1"/></LexicalEntry><Synset id="t1" ili="" partOfSpeech="n"/>
</Lexicon></LexicalResource>"""

MYTHES = """ISO8859-1
aktor|1
-|Aktor
gerät|1
-|Gerät|Kiste (ugs.)
sensor|1
-|Fühler|Sensor|Gerät (Oberbegriff)|Kiste (ugs.) (Oberbegriff)|Aktor (Antonym)
""".encode("latin-1")

SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Begriffe"@de .
:1 a skos:Concept ; skos:prefLabel "Sensor"@de-DE, "probe"@en, "capteur"@fr ;
   skos:altLabel "Fühler"@de ; skos:related :3 .
:2 skos:narrower :1 ; xl:prefLabel [ xl:literalForm "Gerät"@de ], [ xl:literalForm "device"@en ] .
:3 a skos:Concept ; skos:prefLabel "Aktor" .
"""

OWL = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE rdf:RDF [<!ENTITY x "urn:x#">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#"
    xmlns:skos="http://www.w3.org/2004/02/skos/core#">
  <owl:Class rdf:about="&x;c1"><rdfs:label xml:lang="de">Sensor</rdfs:label>
    <skos:altLabel>Fühler</skos:altLabel><skos:related rdf:resource="&x;Aktor"/>
    <rdfs:subClassOf rdf:resource="&x;Gerät"/><rdfs:subClassOf><owl:Restriction/></rdfs:subClassOf>
    <rdfs:subClassOf rdf:resource="http://www.w3.org/2002/07/owl#Thing"/></owl:Class>
  <owl:Class rdf:about="&x;Aktor"/>
</rdf:RDF>""".encode("latin-1")


def wiktionary_line(word, senses=({"glosses": ["etwas"]},), **fields):
    return json.dumps({"word": word, "lang_code": "de", "pos": "noun", "senses": senses, **fields})


WIKTIONARY = "\n".join(
    [
        '{"title": "Sensoren", "redirect": "Sensor"}',
        wiktionary_line(
            "Sensor",
            [{"antonyms": [{"word": "Aktor"}]}],
            hypernyms=[{"word": "Gerät"}],
            synonyms=[{"word": "Fühler"}],
        ),
        wiktionary_line("Sensor", lang_code="sv"),
        wiktionary_line("Sensors", [{"form_of": [{"word": "Sensor"}]}]),
        wiktionary_line(
            "Bremse",
            [{"sense_index": n} for n in "1234"],
            hypernyms=[{"word": "Gerät", "sense_index": "2–3"}],
        ),
        wiktionary_line("Gerät"),
        wiktionary_line("Aktor"),
    ]
)

UNIT = '<lexUnit id="l{}" sense="1" source="core" artificial="no"><orthForm>{}</orthForm></lexUnit>'
GERMANET = {
    "nomen.Artefakt.xml": f"""<synsets>
        <synset id="s1" category="nomen">{UNIT.format(1, "Sensor")}
            {UNIT.format(2, "Fühler")}</synset>
        <synset id="s2" category="nomen">{UNIT.format(3, "Gerät")}</synset>
        <synset id="s3" category="nomen">{UNIT.format(4, "Aktor")}</synset></synsets>""",
    "gn_relations.xml": """<relations>
        <con_rel name="has_hypernym" from="s1" to="s2" dir="revert" inv="has_hyponym"/>
        <lex_rel name="has_antonym" from="l4" to="l1" dir="both"/></relations>""",
}

FILES = {
    "odenet.xml": LMF,
    "odenet.xml.gz": gzip.compress(LMF.encode()),
    "th_de.dat": MYTHES,
    "terms.ttl": SKOS,
    "decomposed.ttl": unicodedata.normalize("NFD", SKOS),
    "turtle.owl": "\ufeff" + SKOS,
    "classes.OWL": OWL,
    "classes.xml": OWL,
    "de.jsonl": WIKTIONARY,
    "germanet": GERMANET,
}


def write(path, content):
    if isinstance(content, dict):
        path.mkdir()
        for name, inner in content.items():
            write(path / name, inner)
    else:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def load(folder, name, content=None):
    return load_thesaurus(str(write(folder / name, FILES[name] if content is None else content)))


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_senses_and_links(tmp_path, name):
    thesaurus = load(tmp_path, name)
    [sensor] = thesaurus.senses("sensor", "de")
    assert (set(sensor.words), sensor.word_class) == ({"Sensor", "Fühler"}, "noun")
    [device] = thesaurus.hypernyms(sensor)
    assert device.words[0] == "Gerät"
    assert list(thesaurus.neighbours(sensor, "up")) == [device]
    assert sensor in thesaurus.neighbours(device, "down")
    [actuator] = thesaurus.neighbours(sensor, "across")
    assert actuator.words == ("Aktor",)
    assert list(thesaurus.neighbours(actuator, "across")) == [sensor]


def test_lmf_keeps_the_order_of_meanings_and_their_definitions(tmp_path):
    senses = load(tmp_path, "odenet.xml").senses("Fühler", "de")
    assert [sense.gloss for sense in senses] == ["", "misst etwas"]


def test_wiktionary_links_go_to_the_numbered_meanings_and_inflections_are_no_words(tmp_path):
    thesaurus = load(tmp_path, "de.jsonl")
    assert [len(thesaurus.hypernyms(s)) for s in thesaurus.senses("Bremse", "de")] == [0, 1, 1, 0]
    assert thesaurus.senses("Sensors", "de") == ()


def test_a_vocabulary_serves_each_of_its_languages(tmp_path):
    thesaurus = load(tmp_path, "terms.ttl")
    [probe] = thesaurus.senses("probe", "en")
    assert [sense.words for sense in thesaurus.hypernyms(probe)] == [("device",)]
    assert thesaurus.senses("capteur", "en") == thesaurus.senses("Begriffe", "de") == ()


def test_a_class_with_no_label_is_named_by_its_iri(tmp_path):
    content = "<urn:x#RearDoor_switch> a <http://www.w3.org/2002/07/owl#Class> ."
    [concept] = read_vocabulary(write(tmp_path / "a.ttl", content))
    assert concept.preferred == (("Rear Door switch", None),)


def test_a_wordnet_folder_is_read_through_nltk(tmp_path):
    files = {
        name: ""
        for kind in ("noun", "verb", "adj", "adv")
        for name in (f"data.{kind}", f"index.{kind}", f"{kind}.exc")
    }
    first = "00000000 06 n 01 device 0 000 | a made thing\n"
    offset = f"{len(first):08}"
    files["data.noun"] = f"{first}{offset} 06 n 01 heat_sensor 0 001 @ 00000000 n 0000 | senses\n"
    files["index.noun"] = f"device n 1 0 1 0 00000000\nheat_sensor n 1 1 @ 1 0 {offset}\n"
    thesaurus = load(tmp_path, "dict", files)
    [sensor] = thesaurus.senses("heat sensor", "en")
    assert [sense.gloss for sense in thesaurus.hypernyms(sensor)] == ["a made thing"]


def test_a_large_file_is_indexed_once_and_again_when_it_changes(tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.setattr(own_files, "CACHED_FROM_BYTES", 0)
    monkeypatch.setattr(own_files.platformdirs, "user_cache_path", lambda *_: cache)
    load(tmp_path, "odenet.xml")
    with monkeypatch.context() as patch:
        patch.setattr(own_files, "read_lmf", None)
        assert load(tmp_path, "odenet.xml").senses("Aktor", "de")
    changed = load(tmp_path, "odenet.xml", LMF.replace("Aktor", "Motor"))
    assert changed.senses("Motor", "de")
    assert not changed.senses("Aktor", "de")


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path, monkeypatch):
    blocked = write(tmp_path / "file", "") / "cache"
    monkeypatch.setattr(own_files, "CACHED_FROM_BYTES", 0)
    monkeypatch.setattr(own_files.platformdirs, "user_cache_path", lambda *_: blocked)
    assert load(tmp_path, "odenet.xml").senses("Aktor", "de")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Sensor", "no thesaurus that ontogen knows"),
        ("folder", {}, "no thesaurus that ontogen knows"),
        ("a.xml", "", "no element found"),
        ("a.xml", LMF[:600], "Cannot read"),
        ("a.xml", LMF.replace("writtenForm", "form"), "'writtenForm' is missing"),
        ("a.xml.gz", FILES["odenet.xml.gz"][:200], "Cannot read"),
        ("a.dat", "Sensor\n-|Sensor", "unknown encoding"),
        ("a.dat", "UTF-8\n", "no English or German words"),
        ("a.jsonl", "{}\n[1]", "line 2 is no JSON object"),
        ("a.jsonl", wiktionary_line("Tür", ["offen"]), "Cannot read"),
        ("a.ttl", "<a> <b>", "not valid Turtle"),
        ("a.ttl", "<a> <b> <c> .", "no skos:Concept"),
        ("a.owl", '<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="x"/>', "OWL/XML"),
        ("dict", {"data.noun": ""}, "Cannot read"),
    ],
    ids=range(14),
)
def test_a_bad_file_gets_a_message(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, name, content)


def test_a_vocabulary_cannot_pull_in_another_file(tmp_path):
    other = write(tmp_path / "other.txt", "private")
    content = OWL.replace(b"]>", f'<!ENTITY o SYSTEM "{other.as_uri()}">]>'.encode())
    with pytest.raises(InputError, match="not valid"):
        load(tmp_path, "a.rdf", content.replace(b"Sensor", b"&o;"))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match="wordnet, openthesaurus, none"):
        load_thesaurus("germanet")
