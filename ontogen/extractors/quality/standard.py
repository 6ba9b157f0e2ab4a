"""The qualities of ISO 9126, as `ontologies/iso9126.ttl` states them."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache

import pyoxigraph as ox

from ontogen.bundled import ONTOLOGIES
from ontogen.errors import InputError
from ontogen.rdf.vocabulary import ISO, RDF, RDFS


@cache
def _statements() -> dict[tuple[str, str], list[str]]:
    values = defaultdict(list)
    for quad in ox.parse(path=ONTOLOGIES / "iso9126.ttl"):
        if isinstance(quad.object, ox.NamedNode | ox.Literal):
            subject = str(quad.subject).strip("<>").removeprefix(ISO.iri)
            values[subject, str(quad.predicate)].append(quad.object.value.removeprefix(ISO.iri))
    return dict(values)


def _values(quality: str, predicate: str) -> list[str]:
    return _statements().get((quality, predicate), [])


@cache
def qualities() -> tuple[str, ...]:
    """The 33 local names, each characteristic followed by its sub-characteristics."""
    return tuple(
        subject
        for (subject, predicate), values in _statements().items()
        if predicate == RDF.type and {"Characteristic", "SubCharacteristic"} & set(values)
    )


@cache
def characteristic_of(quality: str) -> str:
    """`Efficiency` for `TimeBehaviour`, and for `Efficiency` itself."""
    return next(iter(_values(quality, ISO.subCharacteristicOf)), quality)


@cache
def topic_of(quality: str) -> str:
    """The level at which a label is decided: the characteristic, except below Functionality.

    Security and accuracy have no wording in common, unlike the two halves of efficiency.
    """
    characteristic = characteristic_of(quality)
    return quality if characteristic == "Functionality" else characteristic


def topics_of(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(topic_of, names))


def with_characteristics(names: Iterable[str]) -> frozenset[str]:
    return frozenset(each for name in names for each in (name, characteristic_of(name)))


def _fold(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _quality_by_name() -> dict[str, str]:
    # ISO 9126's own names come last, so they win where ISO 25010 uses a name differently.
    naming = (ISO["counterpartIn25010-2023"], ISO["counterpartIn25010-2011"])
    return {
        _fold(name): quality
        for predicate in (*naming, ISO.alsoCalled, RDFS.label)
        for quality in reversed(qualities())
        for name in _values(quality, predicate)
        if name != "none"
    }


def resolve_quality(name: str) -> str:
    """Return the local name for `iso:TimeBehaviour`, `time-behavior`, `Zeitverhalten` and the like.

    Names from ISO 25010 are understood too. Any other raises an InputError with a suggestion.
    """
    known = _quality_by_name()
    folded = _fold(name.strip().strip("<>").removeprefix(ISO.iri).removeprefix("iso:"))
    if folded in known:
        return known[folded]
    if folded == "safety":
        hint = "Safety is not part of that standard, and it is not Security."
    elif near := get_close_matches(folded, known, n=1, cutoff=0.75):
        hint = f"Did you mean {known[near[0]]}?"
    else:
        hint = f"Use one of: {', '.join(qualities())}."
    raise InputError(f"{name!r} is no ISO 9126 quality. {hint}")
