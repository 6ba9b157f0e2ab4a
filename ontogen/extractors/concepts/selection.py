"""Decides, with the whole document as evidence, which noun phrases are terms and how far they reach."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ontogen.extractors.concepts.ellipsis import complete
from ontogen.extractors.concepts.model import Occurrence, Phrase, Word
from ontogen.extractors.concepts.word_lists import (
    CLASSIFYING,
    CROSS_REFERENCES,
    FILLERS,
    PROCESS_ENDINGS,
)
from ontogen.language.compounds import Compounds
from ontogen.language.dictionary import dictionary
from ontogen.language.inflection import german_adjective_stem, german_noun_candidates
from ontogen.options import Language

_KIND_ENDINGS = {"en": ("al", "ic", "ary", "ory", "ar", "ing"), "de": ("isch", "al", "är")}
_LONGEST_TERM = 6


class Selection:
    """`texts` holds the phrases of each distinct text in one language."""

    def __init__(self, texts: Sequence[Sequence[Phrase]], language: Language) -> None:
        self.language = language
        phrases = [phrase for text in texts for phrase in text if not phrase.fragment]
        self._bases = _agreed_bases(phrases) if language == "de" else {}
        self._uses: Counter[str] = Counter()
        self._uses_with_object: Counter[str] = Counter()
        self._uses_with_adjective: Counter[tuple[str, str]] = Counter()
        self._heads: Counter[str] = Counter()
        for phrase in phrases:
            nouns = self._nouns(phrase)
            self._uses[nouns] += 1
            self._uses_with_object[nouns] += phrase.has_complement
            for place in range(len(phrase.adjectives)):
                self._uses_with_adjective[self._stems(phrase.adjectives[place:]), nouns] += 1
        self.compounds = Compounds(self._uses) if language == "de" else None

    def terms(self, phrases: Sequence[Phrase]) -> list[Occurrence]:
        return [found for phrase in phrases if (found := self._term(phrase))]

    def _term(self, phrase: Phrase) -> Occurrence | None:
        nouns = self._nouns(phrase)
        if (fragment := phrase.fragment) and self.compounds:
            term = complete(fragment.base, nouns, self.compounds, self._uses)
            return Occurrence(fragment.start, fragment.end, term, term) if term else None
        if phrase.nouns[-1].base.lower() in CROSS_REFERENCES[self.language] and (
            phrase.designator or len(phrase.nouns) == 1
        ):
            return None
        adjectives = self._kept_adjectives(phrase, nouns)
        words = [*adjectives, *phrase.nouns, *filter(None, [phrase.designator])]
        if len(words) > _LONGEST_TERM:
            words = words[-2:] if not phrase.designator else words[-3:]
            nouns, adjectives = (
                f"{phrase.nouns[-2].base} {phrase.nouns[-1].base}"
                if len(phrase.nouns) > 1
                else nouns,
                (),
            )
        if len(words) == 1 and not self._stands_alone(nouns):
            return None
        parts = [*(word.base for word in adjectives), nouns]
        term = " ".join([*parts, phrase.designator.base] if phrase.designator else parts)
        return Occurrence(words[0].start, words[-1].end, term, " ".join(w.form for w in words))

    def _nouns(self, phrase: Phrase) -> str:
        head = phrase.nouns[-1]
        return " ".join(
            [*(w.base for w in phrase.nouns[:-1]), self._bases.get(head.form, head.base)]
        )

    def _stems(self, adjectives: Sequence[Word]) -> str:
        if self.language == "de":
            return " ".join(german_adjective_stem(word.base) for word in adjectives)
        return " ".join(word.base for word in adjectives)

    def _kept_adjectives(self, phrase: Phrase, nouns: str) -> tuple[Word, ...]:
        place = len(phrase.adjectives)
        while place and self._belongs(phrase.adjectives[place - 1 :], nouns):
            place -= 1
        return phrase.adjectives[place:]

    def _belongs(self, adjectives: Sequence[Word], nouns: str) -> bool:
        stem = self._stems(adjectives[:1])
        together = self._uses_with_adjective[self._stems(adjectives), nouns]
        if nouns.lower() in FILLERS[self.language]:
            return together >= 3
        if stem in CLASSIFYING[self.language] or stem.endswith(_KIND_ENDINGS[self.language]):
            return True
        return together >= 3 and together * 3 >= self._uses[nouns]

    def _stands_alone(self, noun: str) -> bool:
        lower = noun.lower()
        if lower in FILLERS[self.language] and noun not in ("CAN", "IT"):
            return False
        if lower.endswith(PROCESS_ENDINGS[self.language]):
            return self._uses_with_object[noun] * 2 <= self._uses[noun]
        return True


def _agreed_bases(phrases: Sequence[Phrase]) -> dict[str, str]:
    """One base for each German form: the usual one, or a shorter form that the document has."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase in phrases:
        votes[phrase.nouns[-1].form][phrase.nouns[-1].base] += 1
    bases = {form: min(found, key=lambda b: (-found[b], b)) for form, found in votes.items()}
    written = {form.lower(): form for form in sorted(bases)}
    nouns = dictionary("de").nouns
    for form, base in bases.items():
        if base == form and form.lower() not in nouns and form.endswith(("s", "n")):
            _, *shorter = german_noun_candidates(form.lower())
            if found := next((written[word] for word in shorter if word in written), None):
                bases[form] = bases[found]
    return bases
