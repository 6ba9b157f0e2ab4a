"""Words that look like terms and are none: identifiers, people's names, the other language."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from ontogen.extractors.concepts.spelling import fold
from ontogen.extractors.concepts.surroundings import is_number_word
from ontogen.language.dictionary import dictionary
from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.language.function_words import FUNCTION_WORDS
from ontogen.language.inflection import english_noun, german_noun
from ontogen.language.modality import AUXILIARIES
from ontogen.options import Language

_NUMBERED = re.compile(r"([^\W\d_]+(?:[-_][^\W\d_]+)*)[-_ ]?(\d[\d.-]*[a-z]?)")
_SERIES = 3
_PEOPLE = (
    "John Smith",
    "Maria Garcia",
    "Thomas Müller",
    "Anna Schneider",
    "Wei Chen",
    "Amit Patel",
)
_OTHER_NAMES = ("Microsoft Excel", "Google Chrome", "Apache Tomcat", "Siemens Simatic", "New York")


def stray_terms(
    terms: Collection[str], identifiers: Collection[str], language: Language, encoders: Encoders
) -> set[str]:
    return {
        *_identifiers(terms, identifiers, language),
        *(term for term in terms if term.isalpha() and _is_foreign(term, language)),
        *_people(terms, language, encoders),
    }


def _identifiers(
    terms: Collection[str], identifiers: Collection[str], language: Language
) -> Iterator[str]:
    """Those of this build, those made like them, and any series such as LF10, LF20, LF30."""
    own = {fold(name, language) for name in identifiers if not name.isalpha()}
    prefixes = {found[1] for name in identifiers if (found := _NUMBERED.fullmatch(name))}
    series: dict[str, list[re.Match[str]]] = defaultdict(list)
    for term in terms:
        if found := _NUMBERED.fullmatch(term):
            series[found[1]].append(found)
            # With requirements R1 and R2, a lone letter may still name a resistor R7.
            if fold(term, language) in own or (len(found[1]) > 1 and found[1] in prefixes):
                yield term
    for prefix, members in series.items():
        is_code = prefix.isupper() and (len(prefix) > 1 or "-" in members[0][0])
        numbers = [member[2] for member in members]
        counts = "1" in numbers and all(member[0][len(prefix)] != "-" for member in members)
        in_tens = all(number.endswith("0") for number in numbers)
        is_long = any("-" in m[0] or len(m[2]) > 2 for m in members) or len(numbers) >= 10
        if is_code and len(members) >= _SERIES and not counts and (in_tens or is_long):
            yield from (member[0] for member in members)


def _is_foreign(word: str, language: Language) -> bool:
    """Nouns are borrowed, but "One", "Shall" and "Und" only stray in."""
    other: Language = "en" if language == "de" else "de"
    lower, own = word.lower(), dictionary(language)
    if word.isupper() or lower in own.nouns or lower in own.listed:
        return False
    if f"{other}:{lower}" in FUNCTION_WORDS | AUXILIARIES:
        return True
    return is_number_word(lower, other)


def _people(terms: Collection[str], language: Language, encoders: Encoders) -> Iterator[str]:
    """The encoder tells the names of people from those of products and places."""
    known = dictionary(language)
    base = english_noun if language == "en" else german_noun

    def may_be_name(words: list[str]) -> bool:
        is_titled = 1 < len(words) < 4 and words[0].istitle() and words[-1].istitle()
        return (
            is_titled and all(map(str.isalpha, words)) and base(words[0]).lower() not in known.nouns
        )

    if names := sorted(term for term in terms if may_be_name(term.split())):
        vectors, people, others = (
            encoders.encode(texts, ENCODER_OF[language]) for texts in (names, _PEOPLE, _OTHER_NAMES)
        )
        leads = vectors @ (people.mean(axis=0) - others.mean(axis=0))
        yield from (name for name, lead in zip(names, leads, strict=True) if lead > 0.08)
