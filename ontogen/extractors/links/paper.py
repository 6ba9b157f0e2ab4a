"""Links by shared chunks and rules alone, as the paper on association rules proposes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ontogen.extractors.links.model import TraceLink
from ontogen.extractors.links.profiles import Profile
from ontogen.extractors.links.reasons import Reasons
from ontogen.extractors.links.similarity import Similarity
from ontogen.extractors.rules import RuleSet
from ontogen.records import Requirement

# A shared chunk is evidence in itself, so little is asked.
LEAST_SCORE = 0.05


def chunk_links(requirements: Sequence[Requirement], rules: RuleSet) -> Iterator[TraceLink]:
    """Each requirement is linked to its closest on the other side."""
    ordered = sorted(requirements, key=lambda requirement: requirement.key)
    profiles = [Profile(each, (rules.chunks or {})[each.key]) for each in ordered]
    _apply_rules(profiles, rules)
    is_design = np.array([each.side == "design" for each in ordered])
    customers, designs = np.flatnonzero(~is_design), np.flatnonzero(is_design)
    rows, columns, scores = Similarity(profiles, None).between(customers, designs, 1)
    reasons = Reasons(profiles, None)
    for row, column, score in zip(customers[rows], designs[columns], scores, strict=True):
        if score >= LEAST_SCORE:
            shared = tuple(reasons.between(profiles[row], profiles[column]))
            ends = ordered[row].key, ordered[column].key
            yield TraceLink(*ends, "Proposed", float(score), "chunks", shared or ("same rules",))


def _apply_rules(profiles: Sequence[Profile], rules: RuleSet) -> None:
    """The rules of either side apply to both: the design's tell what a customer's term involves."""
    starting_with = defaultdict(list)
    for rule in rules.rules:
        starting_with[rule.antecedents[0]].append((rule, rules.describe(rule)))
    for profile in profiles:
        for term in sorted(profile.terms):
            for rule, description in starting_with.get(term, ()):
                if rule.consequent not in profile.terms and profile.terms >= {*rule.antecedents}:
                    profile.implied.setdefault(rule.consequent, description)
