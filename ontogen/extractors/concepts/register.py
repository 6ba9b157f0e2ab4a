"""Gathers the spellings of each term, and makes concepts of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ontogen.extractors.concepts.acronyms import is_acronym
from ontogen.extractors.concepts.heads import heads_and_modifier
from ontogen.extractors.concepts.model import Concept, Label, concept_key
from ontogen.extractors.concepts.spelling import base_form, fold, usual_english_case
from ontogen.language.compounds import Compounds
from ontogen.options import Language
from ontogen.readers.glossary import GlossaryEntry

Identity = tuple[Language, str]


def identity(label: Label) -> Identity:
    return label.language, fold(*label)


@dataclass(eq=False)
class Entry:
    """A concept in the making. `spellings` counts base forms; `forms` are all its other names."""

    spellings: dict[Label, int] = field(default_factory=dict)
    forms: set[Label] = field(default_factory=set)
    given: GlossaryEntry | None = None
    key: str = ""

    @cached_property
    def base(self) -> Label:
        """Ask for this only once all spellings are counted."""
        if self.given:
            return Label(base_form(self.given.term, self.given.language), self.given.language)
        if len(self.spellings) == 1:
            return next(iter(self.spellings))
        return min(self.spellings, key=lambda s: (-self.spellings[s], s.text.swapcase(), s))


class Register:
    def __init__(self, glossary: Iterable[GlossaryEntry]) -> None:
        self._entries: list[Entry] = []
        self._by_identity: dict[Identity, Entry] = {}
        self._by_spelling: dict[Label, Entry] = {}
        ordered = sorted(
            glossary, key=lambda g: (g.term != base_form(g.term, g.language), g.term, g.language)
        )
        self._entries += [Entry(given=given) for given in ordered]
        # A term's own name goes before its translation, and that before another's synonym.
        ranked = [
            (min(rank, 2), entry, Label(*label))
            for entry, given in zip(self._entries, ordered, strict=True)
            for rank, label in enumerate([given.label, given.translation, *given.synonyms])
            if label
        ]
        for _, entry, label in sorted(ranked, key=lambda item: item[0]):
            base = Label(base_form(*label), label.language)
            self._by_spelling.setdefault(label, entry)
            self._by_identity.setdefault(identity(base), entry)
            self._by_identity.setdefault(identity(label), entry)
            entry.forms.add(label)
            if label.language == "en" or " " not in label.text:
                entry.forms.add(base)

    def given_names(self) -> list[Label]:
        return list(self._by_spelling)

    def is_given(self, label: Label) -> bool:
        return label in self._by_spelling

    def given_acronyms(self) -> Iterator[tuple[str, Label]]:
        """Each acronym among a glossary entry's names, with the entry's first other name."""
        for entry in self._entries:
            if given := entry.given:
                labels = [Label(*label) for label in (given.label, *given.synonyms)]
                short = [label.text for label in labels if is_acronym(label.text)]
                if long := [label for label in labels if label.text not in short]:
                    base = Label(base_form(*long[0]), long[0].language)
                    yield from ((acronym, base) for acronym in short)

    def join(self, name: Label, entry: Entry) -> None:
        """Give the entry a name, which leads to it unless it already leads elsewhere."""
        entry.forms.add(name)
        self._by_identity.setdefault(identity(name), entry)

    def find(self, label: Label) -> Entry | None:
        return self._by_spelling.get(label) or self._by_identity.get(identity(label))

    def add(self, term: Label, form: str) -> Entry:
        if not (entry := self.find(term)):
            entry = self._by_identity[identity(term)] = Entry()
            self._entries.append(entry)
        entry.spellings[term] = entry.spellings.get(term, 0) + 1
        entry.forms.add(term)
        if form != term.text:
            written = usual_english_case(form) if term.language == "en" else form
            entry.forms.add(Label(written, term.language))
        return entry

    def concepts(self) -> dict[str, Concept]:
        """Gives each entry its key. A name that both languages spell alike is one concept."""
        owners: dict[str, Entry] = {}
        for entry in sorted(self._entries, key=lambda e: () if e.given else e.base):
            entry.key = concept_key(entry.base)
            if entry.given and entry.key in owners:
                entry.key = _free_key(Label(*entry.given.label), owners)
            owners.setdefault(entry.key, entry).forms |= entry.forms
        german = [entry.base.text for entry in self._entries if entry.base.language == "de"]
        compounds = Compounds(german) if german else None
        return {key: self._concept(owners[key], compounds) for key in sorted(owners)}

    def _concept(self, entry: Entry, compounds: Compounds | None) -> Concept:
        base, given = entry.base, entry.given
        language = base.language
        heads, modifier = heads_and_modifier(
            _spelled_out(entry),
            language,
            compounds if language == "de" else None,
            lambda term: self.find(Label(term, language)) is not None,
        )
        label = Label(*given.label) if given else base
        translation = Label(*given.translation) if given and given.translation else None
        return Concept(
            entry.key,
            label,
            _alternatives(entry.forms, [label, translation]),
            translation,
            tuple(
                dict.fromkeys(
                    self._as_known(Label(head, language))
                    for head in heads
                    if self.find(Label(head, language)) is not entry
                )
            ),
            self._as_known(Label(modifier, language)) if modifier else "",
            given.definition if given else "",
            in_glossary=given is not None,
        )

    def _as_known(self, term: Label) -> str:
        """Spell a head as the concept that it names is spelled."""
        entry = self.find(term)
        return entry.base.text if entry and entry.base.language == term.language else term.text


def _spelled_out(entry: Entry) -> str:
    """A glossary's "DCU" has the heads of its long form."""
    term, language = entry.base
    if entry.given and is_acronym(term):
        names = sorted(name.text for name in entry.forms if name.language == language)
        return next(
            (
                base_form(name, language)
                for name in names
                if len(name) > 2 * len(term) and "(" not in name
            ),
            term,
        )
    return term


def _free_key(label: Label, taken: Mapping[str, Entry]) -> str:
    key = "_".join(label.text.split())
    while key in taken:
        key += f"_{label.language}"
    return key


def _alternatives(forms: set[Label], preferred: Sequence[Label | None]) -> tuple[Label, ...]:
    """Forms that differ only in their first letter's case count once."""
    if forms.issubset(preferred):
        return ()

    def uncased(label: Label) -> Label:
        return label if label.text.isupper() else Label(label.text.lower(), label.language)

    distinct = {uncased(form): form for form in sorted(forms)}
    for label in filter(None, preferred):
        distinct.pop(uncased(label), None)
    return tuple(sorted(distinct.values()))
