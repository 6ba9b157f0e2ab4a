"""The terms of one text, and the concepts of a whole specification."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ontogen.options import Language


class Mention(NamedTuple):
    """A term at the characters `start:end` of a text. `term` is its base form."""

    start: int
    end: int
    term: str


class TermWord(NamedTuple):
    start: int
    form: str
    base: str

    @property
    def end(self) -> int:
        return self.start + len(self.form)

    @property
    def is_titled(self) -> bool:
        """Whether it has a capital although it does not open the text."""
        return self.start > 0 and self.form.istitle()


class Phrase(NamedTuple):
    """A noun phrase, before the whole document has decided how much of it is a term.

    `designator` tells one of several apart: the 2 of "sensor 2". `has_complement` says that a
    genitive or an "of" follows. A bare phrase is a singular with no article, and not a subject.
    "is a" follows a defined one. An article or the like stands before an introduced one, and
    "to", "and" or a list's mark before one that `may_follow_modal`.
    `fragment` is the "Ein-" or the "input" that borrows its end from the rest of the phrase.
    """

    adjectives: tuple[TermWord, ...]
    nouns: tuple[TermWord, ...]
    designator: TermWord | None = None
    has_complement: bool = False
    is_subject: bool = False
    is_bare: bool = False
    is_definite: bool = False
    is_defined: bool = False
    is_introduced: bool = False
    may_follow_modal: bool = False
    fragment: TermWord | None = None

    @property
    def words(self) -> tuple[TermWord, ...]:
        return (*self.adjectives, *self.nouns, *filter(None, [self.designator]))

    @property
    def mention(self) -> Mention:
        if self.fragment:
            return Mention(self.fragment.start, self.fragment.end, self.fragment.form)
        words = self.words
        return Mention(words[0].start, words[-1].end, " ".join(word.base for word in words))


class Occurrence(NamedTuple):
    """A chosen term in a text: its base form, and how it is written there."""

    start: int
    end: int
    term: str
    form: str


class Definition(NamedTuple):
    """An acronym's long form is at `start:end`, and `term` is its base form."""

    acronym: str
    term: str
    start: int
    end: int


class Citation(NamedTuple):
    """The characters `start:end` refer to a document. `kind` is its class in the ontology."""

    start: int
    end: int
    name: str
    kind: Literal["Standard", "Law", "CitedDocument"]


@dataclass(frozen=True, slots=True)
class TermObservation:
    """`mentions` are candidates, in text order. The `Reference` that overlaps one, if any does,
    names its concept."""

    language: Language
    mentions: tuple[Mention, ...]
    signals: tuple[Mention, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    definitions: tuple[Definition, ...] = ()
    citations: tuple[Citation, ...] = ()


class Reference(NamedTuple):
    """The characters `start:end` of a text name the concept or signal `key`."""

    start: int
    end: int
    key: str


class Label(NamedTuple):
    text: str
    language: Language


@dataclass(frozen=True, slots=True)
class Concept:
    """`key` comes from the label's base form and makes the IRI.

    `translation` is the preferred label in the other language. `heads` are the term's
    successive heads in base form, longest first: "door switch" and "switch" for "rear door
    switch". `modifier` is what stands before the longest head that is a concept, or else before
    the last head, in base form: "Tür" in "Türschalter". A glossary's label may be inflected;
    its base form is then among the `alternatives`.
    """

    key: str
    label: Label
    alternatives: tuple[Label, ...] = ()
    translation: Label | None = None
    heads: tuple[str, ...] = ()
    modifier: str = ""
    definition: str = ""
    in_glossary: bool = False


class Expansion(NamedTuple):
    """One long form of an acronym, the key of its concept, and the texts that give it."""

    label: Label
    key: str
    defined_in: tuple[int, ...]


class Acronym(NamedTuple):
    """`used_in` are numbers of texts. An acronym that nothing defines has no expansions."""

    text: str
    expansions: tuple[Expansion, ...]
    used_in: tuple[int, ...]


class SignalEvidence(NamedTuple):
    method: str
    confidence: float
    evidence: str


@dataclass(frozen=True, slots=True)
class Lexicon:
    """`references`, `signals` and `citations` have one entry a text: requirements, then passages.

    `signal_concepts` gives the key of the concept that a signal stands for. `glossary_links` are
    the (child, parent) keys that the user's glossary states. Derive a changed lexicon with
    `dataclasses.replace`.
    """

    concepts: dict[str, Concept]
    references: list[tuple[Reference, ...]]
    signals: list[tuple[Reference, ...]]
    signal_concepts: dict[str, str] = field(default_factory=dict)
    glossary_links: tuple[tuple[str, str], ...] = ()
    acronyms: tuple[Acronym, ...] = ()
    signal_evidence: dict[str, SignalEvidence] = field(default_factory=dict)
    citations: list[tuple[Citation, ...]] = field(default_factory=list)


def concept_key(label: Label) -> str:
    """English "Door Switch" is "door switch", so only names such as CAN span both languages."""
    words = label.text.split()
    if label.language == "en":
        words = [word.lower() if len(word) > 1 and word.istitle() else word for word in words]
    return "_".join(words)
