"""WordNet and OpenThesaurus, on the real data."""

import pytest

from ontogen.errors import InputError, ModelError
from ontogen.language.thesauri import load_thesauri, load_thesaurus, published
from ontogen.options import BuildOptions


@pytest.fixture(scope="module")
def wordnet():
    return load_thesaurus("wordnet")


@pytest.fixture(scope="module")
def openthesaurus():
    return load_thesaurus("OpenThesaurus")


def words(senses):
    return {word for sense in senses for word in sense.words}


def test_wordnet_puts_the_commonest_noun_first(wordnet):
    senses = wordnet.senses("Switch", "en")
    assert senses[0].words == ("switch", "electric switch", "electrical switch")
    assert "circuit" in senses[0].gloss
    assert {sense.word_class for sense in senses} == {"noun", "verb"}
    assert "control" in words(wordnet.hypernyms(senses[0]))


def test_wordnet_has_links_in_three_directions(wordnet):
    car = wordnet.senses("car", "en")[0]
    assert {"motor vehicle", "car door"} <= words(wordnet.neighbours(car, "up"))
    assert "car door" not in words(wordnet.hypernyms(car))
    assert "ambulance" in words(wordnet.neighbours(car, "down"))
    [safe, *_] = [sense for sense in wordnet.senses("safe", "en") if sense.word_class != "noun"]
    assert "dangerous" in words(wordnet.neighbours(safe, "across"))


def test_spaces_and_hyphens_are_alike_and_languages_are_not(wordnet):
    assert wordnet.senses("motor-vehicle", "en") == wordnet.senses("motor vehicle", "en") != ()
    assert wordnet.senses("motor", "de") == ()


def test_openthesaurus_chains_hypernyms_and_drops_their_remarks(openthesaurus):
    [sensor] = openthesaurus.senses("Sensor", "de")
    assert "Messfühler" in sensor.words
    assert "Gerät" not in sensor.words
    [device] = openthesaurus.hypernyms(sensor)
    assert device in openthesaurus.senses("Gerät", "de")
    assert sensor in openthesaurus.neighbours(device, "down")
    driver = openthesaurus.senses("Fahrzeugführer", "de")[0]
    assert [sense.words[0] for sense in openthesaurus.hypernyms(driver)] == ["Person"]


def test_openthesaurus_puts_colloquial_meanings_last(openthesaurus):
    assert "Lampe" in openthesaurus.senses("Leuchte", "de")[0].words


@pytest.mark.parametrize(
    ("word", "word_class"), [("Öffnen", "verb"), ("Fenster", "noun"), ("schnell", "adjective")]
)
def test_openthesaurus_tells_word_classes(openthesaurus, word, word_class):
    assert openthesaurus.senses(word, "de")[0].word_class == word_class


@pytest.mark.parametrize(
    ("options", "languages", "names"),
    [
        ({}, {"en", "de"}, []),
        ({"method": "paper"}, {"de"}, ["openthesaurus"]),
        ({"method": "paper"}, {"de", "en"}, ["wordnet", "openthesaurus"]),
        ({"method": "paper", "thesauri": ("none",)}, {"en"}, []),
        ({"thesauri": ("wordnet", "wordnet")}, {"en"}, ["wordnet"]),
    ],
)
def test_which_thesauri_a_build_gets(options, languages, names):
    assert [t.name for t in load_thesauri(BuildOptions(**options), languages)] == names


def test_a_thesaurus_of_the_wrong_language_is_refused():
    with pytest.raises(InputError, match=r"no German words.*openthesaurus"):
        load_thesauri(BuildOptions(thesauri=("wordnet",)), {"de"})


def test_without_apt_the_message_names_the_file_to_give(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOGEN_MODELS", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(published, "_SYSTEM", tmp_path)
    with pytest.raises(ModelError, match=r"th_de_DE_v2\.dat.*--thesaurus"):
        load_thesaurus("openthesaurus")
