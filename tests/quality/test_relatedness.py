import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.extractors.quality.paper.labelling import label_automatically
from ontogen.extractors.quality.paper.relatedness import Relatedness
from ontogen.extractors.quality.paper.terms import CLASSES
from ontogen.language.thesauri import Sense, load_thesaurus

DIRECTIONS = {"U": "up", "D": "down", "H": "across"}
INVERSE = {"U": "D", "D": "U", "H": "H"}


class Graph:
    """A thesaurus of (word, U|D|H, word) links, with one sense a word."""

    def __init__(self, links):
        self.links = [*links, *((b, INVERSE[kind], a) for a, kind, b in links)]

    def senses(self, word, language):
        return [Sense(word, (word,), "noun")]

    def neighbours(self, sense, direction):
        return [
            Sense(b, (b,), "noun")
            for a, kind, b in self.links
            if a == sense.identifier and DIRECTIONS[kind] == direction
        ]


@pytest.mark.parametrize(
    ("path", "score"),
    [
        ("", 16),
        ("H", 16),
        ("UU", 6),
        ("UD", 5),
        ("DH", 5),
        ("UHD", 3),
        ("UUUDD", 2),
        ("DU", 0),
        ("HU", 0),
        ("UDH", 0),
        ("UUUUUU", 0),
    ],
)
def test_path_rules(path, score):
    links = [(str(n), kind, str(n + 1)) for n, kind in enumerate(path)]
    assert Relatedness([str(len(path))], Graph(links), "en")("0") == score / 16


def test_a_compound_is_strongly_related_only_with_a_link():
    relatedness = Relatedness(["schutz"], Graph([("datenschutz", "U", "schutz")]), "de")
    assert (relatedness("datenschutz"), relatedness("schutzblech")) == (1, 0)


NODES = st.sampled_from("abcdefg")


@given(st.lists(st.tuples(NODES, st.sampled_from("UDH"), NODES), min_size=4, max_size=8))
def test_it_agrees_with_trying_every_path(links):
    graph = Graph(links)
    for word in "bcdefg":
        walks, best = {(word, "")}, 0
        for length in range(1, 6):
            walks = {(b, way + kind) for at, way in walks for a, kind, b in graph.links if a == at}
            for way in (way for at, way in walks if at == "a"):
                turns = len(re.findall("U+|D+|H+", way)) - 1
                if way == "H":
                    best = 16
                elif length > 1 and re.fullmatch("U*H*D*|D+H+", way):
                    best = max(best, 8 - length - turns)
        assert Relatedness(["a"], graph, "en")(word) == best / 16


@pytest.mark.parametrize(
    ("name", "language", "term", "synonym", "stranger"),
    [
        ("wordnet", "en", "encrypt", "encipher", "marmalade"),
        ("openthesaurus", "de", "passwort", "kennwort", "marmelade"),
    ],
)
def test_real_thesauri_enrich_and_relate(name, language, term, synonym, stranger):
    thesaurus = load_thesaurus(name)
    relatedness = Relatedness([term], thesaurus, language)
    assert relatedness(synonym) == 1
    assert relatedness(stranger) < 0.25
    labels = label_automatically([[synonym], [stranger]], language, [thesaurus])
    assert labels[0, CLASSES.index("Security")]
    assert not labels[1].any()
    assert not label_automatically([[synonym]], language, []).any()
