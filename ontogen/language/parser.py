"""spaCy's pipelines for English and German."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ontogen.language.downloads import Download, Model, loading
from ontogen.options import Language

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Doc

    from ontogen.language.word_rules import WordRules

_VERSION = "3.8.0"
_BATCH = 64
# spaCy takes quadratic time to peel signs off a run without spaces, so a long one stays whole.
_NO_WORD = re.compile(r"\S{200}")


def _unpack(files: Sequence[Path], folder: Path) -> None:
    """Take the pipeline, `site-packages/NAME/NAME-VERSION/`, out of a conda package."""
    from rattler.package_streaming import extract

    package = files[0].rename(files[0].with_suffix(".conda"))
    unpacked = package.with_name("unpacked")
    extract(package, unpacked)
    [pipeline] = unpacked.glob(f"site-packages/*/*-{_VERSION}")
    for entry in pipeline.iterdir():
        entry.rename(folder / entry.name)
    _drop_unused_strings(folder)


def _drop_unused_strings(folder: Path) -> None:
    """The German pipeline lists a million words, which each worker would take long to load.

    spaCy finds vectors by hash and learns a word's string on meeting it. Only the labels and
    the lemmatiser's edit trees need theirs beforehand.
    """
    import srsly
    from spacy.strings import hash_string  # type: ignore[attr-defined]

    trees, strings = folder / "lemmatizer/trees", folder / "vocab/strings.json"
    nodes = srsly.msgpack_loads(trees.read_bytes())["trees"] if trees.exists() else []
    needed = {value for node in nodes for value in node.values()}
    labels = srsly.read_json(folder / "meta.json")["labels"].values()
    needed.update(hash_string(label) for of_component in labels for label in of_component)
    srsly.write_json(strings, [s for s in srsly.read_json(strings) if hash_string(s) in needed])


def _pinned(name: str, sha256: str) -> Model:
    package = f"noarch/spacy-model-{name}-{_VERSION}-pyhd8ed1ab_0.conda"
    return Model(f"{name}-{_VERSION}", [Download(package, sha256, "conda-forge")], _unpack)


PARSER_MODELS: dict[Language, Model] = {
    "en": _pinned(
        "en_core_web_sm", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    "de": _pinned(
        "de_core_news_md", "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc"
    ),
}


@cache
def load_parser(language: Language) -> Pipeline:
    import spacy

    from ontogen.language.exact_products import ExactOps
    from ontogen.language.word_embedding import embed_each_word_once

    with loading(PARSER_MODELS[language]) as folder:
        pipeline = spacy.load(folder, exclude=["ner", "senter"])
    pipeline.tokenizer.token_match = _NO_WORD.match  # type: ignore[union-attr]
    embed_each_word_once(pipeline.get_pipe("tok2vec").model)  # type: ignore[attr-defined]
    operations = ExactOps()
    for _, component in pipeline.pipeline:
        if model := getattr(component, "model", None):
            for layer in model.walk():
                layer.ops = operations
    return pipeline


@cache
def _english_word_rules() -> WordRules:
    from ontogen.language.word_rules import WordRules

    return WordRules(load_parser("en"))


def parse(texts: Iterable[str], language: Language) -> Iterator[Doc]:
    if language != "en":
        return iter(load_parser(language).pipe(texts, batch_size=_BATCH))
    from ontogen.language.word_rules import COMPONENTS

    docs = list(load_parser(language).pipe(texts, batch_size=_BATCH, disable=COMPONENTS))
    _english_word_rules().apply(docs)
    return iter(docs)
