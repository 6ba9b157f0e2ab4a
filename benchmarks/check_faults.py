"""How many planted faults `ontogen check` finds, and how many of its findings are real.

The faults and the verdicts in planted/ are model-labelled. A finding is real if its fault is in
the text as the file gives it, without the headings of the original document. A sampled finding
that has no verdict yet is printed, so that it can be read and added to verdicts.csv. The sample
leaves out the inference model, whose findings `score.py` measures.
"""

import argparse
import csv
import hashlib
import tempfile
from collections import defaultdict
from pathlib import Path

import ontogen
from ontogen.reports.check import RULES, Finding

PLANTED = Path(__file__).with_name("planted")
REAL_SPECIFICATIONS = (
    "specs/pure-en.csv",
    "specs/cfe-en.csv",
    "specs/stvzo-de.csv",
    "files/abz2020_exterior_light.csv",
)
SAMPLE = 25


def rows(name: str) -> list[dict[str, str]]:
    with (PLANTED / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=";"))


def built(spec: Path, work: Path, customer: tuple[Path, ...] = ()) -> ontogen.Ontology:
    output = work / f"{spec.stem}.ttl"
    if not output.exists():
        ontogen.build(spec, output, customer=customer, jobs=1)
    return ontogen.Ontology(output)


def report_planted(work: Path) -> None:
    english = built(PLANTED / "wipers-en.csv", work, (PLANTED / "wipers-customer-en.csv",))
    findings = [*english.check(), *built(PLANTED / "zugtuer-de.csv", work).check()]
    others, found, faults = (
        {finding for finding in findings if finding.fails},
        0,
        rows("faults.csv"),
    )
    for fault in faults:
        names = set(fault["requirements"].split())
        hits = {f for f in findings if f.rule == fault["rule"] and names <= set(f.requirements)}
        found += bool(hits)
        others -= hits
        if not hits:
            print(f"Missed: {fault['rule']} {fault['requirements']} ({fault['fault']})")
    print(f"Planted faults found: {found} of {len(faults)}; other findings: {len(others)}")


def name_of(finding: Finding) -> str:
    return " ".join(filter(None, (*finding.requirements[:2], finding.term)))


def report_precision(shared: Path, work: Path) -> None:
    verdicts = {(row["rule"], row["finding"]): row["real"] == "yes" for row in rows("verdicts.csv")}
    by_rule = defaultdict(list)
    for name in REAL_SPECIFICATIONS:
        for finding in built(shared / "data" / name, work).check(rules="all", max_pairs=0):
            by_rule[finding.rule].append(finding)
    table = ["| Rule | Default | Findings | Read | Real |", "|---|---|---|---|---|"]
    for name, rule in RULES.items():
        # Ranking by hash keeps most of the sample when a change adds or removes findings.
        ranked = sorted(by_rule[name], key=lambda f: hashlib.sha256(name_of(f).encode()).digest())
        read = []
        for finding in [finding for finding in ranked if finding.requirements][:SAMPLE]:
            if (verdict := verdicts.get((name, name_of(finding)))) is None:
                print(
                    f"{name};{name_of(finding)};?", finding.message, *finding.texts[:2], sep="\n  "
                )
            else:
                read.append(verdict)
        share = f"{sum(read)} ({sum(read) / len(read):.0%})" if read else "-"
        default = "on" if rule.default else "off"
        table.append(f"| {name} | {default} | {len(ranked)} | {len(read)} | {share} |")
    print("\n".join(table))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, nargs="?", help="The folder with data/specs.")
    parser.add_argument("--work", type=Path, help="Keep the builds here, and reuse them.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.work or Path(scratch)
        report_planted(work)
        if arguments.shared:
            report_precision(arguments.shared, work)


if __name__ == "__main__":
    main()
