"""The default: rules between concepts that are neither chance, trivial nor redundant."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.rules.measures import (
    Measurer,
    scaled_weights,
    total,
    uniqueness_values,
    word_runs,
)
from ontogen.extractors.rules.model import Rule, TermWeight
from ontogen.extractors.rules.sparse import Matrix
from ontogen.extractors.rules.transactions import MOST_RULES, Transactions
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.options import Side

CONFIDENT, LEAST_CONFIDENCE = 0.5, 0.25
FEW_RULES = 20
_LEAST_GAIN = 0.2
_MOST_PAIRS_EXTENDED = 5_000
_BLOCK = 250
_MOST_CANDIDATES = 10 * MOST_RULES

Counts = NDArray[np.int64]


class _Candidate(NamedTuple):
    """Columns of the transactions, and the counts of the whole rule and of its antecedents."""

    antecedents: tuple[int, ...]
    consequent: int
    both: int
    left: int
    sure: bool = True


class Kinship:
    """Which concepts are made from which, or are only another name for one."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._concepts = taxonomy.lexicon.concepts
        self._ancestors = cache(taxonomy.ancestors)
        self.origins = cache(self._origins)
        self._named: dict[str, set[str]] = defaultdict(set)
        for key, concept in self._concepts.items():
            for label in filter(None, (concept.label, concept.translation, *concept.alternatives)):
                self._named[label.text.casefold()].add(key)

    def _origins(self, key: str) -> set[str]:
        """Door switch derives from door and switch, and Türschalter from Tür and Schalter."""
        concept = self._concepts[key]
        parts = (*word_runs(concept.label.text.split()), *concept.heads, concept.modifier)
        return {other for part in parts for other in self._named.get(part.casefold(), ())} - {key}

    def trivial(self, one: str, other: str) -> bool:
        return self._implies(one, other) or self._implies(other, one)

    def _implies(self, key: str, other: str) -> bool:
        name = self._concepts[other].label.text
        words = self._concepts[key].label.text.replace("-", " ").split()
        return (
            other in self.origins(key)
            or other in self._ancestors(key)
            or key in self._named[name.casefold()]
            or name == "".join(word[0] for word in words).upper()
        )


def least_count(requirements: int) -> int:
    """2 for 100 requirements, 4 for 1,000, 7 for 10,000 and 12 for 100,000."""
    return max(2, int(requirements**0.22))


def mine_concepts(
    side: Side, found: Mapping[str, frozenset[str]], kinship: Kinship, note: Callable[[str], None]
) -> tuple[list[Rule], list[TermWeight]]:
    least = least_count(len(found))
    uses = Counter(key for keys in found.values() for key in keys)
    mains = {key for key, count in uses.items() if count >= least}
    derived = uniqueness_values({key: kinship.origins(key) & mains for key in uses})
    # On a linear scale, the one busiest term would push all other weights to nothing.
    weights = scaled_weights({key: log(uses[key] + total(derived, key)) for key in mains}, floor=0)
    term_weights = [
        TermWeight(side, key, weights[key], len(derived.get(key, ())), uses[key])
        for key in sorted(mains)
    ]
    if not mains:
        return [], term_weights

    transactions = Transactions(side, {key: keys & mains for key, keys in found.items()}, note)
    measurer, rules = Measurer(weights, len(transactions)), defaultdict(list)
    for columns, column, both, left, sure in _candidates(transactions, len(found), least):
        antecedents = tuple(transactions.terms[number] for number in columns)
        consequent = transactions.terms[column]
        if not any(kinship.trivial(term, consequent) for term in antecedents) and not (
            len(antecedents) == 2 and kinship.trivial(*antecedents)
        ):
            right = transactions.count(consequent)
            measures = measurer.measure(antecedents, consequent, both, left, right)
            if measures.lift > 1:
                rules[sure].append(Rule(side, antecedents, consequent, measures))
    # A short specification has few sure rules, so the next best make up their number.
    spare = sorted(rules[False], key=lambda rule: (-rule.measures.confidence, rule.terms))
    return transactions.best(
        rules[True] + spare[: max(0, FEW_RULES - len(rules[True]))]
    ), term_weights


