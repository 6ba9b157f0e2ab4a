"""The terms of one text, and the concepts of a whole specification."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ontogen.options import Language


class Mention(NamedTuple):
    """A term at the characters `start:end` of a text. `term` is its base form."""

    start: int
    end: int
    term: str


@dataclass(frozen=True, slots=True)
class TermObservation:
    language: Language
    mentions: tuple[Mention, ...]
    signals: tuple[Mention, ...] = ()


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
    """`key` comes from the label and makes the IRI.

    `translation` is the preferred label in the other language. `heads` are the term's
    successive heads in base form, longest first: "door switch" and "switch" for "rear door
    switch". `modifier` is what stands before the last head: "Tür" in "Türschalter".
    """

    key: str
    label: Label
    alternatives: tuple[Label, ...] = ()
    translation: Label | None = None
    heads: tuple[str, ...] = ()
    modifier: str = ""
    definition: str = ""
    in_glossary: bool = False


@dataclass(frozen=True, slots=True)
class Lexicon:
    """`references` and `signals` have one entry a text: the requirements, then the passages.

    `glossary_links` are the (child, parent) keys that the user's glossary states.
    """

    concepts: dict[str, Concept]
    references: list[tuple[Reference, ...]]
    signals: list[tuple[Reference, ...]]
    signal_concepts: dict[str, str] = field(default_factory=dict)
    glossary_links: tuple[tuple[str, str], ...] = ()


def concept_key(label: Label) -> str:
    return "_".join(label.text.split())
