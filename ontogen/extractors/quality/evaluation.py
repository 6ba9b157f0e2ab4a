"""Precision, recall and F1 of quality labels against the user's own."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from ontogen.errors import InputError
from ontogen.extractors.quality.examples import Example, read_examples
from ontogen.extractors.quality.standard import qualities, topic_of, topics_of, with_characteristics
from ontogen.extractors.quality.storage import load_model
from ontogen.extractors.quality.training import Learner, assign_folds, too_few_examples, trainable
from ontogen.options import Language, Method
from ontogen.progress import progress
from ontogen.tables import Table

FOLDS = 5

Predictions = Mapping[Example, frozenset[str]]


def evaluate_labels(
    path: Path,
    folds: int | None = None,
    model: Path | None = None,
    method: Method = "default",
    language: Language | None = None,
    thesauri: Sequence[str] = (),
    note: Callable[[str], None] = lambda message: None,
) -> Table:
    """Score what `train` would make of a labelled table, on projects that it has not seen.

    With `folds=0` nothing is trained, and with `model` that model is scored as it is.
    """
    if folds is not None and (folds == 1 or folds < 0):
        raise InputError("--folds must be 2 or more, or 0 to score without training.")
    if model and folds:
        raise InputError("A trained model is scored as it is, so it takes no --folds.")
    examples = read_examples(path, language)
    if not any(example.labels for example in examples):
        raise InputError(f"{path.name} has no requirement with a quality label to score.")
    learner = Learner(examples, method, thesauri, note)
    given = load_model(model, {example.language for example in examples}) if model else {}
    untrained = score_labels(learner.predict(examples, given))
    if model or folds == 0:
        return untrained

    if not trainable(examples):
        raise InputError(f"{too_few_examples(path, examples)} --folds 0 scores without training.")
    assigned = assign_folds(examples, folds or FOLDS)
    count, short = len(set(assigned)), 0
    predictions: dict[Example, frozenset[str]] = {}
    with progress("Training", count) as advance:
        for fold in range(count):
            seen = [e for e, own in zip(examples, assigned, strict=True) if own != fold]
            held = [e for e, own in zip(examples, assigned, strict=True) if own == fold]
            trained = learner.train(seen)
            short += not trained
            predictions |= learner.predict(held, trained)
            advance(1)
    if len({example.project for example in examples}) > 1:
        note(f"Trained and scored in {count} folds by project.")
    else:
        note(
            f"Trained and scored in {count} folds by requirement, since no `project` column tells "
            "projects apart. Expect less on another project."
        )
    if short:
        note(f"In {short} of them too few examples were left to train, so nothing was learned.")
    rows = zip(score_labels(predictions).rows, untrained.rows, strict=True)
    return Table([*untrained.columns, "f1_untrained"], [(*row, plain[-1]) for row, plain in rows])


def score_labels(predictions: Predictions) -> Table:
    """A row for each label that the examples use, then the averages over their topics."""
    used = {name for example in predictions for name in example.labels}
    topics = topics_of(used)
    counts = {name: _counts(predictions, name) for name in qualities() if name in used | topics}
    of_topics = [count for name, count in counts.items() if name in topics]
    right, found, wanted = map(sum, zip(*of_topics, strict=True))
    macro = [fmean(column) for column in zip(*(_measures(*c) for c in of_topics), strict=True)]
    rows = [
        *((name, count[-1], _measures(*count)) for name, count in counts.items()),
        ("micro average", wanted, _measures(right, found, wanted)),
        ("macro average", wanted, macro),
    ]
    return Table(
        ["label", "examples", "precision", "recall", "f1"],
        [(name, size, *(round(value, 3) for value in values)) for name, size, values in rows],
    )


def _counts(predictions: Predictions, quality: str) -> tuple[int, int, int]:
    """The labels that are right, found and wanted."""
    right = found = wanted = 0
    topic = topic_of(quality)
    for example, predicted in predictions.items():
        if quality != topic and {n for n in example.labels if topic_of(n) == topic} == {topic}:
            continue  # Labelled with the characteristic alone, so any of its parts may be right.
        is_wanted = quality in with_characteristics(example.labels)
        right += is_wanted and quality in predicted
        found += quality in predicted
        wanted += is_wanted
    return right, found, wanted


def _measures(right: int, found: int, wanted: int) -> list[float]:
    return [right / max(found, 1), right / wanted, 2 * right / (found + wanted)]
