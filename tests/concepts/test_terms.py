import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogen.extractors.concepts.fragments import Boundaries
from ontogen.extractors.concepts.model import Phrase, TermWord


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The wiper controller shall log all rain sensors.", ["wiper controller", "rain sensor"]),
        ("It shall close the available valves within 20 ms.", ["valve"]),
        ("In case of an overload, the hydraulic pump shall stop.", ["overload", "hydraulic pump"]),
        ("The activation of the horn shall raise a warning.", ["horn", "warning"]),
        ("If the coolant pump stops, the fan shall run.", ["coolant pump", "fan"]),
        (
            "Door sensor 1 reports a gap to door sensor 2.",
            ["door sensor 1", "gap", "door sensor 2"],
        ),
        ("It shall log door cycle counts to the disk.", ["door cycle count", "disk"]),
        (
            "The load weighing device shall read the patient card.",
            ["load weighing device", "patient card"],
        ),
        ("The arterial and venous lines shall be clear.", ["arterial line", "venous line"]),
        ("The weight-on-wheels signal shall be sent.", ["weight-on-wheels signal"]),
        ("The pump shall deliver 5 ml/min at 300 mmHg, see appendix A3.4.", ["pump"]),
        ("The fan shall meet TCS 221, TCS 229 and TCS 240.", ["fan"]),
        (
            "The interior switch shall mirror the exterior switch.",
            ["interior switch", "exterior switch"],
        ),
        ("The blue valve is a valve with a seal.", ["blue valve", "valve", "seal"]),
        ("The lamp shall flash 3 times as in section 4.", ["lamp"]),
        ("The 12 V battery shall charge the 48 V battery.", ["12 V battery", "48 V battery"]),
        ("If the ignition is OFF, the door shall be LOCKED.", ["ignition", "door"]),
        ("The input and output signals shall be filtered.", ["input signal", "output signal"]),
        ("If the brake pressure increases, the pump shall stop.", ["brake pressure", "pump"]),
        ("The bus stop pole must be visible.", ["bus stop pole"]),
        ("The planner shall take into account delays and vice versa.", ["planner", "delay"]),
        ("The archive shall work off-line and on-demand.", ["archive"]),
        ("The crane hook shall stop if the hook is loaded.", ["crane hook", "crane hook"]),
        (
            "The Coolant Pumps shall use non-volatile memory.",
            ["coolant pump", "non-volatile memory"],
        ),
    ],
)
def test_english_terms(terms, text, expected):
    assert terms(en=[text]) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Beim Öffnen der Dachluken muss die Zündung aus sein.", ["Dachluke", "Zündung"]),
        ("Die Anpassung des Wischermotors dauert 20 Sekunden.", ["Wischermotor"]),
        ("Sie muss die Ein- und Ausgangssignale prüfen.", ["Eingangssignal", "Ausgangssignal"]),
        ("Die Brems- und Schlussleuchten sind rot.", ["Bremsleuchte", "Schlussleuchte"]),
        ("Nach dem Siegeln öffnen die DC-Schütze für vier Stunden.", ["DC-Schütz"]),
        ("Der Kran muss 2006/42/EG (ABl. L 157) entsprechen.", ["Kran"]),
        ("Das Steuergerät (ECU) startet. Die ECU stoppt.", ["Steuergerät"] * 3),
        ("Die Schnittstelle (USB) ist offen.", ["Schnittstelle", "USB"]),
        ("Der linke Spiegel folgt dem rechten Spiegel.", ["linker Spiegel", "rechter Spiegel"]),
        ("Der Kranführer und -halter haften.", ["Kranführer", "Kranhalter"]),
        ("Er muss die hydraulischen Ventile schließen.", ["hydraulisches Ventil"]),
        ("Wenn Sensor 1 Rauch meldet, ist Sensor 2 aus.", ["Sensor 1", "Rauch", "Sensor 2"]),
        ("Das Verfahren MUSS Absatz 3 und Anlage 4 genügen.", ["Verfahren", "Anlage"]),
    ],
)
def test_german_terms(terms, text, expected):
    assert terms(de=[text]) == [expected]


def test_opposites_stay_apart(terms):
    found = terms(
        en=["The maximum speed shall exceed the minimum speed.", "The maximum load is shown."],
        de=["Die Einschaltverzögerung ist größer als die Ausschaltverzögerung."],
    )
    assert found == [
        ["maximum speed", "minimum speed"],
        ["load"],
        ["Einschaltverzögerung", "Ausschaltverzögerung"],
    ]


def test_inflections_and_spellings_are_alternative_labels(collect):
    lexicon = collect(
        en=["The colour sensor is on.", "The colour sensor is off.", "The color sensors are on."],
        de=["Der Gurtschloss-Schalter ist zu.", "Die Gurtschlösser sind zu.", "Ein Gurtschloss."],
    )
    labels = {c.label.text: [a.text for a in c.alternatives] for c in lexicon.concepts.values()}
    assert labels["colour sensor"] == ["color sensors"]
    assert labels["Gurtschloss"] == ["Gurtschlösser"]


