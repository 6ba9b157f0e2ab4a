"""Finds faults in a specification, from its ontology alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from ontogen.cache import Cache
from ontogen.edits.model import Edits
from ontogen.edits.waivers import Waivers
from ontogen.errors import InputError
from ontogen.rdf.store import Store
from ontogen.reports.check.baseline import Baseline
from ontogen.reports.check.facts import Facts, Settings
from ontogen.reports.check.model import SEVERITIES, Fault, Finding
from ontogen.reports.check.rules import RULES

__all__ = ["RULES", "Finding", "Report", "check_ontology", "find_faults"]


@dataclass(frozen=True)
class Report:
    """`known` findings are in the baseline too. `notes` tell of idle waivers and of caps.

    `places` has the document and line of each requirement, by its IRI.
    """

    findings: list[Finding]
    waived: list[Finding]
    known: list[Finding]
    notes: list[str]
    places: dict[str, tuple[str, int | None]]

    @property
    def documents(self) -> set[str]:
        return {document for document, _ in self.places.values()}


def find_faults(store: Store, **options: Any) -> list[Finding]:
    """The findings that nothing waives, the gravest first. `check_ontology` has the options."""
    return check_ontology(store, **options).findings


def check_ontology(
    store: Store,
    *,
    rules: Iterable[str] = (),
    skip: Iterable[str] = (),
    reason: bool = False,
    edits: Edits | None = None,
    baseline: Store | None = None,
    jobs: int | None = None,
    max_pairs: int | None = None,
    cache: bool = True,
) -> Report:
    """Run `rules`, or the default ones, but for `skip`; `reason` adds the reasoner.

    The waivers of `edits` count beside those that the ontology was built with. What a check of
    the `baseline` reports too is set aside. The inference model reads at most `max_pairs`, and
    with `cache` its verdicts are kept beside the file.
    """
    asked_for = _split(rules)
    chosen = _named(asked_for or ["default"])
    if reason:
        chosen.add("inconsistent")
    chosen -= _named(_split(skip))
    settings = Settings(edits, set(map(_spelt, asked_for)), jobs, max_pairs)
    kept = store.cache_for("check") if cache else Cache()
    report = _report(Facts(store, settings, kept), chosen)
    if baseline and report.findings:
        facts = Facts(baseline, replace(settings, edits=None, max_pairs=0))
        earlier = _report(facts, {finding.rule for finding in report.findings})
        report = _without(Baseline(facts, earlier.findings), report)
    if "conflict" in chosen and max_pairs != 0:
        kept.save()
    return report


def _without(baseline: Baseline, report: Report) -> Report:
    new: list[Finding] = []
    for finding in report.findings:
        (report.known if baseline.claim(finding) else new).append(finding)
    return replace(report, findings=new)


def _report(facts: Facts, chosen: set[str]) -> Report:
    places = {iri: (r.document, r.line) for iri, r in facts.requirements.items()}
    report, used = Report([], [], [], facts.notes, places), set()
    waivers = Waivers(facts.store, facts.settings.edits)
    for finding in _findings(facts, chosen):
        waiver = waivers.covering(finding.rule, finding.iris, finding.term)
        used.add(waiver)
        (report.waived if waiver else report.findings).append(finding)
    for waiver in waivers.entries:
        name = _spelt(waiver.rule)
        if name not in RULES:
            report.notes.append(f"{waiver} waives nothing. {_unknown(waiver.rule)}")
        elif name in chosen and waiver not in used:
            idle = f"{waiver} matches no finding, and can be removed."
            report.notes.append(waivers.lapse(waiver) or idle)
    return report


def _findings(facts: Facts, chosen: set[str]) -> list[Finding]:
    ranked = {
        (finding := _finding(name, fault)): (
            SEVERITIES.index(finding.severity),
            rank,
            [requirement.place for requirement in fault.requirements],
            fault.term,
            fault.message,
        )
        for rank, (name, rule) in enumerate(RULES.items())
        if name in chosen
        for fault in rule.find(facts)
    }
    # A broken limit is a conflict too, and is reported once.
    broken = {frozenset(finding.iris) for finding in ranked if finding.rule == "breaks-limit"}
    kept = (f for f in ranked if f.rule != "conflict" or frozenset(f.iris) not in broken)
    return sorted(kept, key=ranked.__getitem__)


def _finding(name: str, fault: Fault) -> Finding:
    first = next(iter(fault.requirements), None)
    return Finding(
        rule=name,
        severity=fault.severity or RULES[name].severity,
        requirements=tuple(requirement.identifier for requirement in fault.requirements),
        iris=tuple(requirement.iri for requirement in fault.requirements),
        term=fault.term,
        document=first.document if first else "",
        line=first.line if first else None,
        message=fault.message,
        section=first.section if first else "",
        texts=tuple(requirement.text for requirement in fault.requirements),
    )


def _split(given: Iterable[str]) -> list[str]:
    """Names may be joined by commas."""
    names = ",".join([given] if isinstance(given, str) else given).split(",")
    return [name for name in names if name.strip()]


def _named(given: list[str]) -> set[str]:
    """`all` and `default` stand for several; neither reasons."""
    names = set()
    for name in given:
        if (spelt := _spelt(name)) in RULES:
            names.add(spelt)
        elif spelt in ("all", "default"):
            several = {name for name, rule in RULES.items() if rule.default or spelt == "all"}
            names |= several - {"inconsistent"}
        else:
            raise InputError(_unknown(name))
    return names


def _spelt(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def _unknown(name: str) -> str:
    close = get_close_matches(_spelt(name), RULES, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"The rules are {', '.join(RULES)}."
    return f"There is no rule “{name.strip()}”. {hint}"
