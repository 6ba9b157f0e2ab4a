"""The lexical features of a requirement. Trained models depend on them: see `storage.VERSION`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ontogen.extractors.quality.cues import Cue, CueFinder, folded_words
from ontogen.options import Language

CUE_MARK = "@"
STEM_LENGTH = 6
_SHORTEST_COMPOUND = 9
_FEW_STEMS = 8
_USUAL_LENGTH = 20
_MOST_CUES = 4


@dataclass(frozen=True, slots=True)
class Features:
    """`values` is what the classifier weighs; the rest tells which words each feature came from.

    `endings` stand for the heads of German compounds, by the word's position.
    """

    stems: list[str]
    pairs: list[str]
    endings: dict[int, str]
    cues: list[Cue]
    values: dict[str, float]

    def placed(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        """Each word feature with the positions of its words."""
        yield from ((stem, (place,)) for place, stem in enumerate(self.stems))
        yield from ((ending, (place,)) for place, ending in self.endings.items())
        yield from ((pair, (place, place + 1)) for place, pair in enumerate(self.pairs))


def cue_features(group: str) -> tuple[str, str]:
    """`Efficiency.TimeBehaviour.strong` also counts for all strong cues of efficiency."""
    topic, _, strength = group.split(".")
    return f"{CUE_MARK}{group}", f"{CUE_MARK}{topic}.{strength}"


def extract_features(text: str, language: Language, finder: CueFinder) -> Features:
    words = folded_words(text)
    stems = ["#" if word[0].isdigit() else word[:STEM_LENGTH] for word in words]
    pairs = [f"{first} {second}" for first, second in pairwise(stems)]
    endings = {
        place: f"-{word[-STEM_LENGTH:]}"
        for place, word in enumerate(words if language == "de" else ())
        if len(word) >= _SHORTEST_COMPOUND
    }
    term_value = max(len(set(stems)), _FEW_STEMS) ** -0.5
    values = dict.fromkeys([*stems, *endings.values(), *pairs], term_value)

    cues = finder.find(words)
    openers = defaultdict(set)
    for cue in cues:
        for name in cue_features(cue.group):
            openers[name].add(words[cue.places[0]])
    # A long text meets more cues by chance, weak ones most of all.
    brevity = _USUAL_LENGTH / max(len(words), _USUAL_LENGTH)
    for name, found in openers.items():
        damping = brevity ** (0.25 if name.endswith(".strong") else 0.75)
        values[name] = min(len(found), _MOST_CUES) ** 0.5 * damping
    return Features(stems, pairs, endings, cues, values)
