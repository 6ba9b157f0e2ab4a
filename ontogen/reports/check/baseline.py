"""Tells new findings from those that an earlier version of the specification had."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ontogen.edits.waivers import Waivers
from ontogen.reports.check.facts import Facts
from ontogen.reports.check.model import Finding
from ontogen.reports.check.rules import RULES
from ontogen.reports.check.variants import can_meet


class Baseline:
    """A finding is known by its rule, its term and the words of its requirements.

    So it stays known when they move or get other numbers, and is new once one is reworded.
    """

    def __init__(self, facts: Facts, findings: Iterable[Finding]) -> None:
        self._facts, self._waivers = facts, Waivers(facts.store)
        self._by_text = {_plain(r.text): r for r in facts.requirements.values()}
        self._holding: dict[tuple[str, ...], list[Counter[str]]] = defaultdict(list)
        for finding in findings:
            texts = _texts(finding)
            for text in texts:
                self._holding[finding.rule, finding.severity, finding.term, text].append(texts)

    def claim(self, finding: Finding) -> bool:
        """Whether it is known. An old finding answers for one new one, so a copied fault is new."""
        texts = _texts(finding)
        for known in self._holding[finding.rule, finding.severity, finding.term, min(texts)]:
            if texts <= known:
                # What is left of a group that was partly mended may be several findings.
                if texts == known:
                    known.clear()
                return True
        return finding.rule == "conflict" and finding.severity == "warning" and self._met(finding)

    def _met(self, finding: Finding) -> bool:
        """Whether its two requirements stood side by side, unwaived.

        Which pairs the model reads depends on all other requirements, so it could turn up an old
        conflict at any change. Asking this way also spares it the whole baseline.
        """
        found = [self._by_text.get(_plain(text)) for text in finding.texts]
        if len(found) != 2 or not (found[0] and found[1]):
            return False
        waiver = self._waivers.covering(finding.rule, (found[0].iri, found[1].iri))
        return not waiver and can_meet(self._facts, found[0], found[1])


def _texts(finding: Finding) -> Counter[str]:
    if RULES[finding.rule].about_a_term or not finding.texts:
        return Counter([""])
    return Counter(map(_plain, finding.texts))


def _plain(text: str) -> str:
    return " ".join(text.split())
