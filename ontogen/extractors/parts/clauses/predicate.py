"""The grammar of one clause, the same for both languages."""

from dataclasses import dataclass

from ontogen.extractors.parts.grammar import verbs as rules
from ontogen.extractors.parts.grammar.values import COMPARING_VERBS, MEASURING_VERBS, SETTING_VERBS
from ontogen.extractors.parts.model import Operator, Phrase
from ontogen.extractors.parts.words import Words
from ontogen.language.modality import NEGATIONS, Obligation
from ontogen.language.parsed import Word

_COMPARING_STEMS = tuple(COMPARING_VERBS)


@dataclass(frozen=True, slots=True)
class Predicate:
    """`core` is the clause without its subordinate clauses, and `verbs` are its verbs in order.

    `verb` is the lemma of the last. `acts` says that it is neither modal nor auxiliary.
    """

    core: Words
    verbs: Words = ()
    verb: str = ""
    acts: bool = False
    passive: bool = False
    subject: Phrase | None = None
    complement: Phrase | None = None
    denial: Word | None = None
    obligation: Obligation = "Indicative"

    @property
    def key(self) -> str:
        return f"{self.core[0].language}:{self.verb}"

    @property
    def comparing(self) -> Operator | None:
        """The operator that the verb itself stands for."""
        return operator_in(self.verb)

    @property
    def measures(self) -> bool:
        return self.key in MEASURING_VERBS or self.comparing is not None

    @property
    def setting(self) -> Operator | None:
        return SETTING_VERBS.get(self.key)

    @property
    def actor(self) -> Phrase | None:
        return self.complement if self.passive else self.subject

    @property
    def object(self) -> Phrase | None:
        return self.subject if self.passive else self.complement


def operator_in(word: str) -> Operator | None:
    """What "exceeds" or "Unterschreitung" stands for."""
    if not word.startswith(_COMPARING_STEMS):
        return None
    return next(operator for stem, operator in COMPARING_VERBS.items() if word.startswith(stem))


def denies(words: Words, place: int) -> bool:
    word = words[place]
    if word.key not in NEGATIONS or word.depth > words[0].depth:
        return False
    harmless = rules.NOT_DENYING
    return not (harmless.starting(words, place) or harmless.ending(words, place + 1))
