from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.extractors.quality.cues import CueFinder, folded_words


def places(phrase, text):
    return [cue.places for cue in CueFinder({"group": [phrase]}).find(folded_words(text))]


@pytest.mark.parametrize(
    ("phrase", "text", "expected"),
    [
        ("within # ms|s", "Reply within 0.5 s.", [(1, 2, 3)]),
        ("within ms", "within 5 ms", []),
        ("within .. ms", "within about 5ms", [(0, 3)]),
        ("within .. ms", "within a b c d e f g ms", []),
        ("*verschlüssel*", "UNVERSCHLUESSELTE Daten", [(0,)]),
        ("*fehler", "Sensorfehler, Fehlerspeicher", [(0,)]),
        ("role based", "role-based", [(0, 1)]),
    ],
)
def test_phrases(phrase, text, expected):
    assert places(phrase, text) == expected


@given(
    st.from_regex(r"\*?[ab]{3,4}(\*[ab]{0,2})?", fullmatch=True),
    st.text("ab", min_size=1, max_size=8),
)
def test_the_index_finds_what_a_plain_match_finds(pattern, word):
    assert bool(places(pattern, word)) == fnmatchcase(word, pattern)
