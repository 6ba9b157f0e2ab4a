"""Finds requirements that say the same, by hashing what they say."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ontogen.reports.check.facts import Facts, Requirement, in_order
from ontogen.reports.check.model import Fault, listed
from ontogen.reports.check.words import (
    ARTICLE,
    IGNORED,
    NOT,
    Tokens,
    content,
    is_quantity,
    token_set,
)
from ontogen.reports.check.words.lists import GENERAL_ACTORS, SIDES, Words
from ontogen.reports.check.words.opposites import COLOURS, listed_poles

_FEWEST_WORDS = 3
_FEWEST_WORDS_BESIDE_AN_ADDED = 6
_MOST_WORDS_FOR_VARIANTS = 80
_SHORTEST_MISSPELT = 6
_ALIKE_COMPARED = 8
_UNSAID = frozenset({ARTICLE, IGNORED, "_shall", "_all", "_always", "_in", "_have", "_zu"})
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
_SWITCHING = Words("switch turn", "")
_SWITCHED = {"_on": "activ", "off": "deactiv"}
# One of these more makes another requirement.
_RESTRICTING = Words(
    "non without except unless until before never other same new next previous last again "
    "maximum minimum manual manually optional optionally partial partially remote local",
    "ohne außer bis vor andere gleiche neue nächste vorige letzte wieder erneut maximal minimal "
    "manuell optional teilweise",
)

# The side, the requirement that is refined, and the sorted words.
_Key = tuple[bool, str, Tokens]


def duplicates(facts: Facts) -> Iterator[Fault]:
    """The same words, whatever their case, number, order and units, and in either voice."""
    for groups in _groups(facts).values():
        for first, *others in groups:
            if others:
                same = len({" ".join(r.text.split()) for r in (first, *others)}) == 1
                what = "the text of" if same else "in other words"
                names = listed([other.identifier for other in others])
                repeats = "repeats" if len(others) == 1 else "repeat"
                yield Fault(
                    f"{names} {repeats} {what} {first.identifier}. Keep one, and point links to it.",
                    [first, *others],
                )


def near_duplicates(facts: Facts) -> Iterator[Fault]:
    """The same but for a typing error, an actor left out, or one word that narrows nothing."""
    groups = _groups(facts)
    frequency = Counter(word for _, _, words in groups for word in words)
    misspelt = _misspellings(frequency)
    for (side, parent, words), alike in groups.items():
        requirement = alike[0][0]
        for variant, dropped in _variants(facts, requirement, words, misspelt):
            for other, *_ in groups.get((side, parent, variant), ())[:_ALIKE_COMPARED]:
                if _is_minor(facts, requirement, other, dropped):
                    first, second = in_order([requirement, other])
                    yield Fault(
                        f"{second.identifier} says almost the same as {first.identifier}. "
                        "Merge them, or make the difference plain.",
                        [first, second],
                    )


def _groups(facts: Facts) -> dict[_Key, list[list[Requirement]]]:
    """Those with the same words, parted by the roles that the words play."""
    by_words = defaultdict(list)
    for requirement in facts.requirements.values():
        words = _said(facts, requirement)
        if len(content(words)) >= _FEWEST_WORDS and words[0] != "_it":
            parent = facts.parent(requirement)
            key = requirement.is_customers, parent.iri if parent else "", tuple(sorted(words))
            by_words[key].append(requirement)
    return {key: _by_roles(facts, alike) for key, alike in by_words.items()}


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
    switching = token_set(_SWITCHING, language)
    for place, word in enumerate(words):
        if word in _SWITCHED and words[place - 1] in switching:
            words[place - 1 : place + 1] = [_SWITCHED[word], IGNORED]
    # "Darf höchstens" and "darf nicht" oblige.
    obliges = NOT in words or "<=" in words or "_only" in words
    return [word for word in words if word != IGNORED and not (obliges and word == "_may")]


def _by_roles(facts: Facts, alike: list[Requirement]) -> list[list[Requirement]]:
    if len({facts.naming.tokens(r.text, r.language) for r in alike}) == 1:
        return [alike]
    groups = defaultdict(list)
    roles: dict[Tokens, object] = {}
    for requirement in alike:
        words = tuple(_said(facts, requirement))
        if words not in roles:
            roles[words] = _roles(facts, requirement), _actors(facts, requirement)
        groups[roles[words]].append(requirement)
    return list(groups.values())


def _roles(facts: Facts, requirement: Requirement, dropped: Tokens = ()) -> object:
    """What tells "A sends to B if C" from "B sends to A if C" and from "C sends to B if A"."""
    language = requirement.language
    words = [word for word in _said(facts, requirement) if word not in dropped]
    binding = token_set(SIDES, language) | _DIRECTIONS
    bound = sorted(
        (word, following)
        for word, following in pairwise(words)
        if word in binding or (is_quantity(following) and (word in _BOUNDS or "count" in following))
    )
    numbers = sorted(filter(is_quantity, words), key=lambda number: number.partition(" ")[2])
    states = [word for word in words if word == NOT or listed_poles(word, language)]
    telling = set(words) - set(_BOUNDS)
    preconditions = frozenset(
        frozenset(
            telling.intersection(facts.naming.tokens(facts.one("text").get(node, ""), language))
        )
        for part in facts.all("hasPart").get(requirement.iri, ())
        for node in facts.all("hasPrecondition").get(part, ())
    )
    # Within one clause, only the order tells "open A and close B" from "close A and open B".
    order = (
        [word for word in words if word[0] != "_"]
        if len(states) > 1 + len(preconditions) + (NOT in words)
        else []
    )
    return tuple(bound), tuple(numbers), preconditions, tuple(order)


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


def _variants(
    facts: Facts, requirement: Requirement, words: Tokens, misspelt: dict[str, str]
) -> Iterator[tuple[Tokens, Tokens]]:
    """The sorted words after one small change, with those that the change concerns."""
    if len(words) > _MOST_WORDS_FOR_VARIANTS:
        return
    for place, word in enumerate(words):
        others = words[:place] + words[place + 1 :]
        yield others, (word,)
        if word in misspelt:
            yield tuple(sorted((*others, misspelt[word]))), (word, misspelt[word])
    if len(actors := _actors(facts, requirement)) > 1:
        yield tuple(word for word in words if word not in actors), tuple(actors)


def _is_minor(facts: Facts, longer: Requirement, other: Requirement, dropped: Tokens) -> bool:
    if _roles(facts, longer, dropped) != _roles(facts, other, dropped):
        return False
    actors, others = _actors(facts, longer), _actors(facts, other)
    if actors == set(dropped) and not others:
        return True
    if actors.difference(dropped) != others.difference(dropped):
        return False
    language, words = longer.language, _said(facts, longer)
    if len(dropped) > 1:
        return not set(dropped) <= set(words)
    [word] = dropped
    if word in token_set(GENERAL_ACTORS, language):
        return True
    guarded = (SIDES, COLOURS, _RESTRICTING)
    if (
        not word.isalpha()
        or len(word) < 4
        or listed_poles(word, language)
        or any(word in token_set(each, language) for each in guarded)
    ):
        return False
    concepts = facts.all("concerns").get(longer.iri, ())
    names_a_thing = any(word in facts.naming.name(concept, language) for concept in concepts)
    return not names_a_thing and len(content(words)) > _FEWEST_WORDS_BESIDE_AN_ADDED


def _misspellings(frequency: Counter[str]) -> dict[str, str]:
    """Each word that occurs once, with one that has a letter more, fewer, or two swapped."""
    words = sorted(w for w in frequency if w.isalpha() and len(w) >= _SHORTEST_MISSPELT)
    known, found = set(words), {}
    for word in words:
        for place in range(2, min(len(word), 40) - 1):
            shorter = word[:place] + word[place + 1 :]
            swapped = shorter[: place + 1] + word[place] + shorter[place + 1 :]
            for other in known.intersection((shorter, swapped)) - {word}:
                if 1 in (frequency[word], frequency[other]):
                    found[word] = min(other, found.get(word, other))
    return found
