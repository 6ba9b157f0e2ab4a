import pytest

from ontogen.extractors.clusters import observe_contexts
from ontogen.extractors.clusters.features import context_features
from ontogen.extractors.concepts.model import (
    Concept,
    Label,
    Lexicon,
    Mention,
    Reference,
    TermObservation,
)
from ontogen.language.parser import parse
from ontogen.language.thesauri import THESAURUS_OF, load_thesaurus


@pytest.mark.parametrize(
    ("language", "text", "term", "expected"),
    [
        ("en", "The controller shall open the valve.", "controller", {"open"}),
        ("en", "The controller shall open the door and the valve.", "valve", {"open"}),
        ("en", "The controller shall switch off the heater.", "heater", {"switch off"}),
        ("en", "The value is sent to the display.", "display", {"send", "to"}),
        ("en", "The unit logs the activation of the heater.", "heater", {"activate", "of"}),
        ("en", "The unit logs the colour of the heater.", "heater", {"of"}),
        ("de", "Das Fenster muss geöffnet werden.", "Fenster", {"öffnen"}),
        ("de", "Das Gerät schaltet die Heizung ab.", "Heizung", {"abschalten"}),
        ("de", "Das Gerät sendet den Wert an die Anzeige.", "Anzeige", {"senden", "an"}),
        ("de", "Das Gerät erkennt das Öffnen der Tür.", "Tür", {"öffnen"}),
        ("de", "Das Gerät erkennt die Verriegelung der Tür.", "Tür", {"verriegeln"}),
    ],
)
def test_a_concept_has_the_verbs_and_prepositions_that_it_depends_on(
    language, text, term, expected
):
    start = text.index(term)
    span = start, start + len(term), term
    [doc] = parse([text], language)
    observed = observe_contexts(doc, TermObservation(language, (Mention(*span),)), "paper")
    lexicon = Lexicon({term: Concept(term, Label(term, language))}, [(Reference(*span),)], [()])
    features = context_features(lexicon, [observed], [load_thesaurus(THESAURUS_OF[language])])
    assert set(features[term]) == expected
