"""Association rules and term weights. A term is a concept's key, or the text of a chunk."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ontogen.options import Side

KEY_TERMS = 3

RuleKind = Literal["PlainRule", "WeightedRule"]


class Measures(NamedTuple):
    support: float
    confidence: float
    lift: float
    weighted_support: float
    weighted_confidence: float
    weighted_lift: float


@dataclass(frozen=True, slots=True)
class AssociationRule:
    """`kinds` are the paper's thresholds that the rule passes. `requirements` are keys."""

    side: Side
    antecedents: tuple[str, ...]
    consequent: str
    measures: Measures
    kinds: tuple[RuleKind, ...] = ()
    requirements: tuple[str, ...] = ()

    @property
    def terms(self) -> tuple[str, ...]:
        return (*self.antecedents, self.consequent)


@dataclass(frozen=True, slots=True)
class TermWeight:
    side: Side
    term: str
    weight: float
    derived: int
    requirements: int


@dataclass(frozen=True)
class RuleSet:
    """`rules` are in the paper's order on each side.

    `chunks` maps each requirement's key to its chunks, with the main ones that they derive from.
    It is None when the terms are concepts. `key_terms` are each customer requirement's heaviest.
    """

    rules: tuple[AssociationRule, ...] = ()
    weights: tuple[TermWeight, ...] = ()
    labels: dict[str, str] = field(default_factory=dict)
    chunks: dict[str, frozenset[str]] | None = None
    key_terms: dict[str, dict[str, float]] = field(default_factory=dict)

    def describe(self, rule: AssociationRule) -> str:
        *antecedents, consequent = (self.labels.get(term, term) for term in rule.terms)
        return f"{' + '.join(antecedents)} → {consequent}"
