"""A floor for conditions and values, on sentences written for this project and model-labelled.

A row of `labelled/` has the words of each condition's preconditions, and each value as an optional
subject, an operator and a number. A value may lack its subject, but may not have another one.
"""

import csv
import re
from decimal import Decimal
from pathlib import Path

import pytest

from ontogen.language.morphology import fold

FLOOR = 0.97
SUBJECTS_FLOOR = 0.9
VALUE = re.compile(r"(?:(\w+) )?(\S+) (\S+)")


def labelled(language):
    with (Path(__file__).parent / f"labelled/{language}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def listed(cell):
    return [item.strip() for item in cell.split(";") if item.strip()]


def words(text):
    return [word for word in re.findall(r"\w+", text) if word not in ("and", "or", "und", "oder")]


def values(parts):
    leaves = (leaf for p in parts for leaf in (*p.preconditions, *p.postactions) or (p,))
    found = {c.span: c for leaf in leaves for c in leaf.statement.comparisons}
    return [found[span] for span in sorted(found) if found[span].value is not None]


def is_right(found, label, text):
    subject, operator, number = VALUE.fullmatch(label).groups()
    if (found.operator, found.value) != (operator, Decimal(number)):
        return False
    if found.subject is None:
        return True
    head = words(text[: found.subject.heads[0] + 1])[-1].lower()
    return fold(head).startswith(fold(subject)[:-1]) if subject else head in ("it", "er")


@pytest.mark.parametrize("language", ["en", "de"])
def test_accuracy_floor(split, language):
    rows, wrong, has_subject = labelled(language), [], []
    for row in rows:
        text, labels = row["text"], listed(row["values"])
        parts = split(text, language)
        conditions = [
            words(" ".join(leaf.words(text) for leaf in part.preconditions))
            for part in parts
            if part.preconditions
        ]
        pairs = list(zip(values(parts), labels, strict=False))
        has_subject += [bool(found.subject) for found, label in pairs if label.count(" ") == 2]
        if not (
            conditions == [words(given) for given in listed(row["conditions"])]
            and len(values(parts)) == len(labels)
            and all(is_right(found, label, text) for found, label in pairs)
        ):
            wrong.append(text)
    assert len(wrong) <= (1 - FLOOR) * len(rows), "\n".join(wrong)
    assert sum(has_subject) >= SUBJECTS_FLOOR * len(has_subject)
