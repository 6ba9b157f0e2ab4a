"""Finds requirements that say the same, by hashing what they say."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ontogen.options import Language
from ontogen.reports.check.facts import Facts, Requirement, in_order, once
from ontogen.reports.check.model import Fault, listed
from ontogen.reports.check.variants import variants_of
from ontogen.reports.check.words import (
    ARTICLE,
    IGNORED,
    NOT,
    Tokens,
    content,
    is_quantity,
    token,
    token_set,
)
from ontogen.reports.check.words.lists import SIDES, Words

_FEWEST_WORDS = 3
_SHORTEST_MISSPELT = 6
_ALIKE_COMPARED = 8
_UNSAID = frozenset({ARTICLE, IGNORED, "_shall", "_all", "_always", "_in", "_have", "_zu"})
_DEMONSTRATIVE = re.compile(r"\b(?:th(?:is|ese)|diese[mnrs]?) \w", re.IGNORECASE)
_FRAME = _UNSAID | {"_if", "_while", "_may"}
_DIRECTIONS = frozenset({"_to", "_from", "_an", "_aus", "_after", "befor", "vor"})
_BOUNDS = {
    ">": Words(
        "exceed above over greater more higher >",
        "überschreiten übersteigen über größer mehr höher oberhalb >",
    ),
    "<": Words(
        "below under less fewer lower <",
        "unterschreiten unter kleiner weniger niedriger unterhalb <",
    ),
    "<=": Words("most maximum within <= ≤", "höchstens maximal max innerhalb <= ≤"),
    ">=": Words("least minimum >= ≥", "mindestens minimal wenigstens >= ≥"),
    "": Words("fall drop rise go", "betragen beträgt liegen sinken fallen steigen"),
}
_DENIED_BOUNDS = {">": "<=", "<": ">="}
_SWITCHING = Words("switch turn", "schalten")
_ON, _OFF = Words("activate", "aktivieren"), Words("deactivate", "deaktivieren")
_SWITCHED = {"_on": _ON, "_ein": _ON, "off": _OFF, "_aus": _OFF, "_ab": _OFF}
# With or without these, it is nearly the same requirement.
_SLIGHT = Words(
    "on for with via to if while current actual corresponding associated given relevant "
    "correctly properly fully completely clearly simply system software "
    "whole entire respectively mandatory",
    "an am auf bei für mit per zum wenn während aktuell entsprechend zugehörig jeweilig "
    "korrekt ordnungsgemäß vollständig komplett system software gesamte grundsätzlich zwingend",
)

# The side, the requirement that is refined and the variants; then the sorted words.
_Key = tuple[object, Tokens]


def duplicates(facts: Facts) -> Iterator[Fault]:
    """The same words, whatever their case, number, order and units, and in either voice."""
    for groups in _groups(facts).values():
        for first, *others in groups:
            if others:
                same = len({" ".join(r.text.split()) for r in (first, *others)}) == 1
                names = listed([other.identifier for other in others])
                yield Fault(
                    f"{names} {'repeats' if len(others) == 1 else 'repeat'} {first.identifier} "
                    f"{'word for word' if same else 'in other words'}. Keep only one.",
                    [first, *others],
                )


def near_duplicates(facts: Facts) -> Iterator[Fault]:
    """The same but for a typing error, an actor left out, or words that narrow nothing."""
    groups = _groups(facts)
    misspelt = _misspellings(Counter(word for _, words in groups for word in words))
    by_gist = defaultdict(list)
    for (setting, words), alike in groups.items():
        slight = token_set(_SLIGHT, alike[0][0].language)
        gist = tuple(sorted(misspelt.get(word, word) for word in words if word not in slight))
        if len(content(gist)) >= _FEWEST_WORDS:
            by_gist[setting, gist].append(alike[0][0])
    for (setting, gist), near in by_gist.items():
        first, *others = near
        actors = _actors(facts, first)
        passive = by_gist.get((setting, tuple(w for w in gist if w not in actors)), [])
        others += [r for r in passive[:_ALIKE_COMPARED] if r is not first and not _actors(facts, r)]
        if others := [other for other in others if _same_roles(facts, first, other)]:
            first, *others = in_order([first, *others])
            yield Fault(
                f"{listed([other.identifier for other in others])} "
                f"{'says' if len(others) == 1 else 'say'} almost the same as {first.identifier}. "
                "Merge them, or make the difference plain.",
                [first, *others],
            )


@once
def _groups(facts: Facts) -> dict[_Key, list[list[Requirement]]]:
    """Those with the same words, parted by the roles that the words play."""
    by_words = defaultdict(list)
    for requirement in facts.requirements.values():
        words = _said(facts, requirement)
        if len(content(words)) >= _FEWEST_WORDS and not _points_elsewhere(requirement.text, words):
            setting = (
                requirement.is_customers,
                facts.parent(requirement),
                variants_of(facts).get(requirement),
            )
            by_words[setting, tuple(sorted(words))].append(requirement)
    return {key: _by_roles(facts, alike) for key, alike in by_words.items()}


def _points_elsewhere(text: str, words: list[str]) -> bool:
    """ "It shall" and "access to this function" mean what an earlier requirement named."""
    if "_it" not in words:
        return False
    place = words.index("_it")
    is_new = place + 1 < len(words) and words[place + 1] not in words[:place]
    return place == 0 or (is_new and bool(_DEMONSTRATIVE.search(text)))


def _said(facts: Facts, requirement: Requirement) -> list[str]:
    language = requirement.language
    words = [w for w in facts.naming.tokens(requirement.text, language) if w not in _UNSAID]
    if any(map(is_quantity, words)):
        for bound, spellings in _BOUNDS.items():
            spelt = token_set(spellings, language)
            words = [
                bound if word in spelt else word for word in words if bound or word not in spelt
            ]
        strict = [word for word in words if word in _DENIED_BOUNDS]
        if len(strict) == words.count(NOT) == 1:
            words = [_DENIED_BOUNDS.get(word, word) for word in words if word != NOT]
    if not _SWITCHED.keys().isdisjoint(words):
        words = _with_joined_particles(words, language)
    # "Darf höchstens" and "darf nicht" oblige.
    obliges = NOT in words or "<=" in words or "_only" in words
    return [word for word in words if not (obliges and word == "_may")]


def _with_joined_particles(words: list[str], language: Language) -> list[str]:
    """ "Switch the lamp on" is "activate the lamp"."""
    joined: list[str] = []
    verb = None
    for word in words:
        if word in _SWITCHED and verb is not None:
            joined[verb], verb = token(getattr(_SWITCHED[word], language), language), None
        else:
            verb = len(joined) if word in token_set(_SWITCHING, language) else verb
            joined.append(word)
    return joined


def _by_roles(facts: Facts, alike: list[Requirement]) -> list[list[Requirement]]:
    if len(alike) == 1:
        return [alike]
    by_text = defaultdict(list)
    for requirement in alike:
        by_text[requirement.text].append(requirement)
    groups: list[list[Requirement]] = []
    for same in by_text.values():
        twin = next(
            (g for g in groups[:_ALIKE_COMPARED] if _same_roles(facts, g[0], same[0])), None
        )
        if twin:
            twin += same
        else:
            groups.append(same)
    return [in_order(group) for group in groups]


def _same_roles(facts: Facts, one: Requirement, other: Requirement) -> bool:
    """Tells "A sends to B if C" from "B sends to A if C" and from "C sends to B if A"."""
    if _differ_in_plural_alone(one.text.split(), other.text.split()):
        return False
    shared = set(_said(facts, one)) & set(_said(facts, other))
    shared -= token_set(_SLIGHT, one.language) - _DIRECTIONS
    first, second = (shared.intersection(_actors(facts, r)) for r in (one, other))
    if first and second and first != second:
        return False
    texts = [facts.naming.tokens(r.text, r.language) for r in (one, other)]
    whole = (tuple(word for word in text if word != ARTICLE) for text in texts)
    others = shared - first - second
    said = (tuple(word for word in text if word in others) for text in texts)
    same = _roles(facts, one, shared) == _roles(facts, other, shared)
    return same and not _swapped(*whole) and not _two_swapped(*said)


def _differ_in_plural_alone(first: list[str], second: list[str]) -> bool:
    """To unlock "the table" is not to unlock "the tables"."""
    pairs = (
        {one.rstrip(".,"), other.rstrip(".,")} for one, other in zip(first, second, strict=False)
    )
    differing = [sorted(pair) for pair in pairs if len(pair) > 1]
    return len(differing) == 1 and f"{differing[0][0]}s" == differing[0][1]


def _roles(facts: Facts, requirement: Requirement, shared: set[str]) -> object:
    language = requirement.language
    words = [word for word in _said(facts, requirement) if word in shared]
    binding = token_set(SIDES, language) | _DIRECTIONS
    bound = sorted(pair for pair in pairwise(words) if pair[0] in binding)
    telling = {word for word in shared if word[0] != "_" and word not in _BOUNDS}
    nodes = [
        node
        for part in facts.all("hasPart").get(requirement.iri, ())
        for node in facts.all("hasPrecondition").get(part, ())
    ]
    preconditions = {
        (
            frozenset(telling.intersection(facts.naming.tokens(facts.one("text")[node], language))),
            node in facts.one("negativeStatement"),
        )
        for node in nodes
    }
    return bound, preconditions


def _swapped(first: Tokens, second: Tokens) -> bool:
    """Whether words changed places in one frame, other than as neighbours in a list."""
    if sorted(first) != sorted(second):
        return False
    moved = [place for place, word in enumerate(first) if word != second[place]]
    if not moved or any(first[place] in _FRAME for place in moved):
        return False
    return not (len(moved) == 2 and first[moved[0] + 1 : moved[1]] in (("_and",), ("_or",)))


def _two_swapped(first: Tokens, second: Tokens) -> bool:
    """ "The name for a pipe's ID" is not "the ID given a pipe's name"."""
    moved = [
        place for place, pair in enumerate(zip(first, second, strict=False)) if len(set(pair)) > 1
    ]
    return len(moved) == 2 and moved[1] - moved[0] > 2


def _actors(facts: Facts, requirement: Requirement) -> frozenset[str]:
    nodes = [
        node
        for part in facts.all("hasPart").get(requirement.iri, ())
        for node in facts.all("hasPostaction").get(part, [part])
    ]
    texts = (facts.one("actorText").get(node, "") for node in nodes)
    return frozenset(
        w for text in texts for w in content(facts.naming.tokens(text, requirement.language))
    )


def _misspellings(frequency: Counter[str]) -> dict[str, str]:
    """Each word that occurs once, with one that has a letter more, fewer, or two swapped."""
    words = sorted(w for w in frequency if w.isalpha() and len(w) >= _SHORTEST_MISSPELT)
    known = set(words)
    found: dict[str, str] = {}
    for word in words:
        for place in range(2, min(len(word), 40) - 1):
            shorter = word[:place] + word[place + 1 :]
            swapped = shorter[: place + 1] + word[place] + shorter[place + 1 :]
            for other in sorted(known.intersection((shorter, swapped)) - {word}):
                rare, usual = sorted((word, other), key=lambda one: (frequency[one], one))
                if frequency[rare] == 1:
                    found.setdefault(rare, usual)
    return found
