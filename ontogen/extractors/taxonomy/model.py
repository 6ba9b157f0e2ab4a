"""Concepts and the links between them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ontogen.extractors.concepts.model import Lexicon
from ontogen.reachability import reachable

Relation = Literal["is-a", "part-of", "suggested"]

# From this confidence on, the default method asserts an is-a link.
SURE = 0.75


@dataclass(frozen=True, slots=True)
class ConceptLink:
    """`child` and `parent` are concept keys. A `suggested` link is an is-a too weak to assert."""

    child: str
    parent: str
    relation: Relation
    method: str
    confidence: float
    evidence: str


def is_a(child: str, parent: str, method: str, confidence: float, evidence: str) -> ConceptLink:
    """An asserted link if it is sure enough, else a suggestion."""
    relation: Relation = "is-a" if confidence >= SURE else "suggested"
    return ConceptLink(child, parent, relation, method, confidence, evidence)


def above(parents: Mapping[str, Sequence[str]], *keys: str) -> set[str]:
    return reachable(keys, lambda key: parents.get(key, ()))


@dataclass(frozen=True)
class Taxonomy:
    """`lexicon` holds every concept that a link names. `groups` are sets of related concepts."""

    lexicon: Lexicon
    links: tuple[ConceptLink, ...]
    groups: tuple[tuple[str, ...], ...] = ()

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        parents = defaultdict(list)
        for link in self.links:
            if link.relation == "is-a":
                parents[link.child].append(link.parent)
        return dict(parents)

    def ancestors(self, key: str) -> frozenset[str]:
        if key not in self._ancestors:
            self._ancestors[key] = frozenset(above(self.parents, key))
        return self._ancestors[key]

    @cached_property
    def _ancestors(self) -> dict[str, frozenset[str]]:
        return {}
