import pytest

from ontogen.extractors.concepts.spelling import base_form, fold
from ontogen.language.compounds import Compounds
from ontogen.language.inflection import english_noun, german_noun


def pairs(text):
    return [(pair.split(">") * 2)[:2] for pair in text.split()]


@pytest.mark.parametrize(
    ("form", "base"),
    pairs("""batteries>battery switches>switch buses>bus axes>axis caches>cache ECUs>ECU status
    series electronics gas menus>menu criteria>criterion data GPS"""),
)
def test_english_singular(form, base):
    assert english_noun(form) == base


@pytest.mark.parametrize(
    ("form", "base"),
    pairs("""Schlössern>Schloss Drucker Rahmen Weichen>Weiche Messdaten Aktoren>Aktor Taster
    Zustände>Zustand Lastzyklen>Lastzyklus Ventils>Ventil LIN-Busses>LIN-Bus Laufrädern>Laufrad
    Ergebnisse>Ergebnis Maße>Maß Masse Verantwortlichen>Verantwortliche Gleis
    Abtastraten>Abtastrate Apparate>Apparat Werkzeuge>Werkzeug
    Ablagestelle Drehgestelle>Drehgestell Chipkarte Bauteile>Bauteil Kopfzeile"""),
)
def test_german_base_form(form, base):
    assert german_noun(form) == base


@pytest.mark.parametrize(
    "split",
    """Rücken|lehne Schwell|wert
    Sitz|verstellung Kinder|sicherung Sicherheits|gurt Warn|leuchte Zünd|schlüssel CAN-|Knoten
    Verbinder
    Zustand Überspannung Werkzeug Konfiguration Gesellschaft Scharnier Kondensator""".split(),
)
def test_compounds(split):
    word = split.replace("|", "")
    assert Compounds([word]).cuts(word) == ((split.index("|"),) if "|" in split else ())


def test_the_documents_words_split_what_the_dictionary_lacks():
    assert Compounds([]).cuts("Gleisgizmo") == ()
    assert Compounds(["Gizmo"]).cuts("Gleisgizmo") == (5,)


def test_the_general_ontologys_nouns_are_heads_but_hide_none():
    assert Compounds([]).cuts("Pitchantrieb") == (5,)
    assert Compounds(["Zugmaschine"]).cuts("Sattelzugmaschine") == (6, 9)
    assert Compounds([]).cuts("Artefakt") == ()


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("Abgasverhaltens", "Abgasverhalten"),
        ("Dateinamens", "Dateiname"),
        ("Eintraege", "Eintrag"),
        ("Tueren", "Tuer"),
        ("Groesse", "Groesse"),
        ("Quellen", "Quelle"),
        ("Heizpatronen", "Heizpatrone"),
    ],
)
def test_base_forms_of_genitives_and_spelled_out_umlauts(word, base):
    assert german_noun(word) == base


@pytest.mark.parametrize(
    ("one", "other", "language", "same"),
    [
        ("wheel set", "Wheelset", "en", True),
        ("initialisation centre", "initialization center", "en", True),
        ("12V socket", "12 V socket", "en", True),
        ("Tür-Anschluß", "Tueranschluss", "de", True),
        ("sensor 1-2", "sensor 12", "en", False),
        ("C++", "C", "en", False),
        ("AIR", "air", "en", False),
    ],
)
def test_spellings(one, other, language, same):
    assert (fold(one, language) == fold(other, language)) == same


def test_base_form_of_a_phrase():
    assert base_form("Sources of Noise", "en") == "source of noise"
    assert base_form("Elektrische Ventile für Pumpen", "de") == "elektrisches Ventil für Pumpen"
