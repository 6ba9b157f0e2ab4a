"""What each acronym of a build means, and where it is used."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ontogen.extractors.concepts.acronyms import acronyms_in
from ontogen.extractors.concepts.model import Acronym, Expansion, Label, Mention, TermObservation
from ontogen.extractors.concepts.register import Identity, Register, identity
from ontogen.records import Passage, Requirement


class Abbreviations:
    def __init__(
        self,
        texts: Sequence[Requirement | Passage],
        observations: Sequence[TermObservation],
        register: Register,
    ) -> None:
        self._texts = texts
        self._register = register
        self._labels: dict[Identity, Label] = {}
        self._definers: dict[str, dict[Identity, list[int]]] = defaultdict(dict)
        # For an acronym within a text, a document and the build: how often each meaning is given.
        self._votes: dict[tuple[str, int | str | None], Counter[Identity]] = defaultdict(Counter)
        for number, text in enumerate(texts):
            for definition in observations[number].definitions:
                meaning = self._define(definition.acronym, Label(definition.term, text.language))
                self._definers[definition.acronym][meaning].append(number)
                for scope in (number, text.source.document, None):
                    self._votes[definition.acronym, scope][meaning] += 1
        for acronym, long_form in register.given_acronyms():
            self._votes[acronym, None][self._define(acronym, long_form)] += len(texts)

    def _define(self, acronym: str, long_form: Label) -> Identity:
        meaning = identity(long_form)
        self._labels[meaning] = min(long_form, self._labels.get(meaning, long_form))
        self._definers[acronym].setdefault(meaning, [])
        return meaning

    def meaning(self, acronym: str, number: int) -> Label | None:
        """The long form that the text gives, or else its document, or else the build."""
        if acronym not in self._definers:
            return None
        text = self._texts[number]
        scopes = (number, text.source.document, None)
        votes = next(found for scope in scopes if (found := self._votes.get((acronym, scope))))
        return self._labels[min(votes, key=lambda m: (m[0] != text.language, -votes[m], m))]

    def spelled_out(self, term: str, number: int) -> str:
        if self._definers.keys().isdisjoint(term.split()):
            return term
        meanings = ((word, self.meaning(word, number)) for word in term.split())
        return " ".join(long_form.text if long_form else word for word, long_form in meanings)

    def join_glossary_acronyms(self) -> None:
        """Where the glossary has only "DCU", the one long form that the text gives is that term."""
        for acronym, meanings in self._definers.items():
            if len(meanings) == 1:
                long_form = self._labels[next(iter(meanings))]
                if entry := self._register.find(Label(acronym, long_form.language)):
                    self._register.join(long_form, entry)

    def label_long_forms(self) -> None:
        for acronym, meanings in sorted(self._definers.items()):
            for meaning in sorted(meanings):
                if entry := self._register.find(self._labels[meaning]):
                    short = Label(acronym, meaning[0])
                    if len(meanings) == 1:
                        self._register.join(short, entry)
                    else:
                        entry.forms.add(short)

    def acronyms(self, signals: Sequence[Sequence[Mention]]) -> tuple[Acronym, ...]:
        """Call this once the register has given out its keys."""
        users: dict[str, list[int]] = {acronym: [] for acronym in self._definers}
        for number, text in enumerate(self._texts):
            names = {signal.term for signal in signals[number]}
            for acronym in set(acronyms_in(text.text, text.language, self._definers)) - names:
                users.setdefault(acronym, []).append(number)
        return tuple(
            Acronym(acronym, self._expansions(acronym), tuple(users[acronym]))
            for acronym in sorted(users)
        )

    def _expansions(self, acronym: str) -> tuple[Expansion, ...]:
        expansions = []
        for meaning, numbers in sorted(self._definers.get(acronym, {}).items()):
            entry = self._register.find(label := self._labels[meaning])
            expansions.append(Expansion(label, entry.key if entry else "", tuple(numbers)))
        return tuple(expansions)
