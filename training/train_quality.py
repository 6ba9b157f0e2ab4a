"""Trains the quality model that ships with ontogen, from the corpus in quality/."""

import argparse
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ontogen.extractors.quality.classifier import Classifier
from ontogen.extractors.quality.features import extract_features
from ontogen.extractors.quality.fitting import FROM_NOTHING, TrainingSet, fit, untrained
from ontogen.extractors.quality.standard import resolve_quality, topic_of
from ontogen.extractors.quality.storage import DEFAULT_MODEL, save_model
from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.options import Language
from ontogen.rdf.terms import digest
from ontogen.workers import available_cores

CORPUS = Path(__file__).parent / "quality"
METHOD = "classifier"
FOLDS = 4
# Confidences are calibrated for a specification in which this share of requirements is plain.
PLAIN_SHARE = 0.7
# The multilingual encoder and the shared cue groups let German learn from English too.
TEACHERS: dict[Language, tuple[Language, ...]] = {"en": ("en",), "de": ("de", "en")}


class Row(NamedTuple):
    text: str
    labels: frozenset[str]
    fold: int


def read_cues(language: Language) -> dict[str, list[str]]:
    groups = tomllib.loads((CORPUS / "cues" / f"{language}.toml").read_text("utf-8"))
    words = groups.pop("words")
    return {
        f"{topic_of(name)}.{name}.{strength}": [
            phrase.strip()
            for phrase in re.sub(r"<(\w+)>", lambda found: words[found[1]], phrases).split(",")
        ]
        for name, group in groups.items()
        for strength, phrases in group.items()
    }


def read_corpus(language: Language) -> list[Row]:
    """Each requirement with its labels and its fold. A file, one industry, stays in one fold."""
    rows = []
    for number, path in enumerate(sorted((CORPUS / language).glob("*.tsv"))):
        for line in path.read_text("utf-8").splitlines()[1:]:
            names, text = line.split("\t")
            labels = frozenset(resolve_quality(n) for n in names.split(",") if n != "none")
            rows.append(Row(text, labels, number % FOLDS))
    return rows


def training_set(language: Language, encoders: Encoders) -> TrainingSet:
    features, vectors, labels, folds, weights = [], [], [], [], []
    for teacher in TEACHERS[language]:
        finder = untrained(teacher, METHOD, read_cues(teacher)).finder
        rows = read_corpus(teacher)
        encoded = encoders.encode([row.text for row in rows], ENCODER_OF[language])
        plain = fmean(not row.labels for row in rows)
        for group in [*([n] for n in range(len(rows))), *pairs(rows)]:
            given = frozenset().union(*(rows[n].labels for n in group))
            vector = encoded[group].sum(axis=0)
            features.append(
                extract_features(" ".join(rows[n].text for n in group), teacher, finder)
            )
            vectors.append(vector / np.linalg.norm(vector))
            labels.append(given)
            folds.append(rows[group[0]].fold)
            weight = (1 - PLAIN_SHARE) / (1 - plain) if given else PLAIN_SHARE / plain
            weights.append(weight if teacher == language and len(group) == 1 else 0)
    return TrainingSet(features, np.array(vectors), labels, np.array(folds), np.array(weights))


def pairs(rows: list[Row]) -> Iterator[list[int]]:
    """Requirements joined in twos teach that one quality does not rule out another."""
    for fold in range(FOLDS):
        members = [n for n, row in enumerate(rows) if row.fold == fold]
        members.sort(key=lambda n: digest(rows[n].text))
        yield from map(list, zip(members[::2], members[1::2], strict=False))


def train(language: Language, examples: TrainingSet) -> Classifier:
    return fit(untrained(language, METHOD, read_cues(language)), examples, FROM_NOTHING)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=DEFAULT_MODEL)
    output = parser.parse_args().output
    encoders = Encoders(available_cores())
    save_model({lang: train(lang, training_set(lang, encoders)) for lang in TEACHERS}, output)
    if output == DEFAULT_MODEL:
        from provenance import record_training

        record_training("quality")
    print(f"Wrote {output}")


if __name__ == "__main__":
    main()
