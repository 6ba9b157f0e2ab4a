"""Everything that needs a text's parse tree. It runs in the workers, once for each text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ontogen.cache import Cache
from ontogen.extractors.clusters import ContextObservation, observe_contexts
from ontogen.extractors.concepts import observe_terms
from ontogen.extractors.concepts.model import TermObservation
from ontogen.extractors.parts import Part, split_requirement
from ontogen.extractors.rules import ChunkObservation, observe_chunks
from ontogen.extractors.taxonomy import RelationObservation, observe_relations
from ontogen.garbage import not_collecting
from ontogen.language.downloads import identity
from ontogen.language.parsed import read_words
from ontogen.language.parser import PARSER_MODELS, parse
from ontogen.language.words import TaggedWords, words_of
from ontogen.options import Language, Method
from ontogen.progress import progress
from ontogen.records import Passage, Requirement
from ontogen.reuse import packed, unpacked
from ontogen.workers import map_in_workers

_CHARACTERS_PER_SHARD = 20_000
# Below this, starting a worker takes longer than it saves.
_CHARACTERS_PER_WORKER = 80_000


@dataclass(frozen=True, slots=True)
class Analysis:
    words: TaggedWords
    terms: TermObservation
    relations: RelationObservation
    contexts: ContextObservation
    parts: tuple[Part, ...]
    chunks: ChunkObservation


class _Shard(NamedTuple):
    language: Language
    method: Method
    texts: list[str]


def analyse(
    texts: Sequence[Requirement | Passage],
    method: Method,
    jobs: int,
    cache: Cache | None = None,
    on_free_core: Callable[[], object] = lambda: None,
) -> list[Analysis]:
    """`on_free_core` is called once, as soon as the analysis does not take all `jobs`."""
    shelves = {
        language: (cache or Cache()).shelf(language, method, identity(PARSER_MODELS[language]))
        for language in sorted({text.language for text in texts})
    }
    analyses: dict[tuple[Language, str], Analysis] = {}
    shards: list[_Shard] = []
    for language, shelf in shelves.items():
        new = []
        with not_collecting():
            for text in sorted({text.text for text in texts if text.language == language}):
                if known := unpacked(shelf.get(text), Analysis):
                    analyses[language, text] = known
                else:
                    new.append(text)
        shards += (_Shard(language, method, some) for some in _portions(new))

    size = sum(len(text) for shard in shards for text in shard.texts)
    workers = min(jobs, size // _CHARACTERS_PER_WORKER)
    if workers < jobs:
        on_free_core()
    results = map_in_workers(_analyse_and_pack, shards, workers)
    with progress("Analysing", len(shards)) as advance:
        for shard, found in zip(shards, results, strict=True):
            for text, content in zip(shard.texts, found, strict=True):
                shelves[shard.language].put(text, content)
                # A record that belies its annotations cannot be unpacked, which only costs time.
                analyses[shard.language, text] = (
                    unpacked(content, Analysis) or _analyse_shard(shard._replace(texts=[text]))[0]
                )
            advance(1)
    if workers == jobs:
        on_free_core()
    return [analyses[text.language, text.text] for text in texts]


def _portions(texts: Sequence[str]) -> Iterator[list[str]]:
    portion, size = [], 0
    for text in texts:
        portion.append(text)
        size += len(text)
        if size >= _CHARACTERS_PER_SHARD:
            yield portion
            portion, size = [], 0
    if portion:
        yield portion


def _analyse_and_pack(shard: _Shard) -> list[bytes]:
    return [packed(analysis) for analysis in _analyse_shard(shard)]


def _analyse_shard(shard: _Shard) -> list[Analysis]:
    language, method, texts = shard
    analyses = []
    for doc in parse(texts, language):
        words = read_words(doc, language)
        terms = observe_terms(doc, words, language, method)
        analyses.append(
            Analysis(
                words_of(doc),
                terms,
                observe_relations(doc, terms),
                observe_contexts(doc, terms, method),
                split_requirement(doc, words, language, method),
                observe_chunks(doc, language, method),
            )
        )
    return analyses
