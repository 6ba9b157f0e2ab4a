"""The stages after the analysis that a rebuild can skip, each with all that it depends on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ontogen.cache import Cache
from ontogen.extractors.quality import label_qualities
from ontogen.extractors.quality.model import QualityLabel
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.language.downloads import identity
from ontogen.language.encoder import ENCODER_MODELS, ENCODER_OF
from ontogen.language.parser import PARSER_MODELS
from ontogen.language.words import TaggedWords
from ontogen.records import Requirement, Specification
from ontogen.reuse import for_all, for_each

Labels = tuple[QualityLabel, ...]


def cached_taxonomy(
    specification: Specification,
    glossary: object,
    job: Job,
    cache: Cache,
    arrange: Callable[[Job], Taxonomy],
) -> Taxonomy:
    """The taxonomy before the edits, which a new line in the edits file leaves as it is."""
    if job.thesauri or job.options.method != "default":
        return arrange(job)

    def work_out() -> tuple[Taxonomy, list[str]]:
        notes: list[str] = []
        return arrange(replace(job, note=notes.append)), notes

    shelf = cache.shelf("taxonomy", *_models(specification.requirements))
    inputs = specification, glossary
    taxonomy, notes = for_all(shelf, tuple[Taxonomy, list[str]], inputs, work_out)
    if not shelf.changed:
        # The concepts' vectors were not asked for, but will be once a text changes.
        cache.keep_unused()
    for note in notes:
        job.note(note)
    return taxonomy


def cached_labels(
    requirements: Sequence[Requirement], words: Sequence[TaggedWords], job: Job, cache: Cache
) -> list[Labels]:
    """The shipped model labels each text by itself. The paper's method learns from them all."""
    if job.options.quality_model or job.options.method != "default":
        return label_qualities(requirements, words, job)

    def work_out(places: list[int]) -> list[Labels]:
        return label_qualities([requirements[n] for n in places], [words[n] for n in places], job)

    keys = [f"{requirement.language} {requirement.text}" for requirement in requirements]
    return for_each(cache.shelf("labels", *_models(requirements)), Labels, keys, work_out)


def _models(requirements: Sequence[Requirement]) -> list[str]:
    return [
        identity(model)
        for language in sorted({requirement.language for requirement in requirements})
        for model in (PARSER_MODELS[language], ENCODER_MODELS[ENCODER_OF[language]])
    ]
