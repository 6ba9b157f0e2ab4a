"""Splits conditions into their conjuncts."""

from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import NamedTuple

from ontogen.extractors.parts.conditions.lists import pieces, quantifier, top_items
from ontogen.extractors.parts.grammar.clauses import DENYING, EITHER, PAIRING, RELATIVES, REMARKS
from ontogen.extractors.parts.grammar.values import AFTER_VALUE, OPERATORS
from ontogen.extractors.parts.model import Connective
from ontogen.extractors.parts.words import (
    Words,
    chunks,
    has_finite,
    in_subclause,
    opens_subclause,
    trimmed,
)
from ontogen.language.function_words import AND, JOINERS, OR
from ontogen.language.modality import NEGATIONS
from ontogen.language.sentences import announces, points_ahead
from ontogen.language.tokens import NOUNS


class Group(NamedTuple):
    """Conjuncts with one conjunction. `denied` is for "none of the following"."""

    kind: Connective
    members: list["Group | Words"]
    ambiguous: bool = False
    denied: bool = False


def conjuncts(words: Words, nominal: bool) -> Group | Words:
    words = trimmed(words) or words
    if listed := _listed(words):
        return listed
    if denied := _denied_whole(words):
        return Group("AllOf", [conjuncts(denied, nominal)], denied=True)
    if _is_bracketed(words):
        return conjuncts(words[1:-1], nominal)
    return _joined(words, nominal)


def _joined(
    words: Words, nominal: bool, listed: Callable[[Words], Group] | None = None
) -> Group | Words:
    """`listed` gives the list that takes the place of the conjunct that announces it."""
    depth = min(word.depth for word in words)
    cuts = _noun_cuts(words, depth) if nominal else _clause_cuts(words, depth)
    members = pieces(words, [0, *cuts])
    if not cuts or not all(members):
        return listed(words) if listed else words
    inner = [conjuncts(m, nominal) if m[0].text == "(" or _denied_whole(m) else m for m in members]
    if listed:
        last = max((n for n, member in enumerate(members) if announces(member)), default=-1)
        inner[last] = listed(members[last])
    return _grouped(inner, [_link(words, cut) for cut in cuts], [m[0] for m in members])


def _is_bracketed(words: Words) -> bool:
    opens = len(words) > 2 and words[0].text == "(" and words[0].depth > 0
    return opens and _bracket_end(words, 0) == len(words)


def _denied_whole(words: Words) -> Words:
    """What is denied in "not (A or B)" and "it is not true that A or B"."""
    if words[0].key in NEGATIONS and _is_bracketed(words[1:]):
        return words[1:]
    found = DENYING.starting(words, 0)
    return words[found[1] :] if found else []


class _Link(NamedTuple):
    """`either` is None for a comma alone."""

    either: bool | None
    comma: bool


def _link(words: Words, cut: int) -> _Link:
    near = words[max(cut - 1, 0) : cut + 1]
    # "Nor" denies its own conjunct, so both must hold.
    either = words[cut].key in OR - NEGATIONS if words[cut].key in JOINERS else None
    return _Link(either, any(word.text in ",;" for word in near))


def _grouped(members: list[Group | Words], links: list[_Link], firsts: Words) -> Group:
    """A comma alone means the next conjunction. Commas and "either" group; else "and" binds."""
    kinds: list[bool] = []
    for link in reversed(links):
        kinds.insert(0, link.either if link.either is not None else bool(kinds and kinds[0]))
    if len(set(kinds)) == 1:
        return Group("AnyOf" if kinds[0] else "AllOf", members)
    set_off = {
        kind
        for kind, link in zip(kinds, links, strict=True)
        if link.comma and link.either is not None
    }
    plain = {kind for kind, link in zip(kinds, links, strict=True) if not link.comma}
    by_comma = len(set_off) == 1 and not set_off & plain
    by_either = any(word.key in EITHER for word in firsts[1:])
    outer = set_off.pop() if by_comma else not by_either
    runs = [[members[0]]]
    for kind, member in zip(kinds, members[1:], strict=True):
        if kind == outer:
            runs.append([])
        runs[-1].append(member)
    inner = [Group("AllOf" if outer else "AnyOf", run) if run[1:] else run[0] for run in runs]
    return Group("AnyOf" if outer else "AllOf", inner, ambiguous=not (by_comma or by_either))


