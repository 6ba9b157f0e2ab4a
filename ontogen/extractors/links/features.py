"""What each requirement says, as bags of features that two requirements can share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile

from ontogen.extractors.concepts.model import Concept
from ontogen.extractors.rules import RuleSet
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.language.modality import MODALS
from ontogen.language.words import Words
from ontogen.options import Language
from ontogen.records import Requirement

TRANSLATED_AS = " ≈ "

_NOUNS = {"NOUN", "PROPN"}
_CONTENT = {*_NOUNS, "VERB", "ADJ", "ADV", "NUM", "X"}
_FRONTED = {"ADP", "SCONJ"}
_PHRASE_STARTS = {"DET", "PRON", "AUX", "SCONJ"}
_PIECE = re.compile(r"\d+(?:[.,]\d+)*|[A-ZÄÖÜ]+(?![^\W\d_A-ZÄÖÜ])|[^\W\d_][^\W\d_A-ZÄÖÜ]*")
_LONGEST_WORD = 60


@dataclass(slots=True)
class Profile:
    """One requirement's features.

    `words` are (stem, word as shown) pairs. `terms` are its concepts, or in the paper's method its
    chunks. `broader` leads from their parents back to them, and `implied` from each consequent of
    a rule that applies back to the rule. `subject` has its subject's forms and lemmas.
    """

    requirement: Requirement
    terms: frozenset[str]
    words: list[tuple[str, str]] = field(default_factory=list)
    broader: dict[str, str] = field(default_factory=dict)
    implied: dict[str, str] = field(default_factory=dict)
    subject: str = ""


def untranslated(word: str) -> str:
    return word.partition(TRANSLATED_AS)[0]


def translated(word: str) -> str:
    return word.rpartition(TRANSLATED_AS)[2]


class Stemmer:
    def __init__(self) -> None:
        from snowballstemmer.english_stemmer import EnglishStemmer
        from snowballstemmer.german_stemmer import GermanStemmer

        self._stemmers = {"en": EnglishStemmer(), "de": GermanStemmer()}
        self.stem = cache(self._stem)

    def _stem(self, word: str, language: Language) -> str:
        if word[:1].isdigit():
            return word.replace(",", ".") if language == "de" else word.replace(",", "")
        return str(self._stemmers[language].stemWord(word.lower()[:_LONGEST_WORD]))


def chunk_profiles(requirements: Sequence[Requirement], rules: RuleSet) -> list[Profile]:
    profiles = [Profile(r, (rules.chunks or {})[r.key]) for r in requirements]
    _apply_rules(profiles, rules)
    return profiles


def concept_profiles(
    requirements: Sequence[Requirement],
    words: Sequence[Words],
    taxonomy: Taxonomy,
    rules: RuleSet,
    stemmer: Stemmer,
) -> list[Profile]:
    lexicon, profiles = taxonomy.lexicon, []
    for requirement, own, references in zip(requirements, words, lexicon.references, strict=False):
        keys, language = sorted({reference.key for reference in references}), requirement.language
        found = list(content_words(own, language))
        found += _hidden_words((lexicon.concepts[key] for key in keys), found, language)
        stems = [(stemmer.stem(word, language), word) for word in found]
        broader = {parent: key for key in keys for parent in taxonomy.parents.get(key, ())}
        subject = _subject(own, language)
        profiles.append(Profile(requirement, frozenset(keys), stems, broader, subject=subject))
    _apply_rules(profiles, rules)
    return profiles


def content_words(words: Words, language: Language) -> Iterator[str]:
    """An identifier such as FlightPlan or TG_POS counts whole and in pieces."""
    for form, lemma, word_class in zip(words.forms, words.lemmas, words.classes, strict=True):
        pieces = _PIECE.findall(form)
        if len(pieces) > 1:
            yield "".join(pieces)
            yield from pieces
        elif pieces and word_class in _CONTENT:
            if form.isupper() or not (form.isalpha() and lemma.isalpha()):
                yield pieces[0]
            else:
                yield lemma.title() if language == "de" and word_class in _NOUNS else lemma


def _subject(words: Words, language: Language) -> str:
    """The phrase before the modal verb, or the noun after it in “Bei Regen muss der Wischer …”."""
    keys = (f"{language}:{form.lower()}" for form in words.forms)
    modal = next((place for place, key in enumerate(keys) if key in MODALS), None)
    if modal is None:
        return ""
    if language == "de" and words.classes[0] in _FRONTED:
        after = range(modal + 1, len(words.forms))
        places = [place for place in after if words.classes[place] in _NOUNS][:1]
    else:
        before = range(modal - 1, -1, -1)
        places = list(takewhile(lambda place: words.classes[place] not in _PHRASE_STARTS, before))
    return " ".join(f"{words.forms[place].lower()} {words.lemmas[place]}" for place in places)


def _hidden_words(concepts: Iterable[Concept], seen: list[str], language: Language) -> list[str]:
    """The parts of German compounds, and the long forms of acronyms."""
    known = {word.lower() for word in seen}
    parts = [
        word
        for concept in concepts
        if concept.label.language == language
        for part in (concept.label.text, *concept.heads, concept.modifier)
        for word in _PIECE.findall(part)
    ]
    return list({word.lower(): word for word in parts if word.lower() not in known}.values())


def _apply_rules(profiles: Sequence[Profile], rules: RuleSet) -> None:
    """The rules of either side apply to both: the design's tell what a customer's term involves."""
    starting_with = defaultdict(list)
    for rule in rules.rules:
        starting_with[rule.antecedents[0]].append((rule, rules.describe(rule)))
    for profile in profiles:
        for term in sorted(profile.terms):
            for rule, description in starting_with.get(term, ()):
                if rule.consequent not in profile.terms and profile.terms >= {*rule.antecedents}:
                    profile.implied.setdefault(rule.consequent, description)
