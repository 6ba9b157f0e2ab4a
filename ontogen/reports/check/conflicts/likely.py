"""Conflicts that logic cannot prove, since the two requirements are worded too differently."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.options import Language
from ontogen.reports.check.conflicts.classifier import shipped_classifier
from ontogen.reports.check.conflicts.demands import states_precedence
from ontogen.reports.check.conflicts.evidence import Evidence, Weigher
from ontogen.reports.check.conflicts.explanation import explanation
from ontogen.reports.check.conflicts.judge import Judge
from ontogen.reports.check.conflicts.passages import (
    LONGEST_PASSAGE,
    Pair,
    Passage,
    nearest_pairs,
    passages_of,
)
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.model import Fault
from ontogen.reports.check.variants import can_meet
from ontogen.workers import available_cores

# The log-odds from which a pair is reported. This and the weights of `standing` were
# chosen on public specifications, so that fewer than one requirement in 200 gets a false alarm.
_REPORTED = 1.4
_USUAL_LIKENESS = 0.8
# The model sees contradictions in any two long sentences, so what they do not share counts against.
_FREE_CHARACTERS, _COST_OF_A_CHARACTER = 200, 0.03
# A pair of a lower standing would need a verdict that the model hardly ever gives.
_LEAST_STANDING = -3.0
# A pair that its first reading puts this far below is not read the other way round.
_HOPELESS = 2.0
# The model reads some 50 pairs a second on each core. This keeps a check within a few builds.
_PAIRS_AT_LEAST, _PAIRS_FOR_EACH_REQUIREMENT = 700, 0.2
_WEIGHED_FOR_EACH_READ = 5
# What a sign of opposition is worth when pairs compete for the model's time.
_OPPOSITION_BONUS = 0.4
# Further copies of a text are left to the rule `duplicate`.
_COPIES = 3


class Candidate(NamedTuple):
    pair: Pair
    evidence: Evidence

    @property
    def texts(self) -> tuple[str, str]:
        """In an order that does not depend on the document's."""
        first, second = sorted((self.pair.one.text, self.pair.other.text))
        return first, second

    @property
    def requirements(self) -> tuple[Requirement, Requirement]:
        return self.pair.one.requirement, self.pair.other.requirement

    @property
    def promise(self) -> float:
        return standing(self.pair) + _OPPOSITION_BONUS * self.evidence.opposes


def standing(pair: Pair) -> float:
    """The log-odds that its likeness and its length add to the classifier's."""
    unshared = (len(pair.one.text) + len(pair.other.text)) * (1 - pair.spelling)
    likeness = pair.meaning + pair.spelling - _USUAL_LIKENESS
    return likeness - _COST_OF_A_CHARACTER * max(0, unshared - _FREE_CHARACTERS)


def likely_conflicts(facts: Facts, settled: Collection[frozenset[Requirement]]) -> Iterator[Fault]:
    """Logic has already judged the `settled` pairs."""
    weigher = Weigher(facts)
    best: dict[tuple[Requirement, Requirement], tuple[float, Candidate]] = {}
    for odds, candidate in judged(facts, weigher, settled):
        if odds >= max(_REPORTED, best.get(candidate.requirements, (_REPORTED,))[0]):
            best[candidate.requirements] = odds, candidate
    for requirements, (_, (pair, evidence)) in best.items():
        yield Fault(explanation(pair, evidence, weigher), requirements, severity="warning")


def judged(
    facts: Facts, weigher: Weigher, settled: Collection[frozenset[Requirement]]
) -> Iterator[tuple[float, Candidate]]:
    """The pairs that the model has read, each with the log-odds of a conflict."""
    if facts.settings.max_pairs == 0:
        return
    threads = facts.settings.jobs or available_cores()
    pairs = [
        pair
        for pair in _pairs(facts, Encoders(threads, facts.cache))
        if frozenset((pair.one.requirement, pair.other.requirement)) not in settled
        and standing(pair) >= _LEAST_STANDING
    ]
    candidates = _most_promising(facts, pairs, weigher)
    for language in ENCODER_OF:
        if own := [c for c in candidates if c.pair.one.requirement.language == language]:
            yield from _read(own, language, Judge(language, facts.cache, threads))


def _pairs(facts: Facts, encoders: Encoders) -> Iterator[Pair]:
    """Copies of a text are searched as one, or they would be each other's only neighbours."""
    copies: dict[Language, dict[str, list[Passage]]] = defaultdict(lambda: defaultdict(list))
    for passage in passages_of(facts):
        if len(passage.text) <= LONGEST_PASSAGE:
            copies[passage.requirement.language][passage.text].append(passage)
    for language, by_text in copies.items():
        if len(by_text) == 1:
            continue
        vectors = encoders.encode(list(by_text), ENCODER_OF[language])
        for pair in nearest_pairs([same[0] for same in by_text.values()], vectors):
            for two in product(*(by_text[passage.text][:_COPIES] for passage in pair[:2])):
                one, other = sorted(two, key=lambda passage: passage.requirement.place)
                if one.requirement is not other.requirement:
                    yield pair._replace(one=one, other=other)


def _is_vetoed(facts: Facts, candidate: Candidate) -> bool:
    """Whether logic shows that both can be met, however opposed they sound."""
    evidence = candidate.evidence
    apart = evidence.conditions_exclude or evidence.conditions_oppose or evidence.modes_differ
    if apart or (evidence.values_agree and not evidence.opposes):
        return True
    if not can_meet(facts, *candidate.requirements):
        return True
    return any(states_precedence(facts, requirement) for requirement in candidate.requirements)


def _most_promising(facts: Facts, pairs: list[Pair], weigher: Weigher) -> list[Candidate]:
    most = facts.settings.max_pairs
    if most is None:
        most = _PAIRS_AT_LEAST + int(_PAIRS_FOR_EACH_REQUIREMENT * len(facts.requirements))
    weighed = sorted(pairs, key=standing, reverse=True)[: _WEIGHED_FOR_EACH_READ * most]
    candidates = [Candidate(pair, weigher.evidence(pair)) for pair in weighed]
    candidates = [candidate for candidate in candidates if not _is_vetoed(facts, candidate)]
    if len(candidates) > most or len(weighed) < len(pairs):
        facts.notes.append(
            f"The inference model read the {min(most, len(candidates)):,} most promising of "
            f"{len(pairs):,} similar pairs, so a conflict may be missed. To read them all, pass "
            f"--max-pairs {len(pairs)}."
        )
    return sorted(candidates, key=lambda one: (-one.promise, one.texts))[:most]


def _read(
    candidates: Sequence[Candidate], language: Language, judge: Judge
) -> Iterator[tuple[float, Candidate]]:
    """The verdict is the mean of both directions."""
    classifier = shipped_classifier(language)
    forward = judge.readings([candidate.texts for candidate in candidates], "Comparing")
    priors = (classifier.prior(one.evidence) + standing(one.pair) for one in candidates)
    hopeful = [
        (candidate, prior, reading)
        for candidate, prior, reading in zip(candidates, priors, forward, strict=True)
        if prior + reading >= _REPORTED - _HOPELESS
    ]
    backward = judge.readings([(c.texts[1], c.texts[0]) for c, _, _ in hopeful], "Confirming")
    for (candidate, prior, reading), other_way in zip(hopeful, backward, strict=True):
        yield prior + (reading + other_way) / 2, candidate
