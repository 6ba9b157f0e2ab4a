"""Sentence vectors from two MiniLM models on CTranslate2."""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ontogen.cache import Cache, Shelf
from ontogen.language.downloads import Download, Model, identity, loading, model_folder
from ontogen.language.encoder_conversion import convert_encoder
from ontogen.options import Language

Vectors = NDArray[np.float32]
EncoderName = Literal["english", "multilingual"]
# Texts of one length, each with its tokens.
_Batch = dict[str, list[int]]

DIMENSIONS = 384
ENCODER_OF: dict[Language, EncoderName] = {"en": "english", "de": "multilingual"}
_MOST_TOKENS: dict[EncoderName, int] = {"english": 256, "multilingual": 128}
# Larger batches outgrow the processor's cache, and take a fifth longer.
_TOKENS_PER_BATCH = 384


def _pinned(name: str, revision: str, *hashes: str) -> Model:
    base = f"https://huggingface.co/sentence-transformers/{name}/resolve/{revision}"
    files = ("config.json", "tokenizer.json", "model.safetensors")
    downloads = [Download(f"{base}/{file}", sha) for file, sha in zip(files, hashes, strict=True)]
    return Model(f"{name}-{revision[:8]}-latin-int8", downloads, convert_encoder)


ENCODER_MODELS: dict[EncoderName, Model] = {
    "english": _pinned(
        "all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    ),
    "multilingual": _pinned(
        "paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    ),
}


class _Encoder:
    def __init__(self, name: EncoderName, threads: int) -> None:
        # It leaves these instructions unused unless told, though they save a fifth of the time.
        if "X86_V4" in np.show_config("dicts").get("SIMD Extensions", {}).get("found", ()):
            os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
        import ctranslate2
        from tokenizers import Tokenizer, Truncation

        with loading(ENCODER_MODELS[name]) as folder:
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._model = ctranslate2.Encoder(
                str(folder), compute_type="int8", inter_threads=threads, intra_threads=1
            )
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=_MOST_TOKENS[name])
        self._tokenizer = tokenizer.compile()

    def batches(self, texts: Iterable[str]) -> Iterator[_Batch]:
        """Only texts of one length go together: padding costs time and would move the vectors."""
        by_length = defaultdict(list)
        for text in texts:
            tokens = list(self._tokenizer.encode(text).ids)
            by_length[len(tokens)].append((text, tokens))
        for length, alike in sorted(by_length.items()):
            size = max(1, _TOKENS_PER_BATCH // length)
            yield from (dict(alike[start : start + size]) for start in range(0, len(alike), size))

    def encode(self, tokens: list[list[int]]) -> Vectors:
        means = np.asarray(self._model.forward_batch(tokens).last_hidden_state).mean(axis=1)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True))


class Encoders:
    """Loads each encoder on first use, and encodes no text twice."""

    def __init__(self, threads: int = 1, cache: Cache | None = None) -> None:
        self._cache = cache or Cache()
        self._shelves: dict[tuple[str, EncoderName], Shelf] = {}
        self._threads = threads
        self._loaded: dict[EncoderName, _Encoder] = {}
        self._known: dict[EncoderName, dict[str, Vectors]] = {name: {} for name in ENCODER_MODELS}
        self._asked_for: dict[EncoderName, set[str]] = {name: set() for name in ENCODER_MODELS}
        self._under_way: set[str] = set()
        self._loading = threading.Lock()

    def encode(self, texts: Sequence[str], name: EncoderName) -> Vectors:
        """Return one unit vector for each text. It does not depend on the other texts."""
        self._asked_for[name].update(texts)
        # Those that are being encoded ahead come last, by when they are likely to be known.
        self._learn([text for text in texts if text not in self._under_way], name, self._threads)
        self._learn(texts, name, self._threads)
        known = self._known[name]
        return np.array([known[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def shelf(self, what: str, name: EncoderName) -> Shelf:
        """Where to keep what is worked out from this encoder's vectors."""
        with self._loading:
            if (what, name) not in self._shelves:
                model = identity(ENCODER_MODELS[name])
                self._shelves[what, name] = self._cache.shelf(f"{name}-{what}", model)
            return self._shelves[what, name]

    @contextmanager
    def working_ahead(
        self, wanted: Mapping[EncoderName, Collection[str]]
    ) -> Iterator[Callable[[], object]]:
        """Encode these texts beside the block, from the moment that it calls what is yielded.

        CTranslate2 releases the interpreter lock, so this fills cores that would stand idle.
        """
        stop = threading.Event()

        def takes_on(name: EncoderName, text: str) -> bool:
            if stop.is_set() or text in self._asked_for[name]:
                return False
            self._under_way.add(text)
            return True

        def work() -> None:
            for name, texts in wanted.items():
                self._learn(sorted(texts), name, self._threads - 1, partial(takes_on, name))

        for name in (name for name, texts in wanted.items() if texts):
            model_folder(ENCODER_MODELS[name])
        with ThreadPoolExecutor(1) as background:
            # A failure there comes again, and is raised, when the vectors are asked for.
            try:
                yield lambda: self._threads > 1 and background.submit(work)
            finally:
                stop.set()

    def _learn(
        self,
        texts: Sequence[str],
        name: EncoderName,
        threads: int,
        takes_on: Callable[[str], bool] = lambda _: True,
    ) -> None:
        known = self._known[name]
        if not (unknown := [text for text in dict.fromkeys(texts) if text not in known]):
            return
        shelf, new = self.shelf("vectors", name), []
        for text in unknown:
            if stored := shelf.get(text):
                known[text] = np.frombuffer(stored, np.float32)
            else:
                new.append(text)
        if not new:
            return
        with self._loading:
            if name not in self._loaded:
                self._loaded[name] = _Encoder(name, self._threads)
        encoder = self._loaded[name]

        def learn(batch: _Batch) -> None:
            if due := [text for text in batch if text not in known and takes_on(text)]:
                vectors = encoder.encode([batch[text] for text in due])
                for text, vector in zip(due, vectors, strict=True):
                    shelf.put(text, stored := vector.tobytes())
                    known[text] = np.frombuffer(stored, np.float32)

        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(learn, encoder.batches(new)))
