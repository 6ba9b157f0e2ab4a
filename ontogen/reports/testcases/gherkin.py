"""Test cases as a feature file for Cucumber, behave and their kin."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ontogen.options import Language
from ontogen.reports.testcases.model import Case, Suite
from ontogen.reports.testcases.wording import expect_in_words, given_in_words
from ontogen.tables import printable

_KEYWORDS = {
    "en": ("Feature: Test cases", "Rule", "Scenario", "Given", "Then", "And"),
    "de": ("Funktionalität: Testfälle", "Regel", "Szenario", "Angenommen", "Dann", "Und"),
}
# A tag ends at a space or an "@", and tag expressions use brackets and backslashes.
_NOT_IN_A_TAG = re.compile(r"[^\w.:/-]")


def feature_file(suite: Suite, language: Language | None = None) -> str:
    """Each requirement is a rule. By default the keywords are in the language of most cases."""
    if language is None:
        counts = Counter(case.language for case in suite.cases)
        language = "de" if counts["de"] > counts["en"] else "en"
    feature, rule, scenario, given, then, further = _KEYWORDS[language]
    lines = [f"# language: {language}", feature]
    for (identifier, _, text), cases in groupby(suite.cases, _requirement):
        # The quotation mark keeps a text from being read as a keyword, a tag or a table.
        tag = _NOT_IN_A_TAG.sub("_", identifier)
        lines += ["", f"  @{tag}", f"  {rule}: {_line(identifier)}", f"    “{_line(text)}”"]
        for case in cases:
            lines += [""] if case.demanded else ["", "    @not-demanded"]
            lines.append(f"    {scenario}: {_line(case.id)}")
            lines += _steps(given_in_words(case, language), given, further)
            lines += _steps(expect_in_words(case, language), then, further)
    lines += [""] if suite.gaps else []
    for gap in suite.gaps:
        detail = f": {gap.detail}" if gap.detail else ""
        lines.append(f"# {_line(f'{gap.requirement} – {gap.reason}{detail}')}")
    return "\n".join(lines) + "\n"


def _requirement(case: Case) -> tuple[str, str, str]:
    return case.requirement, case.side, case.text


def _steps(steps: Sequence[str], first: str, further: str) -> Iterator[str]:
    return (f"      {further if n else first} {_line(step)}" for n, step in enumerate(steps))


def _line(text: str) -> str:
    return " ".join(printable(text).split())
