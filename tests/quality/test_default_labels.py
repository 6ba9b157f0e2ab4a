import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.extractors.quality.standard import characteristic_of, qualities
from ontogen.extractors.quality.storage import default_classifier
from ontogen.language.encoder import ENCODER_OF, Encoders

ROOT = Path(__file__).parents[2]
ENCODERS = Encoders()


def label(texts, language="en"):
    vectors = ENCODERS.encode(texts, ENCODER_OF[language])
    return list(default_classifier(language).label(texts, vectors))


def names(text, language):
    return {found.quality for found in label([text], language)[0]}


@pytest.mark.parametrize(
    ("language", "text", "quality"),
    [
        ("en", "Stored routes shall be encrypted.", "Security"),
        ("en", "The roof controller shall have an MTBF of 80,000 hours.", "Maturity"),
        ("en", "The menu shall be easy to operate with gloves.", "Operability"),
        ("en", "The response time of the horn shall be under 40 ms.", "TimeBehaviour"),
        ("en", "Unit tests shall cover 95% of the wiper software.", "Testability"),
        ("en", "The tool shall run on Linux and on Windows.", "Adaptability"),
        ("en", "The roof fan shall be exchangeable in 20 minutes from inside.", "Changeability"),
        ("de", "Gespeicherte Routen sind zu verschlüsseln.", "Security"),
        ("de", "Die Verfügbarkeit des Stellwerks muss 99,99 % betragen.", "Maturity"),
        ("de", "Das Menü muss mit Handschuhen leicht bedienbar sein.", "Operability"),
        ("de", "Der Ruhestrom darf 80 µA nicht überschreiten.", "ResourceUtilisation"),
        ("de", "Die Software muss modular und leicht erweiterbar sein.", "Changeability"),
        ("de", "Das Werkzeug muss unter Linux und Windows lauffähig sein.", "Adaptability"),
    ],
)
def test_a_sub_characteristic_comes_with_its_characteristic(language, text, quality):
    assert names(text, language) == {quality, characteristic_of(quality)}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "When it rains, the roof shall close."),
        ("en", "If the button is held for more than 2 s, the mirror shall fold."),
        ("de", "Wenn es regnet, muss das Dach schließen."),
        ("de", "Wird die Taste länger als 2 s gehalten, klappt der Spiegel ein."),
        ("en", "The sliding door shall only open when the fuel flap is closed."),
        ("de", "Liegt der Schlüssel im Kofferraum, muss der Deckel wieder aufspringen."),
        ("de", "Reagiert der Fahrer nicht innerhalb von 2 s, muss der Gurt zweimal rucken."),
        ("de", "Nach dem Waschzyklus muss die vorherige Wischerstufe wiederhergestellt werden."),
    ],
)
def test_plain_requirements_get_no_label(language, text):
    assert names(text, language) == set()


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Das Dach muss bei jedem Fehler in einen sicheren Zustand wechseln."),
        ("de", "Die Funktion ist nach ASIL B gegen Fehlauslösung zu schützen."),
        ("de", "Der Einklemmschutz darf nur in der Werkstatt gesperrt werden."),
        ("de", "Die Sicherheit der Insassen muss gewährleistet sein."),
        ("de", "Sicherer Zustand"),
        ("en", "The latch shall be securely held in its safe state to protect the user."),
    ],
)
def test_safety_is_not_security(language, text):
    assert "Security" not in names(text, language)


def test_security_of_a_safety_function_is_security():
    text = "Die Parameter des Einklemmschutzes dürfen nur nach Authentifizierung änderbar sein."
    assert "Security" in names(text, "de")


def test_each_of_several_labels_quotes_its_own_words():
    text = "The map shall be easy to use, and all stored passwords shall be encrypted."
    evidence = {found.quality: found.evidence for found in label([text])[0]}
    assert evidence["Usability"] == "easy to"
    assert evidence["Security"] == "passwords; encrypted"


PIECES = "the ms within 5 Passwort secure easy , ä İ ² 😀 fail % safe only access".split()


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_labels_are_well_formed_and_ignore_other_requirements(text):
    (alone,) = label([text])
    among = label(["Logins shall be audited.", text])[1]
    assert [(f.quality, f.evidence) for f in alone] == [(f.quality, f.evidence) for f in among]
    confidence = {found.quality: found.confidence for found in alone}
    for found in alone:
        assert 0.5 <= found.confidence <= confidence[characteristic_of(found.quality)] <= 1
        assert all(quote in text for quote in found.evidence.split("; "))


def test_labelling_imports_no_heavy_library():
    code = "import sys, ontogen.extractors.quality; print({'sklearn', 'scipy'} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert result.stdout == "set()\n"


@pytest.mark.parametrize(("language", "fewest"), [("en", 3000), ("de", 1500)])
def test_the_shipped_model_matches_the_corpus(language, fewest):
    script = runpy.run_path(str(ROOT / "training/train_quality.py"))
    texts = [text for text, _, _ in script["read_corpus"](language)]
    assert len(set(texts)) == len(texts) >= fewest
    model = default_classifier(language)
    assert model.cues == script["read_cues"](language)
    assert set(model.qualities) == set(qualities()) - {"Functionality"}
