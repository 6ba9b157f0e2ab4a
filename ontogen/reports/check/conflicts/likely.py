"""Conflicts that logic cannot prove, since the two requirements are worded too differently."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.options import Language
from ontogen.reports.check.conflicts.classifier import shipped_classifier
from ontogen.reports.check.conflicts.demands import states_precedence
from ontogen.reports.check.conflicts.evidence import Evidence, Weigher
from ontogen.reports.check.conflicts.explanation import explanation
from ontogen.reports.check.conflicts.judge import Judge
from ontogen.reports.check.conflicts.passages import (
    Pair,
    Passage,
    nearest_pairs,
    passages_of,
)
from ontogen.reports.check.conflicts.threshold import LOWEST, threshold
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.model import Fault
from ontogen.reports.check.variants import can_meet
from ontogen.workers import available_cores

# These are added to the classifier's log-odds. They were chosen on public specifications.
_FOR_OPPOSITION = 0.75
# A customer writes more loosely than a design, and `breaks-limit` compares their values.
_ACROSS_SIDES = -2.0
# The model sees contradictions in any two long sentences. Past the longest pair, none would count.
_FREE_CHARACTERS, _FOR_A_CHARACTER, _LONGEST_PAIR = 270, -0.03, 400
# A pair that its first reading puts this far below the threshold is not read the other way round.
_HOPELESS = 2.0
# The model reads some 50 pairs a second on each core. This keeps a check within a few builds.
_PAIRS_AT_LEAST, _PAIRS_FOR_EACH_REQUIREMENT = 700, 0.2
_WEIGHED_FOR_EACH_READ = 5
# What likeness is worth beside the standing, when pairs compete for the model's time.
_FOR_LIKENESS = 2.0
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
    def language(self) -> Language:
        return self.pair.one.requirement.language

    @property
    def standing(self) -> float:
        """The log-odds that it has or lacks before anything is read."""
        one, other = self.requirements
        odds = _FOR_A_CHARACTER * max(0, self.pair.length - _FREE_CHARACTERS)
        odds += _FOR_OPPOSITION if self.evidence.opposes else 0
        return odds + (_ACROSS_SIDES if one.is_customers != other.is_customers else 0)

    @property
    def promise(self) -> float:
        return self.standing + _FOR_LIKENESS * self.pair.likeness


def likely_conflicts(facts: Facts, settled: Collection[frozenset[Requirement]]) -> Iterator[Fault]:
    """Logic has already judged the `settled` pairs."""
    weigher = Weigher(facts)
    best: dict[tuple[Requirement, Requirement], tuple[float, Candidate]] = {}
    for odds, candidate in judged(facts, weigher, settled):
        if odds > best.get(candidate.requirements, (-inf,))[0]:
            best[candidate.requirements] = odds, candidate
    for language, size in Counter(r.language for r in facts.requirements.values()).items():
        own = [(odds, one) for odds, one in best.values() if one.language == language]
        least = threshold([odds for odds, _ in own], size, language)
        for odds, one in own:
            if odds >= least:
                yield Fault(explanation(*one, weigher), one.requirements, severity="warning")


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
        and pair.length <= _LONGEST_PAIR
    ]
    candidates = _most_promising(facts, pairs, weigher)
    for language in ENCODER_OF:
        if own := [c for c in candidates if c.language == language]:
            yield from _read(own, language, Judge(language, facts.cache, threads))


def _pairs(facts: Facts, encoders: Encoders) -> Iterator[Pair]:
    """Copies of a text are searched as one, or they would be each other's only neighbours."""
    copies: dict[Language, dict[str, list[Passage]]] = defaultdict(lambda: defaultdict(list))
    for passage in passages_of(facts):
        if len(passage.text) < _LONGEST_PAIR:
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


def _is_vetoed(facts: Facts, candidate: Candidate, weigher: Weigher) -> bool:
    """Whether logic shows that both can be met, however opposed they sound."""
    evidence = candidate.evidence
    if evidence.conditions_exclude or evidence.conditions_oppose or evidence.modes_differ:
        return True
    if not (evidence.opposite_verbs or evidence.one_forbids or evidence.values_exclude):
        one, other = map(weigher.summary, candidate.pair[:2])
        if evidence.one_restricts and (one.spares(other) or other.spares(one)):
            return True
        if not evidence.one_restricts and (evidence.values_agree or evidence.limits_compete):
            return True
    if not can_meet(facts, *candidate.requirements):
        return True
    return any(states_precedence(facts, requirement) for requirement in candidate.requirements)


def _most_promising(facts: Facts, pairs: list[Pair], weigher: Weigher) -> list[Candidate]:
    most = facts.settings.max_pairs
    if most is None:
        most = _PAIRS_AT_LEAST + int(_PAIRS_FOR_EACH_REQUIREMENT * len(facts.requirements))
    weighed = sorted(pairs, key=lambda pair: -pair.likeness)[: _WEIGHED_FOR_EACH_READ * most]
    candidates = [Candidate(pair, weigher.evidence(pair)) for pair in weighed]
    candidates = [
        candidate for candidate in candidates if not _is_vetoed(facts, candidate, weigher)
    ]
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
    hopeful = [
        (one, reading)
        for one, reading in zip(candidates, forward, strict=True)
        if classifier.odds(reading, one.evidence) + one.standing >= LOWEST[language] - _HOPELESS
    ]
    backward = judge.readings([(one.texts[1], one.texts[0]) for one, _ in hopeful], "Confirming")
    for (one, reading), other_way in zip(hopeful, backward, strict=True):
        yield classifier.odds((reading + other_way) / 2, one.evidence) + one.standing, one
