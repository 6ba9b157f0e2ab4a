"""The stages after the analysis that a rebuild can skip."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ontogen.cache import Cache
from ontogen.extractors.quality import label_qualities
from ontogen.extractors.quality.model import QualityLabel
from ontogen.job import Job
from ontogen.language.downloads import identity
from ontogen.language.encoder import ENCODER_MODELS, ENCODER_OF
from ontogen.language.parser import PARSER_MODELS
from ontogen.language.words import TaggedWords
from ontogen.records import Requirement, Specification
from ontogen.reuse import Result, for_each, packed

Labels = tuple[QualityLabel, ...]


@dataclass(frozen=True)
class Stages:
    """Skips a stage whose result for this specification is in the cache."""

    specification: Specification
    job: Job
    cache: Cache

    def run(
        self, name: str, kind: type[Result], stage: Callable[[Job], Result], *inputs: object
    ) -> Result:
        """`inputs` are all that the stage reads besides the specification and its analyses."""
        job, content = self.job, packed((self.specification, inputs))
        if job.thesauri or job.options.method != "default" or not content:
            return stage(job)

        def work_out(_: object) -> list[tuple[Result, list[str]]]:
            notes: list[str] = []
            return [(stage(replace(job, note=notes.append)), notes)]

        models = _models(self.specification.requirements)
        shelf = self.cache.shelf(name, hashlib.sha256(content).hexdigest(), *models)
        [(result, notes)] = for_each(shelf, tuple[kind, list[str]], [name], work_out)  # type: ignore[valid-type]
        if not shelf.changed:
            # The stage's vectors were not asked for, but will be once a text changes.
            self.cache.keep_unused()
        for note in notes:
            job.note(note)
        return result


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
