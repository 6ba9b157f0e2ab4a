"""What each requirement says, as bags of features that two requirements can share.

They need no parse, so a review gets the same ones from a built file as the build had.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache

from ontogen.extractors.concepts.model import Concept
from ontogen.language.compounds import Compounds
from ontogen.language.function_words import FUNCTION_WORDS
from ontogen.language.inflection import german_noun
from ontogen.language.modality import AUXILIARIES, MODALS, NEGATIONS, pattern_of
from ontogen.language.morphology import stem
from ontogen.language.phrases import keys
from ontogen.language.quantities import quantities_in
from ontogen.language.tokens import NAME_PIECES
from ontogen.options import Language
from ontogen.reachability import reachable
from ontogen.records import Requirement

TRANSLATED_AS = " ≈ "

_FILLERS = keys(de="auch dabei lassen lässt noch selbst")
_EMPTY = FUNCTION_WORDS | AUXILIARIES | NEGATIONS | _FILLERS
_MODAL = pattern_of(frozenset(MODALS))
_PHRASE_END = re.compile(r"[,.:;\n]")
_LONGEST_SUBJECT = 200
_NAME = re.compile(r"\w+(?:(?<=\d)[.,]\d+)*")


@dataclass(slots=True)
class Profile:
    """`words` are (stem, word as shown) pairs.

    `terms` are the requirement's concepts, or in the paper's method its chunks. `broader` leads
    from their parents back to them, and `implied` from each consequent of a rule that applies back
    to the rule.
    """

    requirement: Requirement
    terms: frozenset[str]
    words: list[tuple[str, str]] = field(default_factory=list)
    broader: dict[str, str] = field(default_factory=dict)
    implied: dict[str, str] = field(default_factory=dict)


def concept_profiles(
    concerns: Iterable[tuple[Requirement, Set[str]]],
    concepts: Mapping[str, Concept],
    parents: Mapping[str, Iterable[str]],
) -> list[Profile]:
    """Each requirement comes with the keys of its concepts, with or without their ancestors."""
    profiles = []
    for requirement, named in concerns:
        language = requirement.language
        own = sorted(named - reachable(named, lambda key: parents.get(key, ())))
        words = {word.lower(): word for key in own for word in _label(concepts[key], language)}
        found = [
            (stem_of(word, language), word) for word in content_words(requirement.text, language)
        ]
        # A concept's label adds the long form of an acronym, and the main one of its synonyms.
        written = dict(found)
        found += [
            (s, word) for word in words.values() if (s := stem_of(word, language)) not in written
        ]
        broader = {parent: key for key in own for parent in sorted(parents.get(key, ()))}
        profiles.append(Profile(requirement, frozenset(own), found, broader))
    return profiles


def _label(concept: Concept, language: Language) -> list[str]:
    return content_words(concept.label.text, language) if concept.label.language == language else []


def subject_stems(profile: Profile) -> set[str]:
    """Those of the phrase before the modal verb. Looking inside it finds a compound's parts."""
    text = profile.requirement.text
    if not (modal := _MODAL.search(text)):
        return set()
    subject = _PHRASE_END.split(text[: modal.start()])[-1][-_LONGEST_SUBJECT:].lower()
    return {s for s, word in profile.words if word.partition(TRANSLATED_AS)[0].lower() in subject}


def add_compound_parts(profiles: Sequence[Profile]) -> None:
    """A Türschalter has a word in common with a Tür, and with a Schalter."""
    german = [profile for profile in profiles if profile.requirement.language == "de"]
    written = {word for profile in german for _, word in profile.words if word.istitle()}
    if not written:
        return
    nouns = {word: german_noun(word) for word in written}
    compounds = Compounds(nouns.values())
    parts = {word: list(_parts(noun, compounds)) for word, noun in nouns.items()}
    for profile in german:
        found = {stem(part, "de"): part for _, w in profile.words for part in parts.get(w, ())}
        profile.words += found.items()


def _parts(noun: str, compounds: Compounds) -> Iterator[str]:
    start = 0
    for cut in compounds.cuts(noun):
        yield compounds.as_noun(noun[start:cut].capitalize())
        yield noun[cut:].capitalize()
        start = cut


def content_words(text: str, language: Language) -> list[str]:
    return [word for name in _NAME.findall(text) for word in _words_of(name, language)]


@lru_cache(maxsize=1 << 16)
def _words_of(name: str, language: Language) -> tuple[str, ...]:
    """An identifier such as FlightPlan or TG_POS counts whole and in pieces. CAN is no verb."""
    if len(name) > 2 and name.endswith("s") and name[:-1].isupper():
        name = name[:-1]
    pieces = NAME_PIECES.findall(name)
    is_acronym = len(name) > 1 and name.isupper()
    if len(pieces) > 1:
        return ("".join(pieces), *pieces)
    return tuple(pieces) if is_acronym or f"{language}:{name.lower()}" not in _EMPTY else ()


@lru_cache(maxsize=1 << 16)
def stem_of(word: str, language: Language) -> str:
    """A number is the same in either language's notation."""
    if word[0].isdigit() and not word.isalnum() and (found := quantities_in(word, language)):
        return f"{found[0].value.normalize():f}"
    return stem(word, language)
