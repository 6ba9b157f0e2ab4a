"""Which claims are worth comparing. The number of pairs grows with the number of claims."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import NamedTuple

from ontogen.reports.check.conflicts.claims import Claim
from ontogen.reports.check.conflicts.clauses import Bag
from ontogen.reports.check.conflicts.values import Choice, End, Range, Values

_ALL_PAIRS_UP_TO = 40
_RIVALS = 3

# What a condition tests, and the words that narrow the claim down.
_Lane = tuple[object, Bag]


class _Entry(NamedTuple):
    low: End
    high: End
    claim: Claim
    is_kind: bool


def candidates(claims: Iterable[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """Claims meet if they are on one scale of one thing, or of a thing and a kind of it."""
    buckets: dict[tuple[str, Bag], list[Claim]] = defaultdict(list)
    values: dict[str, set[Values]] = defaultdict(set)
    for claim in claims:
        buckets[claim.scale, claim.thing].append(claim)
        values[claim.scale].add(claim.value)
    narrower = defaultdict(list)
    for (scale, _), bucket in buckets.items():
        for claim in bucket if len(values[scale]) > 1 else ():
            for thing in claim.broader_things():
                if (scale, thing) in buckets:
                    narrower[scale, thing].append(claim)
    for key, bucket in buckets.items():
        kinds = narrower.get(key, [])
        if len({claim.value for claim in (*bucket, *kinds)}) == 1:
            continue
        if len(bucket) <= _ALL_PAIRS_UP_TO:
            yield from combinations(bucket, 2)
            yield from product(bucket, kinds)
        else:
            yield from _swept(bucket, kinds)


def _swept(bucket: list[Claim], kinds: list[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """Sort the claims that test one quantity by its range, and pair those whose ranges meet.

    Of the earlier claims with one value, only the one that reaches furthest is a rival.
    """
    lanes: dict[_Lane, list[_Entry]] = defaultdict(list)
    for is_kind, claims in enumerate((bucket, kinds)):
        for claim in claims:
            for tested, reach in _tested(claim):
                lanes[tested, claim.rest].append(
                    _Entry(reach.low, reach.high, claim, bool(is_kind))
                )
    last_rivals = {}
    for lane, entries in lanes.items():
        # Kinds of the thing are no rivals of each other, so they are kept apart.
        rivals: tuple[list[_Entry], list[_Entry]] = ([], [])
        for entry in sorted(entries, key=lambda entry: entry.low):
            low, _, claim, is_kind = entry
            for _, high, rival, _ in rivals[0] if is_kind else (*rivals[0], *rivals[1]):
                if high >= low and rival.value != claim.value:
                    yield rival, claim
            _admit(rivals[is_kind], entry)
        last_rivals[lane] = [*rivals[0], *rivals[1]]
    for (tested, rest), entries in lanes.items():
        wider = dict.fromkeys(product((tested, None), (rest, frozenset())))
        for lane in filter((tested, rest).__ne__, wider):
            for general, entry in product(last_rivals.get(lane, ()), entries):
                if not (general.is_kind and entry.is_kind):
                    yield general.claim, entry.claim


def _admit(rivals: list[_Entry], entry: _Entry) -> None:
    same = next((rival for rival in rivals if rival.claim.value == entry.claim.value), None)
    if same and same.high >= entry.high:
        return
    rivals[:] = [rival for rival in rivals if rival is not same]
    rivals.append(entry)
    rivals.sort(key=lambda rival: rival.high, reverse=True)
    del rivals[_RIVALS:]


def _tested(claim: Claim) -> list[tuple[object, Range]]:
    found: dict[tuple[object, Range], str] = {}
    for case in claim.demand.cases:
        if not case:
            found[None, Range()] = ""
        for test in case:
            key: tuple[object, Range]
            if isinstance(test.value, Choice):
                key = (test.subject, test.scale, test.value), Range()
            else:
                key = (test.subject, test.scale), Range() if test.value.denied else test.value
            found[key] = repr((sorted(test.subject), test.scale, test.value))
    return sorted(found, key=found.__getitem__)
