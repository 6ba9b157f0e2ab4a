"""Findings as a SARIF 2.1.0 log, which code scanning services and editors show in place."""

import hashlib
import json
import re
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from ontogen.reports.check import RULES, Finding, Report

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_MOST_RELATED = 20


def sarif_log(report: Report, paths: Mapping[str, str]) -> dict[str, Any]:
    """`paths` tell where each document lies. One that they lack goes by its name."""
    rules = [
        {
            "id": name,
            "shortDescription": _message(rule.summary),
            "defaultConfiguration": {"level": rule.severity, "enabled": rule.default},
        }
        for name, rule in RULES.items()
    ]
    notes = [{"level": "note", "message": _message(note)} for note in report.notes]
    run = {
        "tool": {"driver": {"name": "ontogen", "version": version("ontogen"), "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": [_result(finding, report, paths) for finding in report.findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding, report: Report, paths: Mapping[str, str]) -> dict[str, Any]:
    def location(document: str, line: int | None) -> dict[str, Any]:
        place: dict[str, Any] = {"artifactLocation": {"uri": quote(paths.get(document, document))}}
        return {"physicalLocation": place | {"region": {"startLine": line or 1}}}

    related = zip(finding.iris[1:_MOST_RELATED], finding.requirements[1:], strict=False)
    identity = json.dumps([finding.rule, finding.term, sorted(finding.iris)])
    # GitHub drops a result without a place, so one about the whole goes to the first document.
    document = finding.document or min(report.documents, default="")
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(RULES).index(finding.rule),
        "level": finding.severity,
        "message": _message(finding.message),
        "locations": [location(document, finding.line)] if document else [],
        "relatedLocations": [
            {"id": number, "message": _message(name), **location(*report.places[iri])}
            for number, (iri, name) in enumerate(related, start=1)
        ],
        "partialFingerprints": {"requirements/v1": hashlib.sha256(identity.encode()).hexdigest()},
        "properties": {"requirements": list(finding.requirements)},
    }


def _message(text: str) -> dict[str, str]:
    """SARIF reads braces as placeholders, and square brackets before round ones as a link."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", text).replace("](", "] (")}
