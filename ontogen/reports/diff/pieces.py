"""Finds requirements that were split. With the versions swapped, it finds merges."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ontogen.language.tokens import ALPHANUMERICS
from ontogen.reports.diff.versions import Item

# Shares of words: of a piece that come from the whole, and of the whole that the pieces keep.
_FROM_THE_WHOLE, _KEPT = 0.75, 0.8
# Each piece must keep this many words that no other does, or it is only a similar requirement.
_OWN_WORDS = 2
_COMMONEST_WORD, _CANDIDATES = 50, 12


def pieces_of(
    wholes: Iterable[Item], others: Iterable[Item], partners: Mapping[Item, Item]
) -> dict[Item, list[Item]]:
    """A piece is the whole's own partner, or an item that has none. Pieces keep their order."""
    places = {item: place for place, item in enumerate(others)}
    free = places.keys() - partners.values()
    by_word = defaultdict(list)
    for item in filter(free.__contains__, places):
        for word in _words(item):
            by_word[item.side, word].append(item)
    found = {}
    for whole in wholes:
        partner = partners.get(whole)
        if partner and (partner.text == whole.text or partner not in places):
            continue
        missing = sorted(_words(whole) - (_words(partner) if partner else set()))
        holders = (by_word.get((whole.side, word), []) for word in missing)
        shared = Counter(i for items in holders if len(items) <= _COMMONEST_WORD for i in items)
        candidates = [item for item, _ in shared.most_common(_CANDIDATES) if item in free]
        if pieces := _covering(whole, [partner] if partner else [], candidates):
            found[whole] = sorted(pieces, key=places.__getitem__)
            free -= set(pieces)
    return found


def _covering(whole: Item, pieces: list[Item], candidates: list[Item]) -> list[Item]:
    words = _words(whole)
    kept = {word for piece in pieces for word in _words(piece)} & words
    for candidate in candidates:
        taken = _words(candidate) & words
        if (
            len(taken) >= _FROM_THE_WHOLE * len(_words(candidate))
            and len(taken - kept) >= _OWN_WORDS
        ):
            pieces, kept = [*pieces, candidate], kept | taken
    return pieces if len(pieces) > 1 and len(kept) >= _KEPT * len(words) else []


def _words(item: Item) -> set[str]:
    return set(ALPHANUMERICS.findall(item.text.casefold()))
