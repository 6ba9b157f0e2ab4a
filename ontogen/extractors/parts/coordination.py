"""Splits conditions into their conjuncts, and main clauses into their statements."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from ontogen.extractors.parts.grammar.clauses import (
    AND,
    ANY,
    EITHER,
    FOLLOWING,
    JOINERS,
    NEGATIONS,
    OR,
    PAIRING,
    REASONS,
    RELATIVES,
    REMARKS,
)
from ontogen.extractors.parts.grammar.values import AFTER_VALUE, OPERATORS, SETTING_VERBS
from ontogen.extractors.parts.grammar.verbs import BE, BECOME, BINDING, MODALS
from ontogen.extractors.parts.model import Connective
from ontogen.extractors.parts.words import (
    NOUNS,
    VERBS,
    Words,
    chunks,
    has_finite,
    in_subclause,
    opens_subclause,
    trimmed,
)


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
    depth = min(word.depth for word in words)
    if depth and words[0].text == "(" and _bracket_end(words, 0) == len(words) > 2:
        return conjuncts(words[1:-1], nominal)
    cuts = _noun_cuts(words, depth) if nominal else _clause_cuts(words, depth)
    members = [trimmed(words[a:b]) for a, b in pairwise([0, *cuts, len(words)])]
    if not cuts or not all(members):
        return words
    inner = [conjuncts(m, nominal) if m[0].text == "(" else m for m in members]
    return _grouped(inner, [_link(words, cut) for cut in cuts], [m[0] for m in members])


class _Link(NamedTuple):
    """`either` is None for a comma alone."""

    either: bool | None
    comma: bool


def _link(words: Words, cut: int) -> _Link:
    near = words[max(cut - 1, 0) : cut + 1]
    either = words[cut].key in OR if words[cut].key in JOINERS else None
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


def _listed(words: Words) -> Group | None:
    """The items of "if one of the following holds: ..."."""
    starts = [place for place, word in enumerate(words) if word.item]
    colon = next((n for n, word in enumerate(words) if word.text == ":" and not word.depth), 0)
    opening = words[: starts[0] if starts else colon]
    announced = any(word.key in FOLLOWING for word in opening)
    if not starts and announced:
        rest = words[colon + 1 :]
        cuts = _clause_cuts(rest, 0) if has_finite(rest) else _noun_cuts(rest, 0)
        starts = [colon + 1, *(colon + 2 + cut for cut in cuts)]
    if not starts:
        return None
    items = [trimmed(words[a:b]) for a, b in pairwise([*starts, len(words)])]
    for word in words:
        word.item = False
    shared = [] if announced else trimmed(opening)
    members = [conjuncts([*shared, *item], False) for item in items if item]
    if not members:
        return None
    links = {
        w.key in OR for n in starts[1:] for w in words[max(n - 2, 0) : n + 1] if w.key in JOINERS
    }
    some = announced and any(word.key in ANY for word in opening)
    denied = announced and any(word.key in NEGATIONS for word in opening)
    either = some or (links == {True} and not denied)
    return Group("AnyOf" if either else "AllOf", members, len(links) > 1, denied)


def _bracket_end(words: Words, start: int) -> int:
    depth = words[start].depth
    ends = (n for n in range(start, len(words)) if words[n].text == ")" and words[n].depth == depth)
    return next(ends, start) + 1


def _candidates(words: Words, depth: int) -> list[int]:
    """The conjunctions and commas that might part two conjuncts."""
    found = []
    paired = False
    for place in range(1, len(words) - 1):
        word, before = words[place], words[place - 1]
        if word.depth > depth or word.quantity:
            continue
        paired |= before.key in PAIRING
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
    operators = (OPERATORS.starting(words, start) for start in range(max(place - 2, 0), place))
    return any(found and found[1] > place for found in operators)


def _noun_cuts(words: Words, depth: int) -> list[int]:
    """In "loss of power or pressure" the second noun depends on "of", and stays with it."""
    cuts: list[int] = []
    for place in _candidates(words, depth):
        left, after = words[cuts[-1] + 1 if cuts else 0 : place], words[place + 1]
        if after.key in REMARKS or after.tag.startswith(("PREL", "W")) or has_finite(left):
            break
        if not any(word.pos in NOUNS or word.quantity for word in left):
            continue
        governs = any(word.pos in ("ADP", "DET") for word in left[1:])
        parallel = any(word.low == "of" for word in words[place + 2 : place + 4])
        parallel |= after.pos == "DET" and after.low == left[0].low
        if not governs or left[-1].quantity or parallel or (after.german and after.pos == "ADJ"):
            cuts.append(place)
    while cuts and words[cuts[-1]].key not in JOINERS and words[cuts[-1]].text != ";":
        cuts.pop()
    return cuts


def _clause_cuts(words: Words, depth: int) -> list[int]:
    candidates = _candidates(words, depth)
    if not candidates:
        return []
    verbs = _verbs(words, depth, candidates)
    cuts = set()
    for left, right in pairwise(verbs):
        between = [place for place in candidates if left < place < right]
        if (cut := _best_cut(words, between, left, right)) is not None:
            cuts.add(cut)
    cuts.update(place for place in candidates if _shares_verb(words, place))
    return sorted(cuts)


def _verbs(words: Words, depth: int, candidates: list[int]) -> list[int]:
    """The finite verbs of the clauses. A clause in brackets counts as one."""
    verbs = []
    for start, end in chunks(words):
        if start and words[start].subordinate:
            continue
        for place in range(start, end):
            word = words[place]
            if word.text == "(" and (place == 0 or place - 1 in candidates):
                inside = words[place : _bracket_end(words, place)]
                verbs += [place] * (word.depth == depth + 1 and has_finite(inside, len(words)))
            elif word.finite and word.depth == depth:
                verbs.append(place)
    return verbs


def _best_cut(words: Words, between: list[int], left: int, right: int) -> int | None:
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
        return measured
    if not after.german:
        return after.low == "not" and has_finite(words[:place]) and words[place].key in AND
    predicate = before.tag in ("VVPP", "ADJD", "PTKVZ") or (measured and after.pos == "DET")
    subject = after.pos == "DET" or (after.pos in NOUNS and before.tag == "VVPP")
    return place > 2 and predicate and subject and not in_subclause(words[:place])


def statements(words: Words) -> list[Words]:
    """Only "and" parts statements, since each is to hold alone."""
    depth = min(word.depth for word in words)
    candidates = _candidates(words, depth)
    if not any(words[place].key in AND for place in candidates):
        return [words]
    verbs = _verbs(words, depth, candidates)
    clauses = {
        cut
        for left, right in pairwise(verbs)
        if (cut := _best_cut(words, [n for n in candidates if left < n < right], left, right))
        and _parts_main_clauses(words, left, cut, right)
    }
    cuts = set(clauses)
    for place in candidates:
        start = max((cut for cut in clauses if cut < place), default=0)
        if _adds_verb(words[start:], place - start):
            cuts.add(place)
    if any(words[cut].key in OR for cut in cuts):
        return [words]
    pieces = [trimmed(words[a:b]) for a, b in pairwise([0, *sorted(cuts), len(words)])]
    return [piece for piece in pieces if piece]


def _parts_main_clauses(words: Words, left: int, cut: int, right: int) -> bool:
    if words[cut].key not in JOINERS:
        return False
    if words[left].key in MODALS and words[left].german:
        finished = any(word.pos in VERBS for word in words[left + 1 : cut])
        return finished and (words[right].key in BINDING or not _is_subordinate(words, cut))
    both_bind = words[right].key in BINDING and any(word.key in MODALS for word in words[:cut])
    return both_bind or not _is_subordinate(words, cut)


def _is_subordinate(words: Words, place: int) -> bool:
    if words[0].german:
        return in_subclause(words[:place])
    verb = next((n for n, word in enumerate(words) if word.key in MODALS), 0)
    return any(opens_subclause(words[n]) or REASONS.starting(words, n) for n in range(verb, place))


def _adds_verb(words: Words, place: int) -> bool:
    """Whether a second verb shares the modal: "shall stop the motor and report the fault"."""
    left, right = words[:place], words[place + 1 :]
    if len(right) < 2 or words[place].key in OR or not any(word.key in MODALS for word in left):
        return False
    # "Shall not open and close" denies both together.
    if any(word.key in NEGATIONS for word in left) or _is_subordinate(words, place):
        return False
    listed = words[place].key in AND or not any(word.key in OR for word in right)
    if right[0].german:
        own = list(takewhile(lambda word: word.text != ",", right))
        has_verb = any(word.pos in VERBS for word in own[1:])
        has_modal = any(word.key in MODALS and word.finite for word in own)
        ends = left[-1].pos in VERBS and not left[-1].is_participle and left[-1].key not in MODALS
        passive = any(word.key in BE or word.key in BECOME for word in own[-1:])
        shares = has_modal or right[0].subordinate or (passive and left[-1].key not in BE | BECOME)
        return listed and ends and has_verb and not shares
    verb = right[0].tag == "VB" or (right[0].tag == "NN" and right[1].low in ("the", "a", "an"))
    infinitives = any(a.low == "to" and b.pos in VERBS for a, b in pairwise(left))
    before_verb = left[-1].tag == "VB" and right[0].key not in SETTING_VERBS
    shares_object = before_verb or right[1].key in JOINERS or right[1].text == ","
    return listed and verb and not infinitives and not shares_object
