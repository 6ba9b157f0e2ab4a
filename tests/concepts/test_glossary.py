import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.errors import InputError
from ontogen.readers.glossary import GlossaryEntry, read_glossary
from ontogen.reports.queries import run_query

SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:a> a skos:Concept ; skos:prefLabel "door switch"@en, "Türschalter"@de ;
    skos:altLabel "door contact"@en ; skos:broader <urn:b> ; skos:definition "Senses a door."@en .
<urn:b> a skos:Concept ; skos:prefLabel "switch"@en .
"""
TABLE = [
    ["Project glossary", "", "", "", "", ""],
    ["No.", "Term (EN)", "Deutsch", "Synonyms", "Broader", "Definition"],
    ["1", "door switch", "Türschalter", "door contact", "switch", "Senses a door."],
]


@pytest.fixture
def read(tmp_path):
    def run(name, content, language=None):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return read_glossary(tmp_path / name, language)

    return run


def test_tables_and_skos_read_alike(read, tmp_path):
    workbook = openpyxl.Workbook()
    for row in TABLE:
        workbook.active.append(row)
    workbook.save(tmp_path / "terms.xlsx")
    for entries in (
        read("terms.ttl", SKOS),
        read("terms.csv", "\n".join(map(",".join, TABLE))),
        read("terms.csv", "\n".join(map(";".join, TABLE))),
        read("terms.md", "\n".join(f"| {' | '.join(row)} |" for row in TABLE)),
        read_glossary(tmp_path / "terms.xlsx", None),
    ):
        assert entries == [
            GlossaryEntry(
                "door switch",
                "en",
                ("Türschalter", "de"),
                (("door contact", "en"),),
                (("switch", "en"),),
                "Senses a door.",
            ),
            GlossaryEntry("switch", "en"),
        ]


def test_a_list(read):
    content = (
        "Glossary\n# ours\n- horn: makes noise\n\nhorn\nnuts, bolts\nseat belt = Gurt für Sitze"
    )
    horn, nuts, belt = read("terms.txt", content, "en")
    assert (horn.term, horn.definition, nuts.term) == ("horn", "makes noise", "nuts, bolts")
    assert belt.translation == ("Gurt für Sitze", "de")


def test_a_table_without_a_header(read):
    (entry,) = read("terms.csv", "horn,A device that makes a loud noise\n", "en")
    assert (entry.term, entry.definition) == ("horn", "A device that makes a loud noise")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("terms.txt", "# nothing\n", "holds no terms"),
        ("terms.txt", "word " * 100, "no term"),
        ("terms.pdf", "horn", "as a glossary"),
        ("terms.ttl", "horn", "not valid"),
    ],
)
def test_bad_glossaries(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_the_users_terms_win_and_keep_their_spelling(terms):
    glossary = [
        GlossaryEntry(term, "en") for term in ("Push to Talk", "Wheel-Sets", "range", "lock")
    ]
    texts = ["The push to talk shall lock the wheelset.", "The range shall be shown."]
    assert terms(en=texts, glossary=glossary) == [["Push to Talk", "Wheel-Sets"], ["range"]]


def test_a_glossary_joins_the_languages(collect, read):
    lexicon = collect(
        en=["The door contacts shall be sealed."],
        de=["An den Türschaltern liegt nichts an."],
        glossary=read("terms.ttl", SKOS),
    )
    assert [[r.key for r in found] for found in lexicon.references] == [["door_switch"]] * 2
    assert lexicon.glossary_links == (("door_switch", "switch"),)


def test_a_term_of_no_clear_language_takes_that_of_the_text(collect):
    glossary = [GlossaryEntry("Gateway", "en", language_is_guessed=True)]
    (concept,) = collect(de=["Die Gateways schlafen."], glossary=glossary).concepts.values()
    assert (concept.label, concept.in_glossary) == (("Gateway", "de"), True)


@pytest.mark.parametrize(
    ("entry", "text", "label"),
    [
        (GlossaryEntry("rain sensor (RS)", "en"), "The RS is on.", "rain sensor"),
        (GlossaryEntry("RS", "en", definition="rain sensor"), "The rain sensor is on.", "RS"),
        (GlossaryEntry("RS", "en"), "The rain sensor (RS) is on.", "RS"),
    ],
)
def test_acronyms_in_a_glossary(collect, entry, text, label):
    lexicon = collect(en=[text], glossary=[entry])
    (concept,) = lexicon.concepts.values()
    assert (concept.label.text, concept.heads) == (label, ("sensor",))
    assert [e.label.text for a in lexicon.acronyms for e in a.expansions] == ["rain sensor"]


@pytest.mark.parametrize(
    ("term", "language", "heads"),
    [
        ("pollution of water", "en", ("pollution",)),
        ("Safety Valves for Boilers", "en", ("safety valve", "valve")),
        ("nuts and bolts", "en", ()),
        ("Abdeckungen für Pumpen", "de", ("Abdeckung",)),
        ("Tragbare Ölpumpen", "de", ("Ölpumpe", "Pumpe")),
        ("Wasser- und Ölpumpen", "de", ("Pumpe",)),
        ("Pumpen und Ventile", "de", ()),
    ],
)
def test_heads_of_bare_terms(collect, term, language, heads):
    (concept,) = collect(glossary=[GlossaryEntry(term, language)]).concepts.values()
    assert (concept.label.text, concept.heads) == (term, heads)


WORDS = st.sampled_from("Pumpe Pumpen pump Pump pumps of und - , ( ) a_b a b İ 1 -x x- für".split())
TERMS = st.lists(WORDS, min_size=1, max_size=4).map(" ".join)


@given(st.sets(st.tuples(TERMS, st.sampled_from(["en", "de"])), max_size=8))
def test_every_term_is_one_concept(collect, labels):
    concepts = collect(glossary=[GlossaryEntry(*label) for label in sorted(labels)]).concepts
    assert sorted(concept.label for concept in concepts.values()) == sorted(labels)


def test_the_file_marks_the_users_terms(build, tmp_path):
    (tmp_path / "terms.txt").write_text("horn: makes noise\n", encoding="utf-8")
    store = build(["The horn shall warn the cyclist."], glossary=tmp_path / "terms.txt")
    query = "SELECT ?l ?d WHERE { ?c req:inGlossary true ; skos:prefLabel ?l ; skos:definition ?d }"
    assert run_query(store, query).rows == [("horn", "makes noise")]


def test_a_dash_parts_a_definition_only_where_that_is_the_habit(read):
    assert read("terms.txt", "horn - makes noise\nlamp - shines", "en")[0].term == "horn"
    assert read("terms.txt", "lamp - rear\nhorn\nseat\nbelt", "en")[0].term == "lamp - rear"


def test_a_table_of_children_and_parents(read):
    horn, device = read("terms.csv", "child,parent\nhorn,device\n", "en")
    assert (horn.term, horn.parents, device.term) == ("horn", (("device", "en"),), "device")


def test_each_term_of_a_mixed_list_has_its_own_language(read):
    entries = read("terms.txt", "sensor\nrain sensor\nTürschalter\nSchalter\nZündung\n")
    assert [entry.language for entry in entries] == ["en", "en", "de", "de", "de"]
    entries = read("terms.txt", "rain sensor\nbrake pad\nsteering wheel\nGleisbalise\nBluetooth\n")
    assert [entry.language for entry in entries] == ["en", "en", "en", "de", "en"]


def test_any_heading_will_do_for_the_first_column(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("Item,Definition\nhorn,A device that warns\n", "utf-8")
    assert [(e.term, e.definition) for e in read_glossary(path, "en")] == [
        ("horn", "A device that warns")
    ]
