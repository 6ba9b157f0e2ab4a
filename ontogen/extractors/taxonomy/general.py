"""The general engineering concepts of `ontologies/general`, and the nouns that they cover."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import pyoxigraph as ox

from ontogen.bundled import ONTOLOGIES
from ontogen.extractors.concepts.model import Label
from ontogen.extractors.concepts.spelling import fold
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


class Noun(NamedTuple):
    """A noun of the ontology. It names its one meaning if `is_name`, else a kind of it."""

    meanings: tuple[GeneralConcept, ...]
    is_ambiguous: bool = False
    is_name: bool = False

    @property
    def meaning(self) -> GeneralConcept | None:
        return None if self.is_ambiguous else self.meanings[0]


def look_up(label: Label) -> Noun | None:
    """`label` is in base form."""
    return _nouns(label.language).get(fold(*label))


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


@cache
def _nouns(language: Language) -> dict[str, Noun]:
    """A noun under two concepts is ambiguous, and so is a name that is marked as such."""
    meanings: dict[str, dict[GeneralConcept, None]] = defaultdict(dict)
    names: set[str] = set()
    marked: set[str] = set()
    for concept in general_concepts().values():
        for word in concept.names[language] + concept.kinds[language] + concept.ambiguous[language]:
            meanings[fold(word, language)][concept] = None
        names.update(fold(word, language) for word in concept.names[language])
        marked.update(fold(word, language) for word in concept.ambiguous[language])
    nouns = {}
    for word, found in meanings.items():
        is_ambiguous = word in marked or len(found) > 1
        nouns[word] = Noun(tuple(found), is_ambiguous, word in names and not is_ambiguous)
    return nouns
