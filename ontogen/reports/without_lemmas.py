"""What the words alone tell of a clause. Format version 1 and `--method paper` store no lemmas."""

from collections.abc import Collection, Iterable

from ontogen.extractors.parts.grammar.verbs import RESTRICTIONS
from ontogen.extractors.parts.model import Detail, Restriction
from ontogen.language.function_words import FUNCTION_WORDS, PARTICLES, PREPOSITIONS
from ontogen.language.modality import AUXILIARIES, NEGATIONS
from ontogen.language.morphology import stem
from ontogen.language.phrases import keys
from ontogen.language.quantities import read_tokens
from ontogen.language.tokens import Token
from ontogen.options import Language

_MARKS: dict[str, Restriction] = {
    **RESTRICTIONS,
    **dict.fromkeys(keys(en="able capable possible", de="fähig möglich"), "able"),
    **dict.fromkeys(keys(en="or", de="oder"), "or"),
}
# These stand beside a number, whose operator has taken them in.
_COMPARING = keys(
    en="faster slower longer shorter higher lower greater earlier later",
    de="schneller länger kürzer höher größer kleiner frühestens spätestens lang",
)
_POINTING = keys(en="this these", de="diese dieser dieses diesen diesem")
_GRADING = _COMPARING | FUNCTION_WORDS
_SILENT = FUNCTION_WORDS | AUXILIARIES | NEGATIONS | frozenset(_MARKS)
_UNNAMED = _SILENT - _POINTING


def phrase_words(text: str, language: Language) -> tuple[str, ...]:
    words = _words(text, language)
    content = [w.low for w in words if w.key not in _UNNAMED and not w.quantity]
    return tuple(content or [word.low for word in words[:1]])


def restrictions_in(text: str, language: Language) -> frozenset[Restriction]:
    return frozenset(_MARKS[word.key] for word in _words(text, language) if word.key in _MARKS)


def details_in(
    text: str, language: Language, known: Iterable[str], negative: bool, numbers: Collection[object]
) -> tuple[Detail, ...]:
    """The words besides the `known` ones and the values' `numbers`, by their preposition."""
    spent = {stem(word, language) for phrase in known for word in phrase.split()}
    groups: list[tuple[str, list[str]]] = [("", [])]
    words = _words(text, language)
    for word, following in zip(words, [*words[1:], None], strict=False):
        own = stem(word.low, language)
        is_last = following is None or following.key in AUXILIARIES
        if word.key in PREPOSITIONS and not (is_last and word.key in PARTICLES):
            groups.append((word.low, []))
        elif word.key in NEGATIONS:
            grades = following and following.key in _GRADING
            if groups[-1][0] and not (negative or grades):
                groups[-1][1].append("nicht" if word.german else "not")
        elif word.quantity:
            groups[-1][1].extend([] if word.quantity.value in numbers else [word.low])
        elif not any(_is_form_of(own, other, word) for other in spent):
            tells = word.key in PARTICLES or word.key in _POINTING or word.key not in _SILENT
            if tells and not (numbers and word.key in _COMPARING):
                groups[-1][1].append(word.low)
    return tuple(Detail(marker, tuple(found)) for marker, found in groups if found)


def _is_form_of(own: str, known: str, word: Token) -> bool:
    """A German verb may stand apart from its particle: "schaltet ... ein"."""
    if own == known or not word.german or not word.text.islower():
        return own == known
    return known.startswith(word.low) if word.key in PARTICLES else known.endswith(own)


def _words(text: str, language: Language) -> list[Token]:
    return [token for token in read_tokens(text, language) if token.is_word]
