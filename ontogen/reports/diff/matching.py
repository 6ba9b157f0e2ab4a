"""Finds each old requirement in the new version."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator

from rapidfuzz.distance import Indel

from ontogen.language.tokens import ALPHANUMERICS
from ontogen.reports.diff.versions import Item

# How alike two texts must be to count as one requirement, when nothing else says that they are.
_ALIKE, _ALIKE_DESPITE_IDENTIFIERS, _ALIKE_AT_ONE_CLAUSE = 0.6, 0.85, 0.35
_SAME_IDENTIFIER_BONUS = 0.2
_RAREST_WORDS, _COMMONEST_WORD, _CANDIDATES = 6, 50, 5


def match(old: Iterable[Item], new: Iterable[Item]) -> dict[Item, Item]:
    """Map old to new. The same text counts for more than the same number, which may have moved."""
    pairs: dict[Item, Item] = {}
    left, right = list(old), list(new)
    signatures: list[Callable[[Item], Hashable]] = [
        lambda item: (item.key, item.identifier, item.text, item.headings),
        lambda item: (item.side, item.identifier, item.text, item.headings),
        lambda item: (item.side, item.text, item.headings, item.has_stable_identifier and item.key),
        lambda item: (item.side, item.identifier, item.text),
        lambda item: (item.side, item.text, item.headings),
        lambda item: (item.side, item.text),
    ]
    for signature in signatures:
        waiting: dict[Hashable, deque[Item]] = defaultdict(deque)
        for item in right:
            waiting[signature(item)].append(item)
        pairs.update((item, same.popleft()) for item in left if (same := waiting[signature(item)]))
        left = [item for item in left if item not in pairs]
        right = [item for same in waiting.values() for item in same]

    taken: set[Item] = set()
    for _, before, after in sorted(_scored(left, right), key=lambda c: (-c[0], c[1].key, c[2].key)):
        if before not in pairs and after not in taken:
            pairs[before] = after
            taken.add(after)
    return pairs


def _scored(old: list[Item], new: list[Item]) -> Iterator[tuple[float, Item, Item]]:
    """Only requirements that share an identifier or rare words are compared."""
    words = {item: ALPHANUMERICS.findall(item.text.casefold()) for item in (*old, *new)}
    by_word, by_identifier = defaultdict(list), defaultdict(list)
    by_key = {item.key: item for item in new}
    for item in new:
        by_identifier[item.side, item.identifier].append(item)
        for word in set(words[item]):
            by_word[item.side, word].append(item)
    for before in old:
        holders = (by_word.get((before.side, word), []) for word in sorted(set(words[before])))
        rare = sorted((found for found in holders if 0 < len(found) <= _COMMONEST_WORD), key=len)
        shared = Counter(item for found in rare[:_RAREST_WORDS] for item in found)
        candidates = {item for item, _ in shared.most_common(_CANDIDATES)}
        candidates.update(by_identifier[before.side, before.identifier][:_CANDIDATES])
        candidates.update(filter(None, [by_key.get(before.key)]))
        for after in candidates:
            likeness = Indel.normalized_similarity(words[before], words[after])
            if likeness >= _least_likeness(before, after):
                bonuses = (before.identifier == after.identifier) + (before.key == after.key) / 4
                yield likeness + _SAME_IDENTIFIER_BONUS * bonuses, before, after


def _least_likeness(before: Item, after: Item) -> float:
    stable = before.has_stable_identifier and after.has_stable_identifier
    if before.identifier == after.identifier:
        return 0 if before.key == after.key else _ALIKE_AT_ONE_CLAUSE
    return _ALIKE_DESPITE_IDENTIFIERS if stable else _ALIKE
