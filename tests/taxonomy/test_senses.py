import pytest

from ontogen.extractors.concepts.model import Label
from ontogen.extractors.taxonomy.senses import senses_of

_ANCESTORS = "SELECT * { ?c skos:prefLabel ?term ; req:subconceptOf+/skos:prefLabel ?above }"


@pytest.fixture
def above(build):
    def run(term, *texts):
        rows = build(list(texts)).select(_ANCESTORS)
        return {row["above"] for row in rows if row["term"] == term}

    return run


@pytest.mark.parametrize(
    ("term", "text", "wrong"),
    [
        ("log", "The trash rack shall hold back floating logs.", "data"),
        ("hand", "The hand shall point to the speed on the dial.", "body part"),
        ("mouse", "Each mouse shall get fresh water in its cage.", "device"),
        ("Katze", "Die Katze muss am Kran mit 20 m/min verfahren.", "Tier"),
    ],
)
def test_a_noun_loses_its_usual_parent_where_the_text_means_another_thing(above, term, text, wrong):
    assert wrong not in above(term, text)


@pytest.mark.parametrize(
    ("term", "text", "right"),
    [
        ("log", "Every error shall be written to the log.", "data"),
        ("driver", "The driver shall stop the train at the signal.", "person"),
        ("driver", "The kernel shall load the driver of each USB device.", "software"),
        ("Quittung", "Der Empfänger muss für jedes Telegramm eine Quittung senden.", "Nachricht"),
        ("mutex", "The task shall release the mutex.", "software"),
    ],
)
def test_the_text_chooses_among_the_meanings(above, term, text, right):
    assert right in above(term, text)


def test_a_noun_with_no_listed_senses_is_checked_too(above):
    assert not senses_of(Label("chuck", "en"))
    text = "The butcher shall label chuck and brisket with the date of slaughter."
    assert not above("chuck", text)
    assert "component" in above("chuck", "The chuck shall clamp the workpiece on the spindle.")


def test_a_parent_that_the_text_states_wins(above):
    texts = ("A thumb is a lever.", "The thumb shall hold the load in the bucket.")
    assert "lever" in (found := above("thumb", *texts))
    assert "body part" not in found
    assert "animal" not in above("pig", "A pig is a tool.", "The pig shall clean the pipe.")


def test_a_name_is_placed_by_what_it_does(above):
    texts = ["The QRX shall open the valve.", "The QRX shall store the ZDT."]
    texts += ["The pump shall send the ZDT."]
    assert above("QRX", *texts) == {"system"}
    assert above("ZDT", *texts) == {"data"}


@pytest.mark.parametrize("noun", [Label("log", "en"), Label("Zug", "de")])
def test_every_sense_names_a_general_concept(noun):
    assert len(senses_of(noun)) > 1
