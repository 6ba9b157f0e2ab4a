"""A cluster's superconcept: the least common subsumer, the one known member or the medoid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ontogen.extractors.concepts.model import Concept, Label, concept_key
from ontogen.language.thesauri import Sense, Thesaurus
from ontogen.options import Language


@dataclass(frozen=True, slots=True)
class Subsumers:
    """What a thesaurus knows of some concepts.

    `steps` has each sense that subsumes a meaning of every known one, with their total distance
    to it. The nearest such sense thereby chooses the meanings that fit the cluster.
    """

    known: int = 0
    first_known: str = ""
    steps: Mapping[Sense, int] = field(default_factory=dict)

    def __add__(self, other: "Subsumers") -> "Subsumers":
        if not (self.known and other.known):
            return self if self.known else other
        steps = {s: n + other.steps[s] for s, n in self.steps.items() if s in other.steps}
        return Subsumers(self.known + other.known, self.first_known, steps)


class Superconcept(NamedTuple):
    concept: Concept
    method: str
    reason: str


class Namer:
    """Names the clusters of one language, with the thesaurus that knows most of its concepts."""

    def __init__(
        self, concepts: Mapping[str, Concept], language: Language, thesauri: Sequence[Thesaurus]
    ) -> None:
        self._concepts = concepts
        self._language = language
        self._by_label = {concept.label.text.lower(): concept for concept in concepts.values()}
        self._thesaurus = max(
            thesauri, key=lambda t: sum(bool(self._nouns(t, key)) for key in concepts), default=None
        )

    def subsumers(self, key: str) -> Subsumers:
        if not self._thesaurus or not (level := self._nouns(self._thesaurus, key)):
            return Subsumers()
        steps: dict[Sense, int] = {}
        distance = 0
        while level:
            steps.update(dict.fromkeys(level, distance))
            above = (parent for sense in level for parent in self._thesaurus.hypernyms(sense))
            level = [parent for parent in dict.fromkeys(above) if parent not in steps]
            distance += 1
        return Subsumers(1, key, steps)

    def superconcept(self, subsumers: Subsumers, medoid: str) -> Superconcept:
        """Known members with no common subsumer count as unknown."""
        if self._thesaurus is None or not subsumers.steps:
            return Superconcept(self._concepts[medoid], "cluster medoid", "its medoid")
        source = self._thesaurus.name
        if subsumers.known == 1:
            reason = f"its only member known to {source}"
            return Superconcept(self._concepts[subsumers.first_known], "cluster member", reason)
        sense = min(subsumers.steps, key=lambda s: (subsumers.steps[s], s.identifier))
        reason = f"its least common subsumer in {source}"
        return Superconcept(self._concept_of(sense), "cluster subsumer", reason)

    def _nouns(self, thesaurus: Thesaurus, key: str) -> list[Sense]:
        senses = thesaurus.senses(self._concepts[key].label.text, self._language)
        return [sense for sense in senses if sense.word_class == "noun"]

    def _concept_of(self, sense: Sense) -> Concept:
        """The specification's own word for the sense, or else a new concept."""
        for word in sense.words:
            if concept := self._by_label.get(word.lower()):
                return concept
        label = Label(sense.words[0], self._language)
        return Concept(concept_key(label), label)
