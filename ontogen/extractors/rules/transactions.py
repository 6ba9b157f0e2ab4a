"""The requirements of one side as sets of frequent terms, and the bounds on what is mined."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from ontogen.extractors.rules.measures import paper_order
from ontogen.extractors.rules.model import Rule
from ontogen.extractors.rules.sparse import Matrix, incidence
from ontogen.options import Side

MOST_TERMS_EACH = 60
MOST_RULES = 2_000
_SUPPORTERS_EACH = 5
_SUPPORTERS_BESIDES = 20_000


class Transactions:
    """`matrix` has a row for each requirement with a term, and a column for each of `terms`."""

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
        self.terms = sorted(self.holders)
        self.matrix: Matrix = incidence(self.rows.values(), self.terms)

    def __len__(self) -> int:
        return len(self.rows)

    def count(self, term: str) -> int:
        return len(self.holders.get(term, ()))

    def bound(self, what: str) -> None:
        self._note(f"Rule mining reached a bound on the {self.side} side: {what}.")

    def best(self, rules: Iterable[Rule]) -> list[Rule]:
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
