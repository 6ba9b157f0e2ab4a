"""Faults in how a sentence is built, which show in its words alone."""

import re

from ontogen.language.function_words import ARTICLES
from ontogen.language.modality import FINITE_BE, MODALS
from ontogen.language.phrases import keys, phrases
from ontogen.language.tokens import Token, tokenise
from ontogen.options import Language

_CUES = phrases(
    en="if, when, whenever, while, unless, as soon as, as long as, in case, in the event",
    de="wenn, falls, sobald, solange, sofern, nachdem",
)
# Only with an article each are the three surely items of one list.
_ITEMS: dict[Language, tuple[str, str, str]] = {
    "en": ("and", "or", r"(?:the|an?) \w+(?: \w+){0,2}"),
    "de": ("und", "oder", r"(?:d(?:er|ie|as|e[mn])|ein\w*) (?:[a-zäöü]\w+ )?[A-ZÄÖÜ][\w-]+"),
}
_MIXED = {
    language: re.compile(rf"\b{item} (?:{both} {item} {either}|{either} {item} {both}) {item}")
    for language, (both, either, item) in _ITEMS.items()
}
_AND_OR = re.compile(r"\b(?:and ?/ ?or|und ?/ ?oder)\b")
_GROUPING = re.compile(r"\b(?:either|both|between|whether|entweder|sowohl|zwischen)\b")
_GROUPING_REACH = 60
# German "es" opens a sentence without meaning anything, and so is not among them.
_PRONOUNS = keys(en="it they this these he she", de="er sie dies diese dieser dieses")
# "It shall be possible to" and "it is required that" point ahead.
_POINTING_AHEAD = re.compile(r"\b(?:be|is)(?: \w+){1,3}(?:,| (?:to|that|for|whether|if)\b)")
_OPENING = 200


def and_or(text: str) -> str:
    return found[0] if (found := _AND_OR.search(text)) else ""


def mixed_list(text: str, language: Language) -> str:
    """Three short items, as in "the horn and the lamp or the buzzer"."""
    if not (mixed := _MIXED[language].search(text)):
        return ""
    before = text[max(0, mixed.start() - _GROUPING_REACH) : mixed.end()]
    return "" if _GROUPING.search(before) else mixed[0]


def breaks_off(clause: str, whole: str, language: Language) -> bool:
    """Whether the text ends in this clause before its verb: "the ECU shall"."""
    if not whole.rstrip(" .…").endswith(clause):
        return False
    words = _words(clause, language)
    if language == "de" and len(words) == 3:
        return words[0].key in MODALS and words[1].key in ARTICLES
    return not words or (language == "en" and words[-1].key in MODALS)


def opening_pronoun(text: str, language: Language) -> str:
    """A pronoun as the subject with no noun before it: "It shall", "If this is"."""
    words = _words(text[:40], language)
    cue = _CUES.starting(words, 0)
    pronoun, verb = [*words[cue[1] if cue else 0 :], None, None][:2]
    if not (pronoun and verb and pronoun.key in _PRONOUNS) or pronoun.text.isupper():
        return ""
    if verb.key not in MODALS and verb.key not in FINITE_BE:
        return ""
    return "" if pronoun.low == "it" and _POINTING_AHEAD.search(text[:_OPENING]) else pronoun.text


def _words(text: str, language: Language) -> list[Token]:
    return [token for token in tokenise(text, language) if token.is_word]
