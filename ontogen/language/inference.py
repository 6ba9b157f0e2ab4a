"""Vectors for pairs of sentences, from a DeBERTa model that was trained to find contradictions."""

import os

import numpy as np

from ontogen.language.downloads import Download, Model, loading
from ontogen.language.encoder import Vectors
from ontogen.language.inference_conversion import GRAPH, HEADS, SPAN, convert_inference_model
from ontogen.options import Language

# Up to 128 tokens, DeBERTa's relative positions are plain distances, which the graph relies on.
_MOST_TOKENS_EACH = 63
_MOST_CHARACTERS = 1000


def _pinned(name: str, revision: str, *hashes: str) -> Model:
    base = f"https://huggingface.co/MoritzLaurer/{name}/resolve/{revision}"
    files = ("tokenizer.json", "model.safetensors")
    downloads = [Download(f"{base}/{file}", sha) for file, sha in zip(files, hashes, strict=True)]
    return Model(f"{name}-{revision[:8]}-int8", downloads, convert_inference_model)


INFERENCE_MODELS: dict[Language, Model] = {
    "en": _pinned(
        "DeBERTa-v3-base-mnli-fever-anli",
        "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
        "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
        "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    ),
    "de": _pinned(
        "mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
        "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
        "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
        "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
    ),
}


class PairEncoder:
    """Each call uses one core, and threads may call at once."""

    def __init__(self, language: Language) -> None:
        # Its makers' builds report on their use unless this is set before the import.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        with loading(INFERENCE_MODELS[language]) as folder:
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(
                folder / GRAPH, options, providers=["CPUExecutionProvider"]
            )
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()

    def encode(self, premise: str, hypothesis: str) -> Vectors:
        """The mean state of the pair's tokens. It does not depend on any other pair."""
        start, *first, end = self._tokenizer.encode(premise[:_MOST_CHARACTERS]).ids
        _, *second, _ = self._tokenizer.encode(hypothesis[:_MOST_CHARACTERS]).ids
        tokens = [start, *first[: _MOST_TOKENS_EACH - 1], end, *second[:_MOST_TOKENS_EACH], end]
        places = np.arange(len(tokens), dtype=np.int64)
        distances = places[:, None] - places + len(tokens) - 1
        inputs = {
            "tokens": np.array(tokens, np.int64),
            "nearest": np.array([SPAN - len(tokens) + 1], np.int64),
            "farthest": np.array([SPAN + len(tokens)], np.int64),
            "distances": np.tile(distances, (HEADS, 1, 1)),
        }
        return np.asarray(self._session.run(None, inputs)[0], np.float32)
