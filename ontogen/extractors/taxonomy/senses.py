"""Checks a noun's meaning against the requirements that use it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ontogen.bundled import ONTOLOGIES
from ontogen.extractors.concepts.model import Label
from ontogen.extractors.concepts.spelling import fold
from ontogen.extractors.taxonomy.classifier import load_model, model_path
from ontogen.language.encoder import ENCODER_OF, Encoders, Vectors
from ontogen.language.function_words import FUNCTION_WORDS
from ontogen.language.general_ontology import GeneralConcept, general_concepts
from ontogen.language.tokens import LETTERS
from ontogen.options import Language

# What speaks for a meaning: the likeness of its words to the texts and to the whole term, that the
# texts have one of them, and that it is the usual one.
_TEXTS, _TERM, _LITERAL, _USUAL = 10.0, 8.0, 1.6, 1.2
_ENDINGS = ("", "e", "s", "n", "es", "en", "ed", "ing")


class Sense(NamedTuple):
    """`general` is None for a meaning that the general ontology has no place for."""

    general: GeneralConcept | None
    words: str


class Question(NamedTuple):
    """Which meaning has `noun` in `term`, which is the noun or a compound of it, in these texts?"""

    term: str
    noun: Label
    texts: Sequence[str]


def senses_of(noun: Label) -> tuple[Sense, ...]:
    return _senses(noun.language).get(fold(*noun), ())


def weigh_senses(questions: Mapping[str, Question], encoders: Encoders) -> dict[str, list[float]]:
    """For each question, the probability of each of the noun's senses."""
    answers: dict[str, list[float]] = {}
    for language, encoder in ENCODER_OF.items():
        asked = {key: q for key, q in questions.items() if q.noun.language == language}
        wanted = {w for q in asked.values() for w in (*_wording(q), *q.texts)}
        vectors = dict(zip(sorted(wanted), encoders.encode(sorted(wanted), encoder), strict=True))
        answers |= {key: _weigh(question, vectors) for key, question in asked.items()}
    return answers


def support_for(general: GeneralConcept, question: Question, encoders: Encoders) -> float:
    """How far the texts, without the noun, lean towards the other nouns of this concept.

    This needs no list of rival meanings: gravel and a loader do not go with data structures.
    """
    noun, language = question.noun
    vectors = encoders.encode([noun, *question.texts], ENCODER_OF[language])
    contexts = _without(vectors[0], vectors[1:])
    topic = load_model(model_path(language)).topics[general.identifier]
    # Many requirements say nothing of what a thing is, so the more telling ones count.
    return round(float(np.quantile(contexts @ topic, 0.75)), 3)


def _without(noun: Vectors, rows: Vectors) -> Vectors:
    """The noun itself pulls every vector towards its commonest meaning."""
    rows = rows - np.outer(rows @ noun, noun)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def _wording(question: Question) -> list[str]:
    return [question.noun.text, question.term, *(s.words for s in senses_of(question.noun))]


def _weigh(question: Question, vectors: Mapping[str, Vectors]) -> list[float]:
    noun, term, *meanings = (vectors[text] for text in _wording(question))
    context = np.sum([vectors[text] for text in question.texts], axis=0)
    rows = _without(noun, np.array([context, term, *meanings]))
    scores = _TEXTS * rows[2:] @ rows[0]
    if question.term != question.noun.text:
        scores += _TERM * rows[2:] @ rows[1]
    texts = [_spaced(text).replace(question.noun.text.lower(), " ") for text in question.texts]
    for place, sense in enumerate(senses_of(question.noun)):
        cues = _cues(sense, question.noun.language)
        having = sum(any(cue in text for cue in cues) for text in texts)
        scores[place] += _LITERAL * (having / len(texts)) ** 0.5
    scores[0] += _USUAL
    odds = np.exp(scores - scores.max())
    return [round(float(share), 3) for share in odds / odds.sum()]


def _spaced(text: str) -> str:
    return f" {' '.join(LETTERS.findall(text.lower()))} "


@cache
def _cues(sense: Sense, language: Language) -> list[str]:
    """A long word's beginning finds its forms, and a stemmer would take ten times as long."""
    words = (w for w in _spaced(sense.words).split() if f"{language}:{w}" not in FUNCTION_WORDS)
    return [
        cue
        for word in words
        for cue in ([word[:6]] if len(word) > 4 else [f" {word}{end} " for end in _ENDINGS])
    ]


@cache
def _senses(language: Language) -> dict[str, tuple[Sense, ...]]:
    found = {}
    for line in (ONTOLOGIES / f"general/senses-{language}.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            noun, _, listed = line.partition(": ")
            meanings = (meaning.split(" ", 1) for meaning in listed.split(" | "))
            found[fold(noun, language)] = tuple(
                Sense(None if name == "-" else general_concepts()[name], words)
                for name, words in meanings
            )
    return found
