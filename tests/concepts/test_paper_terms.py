from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from ontogen.extractors.concepts.paper import merge_similar
from ontogen.language.thesauri import load_thesaurus


def test_cleaning_and_heads(terms):
    text = "The red wiper motors (see the drawing) shall set WP_V = 3 on the panel."
    assert terms(en=[text], method="paper") == [["wiper motor", "panel"]]


def test_nominalised_verbs_are_dropped(terms):
    found = terms(
        en=["The switch shall prevent the locking of the brake."],
        de=["Das Öffnen der Türen löst den Alarm aus."],
        method="paper",
        thesauri=[load_thesaurus("wordnet"), load_thesaurus("openthesaurus")],
    )
    assert found == [["switch", "brake"], ["Tür", "Alarm"]]


def test_the_shorter_noun_stays_and_the_threshold_is_strict():
    on, off = "Einschaltverzögerung", "Ausschaltverzögerung"
    merged = merge_similar(
        ["Blinkerhebel", "Blinkhebel", "Zündschlüssel", "Zündschlüssels", on, off]
    )
    assert merged["Zündschlüssels"] == "Zündschlüssel"
    assert len(set(merged.values())) == 5


@given(st.sets(st.tuples(st.text("ab", max_size=5), st.integers(0, 24), st.text("ab", max_size=4))))
def test_the_index_agrees_with_comparing_all_pairs(parts):
    nouns = {
        f"{front}x{'abcab'[: middle % 5] * (middle // 3)}{back}" for front, middle, back in parts
    }
    expected, kept = {}, []
    for noun in sorted(nouns, key=lambda noun: (len(noun), noun)):
        near = (k for k in kept if 100 * Levenshtein.distance(noun, k) < 15 * len(noun))
        expected[noun] = next(near, noun)
        if expected[noun] == noun:
            kept.append(noun)
    assert merge_similar(nouns) == expected
