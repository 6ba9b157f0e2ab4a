"""Semantic-FSKNN from a document's words to its labels."""

from collections.abc import Collection, Sequence

import numpy as np

from ontogen.extractors.quality.model import PaperModel, QualityLabel
from ontogen.extractors.quality.paper.fsknn import FSKNN
from ontogen.extractors.quality.paper.labelling import (
    label_automatically,
    term_weighting,
    terms_of,
)
from ontogen.extractors.quality.paper.relatedness import Relatedness
from ontogen.extractors.quality.paper.terms import CLASSES, class_terms
from ontogen.extractors.quality.standard import characteristic_of
from ontogen.language.thesauri import Thesaurus
from ontogen.language.words import TaggedWords
from ontogen.options import Language
from ontogen.rdf.terms import digest

METHOD = "semantic-fsknn"
_K = 30
_ALPHA = 0.8
# Each sentence is compared with the training sentences, so their number must be bounded.
_MOST_SENTENCES = 10_000
_MOST_EVIDENCE = 3


def class_of(quality: str) -> str:
    """The paper's classes are the six characteristics and security."""
    return quality if quality in CLASSES else characteristic_of(quality)


def train_without_labels(
    words: Sequence[TaggedWords], language: Language, thesauri: Sequence[Thesaurus]
) -> PaperModel:
    thesauri = [thesaurus for thesaurus in thesauri if language in thesaurus.languages]
    sentences = sorted(map(terms_of, words), key=digest)[:_MOST_SENTENCES]
    labels = label_automatically(sentences, language, thesauri).tolist()
    return _model(sentences, labels, language, thesauri)


def train_with_labels(
    words: Sequence[TaggedWords],
    labels: Sequence[Collection[str]],
    language: Language,
    thesauri: Sequence[Thesaurus],
) -> PaperModel:
    thesauri = [thesaurus for thesaurus in thesauri if language in thesaurus.languages]
    rows = [[name in map(class_of, given) for name in CLASSES] for given in labels]
    examples = sorted(zip(map(terms_of, words), rows, strict=True), key=digest)[:_MOST_SENTENCES]
    return _model(
        [terms for terms, _ in examples], [row for _, row in examples], language, thesauri
    )


def _model(
    sentences: Sequence[Sequence[str]],
    labels: Sequence[Sequence[bool]],
    language: Language,
    thesauri: Sequence[Thesaurus],
) -> PaperModel:
    measures = [
        [Relatedness(terms, thesaurus, language) for thesaurus in thesauri]
        for terms in class_terms(language)
    ]
    lists = class_terms(language)
    relatedness = {
        term: [
            max([float(term in listed), *(measure(term) for measure in of_class)])
            for listed, of_class in zip(lists, measures, strict=True)
        ]
        for term in sorted({term for terms in sentences for term in terms})
    }
    k = min(_K, round(len(sentences) ** 0.5))
    return PaperModel(CLASSES, sentences, labels, relatedness, k, _ALPHA)


def label_by_fsknn(
    model: PaperModel, words: Sequence[TaggedWords]
) -> list[tuple[QualityLabel, ...]]:
    if not model.relatedness:
        return [() for _ in words]
    vocabulary = list(model.relatedness)
    weighting = term_weighting(vocabulary=vocabulary)
    estimator = FSKNN(model.k, model.alpha, relatedness=list(model.relatedness.values()))
    estimator.fit(weighting.fit_transform(model.sentences), model.labels)
    sentences = list(map(terms_of, words))
    posteriors = estimator.predict_proba(weighting.transform(sentences))
    relevance = dict(zip(vocabulary, estimator.relevance_.tolist(), strict=True))

    def labels_of(terms: Sequence[str], posterior: Sequence[float]) -> tuple[QualityLabel, ...]:
        labels: dict[str, QualityLabel] = {}
        for column in np.argsort(posterior, kind="stable")[::-1]:
            if posterior[column] > 0.5:
                support = {t: relevance[t][column] for t in terms if t in relevance}
                best = sorted(support, key=lambda term: -support[term])[:_MOST_EVIDENCE]
                evidence = "; ".join(term for term in best if support[term])
                for quality in (characteristic_of(model.classes[column]), model.classes[column]):
                    label = QualityLabel(quality, METHOD, posterior[column], evidence)
                    labels.setdefault(quality, label)
        return tuple(labels.values())

    return list(map(labels_of, sentences, posteriors.tolist()))
