"""Ranks pairs of requirements by their probability, for a build and for a review alike."""

from collections.abc import Iterable, Iterator, Mapping, Set

import numpy as np
from scipy.special import expit, logit

from ontogen.extractors.concepts.model import Concept
from ontogen.extractors.links.evidence import Evidence
from ontogen.extractors.links.model import Pair, TraceLink
from ontogen.extractors.links.probability import probabilities
from ontogen.extractors.links.profiles import add_compound_parts, concept_profiles
from ontogen.extractors.links.reasons import Reasons
from ontogen.extractors.links.translation import crosses_languages, translate_words
from ontogen.language.encoder import Encoders
from ontogen.records import Requirement

# F1 is highest where this is half of the F1 that can be reached.
LEAST_PROPOSED = 0.25
# Most design requirements answer something. So the likeliest partner of each needs less, unless
# it has enough links without that.
LEAST_FOR_THE_LIKELIEST, ENOUGH_LINKS = 0.1, 3
# A wrong proposal costs most where it hides that nothing implements a demand. These signs of that
# raise the log odds that its first proposal needs. A review goes by the probability alone.
IF_ONLY_THE_SUBJECT, IF_DEMAND_UNKNOWN = 1.4, 3
# Its neighbours alone do not make a proposal of a pair whose texts are unrelated.
LEAST_SCORE = 0.1


class Ranking:
    """Making it compares the texts. After that, each set of verdicts is quick."""

    def __init__(
        self,
        concerns: Iterable[tuple[Requirement, Set[str]]],
        concepts: Mapping[str, Concept],
        parents: Mapping[str, Iterable[str]],
        encoders: Encoders,
    ) -> None:
        profiles = concept_profiles(concerns, concepts, parents)
        if crosses_languages(profiles):
            translate_words(profiles, concepts, encoders)
        else:
            add_compound_parts(profiles)
        self.evidence = Evidence(profiles, encoders)
        self._reasons = Reasons(profiles, {key: c.label.text for key, c in concepts.items()})

    def proposals(self, verdicts: Mapping[Pair, bool]) -> Iterator[TraceLink]:
        """The likely pairs, as all other decisions have them. Their own are applied later."""
        evidence = self.evidence
        likely, _ = probabilities(evidence, verdicts)
        needed = expit(
            logit(LEAST_PROPOSED)
            + IF_ONLY_THE_SUBJECT * evidence.of_texts["only the subject"]
            + IF_DEMAND_UNKNOWN * evidence.demands.unknown_to_the_design()[evidence.rows]
        )
        related = evidence.scores >= LEAST_SCORE
        answered = np.isin(evidence.rows, evidence.rows[related & (likely >= needed)])
        sure = related & answered & (likely >= LEAST_PROPOSED)
        links = np.bincount(evidence.rows[sure], minlength=len(evidence.customers))
        best = np.full(len(evidence.designs), LEAST_FOR_THE_LIKELIEST)
        np.maximum.at(best, evidence.columns, likely)
        further = (likely >= best[evidence.columns]) & (links[evidence.rows] < ENOUGH_LINKS)
        chosen = np.flatnonzero(sure | (related & answered & further))
        return (self._link(at, likely[at]) for at in chosen.tolist())

    def undecided(self, verdicts: Mapping[Pair, bool], count: int) -> list[TraceLink]:
        """The likeliest pairs that have no verdict, the best first."""
        likely, decided = probabilities(self.evidence, verdicts)
        open_pairs = np.flatnonzero(decided == 0)
        best = open_pairs[np.argsort(-likely[open_pairs], kind="stable")[:count]]
        return [self._link(at, likely[at]) for at in best]

    def _link(self, at: int, probability: float) -> TraceLink:
        customer = self.evidence.customers[self.evidence.rows[at]]
        design = self.evidence.designs[self.evidence.columns[at]]
        reasons = tuple(self._reasons.between(customer, design)) or ("similar meaning or context",)
        ends = customer.requirement.key, design.requirement.key
        return TraceLink(*ends, "Proposed", float(probability), "similarity", reasons)
