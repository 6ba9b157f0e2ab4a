"""What a word's making says about its use: nouns from verbs, and adjectives that name kinds."""

import re

from ontogen.language.compounds import PARTICLE
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.options import Language

_UNLISTED = 15.0
_RARE = 13.0
_VERY_COMMON = 7.0
# Each ending of an English noun, with the endings that its verb may have in its place.
_ENGLISH_NOMINALS = {
    "ication": ("y", "icate"),
    "ation": ("", "e", "ate"),
    "ition": ("", "e"),
    "ption": ("be", "pt", "e"),
    "ction": ("ct", "ce"),
    "ssion": ("t", "ss"),
    "sion": ("de", "se", "t", "d"),
    "ntion": ("nt", "ne"),
    "tion": ("te", "t"),
    "ment": ("",),
    "ance": ("", "e"),
    "ing": ("", "e"),
    "al": ("", "e"),
    "ure": ("", "e"),
}
_IRREGULAR_NOMINALS = {
    "en": frozenset(
        """
        analysis arrival birth change conduct delivery departure discovery ease growth help increase
        loss maintenance receipt reception recovery repair return reuse start stop touch transfer
        usage
        """.split()
    ),
    "de": frozenset(
        """
        ablauf anlauf aufbau ausbau ausfall austausch einbau einsatz empfang erhalt erwerb gebrauch
        umgang verlust versand verzicht wechsel
        """.split()
    ),
}
_GERMAN_ADVERB = re.compile(
    "(?:hin|her|dar)(?:an|auf|aus|durch|ein|unter|über|zu)?|still|fest|frei|los|weg|bereit|offen"
    "|instand|zusammen|weiter|hoch|fort|wahr|sicher|(?:rück|vor|auf|ab)wärts"
)
_KIND_ENDINGS = {
    "en": ("al", "ic", "ary", "ory", "ar", "less", "nous", "eous", "rous"),
    "de": ("isch", "al", "är"),
}


def noun_lead(word: str) -> float:
    """Positive for an English word that is more often a noun than a verb."""
    known = dictionary("en")
    return known.verbs.get(word, _UNLISTED) - known.nouns.get(word, _UNLISTED)


def is_only_a_verb(word: str) -> bool:
    """Whether an English base form is a common verb, or a prefix with one, and nothing else."""
    known = dictionary("en")
    if word in known.nouns or word in known.adjectives:
        return False
    return known.verbs.get(word.removeprefix("over"), UNKNOWN) < _RARE - 3 and word != "override"


def is_rarely_a_noun(word: str) -> bool:
    """Whether an English word is far more often a verb or an adjective: "discard", "short"."""
    known = dictionary("en")
    other = min(known.verbs.get(word, UNKNOWN), known.adjectives.get(word, UNKNOWN) - 1)
    return other + 2 < known.nouns.get(word, _UNLISTED + 1)


def is_no_noun(word: str) -> bool:
    """Whether an English word is only ever an adverb, an adjective or a verb: "optionally"."""
    known = dictionary("en")
    last = word.rpartition("-")[2]
    if word in known.listed:
        return False
    if word in known.nouns:
        return known.adjectives.get(word, UNKNOWN) + 4 < known.nouns[word]
    if last in known.nouns:
        return False
    if known.verbs.get(word, UNKNOWN) < _VERY_COMMON:
        return True
    stems = (last, last.removesuffix("ly"), last.removesuffix("er"), last.removesuffix("est"))
    return any(stem in known.adjectives for stem in stems) or last.endswith(("ally", "wise"))


def is_deverbal(noun: str, language: Language) -> bool:
    """Whether a lower-case noun retells a verb: "activation", "Anpassung"."""
    if noun in _IRREGULAR_NOMINALS[language]:
        return True
    verbs = dictionary(language).verbs
    if language == "de":
        if noun.endswith("ation"):
            return f"{noun[:-5]}ier" in verbs or noun.endswith("ikation")
        if noun.endswith(("nahme", "gabe")):
            return bool(PARTICLE.fullmatch(noun.removesuffix("nahme").removesuffix("gabe")))
        stem = noun.removesuffix("ung")
        return stem != noun and (_is_german_verb(stem) or _is_german_verb(f"{stem[:-1]}el"))
    return any(
        len(stem := noun[: -len(ending)]) > 2 and stem + replacement in verbs
        for ending, replacements in _ENGLISH_NOMINALS.items()
        if noun.endswith(ending)
        for replacement in replacements
    )


def is_german_infinitive(word: str) -> bool:
    """Whether a lower-case word could be a verb, with or without particles: wiedereinspielen."""
    return word.endswith(("en", "ern", "eln")) and _is_german_verb(word[:-1].removesuffix("e"))


def _is_german_verb(stem: str) -> bool:
    verbs = dictionary("de").verbs
    if stem in verbs or (stem.endswith("ier") and len(stem) > 6):
        return True
    fronts = (pattern.match(stem) for pattern in (_GERMAN_ADVERB, PARTICLE))
    return len(stem) < 40 and any(
        front and _is_german_verb(stem[front.end() :]) for front in fronts
    )


def names_a_kind(adjective: str, language: Language) -> bool:
    """Whether an adjective classifies, as "hydraulic" does, and "parking" in "parking brake"."""
    if language == "en" and adjective.endswith("ing"):
        known = dictionary("en")
        return min(known.nouns.get(adjective, _RARE), _RARE) <= known.adjectives.get(
            adjective, UNKNOWN
        )
    if language == "en" and adjective.endswith("ive"):
        return dictionary("en").adjectives.get(adjective, UNKNOWN) > _RARE - 2
    return adjective.endswith(_KIND_ENDINGS[language]) and not adjective.endswith(
        ("specific", "spezifisch")
    )
