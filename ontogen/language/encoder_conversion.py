"""Converts a BERT sentence encoder from safetensors to CTranslate2's int8 format."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

# Single letters stay, since µ, Ω and Δ are units and symbols.
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u2e80-\ud7ff\ufb50-\ufdff]{2}")


def convert_encoder(files: Sequence[Path], folder: Path) -> None:
    from ctranslate2 import specs
    from safetensors.numpy import load_file

    configuration_file, tokenizer_file, weights_file = files
    configuration = json.loads(configuration_file.read_bytes())
    weights = load_file(weights_file)
    tokenizer = json.loads(tokenizer_file.read_bytes())
    embeddings = weights["embeddings.word_embeddings.weight"]
    if tokenizer["model"]["type"] == "Unigram":
        embeddings = embeddings[drop_other_scripts(tokenizer)]

    def fill_linear(layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        layer.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def fill_norm(layer: Any, name: str) -> None:
        layer.gamma = weights[f"{name}.LayerNorm.weight"]
        layer.beta = weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        configuration["num_hidden_layers"],
        configuration["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = embeddings
    # Every token is of type 0, so that embedding is added to the positions once.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        projections = (f"{name}.attention.self.{role}" for role in ("query", "key", "value"))
        fill_linear(layer.self_attention.linear[0], *projections)
        fill_linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        fill_norm(layer.self_attention.layer_norm, f"{name}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{name}.output")

    model = specs.TransformerEncoderModelSpec(encoder)
    # The encoder is given token numbers, so the vocabulary only has to have the right size.
    model.register_vocabulary([str(number) for number in range(len(embeddings))])
    model.config.layer_norm_epsilon = configuration["layer_norm_eps"]
    model.config.unk_token = "0"
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(folder))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer), "utf-8")


def drop_other_scripts(tokenizer: dict[str, Any]) -> list[int]:
    """Leave out the word pieces that no Latin text has, and return the old numbers of the rest.

    They are over half of the multilingual vocabulary, and of the time that it takes to load.
    """
    pieces = tokenizer["model"]["vocab"]
    kept = [n for n, (piece, _) in enumerate(pieces) if not _OTHER_SCRIPT.search(piece)]
    tokenizer["model"]["vocab"] = [pieces[number] for number in kept]
    for token in tokenizer["added_tokens"]:
        token["id"] = kept.index(token["id"])
    return kept
