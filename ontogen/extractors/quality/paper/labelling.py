"""The paper's first step: labels for training, from the cosine to each class's term list."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from ontogen.extractors.quality.paper.terms import class_terms
from ontogen.language.thesauri import Thesaurus
from ontogen.language.words import TaggedWords
from ontogen.options import Language

LABELLING_THRESHOLD = 0.05
_CONTENT_WORDS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


def terms_of(words: TaggedWords) -> list[str]:
    pairs = zip(words.lemmas, words.classes, strict=True)
    return [lemma for lemma, tag in pairs if tag in _CONTENT_WORDS and lemma[:1].isalpha()]


def term_weighting(**settings: Any) -> TfidfVectorizer:
    """TF-IDF for sentences that are lists of terms already."""
    return TfidfVectorizer(analyzer=list, **settings)


def label_automatically(
    sentences: Sequence[Sequence[str]], language: Language, thesauri: Sequence[Thesaurus]
) -> NDArray[np.bool_]:
    """Return a row for each sentence and a column for each class."""

    @cache
    def enriched(term: str) -> list[str]:
        """With the synonyms and hypernyms of its first sense."""
        senses = [
            related
            for thesaurus in thesauri
            for sense in thesaurus.senses(term, language)[:1]
            for related in (sense, *thesaurus.hypernyms(sense))
        ]
        return sorted({term} | {word.lower() for sense in senses for word in sense.words})

    documents = [
        [word for term in terms for word in enriched(term)]
        for terms in (*sentences, *class_terms(language))
    ]
    weights = term_weighting().fit_transform(documents)
    cosines = weights[: len(sentences)] @ weights[len(sentences) :].T
    return np.asarray(cosines.toarray() >= LABELLING_THRESHOLD)
