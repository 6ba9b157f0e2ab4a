"""The paper's noun phrase chunks."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from ontogen.language.units import is_unit
from ontogen.options import Language, Method

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

ChunkObservation = tuple[str, ...]

GRAMMAR = """
    NP: {<JJ>+<NNP>+}
        {<NN>*<NNP>+<NN>*}
        {<JJ>+<NN>+}
        {<NN><NN>}
"""
_PASSES = 10
# The grammar's patterns take quadratic time on one endless run of nouns or adjectives.
_MOST_WORDS = 200
_PENN_TAGS: dict[Language, dict[str, str]] = {
    "en": {"JJ": "JJ", "NN": "NN", "NNP": "NNP"},
    "de": {"ADJA": "JJ", "NN": "NN", "NE": "NNP"},
}
# The paper keeps just this one of the stop words.
_NOT = {"not", "nicht"}
# spaCy's stop lists hold words such as "front", "side" and "top", and NLTK's does not.
_OPEN_CLASSES = {"NOUN", "PROPN", "ADJ", "VERB", "NUM"}


def observe_chunks(doc: Doc, language: Language, method: Method) -> ChunkObservation:
    if method != "paper":
        return ()
    chunks: list[str] = []
    for sentence in doc.sents:
        tagged = _tagged([token for token in sentence if not token.is_space], language)
        for start in range(0, len(tagged), _MOST_WORDS):
            chunks += chunk_words(tagged[start : start + _MOST_WORDS])
    return tuple(chunks)


def chunk_words(tagged: list[tuple[str, str]]) -> list[str]:
    """Apply the grammar to the words of a sentence with their Penn tags."""
    phrases = _parser().parse(tagged).subtrees(lambda tree: tree.label() == "NP")
    return [" ".join(word for word, _ in phrase.leaves()) for phrase in phrases]


def _tagged(tokens: list[Token], language: Language) -> list[tuple[str, str]]:
    """Drop stop words, and rejoin "DC-link" and "MCM/ACM", which NLTK's tokeniser leaves whole."""
    words: list[tuple[str, str]] = []
    for place, token in enumerate(tokens):
        is_word = any(map(str.isalnum, token.text)) and not _is_unit_of_number(tokens, place)
        tag = _PENN_TAGS[language].get(token.tag_, "X") if is_word else "X"
        word = token.text if tag == "NNP" or not token.is_title else _cased(token, language)
        if _joins(tokens, place - 1) and words:
            words[-1] = (words[-1][0] + token.text, tag)
        elif _joins(tokens, place) and words:
            words[-1] = (words[-1][0] + token.text, words[-1][1])
        elif _joins(tokens, place + 1) or not _is_stop_word(token):
            words.append((word, tag))
    return words


def _is_unit_of_number(tokens: list[Token], place: int) -> bool:
    """The tagger takes "ms" and "V" for proper nouns, each of which would be a chunk."""
    return place > 0 and tokens[place - 1].like_num and is_unit(tokens[place].text.rstrip("."))


def _cased(token: Token, language: Language) -> str:
    return token.text if language == "de" and token.tag_ == "NN" else token.lower_


def _joins(tokens: list[Token], place: int) -> bool:
    return (
        0 < place < len(tokens) - 1
        and tokens[place].text in ("-", "/")
        and tokens[place - 1].idx + len(tokens[place - 1]) + 1 == tokens[place + 1].idx
    )


def _is_stop_word(token: Token) -> bool:
    return token.is_stop and token.pos_ not in _OPEN_CLASSES and token.lower_ not in _NOT


@cache
def _parser() -> Any:
    from nltk import RegexpParser

    return RegexpParser(GRAMMAR, loop=_PASSES)
