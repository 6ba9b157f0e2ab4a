"""The requirements of one side as sets of frequent terms, and the bounds on what is mined."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ontogen.extractors.rules.measures import paper_order
from ontogen.extractors.rules.model import AssociationRule
from ontogen.options import Side

MOST_TERMS_EACH = 60
MOST_RULES = 2_000
_SUPPORTERS_EACH = 5
_SUPPORTERS_BESIDES = 20_000

# Each set of terms, sorted, with the number of requirements that hold it.
Itemsets = dict[tuple[str, ...], int]


class Transactions:
    """`rows` are the requirements that have a term."""

    def __init__(
        self, side: Side, found: Mapping[str, Collection[str]], note: Callable[[str], None]
    ) -> None:
        self.side = side
        self._note = note
        uses = Counter(term for terms in found.values() for term in terms)
        if long := sum(len(terms) > MOST_TERMS_EACH for terms in found.values()):
            self.bound(f"{long:,} requirements count with their {MOST_TERMS_EACH} commonest terms")
        self.rows = {
            key: sorted(terms, key=lambda term: (-uses[term], term))[:MOST_TERMS_EACH]
            for key, terms in sorted(found.items())
            if terms
        }
        self.holders: dict[str, set[str]] = defaultdict(set)
        for key, terms in self.rows.items():
            for term in terms:
                self.holders[term].add(key)

    def __len__(self) -> int:
        return len(self.rows)

    def count(self, term: str) -> int:
        return len(self.holders.get(term, ()))

    def frequent_terms(self, least: int, most_terms: int, what: str) -> list[str]:
        """Those that `least` requirements hold."""
        terms = sorted(term for term in self.holders if self.count(term) >= least)
        if len(terms) > most_terms:
            self.bound(f"only the {most_terms:,} commonest {what} were mined")
            terms = sorted(sorted(terms, key=self.count, reverse=True)[:most_terms])
        return terms

    def itemsets(self, terms: Sequence[str], least: int, longest: int) -> Itemsets:
        """The sets of these terms that `least` requirements hold."""
        from mlxtend.frequent_patterns import apriori
        from pandas import DataFrame

        row_of = {key: row for row, key in enumerate(self.rows)}
        cells = np.zeros((len(self), len(terms)), bool)
        for column, term in enumerate(terms):
            cells[[row_of[key] for key in self.holders[term]], column] = True
        # Half a requirement less, so that rounding cannot lose the itemsets at the threshold.
        support = (least - 0.5) / len(self)
        # FP-growth is quicker on short requirements, but takes minutes on long and alike ones.
        found = apriori(DataFrame(cells, copy=False), support, max_len=longest, low_memory=True)
        itemsets = (tuple(terms[column] for column in sorted(own)) for own in found["itemsets"])
        counts = (round(share * len(self)) for share in found["support"])
        return dict(zip(itemsets, counts, strict=True))

    def bound(self, what: str) -> None:
        self._note(f"Rule mining reached a bound on the {self.side} side: {what}.")

    def best(self, rules: Iterable[AssociationRule]) -> list[AssociationRule]:
        """Order the rules, give each its requirements, and stop where they would swamp the file."""
        room = _SUPPORTERS_BESIDES + _SUPPORTERS_EACH * len(self)
        ordered, kept = sorted(rules, key=paper_order), []
        for rule in ordered[:MOST_RULES]:
            supporters = set.intersection(*(self.holders[term] for term in rule.terms))
            if (room := room - len(supporters)) < 0:
                break
            kept.append(replace(rule, requirements=tuple(sorted(supporters))))
        if len(kept) < len(ordered):
            self.bound(f"the best {len(kept):,} of {len(ordered):,} rules are kept")
        return kept
