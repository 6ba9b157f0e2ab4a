"""Trains a quality model on the user's own labels."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ontogen.errors import InputError
from ontogen.extractors.quality import label_texts
from ontogen.extractors.quality.classifier import Classifier
from ontogen.extractors.quality.examples import Example, read_examples
from ontogen.extractors.quality.features import extract_features
from ontogen.extractors.quality.fitting import (
    ADAPTING,
    FEWEST_EXAMPLES,
    TrainingSet,
    fit,
    learnable,
)
from ontogen.extractors.quality.model import PaperModel
from ontogen.extractors.quality.standard import topics_of
from ontogen.extractors.quality.storage import (
    QualityModel,
    default_classifier,
    packed_model,
)
from ontogen.job import Job
from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.language.thesauri import load_thesauri
from ontogen.language.words import TaggedWords, words_of
from ontogen.options import LANGUAGE_NAMES, BuildOptions, Language, Method
from ontogen.outputs import Output
from ontogen.rdf.terms import digest
from ontogen.workers import available_cores

_INNER_FOLDS = 3
_FEWEST_REQUIREMENTS = 20
_ENOUGH = (
    f"Training needs {_FEWEST_REQUIREMENTS} requirements in one language, among them "
    f"{FEWEST_EXAMPLES} that have some label and {FEWEST_EXAMPLES} that do not have it."
)


@dataclass(frozen=True)
class TrainingSummary:
    """`examples` counts the requirements by language, and `learned` by label."""

    output: Path
    examples: dict[Language, int]
    learned: dict[str, int]
    notes: tuple[str, ...]


def train_quality_model(
    labelled: Path,
    output: Path,
    method: Method = "default",
    language: Language | None = None,
    thesauri: Sequence[str] = (),
    force: bool = False,
) -> TrainingSummary:
    """Adapt the default model to a labelled table, or fit Semantic-FSKNN with `method="paper"`."""
    notes: list[str] = []
    target = Output(output, (labelled, *map(Path, thesauri)), force, notes.append)
    target.check()
    examples = read_examples(labelled, language)
    model = Learner(examples, method, thesauri, notes.append).train(examples)
    if not model:
        raise too_few_examples(labelled, examples)
    target.write(packed_model(model))

    used = {lang: [e.labels for e in examples if e.language == lang] for lang in model}
    for lang in sorted({example.language for example in examples} - model.keys()):
        notes.append(
            f"The {LANGUAGE_NAMES[lang]} requirements are too few to learn from. {_ENOUGH}"
        )
    counts = _label_counts([example for example in examples if example.language in model])
    learned = {name: counts[name] for labels in used.values() for name in learnable(labels)}
    if method == "default" and (rare := sorted(counts.keys() - learned.keys())):
        notes.append(
            f"Left as in the default model: {', '.join(rare)}. A label needs {FEWEST_EXAMPLES} "
            f"examples for it and {FEWEST_EXAMPLES} against it."
        )
    sizes = {lang: len(labels) for lang, labels in used.items()}
    return TrainingSummary(output, sizes, learned, tuple(notes))


def _label_counts(examples: Sequence[Example]) -> Counter[str]:
    return Counter(name for e in examples for name in e.labels | topics_of(e.labels))


def trainable(examples: Sequence[Example]) -> dict[Language, list[Example]]:
    """The examples of each language that has enough."""
    return {
        language: own
        for language, own in _by_language(examples).items()
        if len(own) >= _FEWEST_REQUIREMENTS and learnable([e.labels for e in own])
    }


def too_few_examples(path: Path, examples: Sequence[Example]) -> InputError:
    sizes = []
    for language, own in _by_language(examples).items():
        counts = ", ".join(f"{n} {name}" for name, n in sorted(_label_counts(own).items()))
        sizes.append(f"{len(own)} {LANGUAGE_NAMES[language]} ({counts or 'none labelled'})")
    return InputError(f"{path.name} has too few examples: {' and '.join(sizes)}. {_ENOUGH}")


def assign_folds(examples: Sequence[Example], folds: int) -> list[int]:
    """A project stays in one fold, if there are several. The folds are of similar size."""
    several = len({example.project for example in examples}) > 1
    groups = [example.project if several else example.text for example in examples]
    sizes, filled, fold_of = Counter(groups), [0] * min(folds, len(examples)), {}
    for group in sorted(sizes, key=lambda group: (-sizes[group], digest(group))):
        fold_of[group] = filled.index(min(filled))
        filled[fold_of[group]] += sizes[group]
    return [fold_of[group] for group in groups]


class Learner:
    """Trains on and labels any of the examples, each of which is parsed or encoded only once."""

    def __init__(
        self,
        examples: Sequence[Example],
        method: Method,
        thesauri: Sequence[str],
        note: Callable[[str], None],
    ) -> None:
        if thesauri and method != "paper":
            raise InputError("--thesaurus goes with --method paper: the default uses none.")
        options = BuildOptions(method=method, thesauri=tuple(thesauri))
        languages = {example.language for example in examples}
        self._job = Job(
            options, Encoders(available_cores()), load_thesauri(options, languages), note
        )
        self._words: dict[Example, TaggedWords] = {}

    def train(self, examples: Sequence[Example]) -> QualityModel:
        """The model lacks each language with too few examples."""
        return {lang: self._train(own, lang) for lang, own in trainable(examples).items()}

    def predict(
        self, examples: Sequence[Example], model: QualityModel
    ) -> dict[Example, frozenset[str]]:
        """What a build with this model would give."""
        found = {}
        for language, own in _by_language(examples).items():
            part = model.get(language)
            by_paper = isinstance(part, PaperModel) if part else self._job.options.method == "paper"
            words = self._parsed(own, language) if by_paper else ()
            labels = label_texts([e.text for e in own], words, language, part, self._job)
            for example, given in zip(own, labels, strict=True):
                found[example] = frozenset(label.quality for label in given)
        return found

    def _train(self, examples: Sequence[Example], language: Language) -> Classifier | PaperModel:
        labels = [example.labels for example in examples]
        if self._job.options.method == "paper":
            from ontogen.extractors.quality.paper import train_with_labels

            words = self._parsed(examples, language)
            return train_with_labels(words, labels, language, self._job.thesauri)
        start = replace(default_classifier(language), method="adapted classifier")
        texts = [example.text for example in examples]
        training = TrainingSet(
            [extract_features(text, language, start.finder) for text in texts],
            self._job.encoders.encode(texts, ENCODER_OF[language]),
            labels,
            np.array(assign_folds(examples, _INNER_FOLDS)),
            np.ones(len(examples)),
        )
        return fit(start, training, ADAPTING)

    def _parsed(self, examples: Sequence[Example], language: Language) -> list[TaggedWords]:
        from ontogen.language.parser import parse

        new = [example for example in examples if example not in self._words]
        docs = parse([example.text for example in new], language)
        self._words.update(zip(new, map(words_of, docs), strict=True))
        return [self._words[example] for example in examples]


def _by_language(examples: Sequence[Example]) -> dict[Language, list[Example]]:
    languages = sorted({example.language for example in examples})
    return {lang: [e for e in examples if e.language == lang] for lang in languages}
