"""The general engineering concepts of `ontologies/general`."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import pyoxigraph as ox

from ontogen.bundled import ONTOLOGIES
from ontogen.options import Language

LANGUAGES: tuple[Language, ...] = ("en", "de")


@dataclass(frozen=True, eq=False)
class GeneralConcept:
    """`names` has the preferred label first."""

    identifier: str
    parent: "GeneralConcept | None"
    names: dict[Language, tuple[str, ...]]
    kinds: dict[Language, tuple[str, ...]]
    ambiguous: dict[Language, tuple[str, ...]]

    @property
    def branch(self) -> str:
        return self.parent.branch if self.parent else self.identifier

    def nouns(self, language: Language) -> tuple[str, ...]:
        return self.names[language] + self.kinds[language] + self.ambiguous[language]


@cache
def general_concepts() -> dict[str, GeneralConcept]:
    literals: dict[tuple[str, str, str | None], list[str]] = defaultdict(list)
    parents: dict[str, str | None] = {}
    for path in sorted((ONTOLOGIES / "general").glob("*.ttl")):
        for quad in ox.parse(path=path):
            subject, predicate, value = _local(quad.subject), _local(quad.predicate), quad.object
            if isinstance(value, ox.Literal):
                words = (" ".join(word.split()) for word in value.value.split(","))
                literals[subject, predicate, value.language] += words
            elif predicate in ("broader", "topConceptOf"):
                parents[subject] = _local(value) if predicate == "broader" else None

    @cache
    def concept(identifier: str) -> GeneralConcept:
        def words(*predicates: str) -> dict[Language, tuple[str, ...]]:
            return {
                language: tuple(w for p in predicates for w in literals[identifier, p, language])
                for language in LANGUAGES
            }

        parent = parents[identifier]
        return GeneralConcept(
            identifier,
            concept(parent) if parent else None,
            words("prefLabel", "altLabel"),
            words("kinds"),
            words("ambiguous"),
        )

    return {identifier: concept(identifier) for identifier in sorted(parents)}


def _local(node: object) -> str:
    return str(node).rpartition("#")[2].removesuffix(">")
