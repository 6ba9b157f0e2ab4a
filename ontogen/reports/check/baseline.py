"""Tells new findings from those that an earlier version of the specification had."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ontogen.reports.check.model import Finding
from ontogen.reports.check.rules import RULES


class Baseline:
    """A finding is known by its rule, its term and the words of its requirements.

    So it stays known when they move or get other numbers, and is new once one is reworded.
    """

    def __init__(self, findings: Iterable[Finding]) -> None:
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
        return False


def _texts(finding: Finding) -> Counter[str]:
    if RULES[finding.rule].about_a_term or not finding.texts:
        return Counter([""])
    return Counter(" ".join(text.split()) for text in finding.texts)
