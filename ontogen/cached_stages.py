"""The stages after the analysis that a rebuild can skip, each with all that it depends on."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ontogen.analysis import Analysis
from ontogen.cache import Cache
from ontogen.extractors.clusters import paper_taxonomy
from ontogen.extractors.concepts import collect_concepts
from ontogen.extractors.quality import label_qualities
from ontogen.extractors.quality.model import QualityLabel
from ontogen.extractors.rules import mine_rules
from ontogen.extractors.rules.model import RuleSet
from ontogen.extractors.synonyms import suggest_synonyms
from ontogen.extractors.synonyms.model import SynonymPair
from ontogen.extractors.taxonomy import arrange_concepts
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.garbage import not_collecting
from ontogen.job import Job
from ontogen.language.downloads import identity
from ontogen.language.encoder import ENCODER_MODELS, ENCODER_OF
from ontogen.language.parser import PARSER_MODELS
from ontogen.readers.glossary import GlossaryEntry
from ontogen.records import Specification
from ontogen.reuse import Result, for_each, packed

Labels = tuple[QualityLabel, ...]


@dataclass(frozen=True)
class Stages:
    """`analyses` are those of the requirements, and then of the passages."""

    specification: Specification
    analyses: Sequence[Analysis]
    job: Job
    cache: Cache

    @cached_property
    def of_requirements(self) -> Sequence[Analysis]:
        return self.analyses[: len(self.specification.requirements)]

    def taxonomy(self, glossary: Sequence[GlossaryEntry]) -> Taxonomy:
        specification, analyses = self.specification, self.analyses

        def arrange(job: Job) -> Taxonomy:
            lexicon = collect_concepts(specification, [a.terms for a in analyses], glossary, job)
            if job.options.method == "paper":
                return paper_taxonomy(lexicon, [a.contexts for a in analyses], job)
            relations, parts = [a.relations for a in analyses], [a.parts for a in analyses]
            return arrange_concepts(specification, lexicon, relations, parts, job)

        with not_collecting():
            return self._run("taxonomy", Taxonomy, arrange, glossary)

    def rules(self, taxonomy: Taxonomy) -> RuleSet:
        chunks = [analysis.chunks for analysis in self.of_requirements]
        mine = partial(mine_rules, self.specification.requirements, chunks, taxonomy)
        return self._run("rules", RuleSet, mine, taxonomy)

    def synonyms(self, taxonomy: Taxonomy, dismissed: set[frozenset[str]]) -> list[SynonymPair]:
        words = [analysis.words for analysis in self.of_requirements]
        suggest = partial(suggest_synonyms, self.specification, words, taxonomy, dismissed)
        pairs = sorted(map(sorted, dismissed))
        return self._run("synonyms", list[SynonymPair], suggest, taxonomy, pairs)

    def labels(self) -> list[Labels]:
        requirements, job = self.specification.requirements, self.job

        def label(places: Sequence[int]) -> list[Labels]:
            words = [self.analyses[place].words for place in places]
            return label_qualities([requirements[place] for place in places], words, job)

        # The shipped model labels each text by itself. The paper's method learns from them all.
        if job.options.quality_model or job.options.method != "default":
            return label(range(len(requirements)))
        keys = [f"{requirement.language} {requirement.text}" for requirement in requirements]
        return for_each(self.cache.shelf("labels", *self._models), Labels, keys, label)

    def _run(
        self, name: str, kind: type[Result], stage: Callable[[Job], Result], *inputs: object
    ) -> Result:
        """`inputs` are all that the stage reads besides the specification and its analyses."""
        job, content = self.job, packed((self.specification, inputs))
        if job.thesauri or job.options.method != "default" or not content:
            return stage(job)

        def work_out(_: object) -> list[tuple[Result, list[str]]]:
            notes: list[str] = []
            return [(stage(replace(job, note=notes.append)), notes)]

        shelf = self.cache.shelf(name, hashlib.sha256(content).hexdigest(), *self._models)
        [(result, notes)] = for_each(shelf, tuple[kind, list[str]], [name], work_out)  # type: ignore[valid-type]
        if not shelf.changed:
            # The stage's vectors were not asked for, but will be once a text changes.
            self.cache.keep_unused()
        for note in notes:
            job.note(note)
        return result

    @cached_property
    def _models(self) -> list[str]:
        return [
            identity(model)
            for language in sorted({each.language for each in self.specification.requirements})
            for model in (PARSER_MODELS[language], ENCODER_MODELS[ENCODER_OF[language]])
        ]