def _listed(words: Words) -> Group | Words | None:
    """The items of "if A and one of the following holds: ...", or of "if the lid is: ..."."""
    starts = top_items(words)
    colon = next((n for n, word in enumerate(words) if word.text == ":" and not word.depth), 0)
    opening = trimmed(words[: starts[0] if starts else colon])
    announced = announces(opening)
    if not starts and announced:
        rest = words[colon + 1 :]
        cuts = _clause_cuts(rest, 0) if has_finite(rest) else _noun_cuts(rest, 0)
        starts = [colon + 1, *(colon + 2 + cut for cut in cuts)]
    items = list(filter(None, pieces(words, starts))) if starts else []
    if not items:
        return None
    for start in starts:
        for word in words[start : start + 1]:
            word.item = ""
    members = [conjuncts([*([] if announced else opening), *item], False) for item in items]
    near = (word for start in starts[1:] for word in words[max(start - 2, 0) : start + 1])
    links = {word.key in OR for word in near if word.key in JOINERS}

    def group(announcement: Words) -> Group:
        some, denied = quantifier(announcement)
        either = some or (some is None and links == {True})
        return Group("AnyOf" if either else "AllOf", members, len(links) > 1, denied and announced)

    return (
        _joined(opening, False, group)
        if announced
        else group(opening if points_ahead(opening) else [])
    )


def _bracket_end(words: Words, start: int) -> int:
    depth = words[start].depth
    ends = (n for n in range(start, len(words)) if words[n].text == ")" and words[n].depth == depth)
    return next(ends, start) + 1


def possible_cuts(words: Words, depth: int) -> list[int]:
    """The conjunctions and commas that might part two conjuncts."""
    found = []
    paired = False
    for place in range(1, len(words) - 1):
        word, before = words[place], words[place - 1]
        if word.depth > depth or word.quantity:
            continue
        paired = before.key in PAIRING or (paired and not before.finite)
        if word.key in JOINERS:
            if not paired and not _is_fixed(words, place):
                found.append(place)
            paired = False
        elif word.text in ",;" and words[place + 1].key not in JOINERS:
            found.append(place)
    return found


def _is_fixed(words: Words, place: int) -> bool:
    """Whether a conjunction is part of an expression: "5 V or more", "Ein- und Ausstieg"."""
    before, after = words[place - 1], words[place + 1]
    if before.text.endswith("-") or (after.key in NEGATIONS and place + 2 == len(words)):
        return True
    if before.quantity and (suffix := AFTER_VALUE.starting(words, place)):
        return not any(w.quantity or w.low in ("than", "als") for w in words[suffix[1] :][:1])
    starts = range(max(place - 2, 0), place)
    phrases = (table.starting(words, n) for n in starts for table in (OPERATORS, AFTER_VALUE))
    return any(found and found[1] > place for found in phrases)


def _noun_cuts(words: Words, depth: int) -> list[int]:
    """In "loss of power or pressure" the second noun depends on "of", and stays with it."""
    cuts: list[int] = []
    for place in possible_cuts(words, depth):
        left, after = words[cuts[-1] + 1 if cuts else 0 : place], words[place + 1]
        if after.key in REMARKS or after.tag.startswith(("PREL", "W")) or has_finite(left):
            break
        if not any(word.pos in NOUNS or word.quantity for word in left):
            continue
        # "Phases 4 and 5"
        if after.pos == left[-1].pos == "NUM" and not (after.quantity and after.quantity.unit):
            continue
        governs = any(word.pos in ("ADP", "DET") for word in left[1:])
        parallel = any(word.low == "of" for word in words[place + 2 : place + 4])
        if not governs or left[-1].quantity or parallel or (after.german and after.pos == "ADJ"):
            cuts.append(place)
    while cuts and words[cuts[-1]].key not in JOINERS and words[cuts[-1]].text != ";":
        cuts.pop()
    return cuts


