"""Train the classifier for unseen heads: python training/heads.py [--validate]

It learns from the nouns of ontologies/general and the examples in training/heads/.
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from provenance import record_training
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from ontogen.extractors.concepts.model import Label
from ontogen.extractors.taxonomy.classifier import NO_BRANCH, HeadModel, endings_of, model_path
from ontogen.extractors.taxonomy.general import look_up
from ontogen.language.encoder import DIMENSIONS, ENCODER_OF, Encoders, Vectors
from ontogen.language.general_ontology import LANGUAGES, general_concepts
from ontogen.options import Language

INVERSE_PENALTY = 20.0
ENDING_WEIGHT = 0.25
RAREST_ENDING = 4


def examples(language: Language) -> dict[str, str]:
    """The branch of each term."""
    found = {}
    for line in (Path(__file__).parent / f"heads/{language}.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            branch, _, terms = line.partition(": ")
            found.update(dict.fromkeys(terms.split(", "), branch))
    for concept in general_concepts().values():
        for word in concept.names[language] + concept.kinds[language]:
            if (noun := look_up(Label(word, language))) and noun.meaning:
                found[word] = concept.branch
    return dict(sorted(found.items()))


def train(terms: list[str], vectors: Vectors, branches: list[str]) -> HeadModel:
    counts = Counter(ending for term in terms for ending in endings_of(term))
    endings = sorted(ending for ending, count in counts.items() if count >= RAREST_ENDING)
    columns = {ending: column for column, ending in enumerate(endings)}
    marks = sparse.lil_array((len(terms), len(endings)), dtype=np.float32)
    for row, term in enumerate(terms):
        marks[row, [columns[e] for e in endings_of(term) if e in columns]] = ENDING_WEIGHT
    fitted = LogisticRegression(C=INVERSE_PENALTY, max_iter=500)
    fitted.fit(np.hstack([vectors, marks.toarray()]), branches)
    weights = np.vstack([fitted.coef_.T, fitted.intercept_]).astype(np.float32)
    weights[DIMENSIONS:-1] *= ENDING_WEIGHT
    return HeadModel(fitted.classes_.tolist(), endings, weights, {})


def topics(language: Language, encoders: Encoders) -> dict[str, Vectors]:
    nouns = {
        name: encoders.encode(
            concept.names[language] + concept.kinds[language], ENCODER_OF[language]
        )
        for name, concept in general_concepts().items()
    }
    centre = np.concatenate(list(nouns.values())).mean(axis=0)
    offsets = {name: vectors.mean(axis=0) - centre for name, vectors in nouns.items()}
    return {name: offset / np.linalg.norm(offset) for name, offset in offsets.items()}


def validate(terms: list[str], vectors: Vectors, branches: list[str]) -> None:
    guesses = []
    for seen, unseen in KFold(5, shuffle=True, random_state=0).split(terms):
        model = train([terms[n] for n in seen], vectors[seen], [branches[n] for n in seen])
        rows = model.probabilities([terms[n] for n in unseen], vectors[unseen])
        for number, row in zip(unseen, rows, strict=True):
            if (branch := model.branches[row.argmax()]) != NO_BRANCH:
                guesses.append((row.max(), branch == branches[number]))
    for least in (0.4, 0.6, 0.8, 0.9):
        right = [is_right for probability, is_right in guesses if probability >= least]
        print(f"  from {least}: {len(right) / len(terms):.0%} placed, {np.mean(right):.0%} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--validate", action="store_true", help="cross-validate; write nothing")
    validating = parser.parse_args().validate
    encoders = Encoders()
    for language in LANGUAGES:
        found = examples(language)
        terms, branches = list(found), list(found.values())
        vectors = encoders.encode(terms, ENCODER_OF[language])
        print(f"{language}: {len(terms)} terms")
        if validating:
            validate(terms, vectors, branches)
        else:
            model = replace(train(terms, vectors, branches), topics=topics(language, encoders))
            model.save(model_path(language))
    if not validating:
        record_training("heads")


if __name__ == "__main__":
    main()
