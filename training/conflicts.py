"""Trains the classifiers that judge whether two requirements conflict.

The pairs in conflicts/ are model-written and model-labelled. Each block is one imagined
specification, so two of its sentences from different lines count as a pair that agrees.
"""

import argparse
import csv
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from provenance import record_training
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold

import ontogen
from ontogen.language.encoder import ENCODER_OF, Encoders, Vectors
from ontogen.language.inference import PairEncoder
from ontogen.options import Language
from ontogen.rdf.store import Store
from ontogen.reports.check.conflicts.classifier import Classifier, classifier_path
from ontogen.reports.check.conflicts.evidence import Evidence, Weigher
from ontogen.reports.check.conflicts.passages import nearest_pairs, passages_of
from ontogen.reports.check.facts import Facts
from ontogen.workers import available_cores

CORPUS = Path(__file__).with_name("conflicts")
# The multilingual model learns from the English lines too.
TAUGHT_BY: dict[Language, tuple[Language, ...]] = {"en": ("en",), "de": ("de", "en")}
NEIGHBOURS = 4
# The model's many dimensions are held far tighter than the few from logic.
VECTOR_SCALE = 0.1
FOLDS = 4


class Example(NamedTuple):
    """`is_written` says that the two stand in one line."""

    block: str
    language: Language
    texts: tuple[str, str]
    evidence: Evidence
    conflicts: bool
    is_written: bool


def blocks(language: Language) -> Iterator[tuple[str, list[str]]]:
    """A line is "!" for a conflict or "=" for none, and two requirements parted by a bar."""
    for block in (CORPUS / f"{language}.txt").read_text("utf-8").split("\n\n"):
        name, *lines = block.strip().splitlines()
        yield name, lines


def examples(language: Language, work: Path, encoders: Encoders) -> Iterator[Example]:
    for name, lines in blocks(language):
        rows = [
            (f"P{number}{letter}", text)
            for number, line in enumerate(lines)
            for letter, text in zip("ab", line[2:].split(" | "), strict=True)
        ]
        with (work / "spec.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *rows])
        ontogen.build(work / "spec.csv", work / "req.ttl", lang=language, jobs=1)
        facts = Facts(Store(work / "req.ttl"))
        passages, weigher = list(passages_of(facts)), Weigher(facts)
        vectors = encoders.encode([passage.text for passage in passages], ENCODER_OF[language])
        near = {pair[:2] for pair in nearest_pairs(passages, vectors, NEIGHBOURS)}
        for pair in nearest_pairs(passages, vectors, len(passages)):
            one, other = (int(passage.requirement.identifier[1:-1]) for passage in pair[:2])
            if one == other or pair[:2] in near:
                conflicts = one == other and lines[one].startswith("!")
                texts = pair.one.text, pair.other.text
                yield Example(
                    name, language, texts, weigher.evidence(pair), conflicts, one == other
                )


def pair_vectors(pairs: list[tuple[str, str]], language: Language, jobs: int) -> Vectors:
    """The mean of both directions."""
    encoder = PairEncoder(language)
    with ThreadPoolExecutor(jobs) as pool:
        sums = pool.map(lambda pair: encoder.encode(*pair) + encoder.encode(*pair[::-1]), pairs)
        return np.array(list(sums)) / 2


def fit(taught: list[Example], vectors: Vectors) -> Classifier:
    mean, scale = vectors.mean(axis=0), VECTOR_SCALE / vectors.std(axis=0)
    evidence = np.array([example.evidence for example in taught], float)
    features = np.hstack([(vectors - mean) * scale, evidence])
    labels = np.array([example.conflicts for example in taught])
    written = np.array([example.is_written for example in taught])
    models = [
        LogisticRegression(max_iter=1000).fit(features[rows], labels[rows])
        for rows in (written, labels | ~written)
    ]
    weights = np.column_stack([model.coef_[0] for model in models])
    vector_weights = weights[: len(mean)] * scale[:, None]
    biases = np.array([model.intercept_[0] for model in models]) - mean @ vector_weights
    return Classifier(vector_weights, weights[len(mean) :], biases)


def report(taught: list[Example], vectors: Vectors, language: Language) -> None:
    labels, odds = [], []
    for seen, unseen in GroupKFold(FOLDS).split(taught, groups=[e.block for e in taught]):
        classifier = fit([taught[row] for row in seen], vectors[seen])
        for row in (row for row in unseen if taught[row].language == language):
            labels.append(taught[row].conflicts)
            odds.append(classifier.odds(classifier.reading(vectors[row]), taught[row].evidence))
    print(
        f"{language}: {len(labels):,} pairs, {sum(labels)} conflicts; average precision on blocks "
        f"held out {average_precision_score(labels, odds):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=available_cores())
    jobs = parser.parse_args().jobs
    encoders = Encoders(jobs)
    with tempfile.TemporaryDirectory() as work:
        found = {language: list(examples(language, Path(work), encoders)) for language in TAUGHT_BY}
    for language, teachers in TAUGHT_BY.items():
        taught = [
            example
            for teacher in teachers
            for example in found[teacher]
            if teacher == language or example.is_written
        ]
        vectors = pair_vectors([example.texts for example in taught], language, jobs)
        report(taught, vectors, language)
        fit(taught, vectors).save(classifier_path(language))
    record_training("conflicts")


if __name__ == "__main__":
    main()