def _clause_cuts(words: Words, depth: int) -> list[int]:
    candidates = possible_cuts(words, depth)
    if not candidates:
        return []
    verbs = clause_verbs(words, depth, candidates)
    if not verbs and all(w.is_name or w.key in JOINERS or w.key in NEGATIONS for w in words):
        return candidates
    cuts = {place for place in candidates if words[place].text in ("&&", "||")}
    for left, right in pairwise(verbs):
        between = [place for place in candidates if left < place < right]
        if (cut := best_cut(words, between, left, right)) is not None:
            cuts.add(cut)
    cuts.update(place for place in candidates if _shares_verb(words, place))
    return sorted(cuts)


def clause_verbs(words: Words, depth: int, candidates: list[int]) -> list[int]:
    """The finite verbs of the clauses. A clause in brackets counts as one."""
    verbs = []
    for start, end in chunks(words):
        if start and words[start].subordinate:
            continue
        for place in range(start, end):
            word = words[place]
            opening = place - (place > 0 and words[place - 1].key in NEGATIONS)
            if word.text == "(" and (opening == 0 or opening - 1 in candidates):
                inside = words[place : _bracket_end(words, place)]
                verbs += [place] * (word.depth == depth + 1 and has_finite(inside, len(words)))
            elif word.finite and word.depth == depth:
                verbs.append(place)
    return verbs


def best_cut(words: Words, between: list[int], left: int, right: int) -> int | None:
    """Which conjunction between two verbs starts the second one's clause."""
    if not between:
        return None
    if not words[right].german:
        if any(map(opens_subclause, words[between[-1] : right])):
            return None
        if between[-1] + 1 == right and _in_relative_clause(words, left):
            return None
    elif between[0] == left + 1 and left:
        return between[0]
    if between[-1] + 1 == right and words[between[-1]].key not in JOINERS:
        listed = any(w.key in JOINERS and v.finite for w, v in pairwise(words[right:]))
        return between[-1] if listed else None
    if between[-1] + 1 == right:
        return between[-1]

    def merit(place: int) -> tuple[bool, ...]:
        after = words[place + 1]
        joiner = words[place].key in JOINERS
        return (
            joiner and words[place - 1].text in ",;",
            joiner
            and words[place - 1].pos not in (*NOUNS, "NUM")
            and after.pos in ("DET", "PRON", *NOUNS),
            after.pos in ("DET", "PRON"),
            joiner,
        )

    best = max(reversed(between), key=merit)
    return None if words[best + 1].key in REMARKS else best


def _in_relative_clause(words: Words, verb: int) -> bool:
    return verb > 0 and words[verb - 1].key in RELATIVES


def _shares_verb(words: Words, place: int) -> bool:
    """A conjunct without a verb: "below 9 V or above 16 V", "A geschlossen und B offen ist"."""
    before, after = words[place - 1], words[place + 1]
    if words[place].key not in JOINERS:
        return False
    measured = any(word.quantity for word in words[max(place - 3, 0) : place])
    operator = OPERATORS.starting(words, place + 1 + (after.key in NEGATIONS))
    if operator and operator[1] < len(words) and words[operator[1]].quantity:
        # In "not below 9 V or above 16 V" the denial covers both.
        earlier = takewhile(lambda word: word.key not in JOINERS, reversed(words[:place]))
        denied = any(word.key in NEGATIONS and word.low != "no" for word in earlier)
        shares_denial = denied and words[place].key in OR and after.key not in NEGATIONS
        return measured and not shares_denial
    if not after.german:
        return after.low == "not" and has_finite(words[:place]) and words[place].key in AND
    predicate = before.tag in ("VVPP", "ADJD", "PTKVZ") or (measured and after.pos == "DET")
    subject = after.pos == "DET" or (after.pos in NOUNS and before.tag == "VVPP")
    return place > 2 and predicate and subject and not in_subclause(words[:place])
