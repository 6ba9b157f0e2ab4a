"""Runs the parser's first layer once for each distinct word of a batch, and not for each token."""

from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

# All that the layer reads of a token follows from these.
_WORD: list[int | str] = ["ORTH", "NORM", "SPACY"]


def embed_each_word_once(tok2vec: Model[Any, Any]) -> None:
    embed = tok2vec.layers[0]
    tok2vec.layers[0] = Model(embed.name, _forward, layers=[embed])


def _forward(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[Any, Any]:
    tokens = np.concatenate([doc.to_array(_WORD) for doc in docs])
    numbers: dict[tuple[int, ...], int] = {}
    rows = [numbers.setdefault(word, len(numbers)) for word in map(tuple, tokens.tolist())]
    vocabulary = docs[0].vocab
    forms = [vocabulary.strings[form] for form, _, _ in numbers]
    words = Doc(vocabulary, forms, [bool(space) for _, _, space in numbers])
    for token, (_, norm, _) in zip(words, numbers, strict=True):
        token.norm_ = vocabulary.strings[norm]
    [vectors] = model.layers[0].predict([words])
    return np.split(vectors[rows], np.cumsum([len(doc) for doc in docs])[:-1]), None
