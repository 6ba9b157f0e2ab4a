import pytest

from ontogen.extractors.concepts.acronyms import acronyms_in, definitions
from ontogen.extractors.concepts.signals import find_signals
from ontogen.reports.queries import run_query


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Each Door Control Unit (DCU) wakes.", "en", [("DCU", "door control unit")]),
        ("All door control units (DCUs) wake.", "en", [("DCU", "door control unit")]),
        ("The SOC (state of charge) is shown.", "en", [("SOC", "state of charge")]),
        ("ABS: anti-lock braking system", "en", [("ABS", "anti-lock braking system")]),
        ("Das Gehäuse des Dachsteuergeräts (DSG) ist dicht.", "de", [("DSG", "Dachsteuergerät")]),
        ("It uses a field bus (CAN).", "en", []),
        ("The lamp is dark (OFF).", "en", []),
    ],
)
def test_definitions(text, language, expected):
    assert [(d.acronym, d.term) for d in definitions(text, language)] == expected


def test_what_counts_as_an_acronym():
    text = "The ECUs SHALL NOT send 5 MB by TCP/IP or I/O while LOCKED (REQ-12, annex IV, DS_FL)."
    assert list(acronyms_in(text, "en", ())) == ["ECU", "TCP", "IP", "I/O"]


def test_an_acronym_means_what_its_own_document_says(terms):
    texts = ["The power supply (PS) hums.", "The PS is on."]
    texts += ["The pressure sensor (PS) hums.", "The PS is off."]
    found = terms(en=texts, documents="aabb")
    assert (found[1], found[3]) == (["power supply"], ["pressure sensor"])


def test_what_counts_as_a_signal():
    text = (
        "If wiperSpeed > 2, signal KL15 or DoorAjar = 1, write Body.LAMP_ON with JavaScript "
        "to error_log.txt at 3 kPa (see SYS_REQ_12)."
    )
    assert [s.term for s in find_signals(text)] == [
        "wiperSpeed",
        "KL15",
        "DoorAjar",
        "Body.LAMP_ON",
    ]


def test_signals_stand_for_concepts_only_where_the_text_says_so(collect):
    lexicon = collect(
        en=[
            "The wiper speed (WP_V) shall be logged.",
            "The signal RN_LVL indicates the rain intensity.",
            "The controller shall send XY_1 to the gateway.",
            "It shall read the fuel level from the gateway in the signal `FL_1`.",
            "If WIPER_SPEED is 0, the horn sounds.",
        ],
        de=["Die Neigung der Lehne wird im Signal LN_POS gesendet.", "Die Neigung ist groß."],
    )
    assert lexicon.signal_concepts == {
        "WP_V": "wiper_speed",
        "RN_LVL": "rain_intensity",
        "WIPER_SPEED": "wiper_speed",
        "FL_1": "fuel_level",
        "LN_POS": "Neigung",
    }
    assert not {"WP_V", "XY_1"} & set(lexicon.concepts)


@pytest.fixture(scope="module")
def store(build):
    return build(
        [
            "The door control unit (DCU) shall read the door switch (DS_FL).",
            "If DS_FL is 1, the DCU shall wake the LIN bus.",
            "The DCU shall send XY_1.",
        ]
    )


def test_bundled_queries(store):
    assert run_query(store, "most-used-concepts").rows[0] == ("door control unit", 3)
    assert run_query(store, "acronyms").rows == [("DCU", "door control unit", 3), ("LIN", None, 1)]
    assert run_query(store, "signals").rows == [
        ("DS_FL", "door switch", 2, "door switch (DS_FL)"),
        ("XY_1", None, 1, None),
    ]


def test_the_file_says_where_an_acronym_is_defined(store):
    query = """SELECT ?id ?short WHERE { ?form req:definedIn/dcterms:identifier ?id ;
        req:standsFor/skos:altLabel ?short }"""
    assert run_query(store, query).rows == [("R1", "DCU")]
