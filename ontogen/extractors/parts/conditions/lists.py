"""Lists of preconditions: "if one of the following holds: ..."."""

from itertools import pairwise

from ontogen.extractors.parts.grammar import clauses as rules
from ontogen.extractors.parts.words import Words, trimmed
from ontogen.language.modality import NEGATIONS
from ontogen.language.sentences import announces


def top_items(words: Words) -> list[int]:
    """Where the outermost items start. Items that are marked in another way lie within them."""
    starts = [place for place, word in enumerate(words) if word.item]
    outer = [place for place in starts if words[place].item == words[starts[0]].item]
    # Where the marks do not tell, an item that announces a list takes all the rest.
    for number, (start, end) in enumerate(pairwise(outer)):
        flat = not any(word.item for word in words[start + 1 : end])
        if flat and words[end - 1].text == ":" and announces(words[start:end]):
            return outer[: number + 1]
    return outer


def pieces(words: Words, starts: list[int]) -> list[Words]:
    """The words from each start to the next, without loose ends."""
    return [trimmed(words[a:b]) for a, b in pairwise([*starts, len(words)])]


def quantifier(announcement: Words) -> tuple[bool | None, bool]:
    """Whether one item is enough, if the announcement says so, and whether the items must fail."""
    keys = [word.key for word in announcement]
    denials = [key for key in keys if key in NEGATIONS or key in rules.UNMET]
    some = next((key in rules.ANY for key in keys if key in rules.ANY or key in rules.ALL), None)
    # "Not all" is "one is not", and "not any" is "all are not".
    if any(a in NEGATIONS and b in rules.ANY | rules.ALL for a, b in pairwise(keys)):
        some = not some
    elif some is None and denials:
        some = False
    return some, len(denials) % 2 == 1
