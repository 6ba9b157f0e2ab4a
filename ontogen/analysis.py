"""Everything that needs a text's parse tree. It runs in the workers, once for each text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ontogen.extractors.clusters import ContextObservation, observe_contexts
from ontogen.extractors.concepts import observe_terms
from ontogen.extractors.concepts.model import TermObservation
from ontogen.extractors.parts import Part, split_requirement
from ontogen.extractors.rules import ChunkObservation, observe_chunks
from ontogen.extractors.taxonomy import RelationObservation, observe_relations
from ontogen.language.downloads import model_folder
from ontogen.language.parser import PARSER_MODELS, parse
from ontogen.language.words import Words, words_of
from ontogen.options import Language, Method
from ontogen.progress import progress
from ontogen.records import Passage, Requirement
from ontogen.workers import map_in_workers

_CHARACTERS_PER_SHARD = 20_000
# Below this, starting a worker takes longer than it saves.
_CHARACTERS_PER_WORKER = 80_000


@dataclass(frozen=True, slots=True)
class Analysis:
    words: Words
    terms: TermObservation
    relations: RelationObservation
    contexts: ContextObservation
    parts: tuple[Part, ...]
    chunks: ChunkObservation


class _Shard(NamedTuple):
    language: Language
    method: Method
    texts: list[str]


def analyse(texts: Sequence[Requirement | Passage], method: Method, jobs: int) -> list[Analysis]:
    shards = list(_shards(texts, method))
    for language in {shard.language for shard in shards}:
        model_folder(PARSER_MODELS[language])
    size = sum(len(text) for shard in shards for text in shard.texts)
    workers = min(jobs, size // _CHARACTERS_PER_WORKER)
    analyses: dict[tuple[Language, str], Analysis] = {}
    with progress("Analysing", len(shards)) as advance:
        results = map_in_workers(_analyse_shard, shards, workers)
        for shard, found in zip(shards, results, strict=True):
            analyses.update(zip(((shard.language, t) for t in shard.texts), found, strict=True))
            advance(1)
    return [analyses[text.language, text.text] for text in texts]


def _shards(texts: Sequence[Requirement | Passage], method: Method) -> Iterator[_Shard]:
    """The shards depend neither on the order of the texts nor on the number of jobs."""
    for language in PARSER_MODELS:
        shard, size = _Shard(language, method, []), 0
        for text in sorted({text.text for text in texts if text.language == language}):
            shard.texts.append(text)
            size += len(text)
            if size >= _CHARACTERS_PER_SHARD:
                yield shard
                shard, size = _Shard(language, method, []), 0
        if shard.texts:
            yield shard


def _analyse_shard(shard: _Shard) -> list[Analysis]:
    language, method, texts = shard
    analyses = []
    for doc in parse(texts, language):
        terms = observe_terms(doc, language, method)
        analyses.append(
            Analysis(
                words_of(doc),
                terms,
                observe_relations(doc, terms),
                observe_contexts(doc, terms, method),
                split_requirement(doc, terms, method),
                observe_chunks(doc, language, method),
            )
        )
    return analyses
