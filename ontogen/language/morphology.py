"""Stems for comparing words, and the base forms of verbs. `inflection` has those of nouns."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from ontogen.language.function_words import PARTICLES
from ontogen.language.modality import AUXILIARIES, BE
from ontogen.language.phrases import spelled_out
from ontogen.options import LANGUAGE_NAMES, Language

if TYPE_CHECKING:
    from ontogen.language.parsed import Word

# Nothing longer is a word, and the limit keeps caches small.
LONGEST_WORD = 60

_ENGLISH_IRREGULAR = dict(
    pair.split(":")
    for pair in """
        sent:send shown:show kept:keep held:hold written:write given:give taken:take made:make
        lit:light hidden:hide forbidden:forbid driven:drive chosen:choose begun:begin built:build
        found:find lost:lose fallen:fall risen:rise frozen:freeze withdrawn:withdraw
        overwritten:overwrite
    """.split()
)
# Here "ge" is part of the verb, and no sign of its participle.
_STEMS_WITH_GE = tuple(
    "geben gehen gehör gewähr gefähr genehm gestalt gestatt genüg gener gebrauch gelang gewinn "
    "gelt".split()
)
# What is left of irregular verbs when a regular ending is taken off, and what it should be.
_MIXED_STEMS = {
    "trit": "tret",
    "tritt": "tret",
    "brich": "brech",
    "gib": "geb",
    "wirf": "werf",
    "triff": "treff",
    "läss": "lass",
    "läuf": "lauf",
    "fähr": "fahr",
    "nimm": "nehm",
    "brach": "bring",
    "kann": "kenn",
    "nann": "nenn",
    "sand": "send",
    "wand": "wend",
}
# The same for participles in -en.
_STRONG_STEMS = {
    "bot": "biet", "broch": "brech", "bund": "bind", "fund": "find", "gang": "geh",
    "griff": "greif", "hob": "heb", "lor": "lier", "mied": "meid", "nomm": "nehm",
    "schied": "scheid", "schloss": "schließ", "schob": "schieb", "schrieb": "schreib",
    "schritt": "schreit", "sproch": "sprech", "stand": "steh", "stieg": "steig", "sunk": "sink",
    "trieb": "treib", "troff": "treff", "wich": "weich", "wies": "weis", "worf": "werf",
    "zog": "zieh", "zwung": "zwing", "blieb": "bleib", "gonn": "ginn", "lieh": "leih",
}  # fmt: skip
_VERB_ENDING = re.compile(r"(?<=\w{3})(?:(?:e?t){1,2}|(?<=[lr])n)$")


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """Equal for spellings that differ in case, or in umlauts and ß spelled out."""
    return spelled_out(word[:LONGEST_WORD].casefold())


@lru_cache(maxsize=1 << 17)
def stem(word: str, language: Language) -> str:
    """Equal for the forms of one word, from the word alone: "geschlossen", "schließt"."""
    lower = word.lower()
    if not lower.isalpha() or len(lower) > LONGEST_WORD:
        return lower
    if language == "en":
        return str(_snowball("en").stemWord(_ENGLISH_IRREGULAR.get(lower, lower)))
    if word.islower():
        lower = _without_infix(_regular(lower))
    # The second pass takes the ending that a verb's -t hid: "speichert", "speichern".
    for _ in range(2):
        lower = _VERB_ENDING.sub("", _snowball("de").stemWord(lower))
    return lower


@cache
def _snowball(language: Language) -> Any:
    from Stemmer import Stemmer

    # `stem` keeps the cache.
    return Stemmer(LANGUAGE_NAMES[language].lower(), 0)


def _regular(verb: str) -> str:
    """A German strong verb with the stem of its infinitive."""
    if verb.endswith("en"):
        return _mended(verb[:-2], _STRONG_STEMS) + "en"
    if verb.endswith("t") and (mended := _mended(verb[:-1], _MIXED_STEMS)) != verb[:-1]:
        return mended + "en"
    return verb


def _without_infix(verb: str) -> str:
    """ "Abgeschaltet" and "abzuschalten" as "abschalten", but "angeben" as it is."""
    for infix in ("zu", "ge"):
        place = verb.find(infix, 2 if infix == "zu" else 0)
        particle, rest = verb[:place], verb[place + 2 :]
        is_infix = place == 0 or (place > 0 and f"de:{particle}" in PARTICLES)
        if is_infix and len(rest) > 3 and not (infix + rest).startswith(_STEMS_WITH_GE):
            return particle + rest
    return verb


def verb_lemma(verb: Word) -> str:
    """The infinitive of a parsed verb."""
    if verb.key in BE:
        return "sein" if verb.german else "be"
    if verb.german:
        return _german_lemma(verb)
    head, hyphen, _ = verb.low.rpartition("-")
    return head + hyphen + verb.token.lemma_.lower()


def is_zu_infinitive(word: Word) -> bool:
    particle, zu, verb = word.low.partition("zu")
    return word.tag == "VVIZU" or (
        bool(zu)
        and f"de:{particle}" in PARTICLES
        and verb.endswith("n")
        and word.pos != "ADJ"
        and word.text.islower()
    )


def _german_lemma(verb: Word) -> str:
    """The lemmatiser knows few technical verbs, but those are nearly all regular."""
    if is_zu_infinitive(verb):
        infix = verb.low.find("zu", 2)
        return verb.low[:infix] + verb.low[infix + 2 :] if infix > 0 else verb.low
    lemma: str = verb.token.lemma_.lower()
    root = verb.low.removesuffix("t").removesuffix("e")
    if verb.low.endswith("en") and verb.key not in AUXILIARIES:
        lemma = _mended(verb.low[:-2], _STRONG_STEMS) + "en"
    elif verb.low.endswith(("eln", "ern")):
        return verb.low
    elif not lemma.endswith("n") or (verb.finite and root.endswith(tuple(_MIXED_STEMS))):
        root = _mended(root, _MIXED_STEMS)
        lemma = root + ("n" if root.endswith(("el", "er")) and not root.endswith("ier") else "en")
    # It also keeps the "ge" of some participles: "nachgefüllen".
    particle, ge, rest = lemma.partition("ge")
    marks_participle = ge and not (ge + rest).startswith(_STEMS_WITH_GE) and len(rest) > 4
    prefixed = f"de:{particle}" in PARTICLES
    return (
        particle + rest
        if marks_participle and (prefixed or (verb.is_participle and not particle))
        else lemma
    )


def _mended(root: str, table: dict[str, str]) -> str:
    cut = next((cut for cut in table if root.endswith(cut)), None)
    return root.removesuffix(cut) + table[cut] if cut else root
