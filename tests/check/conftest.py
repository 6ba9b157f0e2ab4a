from pathlib import Path

import pytest

from ontogen.reports.check import find_faults


@pytest.fixture(scope="session")
def wrongly_judged(build):
    """The pairs of a file that the rules judge otherwise than their mark says."""

    def run(name, rules):
        lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
        pairs = [line for line in lines if line.startswith(("! ", "= "))]
        texts = {
            f"P{number}{letter}": text
            for number, pair in enumerate(pairs)
            for letter, text in zip("ab", pair[2:].split(" | "), strict=True)
        }
        found = [
            set(finding.requirements)
            for finding in find_faults(build(texts), rules=rules, max_pairs=0)
        ]
        return [
            pair
            for number, pair in enumerate(pairs)
            if any({f"P{number}a", f"P{number}b"} <= names for names in found) != (pair[0] == "!")
        ]

    return run
