"""SRXCRM as published: main and derived chunks, Apriori, and plain and weighted rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count

from ontogen.extractors.rules.measures import (
    Measurer,
    scaled_weights,
    total,
    uniqueness_values,
    word_runs,
)
from ontogen.extractors.rules.model import AssociationRule, RuleKind, TermWeight
from ontogen.extractors.rules.transactions import Itemsets, Transactions
from ontogen.options import Side

MAIN_CHUNK_FREQUENCY = 4
LEAST_TRANSACTIONS = 5
PLAIN_CONFIDENCE = 0.5
WEIGHTED_SUPPORT = 0.005
WEIGHTED_CONFIDENCE = 0.1

_MOST_CHUNKS = 1_000
_MOST_ITEMSETS = 10_000


def main_chunks(frequency: Mapping[str, int]) -> set[str]:
    return {chunk for chunk, times in frequency.items() if times >= MAIN_CHUNK_FREQUENCY}


def derivations(frequency: Mapping[str, int]) -> dict[str, set[str]]:
    """A chunk derives from each main chunk that is more frequent and stands within it."""
    mains = main_chunks(frequency)
    return {
        chunk: {run for run in word_runs(chunk.split()) if run in mains and frequency[run] > times}
        for chunk, times in frequency.items()
    }


def mine_chunks(
    side: Side, found: Mapping[str, Sequence[str]], note: Callable[[str], None]
) -> tuple[list[AssociationRule], list[TermWeight], dict[str, frozenset[str]]]:
    """Also return each requirement's chunks, with the main ones that they derive from."""
    frequency = Counter(chunk for chunks in found.values() for chunk in chunks)
    mains, origins = main_chunks(frequency), derivations(frequency)
    derived = uniqueness_values(origins)
    weights = scaled_weights({main: total(derived, main) for main in mains})
    held = {
        key: frozenset(chunks).union(*(origins[chunk] for chunk in chunks))
        for key, chunks in found.items()
    }
    transactions = Transactions(side, {key: chunks & mains for key, chunks in held.items()}, note)
    term_weights = [
        TermWeight(side, main, weights[main], len(derived.get(main, ())), transactions.count(main))
        for main in sorted(mains)
    ]
    rules = _rules(side, _itemsets(transactions), Measurer(weights, len(transactions)))
    return transactions.best(rules), term_weights, held


def _itemsets(transactions: Transactions) -> Itemsets:
    """Allow one more chunk in each round, since dense input has exponentially many itemsets."""
    chunks = transactions.frequent_terms(LEAST_TRANSACTIONS, _MOST_CHUNKS, "main chunks")
    if len(chunks) < 2:
        return {}
    for longest in count(2):
        found = transactions.itemsets(chunks, LEAST_TRANSACTIONS, longest)
        if max(map(len, found)) < longest:
            break
        if len(found) > _MOST_ITEMSETS:
            transactions.bound(f"rules have at most {longest} chunks")
            break
    return found


def _rules(side: Side, itemsets: Itemsets, measurer: Measurer) -> Iterator[AssociationRule]:
    for chunks, both in itemsets.items():
        for place, consequent in enumerate(chunks if len(chunks) > 1 else ()):
            antecedents = chunks[:place] + chunks[place + 1 :]
            left, right = itemsets[antecedents], itemsets[consequent,]
            measures = measurer.measure(antecedents, consequent, both, left, right)
            passes: dict[RuleKind, bool] = {
                "PlainRule": measures.confidence >= PLAIN_CONFIDENCE,
                "WeightedRule": measures.weighted_support >= WEIGHTED_SUPPORT
                and measures.weighted_confidence >= WEIGHTED_CONFIDENCE,
            }
            if kinds := tuple(kind for kind, passed in passes.items() if passed):
                yield AssociationRule(side, antecedents, consequent, measures, kinds)
