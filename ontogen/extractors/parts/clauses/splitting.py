"""Splits a main clause into its statements."""

from itertools import pairwise, takewhile

from ontogen.extractors.parts.conditions.coordination import best_cut, clause_verbs, possible_cuts
from ontogen.extractors.parts.conditions.lists import pieces
from ontogen.extractors.parts.grammar.clauses import REASONS
from ontogen.extractors.parts.grammar.values import SETTING_VERBS
from ontogen.extractors.parts.grammar.verbs import USUALLY_COMMANDS
from ontogen.extractors.parts.words import Words, in_subclause, opens_subclause
from ontogen.language.function_words import AND, JOINERS, OR
from ontogen.language.modality import BE, BECOME, BINDING, MODALS, NEGATIONS
from ontogen.language.tokens import VERBS


def statements(words: Words) -> list[Words]:
    """Only "and" parts statements, since each is to hold alone."""
    depth = min(word.depth for word in words)
    candidates = possible_cuts(words, depth)
    if not any(words[place].key in AND for place in candidates):
        return [words]
    verbs = clause_verbs(words, depth, candidates)
    clauses = {
        cut
        for left, right in pairwise(verbs)
        if (cut := best_cut(words, [n for n in candidates if left < n < right], left, right))
        and _parts_main_clauses(words, left, cut, right)
    }
    cuts = set(clauses)
    for place in candidates:
        start = max((cut for cut in clauses if cut < place), default=0)
        if _adds_verb(words[start:], place - start):
            cuts.add(place)
    if any(words[cut].key in OR for cut in cuts):
        return [words]
    return list(filter(None, pieces(words, [0, *sorted(cuts)])))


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
    denied, denied_again = (any(word.key in NEGATIONS for word in side) for side in (left, right))
    if (denied and not (denied_again and left[0].german)) or _is_subordinate(words, place):
        return False
    listed = words[place].key in AND or not any(word.key in OR for word in right)
    if right[0].german:
        own = list(takewhile(lambda word: word.text != ",", right))
        has_verb = any(word.pos in VERBS for word in own[1:])
        has_modal = any(word.key in MODALS and word.finite for word in own)
        ends = (
            left[-1].pos in VERBS
            and left[-1].low.endswith("n")
            and not left[-1].is_participle
            and left[-1].key not in MODALS
        )
        passive = any(word.key in BE or word.key in BECOME for word in own[-1:])
        shares = has_modal or right[0].subordinate or (passive and left[-1].key not in BE | BECOME)
        return listed and ends and has_verb and not shares
    verb = (
        right[0].tag == "VB"
        or right[0].key in USUALLY_COMMANDS
        or (right[0].tag == "NN" and right[1].low in ("the", "a", "an"))
    )
    infinitives = any(a.low == "to" and b.pos in VERBS for a, b in pairwise(left))
    before_verb = left[-1].tag == "VB" and right[0].key not in SETTING_VERBS
    shares_object = before_verb or right[1].key in JOINERS or right[1].text == ","
    return listed and verb and not infinitives and not shares_object
