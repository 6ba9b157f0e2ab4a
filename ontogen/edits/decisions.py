"""A review of one ontology with one edits file: make, list and undo decisions, with no rebuild.

Requirements and concepts go by their IRIs. The methods named after a kind of entry only make it,
so that `on` can look it up and `record` can write it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ontogen.edits.built import built_from
from ontogen.edits.built_concepts import BuiltConcepts
from ontogen.edits.file import load_edits, record_decisions
from ontogen.edits.locator import Located
from ontogen.edits.model import (
    Decision,
    Distinct,
    Edits,
    Entry,
    Inapplicable,
    IsA,
    Link,
    Merge,
    Move,
    OnRequirements,
    PartOf,
    Quality,
    Waive,
    fold,
)
from ontogen.edits.notes import doubt
from ontogen.edits.wording import fingerprint, tidy
from ontogen.errors import InputError
from ontogen.rdf.store import Store
from ontogen.rdf.terms import digest
from ontogen.records import Requirement


@dataclass(frozen=True)
class Made:
    """An entry of the file. `iris` are the requirements or concepts that it names, where found.

    `id` stands for what it decides, so it serves `undo` and as an anchor. `doubt` says why it is
    not in force. `is_built` tells whether the ontology was built with it.
    """

    id: str
    entry: Entry
    iris: tuple[str, ...]
    doubt: str
    is_built: bool

    @property
    def decision(self) -> str:
        return str(getattr(self.entry, "decision", "accept"))


class Decisions:
    """Keep one for as long as the store is open. It notices when the file changes."""

    def __init__(self, store: Store, path: Path | None) -> None:
        self.path, self._store, self._built = path, store, built_from(store)
        self._read: tuple[object, Edits, dict[str, list[Made]]] | None = None
        self._examined: dict[Entry, Made] = {}

    @property
    def edits(self) -> Edits:
        """What is in force, for `coverage`, `trace_matrix`, `check_ontology` and `LinkReview`."""
        return self._current()[0]

    def made(self) -> list[Made]:
        """Every decision, rejections too, the latest first."""
        return [entries[-1] for entries in reversed(self._current()[1].values())]

    def on(self, entry: Entry) -> Made | None:
        """The decision on the same matter, however the file names it."""
        return next(reversed(self._current()[1].get(self.id_of(entry), ())), None)

    def id_of(self, entry: Entry) -> str:
        return self._made(entry).id

    def record(self, entry: Entry) -> str:
        """Write the entry in place of any other on its matter, and return its id."""
        earlier = self._in_file(self.id_of(entry))
        entry = replace(entry, note=entry.note or next((e.note for e in earlier if e.note), ""))
        if isinstance(entry, IsA | PartOf | Move):
            self._concepts.refuse_cycle(entry, self.edits)
        # The file rewrites an entry on the same subject and texts, and keeps its comments.
        same = Edits(tuple(earlier)).decision_on(entry)
        self._write([entry], [old for old in earlier if old is not same])
        return self.id_of(entry)

    def undo(self, id: str) -> bool:
        """Delete the entries on that matter. Tell whether there were any."""
        if earlier := self._in_file(id):
            self._write([], earlier)
        return bool(earlier)

    def confirm(self, id: str) -> str:
        """Make a lapsed or suspect decision again, for the present wording."""
        entry = next((made.entry for made in reversed(self._current()[1].get(id, ()))), None)
        if not isinstance(entry, OnRequirements):
            raise InputError("There is no such decision on a requirement. Reload the page.")
        try:
            return self.record(self._built.locator.locate(entry).confirmed())
        except Inapplicable as cause:
            raise InputError(f"{entry} does not apply: {cause}.") from cause

    def link(
        self, customer: str, design: str, decision: Decision = "accept", note: str = ""
    ) -> Link:
        """A decision on any pair, proposed or not."""
        one, other = self._requirement(customer), self._requirement(design)
        if (one.side, other.side) != ("customer", "design"):
            raise InputError("A link leads from a customer requirement to a design requirement.")
        texts = tidy(one.text), tidy(other.text)
        return Link(
            *(one.identifier, other.identifier, decision),
            *(one.source.document, other.source.document, fingerprint(*texts)),
            wording=texts if decision == "accept" else (),
            note=note,
        )

    def quality(
        self, requirement: str, quality: str, decision: Decision = "accept", note: str = ""
    ) -> Quality:
        found = self._requirement(requirement)
        document, mark = found.source.document, fingerprint(found.text)
        return Quality(found.identifier, quality, decision, document, fingerprint=mark, note=note)

    def waiver(self, rule: str, requirements: Iterable[str], term: str, reason: str) -> Waive:
        """For a finding's `rule`, `iris` and `term`."""
        found = [self._requirement(iri) for iri in requirements]
        marks = fingerprint(*(each.text for each in found))
        return Waive(rule, reason, tuple(each.identifier for each in found), term, marks)

    def is_a(self, concept: str, parent: str, decision: Decision = "accept") -> IsA:
        return IsA(self._concepts.name(concept), self._concepts.name(parent), decision)

    def part_of(self, concept: str, whole: str, decision: Decision = "accept") -> PartOf:
        return PartOf(self._concepts.name(concept), self._concepts.name(whole), decision)

    def move(self, concept: str, parents: Iterable[str]) -> Move:
        return Move(self._concepts.name(concept), tuple(map(self._concepts.name, parents)))

    def merge(self, concept: str, into: str) -> Merge:
        return Merge(self._concepts.name(concept), self._concepts.name(into))

    def distinct(self, concept: str, other: str) -> Distinct:
        """Dismisses a suggested synonym. It is on the same matter as their merge."""
        return Distinct(self._concepts.name(concept), self._concepts.name(other))

    def qualities(self, requirement: str, built: Iterable[str]) -> set[str]:
        """The requirement's qualities after the next build, given those that it has."""
        from ontogen.edits.labels import qualities_left
        from ontogen.extractors.quality.standard import with_characteristics

        entries = [
            made.entry
            for made in self.made()
            if isinstance(made.entry, Quality) and made.iris == (requirement,) and not made.doubt
        ]
        accepted = (entry.quality for entry in entries if entry.decision == "accept")
        return {*qualities_left(built, entries), *with_characteristics(accepted)}

    def parents(self, concept: str) -> list[str]:
        """The concept's parents once its `move` and `is-a` decisions are applied."""
        return sorted(self._concepts.parents(self.edits).get(concept, ()))

    @cached_property
    def _concepts(self) -> BuiltConcepts:
        return BuiltConcepts(self._store)

    def _requirement(self, iri: str) -> Requirement:
        if iri not in self._built.requirements:
            raise InputError(f"The ontology has no requirement {iri}. Reload the page.")
        return self._built.requirements[iri]

    def _file(self) -> Edits | None:
        return load_edits(self.path) if self.path and self.path.exists() else None

    def _in_file(self, id: str) -> list[Entry]:
        held = self._file() or self._built.edits
        return [entry for entry in held.entries if self.id_of(entry) == id]

    def _write(self, entries: Sequence[Entry], deleted: Iterable[Entry]) -> None:
        if not self.path:
            raise InputError("Review is off. Name an edits file with --edits FILE.")
        revised = dict.fromkeys(deleted)
        undone = {entry.token for entry in revised} & {entry.token for entry in self._built_entries}
        record_decisions(
            self.path, entries, base=self._built.edits.entries, revised=revised, undone=undone
        )
        self._read = None

    def _current(self) -> tuple[Edits, dict[str, list[Made]]]:
        state = self.path.stat() if self.path and self.path.exists() else None
        version = state and (state.st_mtime_ns, state.st_size, state.st_ino)
        if not (read := self._read) or read[0] != version:
            edits, by_id = self._built.in_force(self._file()), defaultdict[str, list[Made]](list)
            for made in map(self._made, edits.entries):
                by_id[made.id] = [*by_id.pop(made.id, ()), made]
            # Under the build's name, it is taken as complete when it is applied.
            read = self._read = version, replace(edits, name=self._built.edits.name), dict(by_id)
        return read[1:]

    def _made(self, entry: Entry) -> Made:
        if entry not in self._examined:
            matter, iris, cause = self._examine(entry)
            is_built = entry.as_embedded().without_notes() in self._built_entries
            self._examined[entry] = Made(digest(*matter), entry, iris, cause, is_built)
        return self._examined[entry]

    def _examine(self, entry: Entry) -> tuple[Sequence[object], tuple[str, ...], str]:
        if not isinstance(entry, OnRequirements):
            return *self._concepts.matter_of(entry), ""
        try:
            located: Located[OnRequirements] = self._built.locator.locate(entry)
        except Inapplicable as cause:
            return (entry.kind, entry), (), f"It does not apply: {cause}."
        matter = located.matter
        if isinstance(entry, Waive):
            matter = (fold(entry.rule), fold(entry.term), *sorted(located.keys))
        remark = doubt(located)
        return (entry.kind, *matter), located.keys, remark and f"Not in force: {remark}"

    @cached_property
    def _built_entries(self) -> set[Entry]:
        return set(self._built.edits.without_notes().entries)
