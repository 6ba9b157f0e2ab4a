import pytest

from ontogen.language.modality import FIRM, MODALS, pattern_of
from ontogen.language.morphology import stem
from ontogen.language.parsed import read_words
from ontogen.language.parser import parse
from ontogen.language.quantities import read_tokens
from ontogen.language.sentences import sentences


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["The limit is 16 V.", "It holds for e.g. Type A, see Fig. 3."]),
        ("en", ["The unit shall stop;", "the lamp shall flash."]),
        ("en", ["It shall log: a) faults; b) resets.", "The log is kept."]),
        (
            "de",
            ["Sie gilt ab dem 3. Mai z. B. für Züge.", "Die Frist beträgt 5 s.", "Danach nicht."],
        ),
    ],
)
def test_sentences_of_plain_text(language, expected):
    assert sentences(" ".join(expected), language) == expected


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("en", "send sends sent sending"),
        ("de", "einschalten eingeschaltet einzuschalten"),
        ("de", "schließen schließt geschlossen"),
        ("de", "überschreiten ueberschreitet überschritten"),
        ("de", "angeben angegeben anzugeben"),
    ],
)
def test_the_forms_of_a_word_have_one_stem(language, forms):
    assert len({stem(form, language) for form in forms.split()}) == 1


def test_opposed_verbs_have_two_stems():
    assert stem("eingeschaltet", "de") != stem("ausgeschaltet", "de")


@pytest.mark.parametrize("verb", ["dürfen", "duerfen", "DUERFEN", "muß", "muessen"])
def test_a_modal_verb_is_known_however_it_is_spelled(verb):
    assert read_tokens(verb, "de")[0].key in MODALS
    assert pattern_of(FIRM).search(f"Türen {verb} nicht öffnen.")


def test_plain_and_parsed_text_have_the_same_tokens_and_quantities():
    text = "The anti-lock unit can't draw >=1 000 mA (see Table 2) at -5 to 30 °C within a minute."
    [doc] = parse([text], "en")
    plain, parsed = (
        [(token.text, token.depth, token.quantity) for token in tokens]
        for tokens in (read_tokens(text, "en"), read_words(doc, "en"))
    )
    assert plain == parsed


def test_a_long_run_of_brackets_is_not_peeled_one_by_one():
    [doc] = parse([f"If {'(' * 5000}a{')' * 5000} holds, stop."], "en")
    assert len(doc) < 10
