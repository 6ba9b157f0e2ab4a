"""Finds the build's requirement for each one in the file that is answered."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from ontogen.errors import InputError
from ontogen.options import Side
from ontogen.readers.model import Item, Reason
from ontogen.records import Requirement
from ontogen.reports.export.results import COVERAGE, Results

_REWORDED = "reworded since the build"
_WEAKEST_FIRST = (_REWORDED, "uncovered", "orphaned", "proposed only", "suspect")
_NAMED_IN_NOTE = 5

Answer = dict[str, str]


def _plain(text: str) -> str:
    return " ".join(text.split())


class _Index:
    """A requirement that the file does not identify is found by its text alone."""

    def __init__(self, requirements: Iterable[Requirement]) -> None:
        self.by_text: dict[tuple[str, str], list[Requirement]] = defaultdict(list)
        self.names: set[tuple[str, str]] = set()
        for requirement in requirements:
            for name in (requirement.identifier, ""):
                self.by_text[name, _plain(requirement.text)].append(requirement)
            self.names.add((requirement.module, requirement.identifier))

    def same(self, item: Item) -> list[Requirement]:
        text = _plain(item.text)
        found = (self.by_text.get((name, text)) for name in (item.identifier, *item.aliases))
        return next(filter(None, found), [])


class Answers:
    """`names` are those of the attributes or columns. `count` and `notes` sum the reply up."""

    def __init__(self, results: Results, path: Path) -> None:
        self.results, self.path = results, path
        self.names: list[str] = []
        self.count = 0
        self.notes: list[str] = []

    def to(self, items: Sequence[Item]) -> dict[Item, dict[str, list[str]]]:
        """The results for the items that the build has. A reworded one gets only that news."""
        sides = {
            side: _Index(r for r in self.results.requirements if r.side == side)
            for side in get_args(Side)
        }
        standing = [item for item in items if item.left_out in (None, Reason.REPEATED)]
        hits = {s: sum(bool(index.same(item)) for item in standing) for s, index in sides.items()}
        # The design may copy the customer's rows, so the counts alone cannot tell the side.
        named = {r.side for r in self.results.requirements if r.source.document == self.path.name}
        is_design = hits["design"] > hits["customer"] and "customer" not in named
        side: Side = "design" if is_design or named == {"design"} else "customer"
        if not standing:
            self.notes.append(f"{self.path} holds no requirements, so the reply is a copy.")
        elif not hits[side]:
            raise InputError(
                f"{self.path} holds none of the requirements of {self.results.store.source}. "
                "Name the file that was built, with the same reading options."
            )
        self.names = self.results.names(side)
        answers, reworded, unknown = {}, [], []
        twins: Counter[tuple[str, str, str]] = Counter()
        for item in standing:
            if found := sides[side].same(item):
                found = self._in_module(found, item)
                # Requirements that nothing tells apart are taken in their order.
                turn = twins[item.module, item.identifier, item.text]
                twins[item.module, item.identifier, item.text] += not item.left_out
                answers[item] = self.results.of(found[min(turn, len(found) - 1)])
                self.count += not item.left_out
            elif (item.module, item.identifier) in sides[side].names:
                answers[item] = {COVERAGE: [_REWORDED]}
                reworded.append(item)
            elif not item.left_out and item.text:
                unknown.append(item)
        if reworded and COVERAGE not in self.names:
            self.names.insert(0, COVERAGE)
        self._note(reworded, "Reworded since the build, and marked so")
        self._note(unknown, "Not in the build, and left unanswered")
        return answers

    @staticmethod
    def _in_module(found: list[Requirement], item: Item) -> list[Requirement]:
        if len(found) == 1 or found[0].module == found[-1].module == item.module:
            return found
        return [requirement for requirement in found if requirement.module == item.module] or found

    def _note(self, items: list[Item], what: str) -> None:
        if items:
            names = (item.identifier or f"line {item.line}" for item in items[:_NAMED_IN_NOTE])
            more = " …" * (len(items) > _NAMED_IN_NOTE)
            self.notes.append(f"{what} ({len(items):,}): {', '.join(names)}{more}")


def as_texts(*answers: dict[str, list[str]]) -> Answer:
    """Several answers for one object, which stands in several modules, claim the least."""
    merged: dict[str, list[str]] = defaultdict(list)
    for answer in answers:
        for name, values in answer.items():
            merged[name] += values
    if states := merged.get(COVERAGE):
        merged[COVERAGE] = [next((s for s in _WEAKEST_FIRST if s in states), states[0])]
    return {name: "\n".join(dict.fromkeys(values)) for name, values in merged.items() if values}
