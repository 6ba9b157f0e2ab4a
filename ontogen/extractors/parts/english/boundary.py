"""Chooses where the main clause starts when no comma says so: "if it rains the wiper shall run".

Each place is scored by a linear model, which `training/clause_boundary.py` fits.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from ontogen.extractors.parts.grammar.clauses import SUBORDINATORS
from ontogen.extractors.parts.words import Words, has_finite
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import AUXILIARIES, BINDING, MODALS
from ontogen.language.parsed import Word

WEIGHTS = Path(__file__).with_name("boundary.tsv")
# How far from the cue a main clause is looked for, and how far from its start its verb.
_REACH = 50


def main_clause_start(words: Words, start: int, among: range, nominal: bool) -> int | None:
    """The best place `among` these, where the condition's own words begin at `start`."""
    weights = _weights()
    scores = {
        place: sum(weights.get(feature, 0.0) for feature in features)
        for place, features in candidates(words, start, among.stop, nominal)
        if place in among
    }
    return max(scores, key=scores.__getitem__, default=None)


def candidates(
    words: Words, start: int, end: int, nominal: bool
) -> Iterator[tuple[int, list[str]]]:
    """Each place that a verb follows, with its features."""
    for place in range(start + 1, min(end, start + _REACH, len(words) - 1)):
        ahead = [word for word in words[place : place + _REACH] if not word.depth]
        verb = next((n for n, word in enumerate(ahead) if word.finite), None)
        left = [word for word in words[start:place] if not word.depth]
        inside = words[place].depth and words[place - 1].depth
        if verb is not None and not inside and _is_whole(left, nominal):
            yield place, [
                *_seam(words, place),
                *_condition(left, nominal),
                *_subject(ahead[:verb], ahead[verb:]),
                *_tree(words, start, place),
            ]  # fmt: skip


def _is_whole(condition: Words, nominal: bool) -> bool:
    if nominal:
        return any(word.pos not in ("DET", "ADJ", "ADV", "PRON") for word in condition)
    return _is_elliptic(condition) or has_finite(condition)


def _is_elliptic(condition: Words) -> bool:
    """As in "when pressed" and "if not in use"."""
    return bool(condition) and condition[0].pos in ("VERB", "ADJ", "ADV", "ADP", "PART")


def _label(word: Word) -> str:
    """Function words count as themselves, and others by their tag."""
    is_open_class = word.pos in ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
    return word.tag if is_open_class else "MD" if word.key in MODALS else word.low


def _seam(words: Words, place: int) -> Iterator[str]:
    near = (words[max(place - 2, 0)], *words[place - 1 : place + 2])
    far, last, first, second = (word.tag or word.text for word in near)
    yield from (f"last {last}", f"first {first}", f"seam {last} {first}")
    yield from (f"ending {far} {last}", f"opening {first} {second}")
    yield from (f"last word {_label(words[place - 1])}", f"first word {_label(words[place])}")
    yield f"capitals {words[place - 1].text[0].isupper()} {words[place].text[0].isupper()}"
    yield f"last is auxiliary {words[place - 1].key in AUXILIARIES} {first}"


def _condition(left: Words, nominal: bool) -> Iterator[str]:
    verbs = sum(word.finite for word in left)
    openers = sum(word.key in SUBORDINATORS or word.key in JOINERS for word in left)
    elliptic = _is_elliptic(left)
    yield f"verbs {min(verbs, 3)} {min(openers, 2)} {nominal} {elliptic}"
    yield f"condition binds {any(word.key in BINDING for word in left)}"
    yield f"condition has modal {any(word.key in MODALS for word in left)}"
    clause = next((n for n in reversed(range(len(left))) if left[n].key in SUBORDINATORS), None)
    if clause is not None:
        yield f"inner clause complete {any(word.finite for word in left[clause:])}"


def _subject(subject: Words, rest: Words) -> Iterator[str]:
    yield f"subject length {min(len(subject), 6)}"
    kind = "binding" if rest[0].key in BINDING else "modal" if rest[0].key in MODALS else "plain"
    relative = any(word.key in SUBORDINATORS and word.pos != "DET" for word in subject)
    later = next((w for w in rest[1:] if w.key in MODALS or w.key in JOINERS), None)
    yield f"verb {kind} {relative} {later is not None and later.key in MODALS}"
    for before, word in pairwise(w.tag if w.pos in ("PRON", "VERB") else w.pos for w in subject):
        yield f"subject has {before} {word}"
    yield f"subject has late pronoun {any(word.tag in ('PRP', 'PRP$') for word in subject[1:])}"


def _tree(words: Words, start: int, place: int) -> Iterator[str]:
    first, last = words[place], words[place - 1].token
    opened = (t for t in (first.token, *first.token.ancestors) if t.left_edge.idx == first.start)
    yield from {f"opens {token.dep_}" for token in opened}
    cue = words[max(start - 1, 0)].token
    yield f"closes condition {last in (cue.right_edge, cue.head.right_edge)}"


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())
    return {feature: float(weight) for feature, weight in rows}
