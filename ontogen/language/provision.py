"""Fetching every model ahead of its use, and again if it is damaged."""

from functools import partial
from pathlib import Path

from ontogen.language.downloads import models_folder, provide
from ontogen.language.encoder import ENCODER_MODELS, ENCODER_OF, Encoders
from ontogen.language.inference import INFERENCE_MODELS, PairEncoder
from ontogen.language.parser import PARSER_MODELS, load_parser
from ontogen.language.thesauri.published import THESAURUS_MODELS, THESAURUS_OF, open_published
from ontogen.options import Language


def provide_models(only: Language | None, thesauri: bool) -> Path:
    languages = [only] if only else list(PARSER_MODELS)
    for language in languages:
        encoder = ENCODER_OF[language]
        provide(PARSER_MODELS[language], partial(load_parser.__wrapped__, language))
        provide(ENCODER_MODELS[encoder], partial(Encoders().encode, ["door"], encoder))
        provide(INFERENCE_MODELS[language], partial(PairEncoder, language))
    for name in (THESAURUS_OF[language] for language in languages):
        if thesauri or (models_folder() / THESAURUS_MODELS[name].name).exists():
            provide(THESAURUS_MODELS[name], partial(open_published, name))
    return models_folder()
