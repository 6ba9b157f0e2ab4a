"""Labels requirements with ISO 9126 characteristics."""

from collections.abc import Iterator, Sequence

from ontogen.extractors.quality.classifier import Classifier
from ontogen.extractors.quality.model import PaperModel, QualityLabel
from ontogen.extractors.quality.storage import default_classifier, load_model
from ontogen.job import Job
from ontogen.language.encoder import ENCODER_OF
from ontogen.language.words import TaggedWords
from ontogen.options import LANGUAGE_NAMES, Language
from ontogen.rdf.terms import Names, Triple, decimal, text
from ontogen.rdf.vocabulary import ISO, RDF, REQ
from ontogen.records import Requirement


def label_qualities(
    requirements: Sequence[Requirement], words: Sequence[TaggedWords], job: Job
) -> list[tuple[QualityLabel, ...]]:
    """Return the labels of each requirement. A sub-characteristic comes with its parent."""
    languages = sorted({requirement.language for requirement in requirements})
    path = job.options.quality_model
    model = load_model(path, languages) if path else {}
    labels: dict[tuple[Language, str], tuple[QualityLabel, ...]] = {}
    for language in languages:
        if path and language not in model:
            name = LANGUAGE_NAMES[language]
            job.note(f"{path.name} learned nothing for {name} text and is not used for it.")
        words_of = {
            requirement.text: found
            for requirement, found in zip(requirements, words, strict=True)
            if requirement.language == language
        }
        texts = sorted(words_of)
        found = label_texts(texts, [words_of[t] for t in texts], language, model.get(language), job)
        labels.update(zip(((language, t) for t in texts), found, strict=True))
    return [labels[requirement.language, requirement.text] for requirement in requirements]


def label_texts(
    texts: Sequence[str],
    words: Sequence[TaggedWords],
    language: Language,
    model: Classifier | PaperModel | None,
    job: Job,
) -> list[tuple[QualityLabel, ...]]:
    """With no model, `--method` decides. Only the paper's method reads `words`."""
    if isinstance(model, PaperModel) or (model is None and job.options.method == "paper"):
        from ontogen.extractors.quality.paper import label_by_fsknn, train_without_labels

        return label_by_fsknn(model or train_without_labels(words, language, job.thesauri), words)
    classifier = model or default_classifier(language)
    return list(classifier.label(texts, job.encoders.encode(texts, ENCODER_OF[language])))


def quality_triples(
    requirements: Sequence[Requirement], labels: Sequence[tuple[QualityLabel, ...]], names: Names
) -> Iterator[Triple]:
    for requirement, found in zip(requirements, labels, strict=True):
        for label in found:
            subject = names.requirement(requirement.key)
            iri = names.hashed("label", requirement.key, label.quality)
            yield subject, REQ.hasQuality, ISO[label.quality]
            yield subject, REQ.hasQualityLabel, iri
            yield iri, RDF.type, REQ.QualityLabel
            yield iri, REQ.quality, ISO[label.quality]
            yield iri, REQ.method, text(label.method)
            yield iri, REQ.confidence, decimal(label.confidence, 2)
            if label.evidence:
                yield iri, REQ.evidence, text(label.evidence)
