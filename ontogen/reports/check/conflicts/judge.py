"""Runs the inference model on pairs of texts, and reads no pair that an earlier check has read."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np

from ontogen.cache import Cache
from ontogen.language.encoder import Vectors
from ontogen.language.inference import INFERENCE_MODELS, PairEncoder
from ontogen.options import Language
from ontogen.progress import progress
from ontogen.reports.check.conflicts.classifier import shipped_classifier


class Judge:
    def __init__(self, language: Language, cache: Cache, threads: int) -> None:
        self._language, self._threads = language, threads
        self._shelf = cache.shelf(f"verdicts-{language}", INFERENCE_MODELS[language].name)

    def readings(self, pairs: Sequence[tuple[str, str]], task: str) -> list[Vectors]:
        """What the model sees of the second text contradicting the first."""
        known = {pair: self._shelf.get("\n".join(pair)) or b"" for pair in pairs}
        if new := [pair for pair, verdict in known.items() if not verdict]:
            encoder, classifier = self._encoder, shipped_classifier(self._language)
            pool = ThreadPoolExecutor(self._threads)
            try:
                with progress(task, len(new)) as advance:
                    vectors = pool.map(lambda pair: encoder.encode(*pair), new)
                    for pair, vector in zip(new, vectors, strict=True):
                        known[pair] = classifier.reading(vector).tobytes()
                        self._shelf.put("\n".join(pair), known[pair])
                        advance(1)
            finally:
                pool.shutdown(cancel_futures=True)
        return [np.frombuffer(known[pair], np.float32) for pair in pairs]

    @cached_property
    def _encoder(self) -> PairEncoder:
        return PairEncoder(self._language)
