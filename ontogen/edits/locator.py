"""Finds the requirements that an entry names, although the specification has moved on."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from textwrap import shorten
from typing import Generic, TypeVar

from ontogen.edits.model import Inapplicable, Link, OnRequirements, Quality, Waive
from ontogen.edits.wording import UNKNOWN_TEXT, fingerprint, fits, is_exact, marks_like, tidy
from ontogen.options import Side
from ontogen.records import Requirement

_Entry = TypeVar("_Entry", bound=OnRequirements)


@dataclass(frozen=True)
class End:
    """`identifier`, `mark` and `wording` are what the entry says of the requirement, if any."""

    requirement: Requirement
    identifier: str
    mark: str
    wording: str

    @cached_property
    def reworded(self) -> bool:
        return bool(self.mark) and not fits(self.mark, self.requirement.text)

    @property
    def former_wording(self) -> str:
        return self.wording if self.reworded and fits(self.mark, self.wording) else ""

    @property
    def remark(self) -> str:
        if _plain(self.requirement.identifier) != _plain(self.identifier):
            return f"the text of {self.identifier} is now {self.requirement.identifier}"
        return f"{self.identifier} has been reworded" if self.reworded else ""


@dataclass(frozen=True)
class Located(Generic[_Entry]):
    entry: _Entry
    ends: tuple[End, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(end.requirement.key for end in self.ends)

    @property
    def matter(self) -> tuple[str, ...]:
        """What a link or quality entry decides, however it names the requirements."""
        return (*self.keys, self.entry.quality) if isinstance(self.entry, Quality) else self.keys

    @property
    def reworded(self) -> bool:
        return any(end.reworded for end in self.ends)

    @property
    def pinned(self) -> bool:
        """The entry says which wording it was made for."""
        return all(end.mark for end in self.ends)

    @property
    def holds(self) -> bool:
        return self.pinned and not self.reworded

    @property
    def changes(self) -> str:
        return " and ".join(filter(None, (end.remark for end in self.ends)))

    def confirmed(self) -> _Entry:
        """The entry as a decision on the present wording."""
        texts = tuple(tidy(end.requirement.text) for end in self.ends)
        entry: OnRequirements = replace(self.entry, fingerprint=fingerprint(*texts))
        if isinstance(entry, Waive):
            entry = replace(entry, requirements=tuple(end.identifier for end in self.ends))
        elif isinstance(entry, Link):
            entry = replace(entry, wording=texts if entry.decision == "accept" else ())
        return entry  # type: ignore[return-value]


class Locator:
    def __init__(self, requirements: Iterable[Requirement]) -> None:
        self._requirements = list(requirements)
        self._by_text: dict[bool, dict[str, list[Requirement]]] = {}

    def locate(self, entry: _Entry) -> Located[_Entry]:
        wordings = entry.wording if isinstance(entry, Link) else ()
        marks = (entry.fingerprint or fingerprint(*wordings)).split()
        named, ends = _named(entry), []
        for (identifier, document, side), mark, wording in zip_longest(
            named, marks[: len(named)], wordings[: len(named)]
        ):
            mark = "" if mark in (None, UNKNOWN_TEXT) else mark
            try:
                found = self._find(identifier, document, side, mark)
            except _Missing:
                # What a waiver says of the others holds without this one.
                if not isinstance(entry, Waive) or not any(map(self._knows, entry.requirements)):
                    raise
                continue
            ends.append(End(found, identifier, mark, wording or ""))
        return Located(entry, tuple(ends))

    def standing(
        self,
        entries: Iterable[_Entry],
        on_failure: Callable[[_Entry, Inapplicable], object] = lambda entry, cause: None,
    ) -> list[Located[_Entry]]:
        """The last entry on each matter, in the order of the file."""
        last: dict[tuple[str, ...], Located[_Entry]] = {}
        for entry in entries:
            try:
                located = self.locate(entry)
            except Inapplicable as cause:
                on_failure(entry, cause)
            else:
                last.pop(located.matter, None)
                last[located.matter] = located
        return list(last.values())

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
        if unchanged := [each for each in named if mark and fits(mark, each.text)]:
            named = unchanged
        elif mark and len(renumbered := self._with_text(mark)) == 1:
            named = fitting(renumbered) or named
        if not named:
            raise _Missing(f"there is no {f'{side} ' if side else ''}requirement {identifier}")
        if len(named) > 1:
            raise Inapplicable(f"{len(named)} requirements are called {identifier}; {_how(named)}")
        return named[0]

    def _knows(self, identifier: str) -> bool:
        return _plain(identifier) in self._by_identifier

    def _with_text(self, mark: str) -> list[Requirement]:
        if is_exact(mark) not in self._by_text:
            index = defaultdict(list)
            for requirement in self._requirements:
                for own in marks_like(mark, requirement.text):
                    index[own].append(requirement)
            self._by_text[is_exact(mark)] = index
        return self._by_text[is_exact(mark)].get(mark, [])

    @cached_property
    def _documents(self) -> set[str]:
        return {requirement.source.document for requirement in self._requirements}

    @cached_property
    def _by_identifier(self) -> dict[str, list[Requirement]]:
        index = defaultdict(list)
        for requirement in self._requirements:
            index[_plain(requirement.identifier)].append(requirement)
        # Version 1 knew a DOORS object by its number alone, which its key still ends in.
        for requirement in self._requirements:
            number = requirement.key.rpartition("-")[2]
            is_prefixed = number.isdecimal() and requirement.identifier.endswith(number)
            if is_prefixed and not _spells(requirement.key, requirement.identifier):
                index[number].append(requirement)
        return index


def _spells(key: str, identifier: str) -> bool:
    """Whether the key ends in the identifier, but for signs, which an IRI may write as codes."""
    return re.sub(r"_x[0-9A-F]{2,}_|[\W_]", "", key).endswith(re.sub(r"[\W_]", "", identifier))


class _Missing(Inapplicable):
    pass


def _how(namesakes: list[Requirement]) -> str:
    documents = sorted({each.source.document for each in namesakes})
    places = (f"{fingerprint(r.text)} for “{shorten(r.text, 50)}”" for r in namesakes[:5])
    by_text = f"give the fingerprint of the text ({', '.join(places)})"
    return f"name the document ({', '.join(documents)}) or {by_text}" if documents[1:] else by_text


def _plain(identifier: str) -> str:
    return tidy(identifier).casefold()


def _named(entry: OnRequirements) -> list[tuple[str, str, Side | None]]:
    if isinstance(entry, Quality):
        return [(entry.requirement, entry.document, entry.side)]
    if isinstance(entry, Waive):
        return [(identifier, "", None) for identifier in entry.requirements]
    return [
        (entry.customer, entry.customer_document, "customer"),
        (entry.design, entry.design_document, "design"),
    ]
