"""Decides from the whole document which noun phrases are terms, and how far they reach."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from ontogen.extractors.concepts.ellipsis import complete
from ontogen.extractors.concepts.model import Occurrence, Phrase, TermWord
from ontogen.extractors.concepts.word_lists import (
    CLASSIFYING,
    CROSS_REFERENCES,
    DESCRIBING,
    ESTABLISHED,
    FILLERS,
    FIXED_PAIRS,
    NAMED_BY_ADJECTIVES,
    OPPOSITES,
    POSITIONS,
    STANDARDS,
)
from ontogen.language.compounds import Compounds
from ontogen.language.derivation import is_deverbal, is_no_noun, is_rarely_a_noun, names_a_kind
from ontogen.language.dictionary import dictionary
from ontogen.language.inflection import german_adjective_stem, german_noun_candidates
from ontogen.options import Language

_NEGATIONS = {"en": ("un", "in", "im", "ir", "non", "non-", "dis", "de"), "de": ("un", "in", "de")}
# A formula's variables and a list's marks (dx, λo, a-d), and web addresses.
_SYMBOL = re.compile(r"[A-Za-z]?[a-z](?:-\w)?|[α-ω]\w{0,3}|www\..*")
_GERMAN_ADJECTIVE = re.compile("(?:(?:[^tfm]|[aik]t)isch|(?<!na..)bar|lich|e[lr]nd)$")
_ADVERBIAL = re.compile(
    r"(?:in|on|off|out-of|pre|post|multi|low|high)-\w+|\w+-to-\w+|\w+ed-\w+|(?:t?here|where)\w+"
)
_DEGREE = re.compile("^(?:over|under|über|unter)")
_MOTIVES = ("reasons", "purposes", "gründen", "zwecken")
_LONGEST_TERM = 6
_RECURRING = 3


class Selection:
    """`texts` holds the phrases of each distinct text in one language."""

    def __init__(self, texts: Sequence[Sequence[Phrase]], language: Language) -> None:
        self._language = language
        phrases = [phrase for text in texts for phrase in text if not phrase.fragment]
        self._bases = _agreed_bases(phrases) if language == "de" else {}
        self._uses: Counter[str] = Counter()
        self._with_complement: Counter[str] = Counter()
        self._bare: Counter[str] = Counter()
        self._subjects: set[str] = set()
        self._inflected: set[str] = set()
        self._with_adjectives: Counter[tuple[str, str]] = Counter()
        self._defined: set[tuple[str, str]] = set()
        self._designators: dict[str, set[str]] = defaultdict(set)
        self._ratings: dict[str, set[str]] = defaultdict(set)
        for phrase in phrases:
            self._count(phrase)
        for phrase in (phrase for text in texts for phrase in text):
            if phrase.fragment and phrase.adjectives:
                self._with_adjectives[phrase.fragment.base, self._nouns(phrase)] += 1
        self._compounds = Compounds(self._uses) if language == "de" else None
        self._stands_alone = cache(self._is_term_alone)

    def _count(self, phrase: Phrase) -> None:
        nouns = self._nouns(phrase)
        self._uses[nouns] += 1
        if phrase.has_complement:
            self._with_complement[nouns] += 1
        elif phrase.is_bare:
            self._bare[nouns] += 1
        for place, adjective in enumerate(phrase.adjectives):
            self._with_adjectives[self._stems(phrase.adjectives[place:]), nouns] += 1
            if phrase.is_defined:
                self._defined.add((self._stems(phrase.adjectives[place:]), nouns))
            if adjective.base[0].isdigit():
                self._ratings[nouns].add(adjective.base)
        if phrase.nouns[-1].form.endswith("s"):
            self._inflected.add(nouns)
        if phrase.is_subject:
            self._subjects.add(nouns)
        if phrase.designator:
            self._designators[nouns].add(phrase.designator.base)

    def terms(self, phrases: Sequence[Phrase]) -> list[Occurrence]:
        found: list[Occurrence] = []
        for phrase in phrases:
            if term := self._completed(phrase) if phrase.fragment else self._term(phrase):
                found.append(self._resolved(term, found) if phrase.is_definite else term)
        return found

    def _completed(self, phrase: Phrase) -> Occurrence | None:
        """The term that half of a coordination stands for."""
        assert phrase.fragment
        start, form, base = phrase.fragment
        nouns = self._nouns(phrase)
        if self._compounds:
            term = complete(base, nouns, self._compounds, self._uses)
            if not term or not self._stands_alone(term):
                return None
        elif nouns == "time":
            return None
        else:
            term = " ".join([base, *(word.base for word in phrase.words[1:])])
        return Occurrence(start, start + len(form), term, term)

    def _resolved(self, term: Occurrence, earlier: Sequence[Occurrence]) -> Occurrence:
        """In "the brake handle ... the handle", both name the same thing."""
        if self._language != "en" or " " in term.term or self._uses[term.term] >= _RECURRING:
            return term
        recent = {other.term for other in earlier[-_LONGEST_TERM:]}
        meant = [other for other in recent if other.endswith(f" {term.term}")]
        if len(meant) != 1 or term.term in recent:
            return term
        return term._replace(term=meant[0], form=meant[0])

    def _term(self, phrase: Phrase) -> Occurrence | None:
        if len(phrase.nouns) > _LONGEST_TERM:
            phrase = phrase._replace(adjectives=(), nouns=phrase.nouns[-2:])
        nouns = self._nouns(phrase)
        if phrase.nouns[-1].base.lower() in CROSS_REFERENCES[self._language] and (
            phrase.designator or len(phrase.nouns) == 1
        ):
            return None
        if phrase.nouns[-1].form.endswith(_MOTIVES):
            return None
        if len(phrase.nouns) == 1 and not phrase.adjectives and not phrase.designator:
            noun = phrase.nouns[0]
            return (
                Occurrence(noun.start, noun.end, nouns, noun.form)
                if self._stands_alone(nouns)
                else None
            )
        adjectives = self._kept_adjectives(phrase, nouns)
        words, bases = [*adjectives, *phrase.nouns], [*[word.base for word in adjectives], nouns]
        if phrase.designator and self._keeps(phrase.designator, nouns):
            words.append(phrase.designator)
            bases.append(phrase.designator.base)
        if len(words) == 1 and not self._stands_alone(nouns):
            return None
        if all(word.base in POSITIONS for word in words):
            return None
        written = " ".join([word.form for word in words])
        return Occurrence(words[0].start, words[-1].end, " ".join(bases), written)

    def _keeps(self, designator: TermWord, nouns: str) -> bool:
        """A lone letter from late in the alphabet is more likely a mark such as M for mandatory."""
        return not re.fullmatch("[G-W]", designator.base) or len(self._designators[nouns]) > 1

    def _nouns(self, phrase: Phrase) -> str:
        head = phrase.nouns[-1]
        base = self._bases.get(head.form, head.base)
        if len(phrase.nouns) == 1:
            return base
        return " ".join([*[word.base for word in phrase.nouns[:-1]], base])

    def _stems(self, adjectives: Sequence[TermWord]) -> str:
        if self._language == "de":
            return " ".join(german_adjective_stem(word.base) for word in adjectives)
        return " ".join(word.base for word in adjectives)

    def _kept_adjectives(self, phrase: Phrase, nouns: str) -> tuple[TermWord, ...]:
        place = len(phrase.adjectives)
        while place and self._belongs(phrase.adjectives[place - 1 :], nouns):
            place -= 1
        return phrase.adjectives[place:]

    def _belongs(self, adjectives: Sequence[TermWord], nouns: str) -> bool:
        """Whether the first of the adjectives is part of the term."""
        language, stems = self._language, self._stems(adjectives)
        stem = stems.partition(" ")[0]
        rest = stems[len(stem) :]
        if f"{stem}_{nouns.lower().partition(' ')[0]}" in FIXED_PAIRS[language]:
            return True
        if nouns != "time" and any(
            (other + rest, nouns) in self._with_adjectives for other in self._opposites(stem)
        ):
            return True
        if stem in DESCRIBING[language]:
            return False
        if stem.startswith(("non", "nicht")) or (
            stem[:1].isdigit() and len(self._ratings[nouns]) > 1
        ):
            return True
        together = self._with_adjectives[stems, nouns]
        if nouns.lower() in FILLERS[language]:
            is_kind = names_a_kind(stem, language) or stem.endswith("ing")
            return together >= (2 if is_kind else _RECURRING)
        if nouns.lower() in NAMED_BY_ADJECTIVES[language] or stem in CLASSIFYING[language]:
            return True
        if stem.endswith(("-side", "-mounted", "seitig")) or (stems, nouns) in self._defined:
            return True
        if names_a_kind(stem, language) or (language == "en" and adjectives[0].is_titled):
            return True
        # A term of several nouns is rare enough for two uses to settle it.
        least = 2 if " " in nouns else _RECURRING
        return together >= least and together * 3 >= self._uses[nouns]

    def _opposites(self, stem: str) -> Iterator[str]:
        yield from OPPOSITES[self._language].get(stem, ())
        for negation in _NEGATIONS[self._language]:
            yield stem[len(negation) :] if stem.startswith(negation) else negation + stem

    def _is_term_alone(self, noun: str) -> bool:
        lower, language = noun.lower(), self._language
        if noun in STANDARDS or (lower in FILLERS[language] and noun not in ("CAN", "IT")):
            return False
        if _SYMBOL.fullmatch(noun) and lower not in dictionary(language).listed:
            return False
        if noun.isupper() or _DEGREE.sub("", lower) in ESTABLISHED[language]:
            return True
        if language == "de" and _GERMAN_ADJECTIVE.search(lower):
            return lower in dictionary("de").nouns
        uses, bare = self._uses[noun], self._bare[noun]
        if language == "en" and noun not in self._inflected and self._is_other_word(noun):
            return False
        if not is_deverbal(lower, language):
            return True
        if uses == 1 and noun not in self._subjects:
            return False
        as_thing = uses - self._with_complement[noun] - (bare if uses < _RECURRING else 0)
        return as_thing >= _RECURRING or as_thing * 2 > uses

    def _is_other_word(self, noun: str) -> bool:
        """Whether an English word with no plural is a verb, an adjective or an adverb here."""
        lower, uses, known = noun.lower(), self._uses[noun], dictionary("en")
        if is_no_noun(lower) or (is_rarely_a_noun(lower) and self._bare[noun] == uses):
            return True
        if lower in known.nouns or lower in known.listed or noun in self._subjects:
            return False
        return bool(_ADVERBIAL.fullmatch(lower)) or (uses == 1 and lower in known)


def _agreed_bases(phrases: Sequence[Phrase]) -> dict[str, str]:
    """One base for each German form: the usual one, or a shorter form that the document has."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase in phrases:
        votes[phrase.nouns[-1].form][phrase.nouns[-1].base] += 1
    bases = {form: min(found, key=lambda b: (-found[b], b)) for form, found in votes.items()}
    written = {word.lower(): base for form, base in sorted(bases.items()) for word in (base, form)}
    nouns = dictionary("de").nouns
    for form in sorted(bases, key=len):
        if bases[form] == form and form.lower() not in nouns and form.endswith(("s", "n", "e")):
            _, *shorter = german_noun_candidates(form.lower())
            if found := next((written[word] for word in shorter if word in written), None):
                bases[form] = found
    return bases