def test_heads_and_modifiers(collect):
    concepts = collect(
        en=["The rear door switch and the oil tank level are shown.", "The oil tank is full."],
        de=["Das Dachsteuergerät ist ein Steuergerät im Fahrzeug."],
    ).concepts
    assert concepts["rear_door_switch"].heads == ("door switch", "switch")
    assert (concepts["oil_tank_level"].heads, concepts["oil_tank_level"].modifier) == (
        ("level",),
        "oil tank",
    )
    assert concepts["Dachsteuergerät"].heads == ("Steuergerät", "Gerät")
    assert concepts["Dachsteuergerät"].modifier == "Dach"
    assert concepts["Fahrzeug"].heads == ()


def test_only_names_span_both_languages(collect):
    lexicon = collect(en=["The system has an EEPROM."], de=["Das System hat ein EEPROM."])
    assert list(lexicon.concepts) == ["EEPROM", "System", "system"]


def test_order_of_texts_does_not_matter(collect):
    texts = [
        "The wheel set has a tyre monitor (TM).",
        "The wheelset and the TM are shown.",
        "The time master (TM) sends WHEEL_SET.",
    ]
    forward, backward = collect(en=texts), collect(en=texts[::-1])
    assert forward.concepts == backward.concepts
    assert forward.references == backward.references[::-1]


PIECES = """the der und and - Ein- -halter ( ) 1 A V 12 / . , sensor Türen Aus pumps (DS) DS_1 of
shall input output İ ß ² _ "" : non- für"""


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=14), st.sampled_from([" ", "", "\n"]))
def test_references_are_ordered_and_apart(collect, pieces, gap):
    text = gap.join(pieces)
    for method in ("default", "paper"):
        lexicon = collect(en=[text], de=[text], method=method)
        for found in lexicon.references:
            bounds = [place for reference in found for place in reference[:2]]
            assert bounds == sorted(bounds) and all(place <= len(text) for place in bounds)
            assert all(reference.key in lexicon.concepts for reference in found)
        assert all(c.label.text not in c.heads for c in lexicon.concepts.values())


def test_requirement_numbers_are_no_terms(collect):
    texts = [f"The horn shall sound as in SRS {number}." for number in range(201, 213)]
    assert list(collect(en=texts).concepts) == ["horn"]


@pytest.mark.parametrize(
    ("text", "fragment"),
    [
        ("The portal shall allow adding users and cancelling alarms.", "adding user"),
        ("The portal shall allow adding users and cancelling alarms.", "cancelling alarm"),
        ("On request, GUI displays list of open orders.", "GUI displays list"),
        ("The server shall check each data data item.", "data data item"),
        ("The unit shall log each RBC hand over.", "RBC hand"),
        ("The report shall be signed by Peter Johnson.", "Peter Johnson"),
        ("The pump shall stop w.r.t. the level at 5 p.m. each day.", "w.r.t"),
    ],
)
def test_fragments_and_names_are_no_terms(terms, text, fragment):
    [found] = terms(en=[text])
    assert found
    assert fragment not in found


def test_an_article_elsewhere_vouches_for_a_doubtful_beginning():
    doubtful = Phrase((TermWord(0, "adding", "adding"),), (TermWord(7, "units", "unit"),))
    vouching = doubtful._replace(is_introduced=True)
    assert [p.mention.term for p in Boundaries([doubtful]).mended([doubtful])] == ["unit"]
    assert list(Boundaries([doubtful, vouching]).mended([doubtful])) == [doubtful]


def test_identifiers_and_the_other_language_are_no_terms(terms):
    texts = [f"Die Pumpe muss wie in LF{n}0 beschrieben anlaufen." for n in (1, 2, 3)]
    found = terms(de=[*texts, "Die Pumpe muss die Stufen One und Two haben."])
    assert {term for text in found for term in text} == {"Pumpe", "Stufe"}


def test_a_genitive_is_the_compound_that_the_text_also_has(terms):
    english = ["The tank level shall be shown.", "The level in the tank shall be logged."]
    german = ["Die Kesseltemperatur wird angezeigt.", "Die Temperatur des Kessels wird gemessen."]
    found = terms(en=english, de=german)
    assert (found[1], found[3]) == (["tank level", "tank"], ["Kesseltemperatur", "Kessel"])


def test_an_acronym_inside_a_term_joins_the_long_form(terms):
    texts = ["The power take-off (PTO) shall stop.", "The PTO switch shall be red."]
    found = terms(en=[*texts, "The power take-off switch shall be lit."])
    assert found[1] == found[2] == ["power take-off switch"]


def test_a_listed_function_is_no_term_and_a_cut_compound_is_completed(terms):
    found = terms(de=["Anzeigen der Ein- bzw. Ausgangssignale"])
    assert found == [["Eingangssignal", "Ausgangssignal"]]
