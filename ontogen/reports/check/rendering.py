"""Findings for people, programs and reviews."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from ontogen.errors import InputError
from ontogen.outputs import Output
from ontogen.reports.check import RULES, Finding, Report
from ontogen.reports.check.locating import document_paths
from ontogen.reports.check.model import shortened
from ontogen.reports.check.sarif import sarif_log
from ontogen.tables import Table, file_content, printable, render

Style = Literal["text", "json", "csv", "sarif"]

_QUOTED_REQUIREMENTS = 3
_QUOTED_CHARACTERS = 300
_REQUIREMENTS_IN_A_CELL = 50


def headline(report: Report) -> str:
    counts = Counter(finding.severity for finding in report.findings)
    found = ", ".join(f"{count:,} {name}{'s' * (count > 1)}" for name, count in counts.items())
    waived = f"; {len(report.waived):,} waived" if report.waived else ""
    if report.known:
        known = f"{len(report.known):,} already in the baseline"
        return f"{f'New: {found}' if found else 'No new findings'}; {known}{waived}."
    return f"{found or 'No findings'}{waived}."


def render_report(report: Report, style: Style) -> str:
    if style == "json":
        records = [asdict(finding) for finding in report.findings]
        return json.dumps(records, ensure_ascii=False, indent=2) + "\n"
    if style == "sarif":
        log = sarif_log(report, document_paths(report.documents, Path.cwd()))
        return json.dumps(log, ensure_ascii=False, indent=2) + "\n"
    if style == "csv":
        return render(findings_table(report.findings), "csv")
    lines = [line for finding in report.findings for line in _lines(finding)]
    return "".join(f"{printable(line)}\n" for line in (*lines, headline(report)))


def save_report(report: Report, output: Output) -> None:
    suffix = output.suffix
    if suffix in (".json", ".sarif"):
        content = render_report(report, "json" if suffix == ".json" else "sarif").encode()
    elif suffix in (".xlsx", ".csv"):
        content = file_content(findings_table(report.findings), suffix, "Findings")
    else:
        raise InputError(f"The report's name must end in .xlsx, .csv, .json or .sarif: {output}")
    output.write(content)


def findings_table(findings: Sequence[Finding]) -> Table:
    columns = "severity rule requirements term document section line message text".split()
    rows = [
        (
            *(finding.severity, finding.rule, _identifiers(finding), finding.term),
            *(finding.document, finding.section, finding.line, finding.message),
            "\n".join(_quotations(finding, 10 * _QUOTED_CHARACTERS)),
        )
        for finding in findings
    ]
    return Table(columns, rows)


def rules_table() -> Table:
    rows = [
        (name, rule.severity, "on" if rule.default else "off", rule.summary)
        for name, rule in RULES.items()
    ]
    return Table(["rule", "severity", "default", "finds"], rows)


def _lines(finding: Finding) -> Iterator[str]:
    """The first line has the form by which editors and CI services link to a place."""
    place = "".join(f"{step}:" for step in (finding.document, finding.line) if step)
    yield " ".join(f"{place} {finding.severity}: {finding.message} [{finding.rule}]".split())
    yield from (f"    {line}" for line in _quotations(finding, _QUOTED_CHARACTERS))
    yield ""


def _quotations(finding: Finding, width: int) -> Iterator[str]:
    for identifier, text in zip(
        finding.requirements[:_QUOTED_REQUIREMENTS], finding.texts, strict=False
    ):
        yield f"{identifier}: {shortened(text, width)}"
    if (more := len(finding.requirements) - _QUOTED_REQUIREMENTS) > 0:
        yield f"and {more:,} more"


def _identifiers(finding: Finding) -> str:
    more = len(finding.requirements) - _REQUIREMENTS_IN_A_CELL
    shown = ", ".join(finding.requirements[:_REQUIREMENTS_IN_A_CELL])
    return f"{shown} and {more:,} more" if more > 0 else shown
