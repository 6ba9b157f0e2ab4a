"""Finds the requirements that an entry names, although the specification has moved on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import shorten

from ontogen.edits.model import (
    UNKNOWN_TEXT,
    Entry,
    Inapplicable,
    Link,
    Quality,
    Waive,
    fingerprint,
    tidy,
)
from ontogen.options import Side
from ontogen.records import Requirement


@dataclass(frozen=True)
class Located:
    """`remarks` say what has changed since the decision was made."""

    requirements: tuple[Requirement, ...]
    reworded: bool
    remarks: tuple[str, ...]

    @property
    def fingerprint(self) -> str:
        return fingerprint(*(requirement.text for requirement in self.requirements))


class Locator:
    def __init__(self, requirements: Sequence[Requirement]) -> None:
        self._requirements = requirements

    def locate(self, entry: Quality | Link | Waive) -> Located:
        found, remarks, reworded = [], [], False
        marks = iter(entry.fingerprint.split())
        for identifier, document, side in _named(entry):
            mark = next(marks, "").replace(UNKNOWN_TEXT, "")
            requirement = self._find(identifier, document, side, mark)
            found.append(requirement)
            if _plain(requirement.identifier) != _plain(identifier):
                remarks.append(f"the text of {identifier} is now {requirement.identifier}")
            elif mark and mark != fingerprint(requirement.text):
                remarks.append(f"{identifier} has been reworded")
                reworded = True
        return Located(tuple(found), reworded, tuple(remarks))

    def stamped(self, entry: Entry) -> Entry:
        """The entry with the fingerprint of the present texts, if it has none."""
        if not isinstance(entry, Quality | Link | Waive) or entry.fingerprint:
            return entry
        try:
            return replace(entry, fingerprint=self.locate(entry).fingerprint)
        except Inapplicable:
            return entry

    def _find(self, identifier: str, document: str, side: Side | None, mark: str) -> Requirement:
        # A document that is not in the build has been renamed, so it rules nothing out.
        known = document in self._documents

        def fitting(candidates: Sequence[Requirement]) -> list[Requirement]:
            return [
                candidate
                for candidate in candidates
                if side in (None, candidate.side)
                and (not known or candidate.source.document == document)
            ]

        named = fitting(self._by_identifier.get(_plain(identifier), ()))
        named = [each for each in named if each.identifier == identifier] or named
        if unchanged := [each for each in named if fingerprint(each.text) == mark]:
            named = unchanged
        elif mark and len(renumbered := self._by_text.get(mark, ())) == 1:
            named = fitting(renumbered) or named
        if not named:
            raise Inapplicable(f"there is no {f'{side} ' if side else ''}requirement {identifier}")
        if len(named) > 1:
            documents = sorted({each.source.document for each in named})
            places = (f"{fingerprint(r.text)} for “{shorten(r.text, 50)}”" for r in named[:5])
            advice = f"name the document ({', '.join(documents)})"
            if len(documents) == 1:
                advice = f"give the fingerprint of the text ({', '.join(places)})"
            raise Inapplicable(f"{len(named)} requirements are called {identifier}; {advice}")
        return named[0]

    @cached_property
    def _documents(self) -> set[str]:
        return {requirement.source.document for requirement in self._requirements}

    @cached_property
    def _by_identifier(self) -> dict[str, list[Requirement]]:
        index = defaultdict(list)
        for requirement in self._requirements:
            index[_plain(requirement.identifier)].append(requirement)
        return index

    @cached_property
    def _by_text(self) -> dict[str, list[Requirement]]:
        index = defaultdict(list)
        for requirement in self._requirements:
            index[fingerprint(requirement.text)].append(requirement)
        return index

    def knows(self, identifier: str) -> bool:
        return _plain(identifier) in self._by_identifier


def _plain(identifier: str) -> str:
    return tidy(identifier).casefold()


def _named(entry: Quality | Link | Waive) -> list[tuple[str, str, Side | None]]:
    if isinstance(entry, Quality):
        return [(entry.requirement, entry.document, entry.side)]
    if isinstance(entry, Waive):
        return [(identifier, "", None) for identifier in entry.requirements]
    return [
        (entry.customer, entry.customer_document, "customer"),
        (entry.design, entry.design_document, "design"),
    ]
