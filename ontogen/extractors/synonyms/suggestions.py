"""Weighs the evidence for each pair, and keeps the likely ones.

The weights are those of a logistic regression. `training/synonyms.py` makes them.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import exp
from pathlib import Path

from ontogen.extractors.synonyms.candidates import Candidate, Terms
from ontogen.extractors.synonyms.model import SynonymPair
from ontogen.extractors.synonyms.usage import Usage
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.language.words import TaggedWords
from ontogen.records import Specification

WEIGHTS = Path(__file__).with_name("weights.json")

# A missed synonym hides requirements, while a wrong one costs the reviewer a glance.
_WORTH_SUGGESTING = 0.35
# Few things have three names, so a term's second synonym needs more.
_WORTH_A_SECOND = 0.7
_SHOWN_WORDS = 3
_LIKENESS = {
    "spelling": "{} may be another spelling of {}",
    "same": "{} and {} mean the same",
    "near": "{} and {} are close in meaning",
}


def likely_pairs(
    specification: Specification,
    words: Sequence[TaggedWords],
    taxonomy: Taxonomy,
    encoders: Encoders,
) -> Iterator[SynonymPair]:
    weights = json.loads(WEIGHTS.read_text("utf-8"))
    for language in ENCODER_OF:
        terms = Terms(specification, words, taxonomy, language)
        if terms.common:
            usage = terms.usage(encoders)
            for confidence, found in choose(terms.candidates(usage, encoders), weights):
                one, other = sorted(terms.concepts[n].key for n in (found.one, found.other))
                yield SynonymPair(one, other, confidence, _evidence(found, terms, usage))


def choose(
    candidates: Iterable[Candidate], weights: Mapping[str, float]
) -> Iterator[tuple[float, Candidate]]:
    def confidence(candidate: Candidate) -> float:
        score = sum(weights[name] * float(value) for name, value in candidate.features.items())
        return min(round(1 / (1 + exp(-weights["bias"] - score)), 3), 0.99)

    taken: set[int] = set()
    for sure, found in sorted(((confidence(c), c) for c in candidates), key=lambda x: -x[0]):
        ends = {found.one, found.other}
        if sure >= (_WORTH_SUGGESTING if taken.isdisjoint(ends) else _WORTH_A_SECOND):
            taken |= ends
            yield sure, found


def _evidence(found: Candidate, terms: Terms, usage: Usage) -> str:
    reasons = []
    if pattern := _LIKENESS.get(found.wording.difference):
        reasons.append(pattern.format(*(f"“{' '.join(r)}”" for r in found.wording.differing)))
    names = " ".join(terms.concepts[n].label.text.lower() for n in (found.one, found.other))
    shared = [word for word in usage.shared_words(found.one, found.other) if word not in names]
    if shared:
        reasons.append(f"both are used with {', '.join(f'“{w}”' for w in shared[:_SHOWN_WORDS])}")
    if found.features["linked"]:
        reasons.append("a stated link joins a requirement with one to a requirement with the other")
    if found.features["nearest topic"]:
        reasons.append("no other term's requirements are as alike")
    if not usage.together[found.one, found.other]:
        reasons.append("no requirement has both")
    return "; ".join(reasons)