def _candidates(transactions: Transactions, size: int, least: int) -> Iterator[_Candidate]:
    """A rule must raise the odds by more than chance explains, and so must a second antecedent.

    Evidence must exceed ln(size), which is the Bayesian information criterion.
    """
    matrix = transactions.matrix.tocsc()
    uses = matrix.sum(axis=0)
    together = (matrix.T @ matrix).tocsr()
    a, b, both = _entries(together, least)

    # Terms that only ever occur together would each repeat the rules of the first of them.
    twins = (both == uses[a]) & (both == uses[b])
    first = np.arange(len(uses))
    np.minimum.at(first, a[twins], b[twins])
    leads = first == np.arange(len(uses))
    wanted = (a != b) & np.where(twins, leads[a] | leads[b], leads[a] & leads[b])
    evidence = wanted * _evidence(both, uses[a], uses[b], np.full_like(both, size)) / log(size)
    sure = (evidence > 1) & (both >= CONFIDENT * uses[a])
    fair = (evidence > 0.5) & (both >= LEAST_CONFIDENCE * uses[a])
    holds = sure if sure.sum() > 10 * FEW_RULES else fair
    for at in _commonest(holds, both, _MOST_CANDIDATES, transactions, "candidate rules"):
        yield _Candidate((a[at],), b[at], int(both[at]), int(uses[a[at]]), bool(sure[at]))

    # There are far more triples than pairs, so it takes more requirements to rule out chance.
    least += 2
    open_pairs = (a < b) & leads[a] & leads[b] & (both >= least)
    open_pairs &= both < np.minimum(uses[a], uses[b])
    pairs = _commonest(open_pairs, both, _MOST_PAIRS_EXTENDED, transactions, "pairs of antecedents")
    if not len(pairs):
        return
    pair, c, triple = _entries(_with_each_term(matrix, a[pairs], b[pairs]), least)
    a, b, both = a[pairs][pair], b[pairs][pair], both[pairs][pair]
    holds = leads[c] & (c != a) & (c != b) & (triple >= CONFIDENT * both)
    for alone in (a, b):
        shorter = together[alone, c]
        holds &= triple / both >= shorter / uses[alone] + _LEAST_GAIN
        holds &= _evidence(triple, both, shorter, uses[alone]) > log(size)
    holds &= _evidence(triple, both, uses[c], np.full_like(both, size)) > log(size)
    for at in _commonest(holds, triple, _MOST_CANDIDATES, transactions, "candidate rules"):
        yield _Candidate((a[at], b[at]), c[at], int(triple[at]), int(both[at]))


def _with_each_term(matrix: Matrix, a: Counts, b: Counts) -> Matrix:
    """How often each pair of columns occurs with each term. Blocks keep the memory bounded."""
    from scipy.sparse import vstack

    by_rows = matrix.tocsr()
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(a), _BLOCK))
    return vstack([matrix[:, a[at]].multiply(matrix[:, b[at]]).T @ by_rows for at in blocks])


def _entries(counts: Matrix, least: int) -> tuple[Counts, Counts, Counts]:
    cells = counts.tocsr().sorted_indices().tocoo()
    often = cells.data >= least
    return cells.row[often], cells.col[often], cells.data[often].astype(np.int64)


def _commonest(
    chosen: NDArray[np.bool_], counts: Counts, most: int, transactions: Transactions, what: str
) -> Counts:
    places = np.flatnonzero(chosen)
    if len(places) > most:
        transactions.bound(f"only the {most:,} commonest {what} were tried")
    return places[np.argsort(-counts[places], kind="stable")[:most]]


def _evidence(both: Counts, left: Counts, right: Counts, among: Counts) -> NDArray[np.float64]:
    """The G statistic for `left` making `right` likelier than it is `among` all, or else 0."""

    def entropy(*cells: Counts) -> NDArray[np.float64]:
        return np.sum([cell * np.log(np.maximum(cell, 1)) for cell in cells], axis=0)  # type: ignore[no-any-return]

    table = entropy(both, left - both, right - both, among - left - right + both, among)
    g = 2 * (table - entropy(left, among - left, right, among - right))
    return np.where(both / left > right / among, g, 0)
