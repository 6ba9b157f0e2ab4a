"""Conditions with the main clauses that depend on them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ontogen.extractors.parts.conditions.cues import Cue
from ontogen.extractors.parts.words import Words
from ontogen.language.parsed import Word


class Protasis(NamedTuple):
    """A condition's cue and words. An `alternative` is joined to the one before by "or"."""

    cue: Cue
    words: Words
    alternative: bool = False


@dataclass(slots=True)
class Branch:
    """`words` are all of its words. `otherwise` is the cue by which it is an else branch."""

    protases: list[Protasis] = field(default_factory=list)
    mains: list[Words] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    otherwise: str = ""
