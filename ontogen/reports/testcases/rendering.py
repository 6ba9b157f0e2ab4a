"""Test cases as tables, JSON and files."""

import json
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, Literal

from ontogen.errors import InputError
from ontogen.options import Language
from ontogen.reports.testcases.gherkin import feature_file
from ontogen.reports.testcases.model import Case, Measure, Step, Suite
from ontogen.reports.testcases.wording import expect_in_words, given_in_words
from ontogen.tables import Table, file_content, render, workbook

Style = Literal["table", "csv", "json", "gherkin"]

_MOST_GAPS_NAMED = 20


def render_suite(suite: Suite, style: Style, language: Language | None = None) -> str:
    if style == "gherkin":
        return feature_file(suite, language)
    if style == "json":
        return json.dumps(list(map(record, suite.cases)), ensure_ascii=False, indent=2) + "\n"
    if style == "csv":
        return render(cases_table(suite, language), "csv")
    rows = [
        (case.id, "yes" if case.demanded else "no", *_in_words(case, language, " | "))
        for case in suite.cases
    ]
    return render(Table(("id", "demanded", "given", "expect"), rows), "table")


def suite_file(suite: Suite, suffix: str, language: Language | None = None) -> bytes:
    """The content of a file whose name ends in `suffix`, such as ".xlsx"."""
    match suffix.lower():
        case ".xlsx":
            return workbook({"Cases": cases_table(suite, language), "Gaps": gaps_table(suite)})
        case ".csv":
            return file_content(cases_table(suite, language), ".csv")
        case ".json":
            return render_suite(suite, "json").encode()
        case ".feature":
            return feature_file(suite, language).encode()
    raise InputError(f"The name must end in .xlsx, .csv, .json or .feature, not “{suffix}”.")


def cases_table(suite: Suite, language: Language | None = None) -> Table:
    rows = [
        (c.id, c.requirement, c.side, c.demanded, *_in_words(c, language, "\n"), c.text)
        for c in suite.cases
    ]
    return Table(("id", "requirement", "side", "demanded", "given", "expect", "text"), rows)


def gaps_table(suite: Suite) -> Table:
    rows = [(gap.requirement, gap.side, gap.reason, gap.detail, gap.text) for gap in suite.gaps]
    return Table(("requirement", "side", "reason", "detail", "text"), rows)


def summary(suite: Suite) -> Iterator[str]:
    for gap in suite.gaps[:_MOST_GAPS_NAMED]:
        yield f"{gap.requirement}: {gap.reason}" + (f" ({gap.detail})" if gap.detail else "")
    if rest := Counter(gap.reason for gap in suite.gaps[_MOST_GAPS_NAMED:]):
        counts = ", ".join(f"{count:,} with {reason}" for reason, count in rest.items())
        yield f"Also {counts}. --gaps lists them."
    covered = {(case.requirement, case.side, case.text) for case in suite.cases}
    demanded = sum(case.demanded for case in suite.cases)
    yield (
        f"Cases: {len(suite.cases):,} ({demanded:,} demanded). "
        f"Requirements with cases: {len(covered):,}."
    )


def record(case: Case) -> dict[str, Any]:
    return {
        "id": case.id,
        "requirement": case.requirement,
        "side": case.side,
        "demanded": case.demanded,
        "given": list(map(_step_record, case.given)),
        "expect": list(map(_step_record, case.expect)),
    }


def _step_record(step: Step) -> dict[str, Any]:
    found: dict[str, Any] = {"text": step.text, "holds": step.holds}
    if step.about:
        found["about"] = step.about
    if step.main_measure:
        found |= _measure_record(step.main_measure)
    return found | (
        {"measures": list(map(_measure_record, step.measures))} if step.measures else {}
    )


def _measure_record(measure: Measure) -> dict[str, Any]:
    fields = ((name, getattr(measure, name)) for name in measure.__dataclass_fields__)
    return {name: _plain(field) for name, field in fields if field not in (None, "")}


def _plain(field: Decimal | str) -> int | float | str:
    if isinstance(field, str):
        return field
    return int(field) if field == field.to_integral_value() else float(field)


def _in_words(case: Case, language: Language | None, joint: str) -> tuple[str, str]:
    language = language or case.language
    return joint.join(given_in_words(case, language)), joint.join(expect_in_words(case, language))
