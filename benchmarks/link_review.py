"""Plays a reviewer of trace links, and fits the starting weights of the link model.

python benchmarks/link_review.py [SHARED]

The reviewer makes three decisions for each true link, in 15 rounds. Each set is scored with the
shipped weights, and with weights fitted without it and without its translations.
"""

import argparse
import csv
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from trace_links import labelled_sets

from ontogen.api import build
from ontogen.edits.built import built_from
from ontogen.extractors.links.evidence import Features, Values
from ontogen.extractors.links.model import Pair
from ontogen.extractors.links.probability import STARTING_WEIGHTS, refitted
from ontogen.extractors.links.ranking import Ranking
from ontogen.rdf.store import Store
from ontogen.reports.review import LinkReview
from ontogen.tables import Table, render

COLUMNS = ("set", "F1", "found at 3", "F1, left out", "found at 3, left out")
ROUNDS, ROUNDS_PER_LINK = 15, 5
# The project's own sets are small and come in several translations, so each counts for less.
OWN_WEIGHT = 0.3


class Labelled(NamedTuple):
    name: str
    family: str
    weight: float
    ranking: Ranking
    true: set[Pair]

    def truth(self) -> Values:
        evidence = self.ranking.evidence
        return evidence.decided(dict.fromkeys(self.true, True))[0]


def prepared(shared: Path | None) -> Iterator[Labelled]:
    for name, design, customer, links in labelled_sets(shared):
        with tempfile.TemporaryDirectory() as folder:
            store = Store(build(design, Path(folder, "req.ttl"), customer=customer).output)
        iris = {(r.side, r.identifier): iri for iri, r in built_from(store).requirements.items()}
        with links.open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file))[1:]
        true = {(iris["customer", row[0]], iris["design", row[1]]) for row in rows}
        weight = 1 if shared and links.is_relative_to(shared) else OWN_WEIGHT
        yield Labelled(name, links.parent.name, weight, LinkReview(store).ranking(), true)


def rounds(case: Labelled) -> Iterator[dict[Pair, bool]]:
    """The verdicts after each round."""
    verdicts: dict[Pair, bool] = {}
    for number in range(1, ROUNDS + 1):
        wanted = number * len(case.true) // ROUNDS_PER_LINK - len(verdicts)
        pairs = [(link.customer, link.design) for link in case.ranking.undecided(verdicts, wanted)]
        verdicts = verdicts | {pair: pair in case.true for pair in pairs}
        yield verdicts


def scores(case: Labelled) -> tuple[float, float]:
    proposed = {(link.customer, link.design) for link in case.ranking.proposals({})}
    *_, verdicts = rounds(case)
    f1 = 2 * len(proposed & case.true) / (len(proposed) + len(case.true))
    return round(f1, 3), round(sum(verdicts.values()) / len(case.true), 3)


def fitted(cases: list[Labelled]) -> dict[str, float]:
    """First the weights of the texts, with no decisions. Then the others, on undecided pairs."""
    of_texts = [name for name in STARTING_WEIGHTS if name in cases[0].ranking.evidence.of_texts]
    weights = _fit(of_texts, {}, [(case, {}) for case in cases])
    states = [(case, verdicts) for case in cases for verdicts in list(rounds(case))[::3]]
    return _fit([name for name in STARTING_WEIGHTS if name not in weights], weights, states)


def _fit(
    names: list[str], fixed: dict[str, float], states: list[tuple[Labelled, dict[Pair, bool]]]
) -> dict[str, float]:
    tables, truths, counts = [], [], []
    for case, verdicts in states:
        accepted, rejected, of_decisions = case.ranking.evidence.decided(verdicts)
        features: Features = case.ranking.evidence.of_texts | of_decisions
        undecided, nothing = accepted + rejected == 0, np.zeros(len(accepted))
        columns = [features.get(name, nothing) for name in (*fixed, *names)]
        tables.append(np.array(columns).T[undecided])
        truths.append(case.truth()[undecided])
        counts.append(np.full(undecided.sum(), 100 * case.weight / len(case.true)))
    start = np.array([*fixed.values(), *[0.0] * len(names)])
    firmness = np.array([1e9] * len(fixed) + [1.0] * len(names))
    found = refitted(start, firmness, *map(np.concatenate, (tables, truths, counts)))
    return dict(zip((*fixed, *names), found.round(2).tolist(), strict=True))


def report(cases: list[Labelled]) -> str:
    rows = []
    families = {case.family for case in cases}
    without = {one: fitted([case for case in cases if case.family != one]) for one in families}
    for case in cases:
        shipped = scores(case)
        with patch.dict(STARTING_WEIGHTS, without[case.family]):
            rows.append([case.name, *shipped, *scores(case)])
    return f"{render(Table(COLUMNS, rows), 'table')}Fitted on all: {fitted(cases)}\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path)
    sys.stdout.write(report(list(prepared(parser.parse_args().shared))))
