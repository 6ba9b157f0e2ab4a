"""The entries of an edits file. Each class is one `[[kind]]`, and its fields are the keys."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeVar

from ontogen.edits.wording import UNKNOWN_TEXT, fingerprint, is_exact
from ontogen.options import Language, Side
from ontogen.rdf.terms import digest

Decision = Literal["accept", "reject"]

METHOD = "edit"
DECIDED = "decided in the edits file"
_REMARKS = ("note", "origin")
_REASON_WITHHELD = "(not copied into the ontology)"


class Inapplicable(Exception):
    """An entry does not fit this build. The message says why."""


def fold(name: str) -> str:
    """Make equal what differs only in case, spaces, hyphens and underscores."""
    return _joined(name).casefold()


def _joined(name: str) -> str:
    """Case stays, since it alone tells the English "code" from the German "Code"."""
    name = unicodedata.normalize("NFKC", name)
    return "".join(name.replace("-", " ").replace("_", " ").split())


@dataclass(frozen=True)
class Entry:
    """`origin` stands for the saved ontology that the entry came from, `line` for its place."""

    kind: ClassVar[str]
    note: str = field(default="", kw_only=True)
    origin: str = field(default="", kw_only=True, compare=False)
    line: int = field(default=0, kw_only=True, compare=False)

    @property
    def subject(self) -> tuple[object, ...]:
        """What the entry decides. A later decision on the same subject replaces it."""
        return tuple(value for key, value in self.values().items() if key not in _REMARKS)

    def on_same_texts(self, other: "Entry") -> bool:
        """One identifier can stand for two texts, if it repeats or the document was renumbered."""
        if not isinstance(self, Quality | Link) or not isinstance(other, Quality | Link):
            return True
        pairs = zip(self.fingerprint.split(), other.fingerprint.split(), strict=False)
        return all(
            ours == theirs or UNKNOWN_TEXT in (ours, theirs) or is_exact(ours) != is_exact(theirs)
            for ours, theirs in pairs
        )

    def without_notes(self) -> Self:
        return replace(self, note="") if self.note else self

    def as_embedded(self) -> Self:
        """What a built file keeps of the entry."""
        return self

    @property
    def token(self) -> str:
        return digest(self)[:8]

    @property
    def evidence(self) -> str:
        return self.note or DECIDED

    def values(self) -> dict[str, Any]:
        """The keys as the file shows them: defaults are left out, but never the decision."""
        return {
            key.name: value
            for key in sorted(fields(self), key=lambda key: key.name in _REMARKS)
            if key.name != "line"
            and ((value := getattr(self, key.name)) != key.default or key.name == "decision")
        }

    def __str__(self) -> str:
        shown = (
            ", ".join(value) or "(none)" if isinstance(value, tuple) else value
            for key, value in self.values().items()
            if key not in (*_REMARKS, "fingerprint", "wording", "reason", "definition", "language")
            and not key.endswith("document")
        )
        return f"[[{self.kind}]] {' / '.join(shown)}"


@dataclass(frozen=True)
class Add(Entry):
    kind = "add"
    concept: str
    language: Language | None = None


@dataclass(frozen=True)
class Merge(Entry):
    kind = "merge"
    concept: str
    into: str


@dataclass(frozen=True)
class Rename(Entry):
    """With a `language` other than the concept's own, `to` becomes its translation."""

    kind = "rename"
    concept: str
    to: str
    language: Language | None = None


@dataclass(frozen=True)
class Drop(Entry):
    kind = "drop"
    concept: str


@dataclass(frozen=True)
class Define(Entry):
    kind = "define"
    concept: str
    definition: str

    @property
    def subject(self) -> tuple[object, ...]:
        return (_joined(self.concept),)


@dataclass(frozen=True)
class Synonym(Entry):
    kind = "synonym"
    concept: str
    label: str
    language: Language | None = None
    decision: Decision = "accept"

    @property
    def subject(self) -> tuple[object, ...]:
        return _joined(self.concept), self.label, self.language


@dataclass(frozen=True)
class Distinct(Entry):
    """Dismisses the suggestion that two concepts are one."""

    kind = "distinct"
    concept: str
    other: str

    @property
    def subject(self) -> tuple[object, ...]:
        return tuple(sorted((_joined(self.concept), _joined(self.other))))


@dataclass(frozen=True)
class Move(Entry):
    """The concept has exactly these parents."""

    kind = "move"
    concept: str
    parents: tuple[str, ...]

    @property
    def subject(self) -> tuple[object, ...]:
        return (_joined(self.concept),)


@dataclass(frozen=True)
class IsA(Entry):
    """A decision on one parent, whether it is asserted, suggested or neither."""

    kind = "is-a"
    concept: str
    parent: str
    decision: Decision = "accept"

    @property
    def subject(self) -> tuple[object, ...]:
        return _joined(self.concept), _joined(self.parent)


@dataclass(frozen=True)
class PartOf(Entry):
    kind = "part-of"
    concept: str
    whole: str
    decision: Decision = "accept"

    @property
    def subject(self) -> tuple[object, ...]:
        return _joined(self.concept), _joined(self.whole)


@dataclass(frozen=True)
class Quality(Entry):
    """`document` and `side` tell requirements with the same identifier apart."""

    kind = "quality"
    requirement: str
    quality: str
    decision: Decision = "accept"
    document: str = ""
    side: Side | None = None
    fingerprint: str = ""

    @property
    def subject(self) -> tuple[object, ...]:
        return self.requirement, self.document, self.side, self.quality


@dataclass(frozen=True)
class Link(Entry):
    """`fingerprint` and `wording` are those of the customer's text, then the design's."""

    kind = "link"
    customer: str
    design: str
    decision: Decision = "accept"
    customer_document: str = ""
    design_document: str = ""
    fingerprint: str = ""
    wording: tuple[str, ...] = ()

    @property
    def subject(self) -> tuple[object, ...]:
        return self.customer, self.design, self.customer_document, self.design_document

    def as_embedded(self) -> Self:
        """The wording may be that of a requirement which has since been taken out."""
        return replace(self, wording=(), fingerprint=self.fingerprint or fingerprint(*self.wording))


@dataclass(frozen=True)
class Waive(Entry):
    kind = "waive"
    rule: str
    reason: str
    requirements: tuple[str, ...] = ()
    term: str = ""
    fingerprint: str = ""

    @property
    def subject(self) -> tuple[object, ...]:
        return fold(self.rule), frozenset(self.requirements), fold(self.term)

    def without_notes(self) -> Self:
        return replace(self, note="", reason=_REASON_WITHHELD)


OnRequirements = Quality | Link | Waive

KINDS: dict[str, type[Entry]] = {kind.kind: kind for kind in Entry.__subclasses__()}

_Kind = TypeVar("_Kind", bound=Entry)


@dataclass(frozen=True)
class Edits:
    """The entries in the order of their file, whose name is `name`.

    `merged` is the hash of the edited ontology that `ontogen edits` last took changes from.
    `undone` has the `token` of each entry that a tool deleted on purpose after a build used it.
    """

    entries: tuple[Entry, ...] = ()
    name: str = ""
    merged: str = ""
    undone: frozenset[str] = frozenset()

    def of(self, kind: type[_Kind]) -> list[_Kind]:
        return [entry for entry in self.entries if isinstance(entry, kind)]

    def cite(self, entry: Entry) -> str:
        return f"{self.name}, line {entry.line}, {entry}"

    def decision_on(self, entry: Entry) -> Entry | None:
        """The entry that stands on the same subject and texts, if there is one."""
        return next(filter(entry.on_same_texts, reversed(self.on_subject_of(entry))), None)

    def without_notes(self) -> Self:
        return replace(self, entries=tuple(entry.without_notes() for entry in self.entries))

    def on_subject_of(self, entry: Entry) -> list[Entry]:
        return self._by_subject.get((entry.kind, entry.subject), [])

    @cached_property
    def _by_subject(self) -> dict[tuple[object, ...], list[Entry]]:
        index: dict[tuple[object, ...], list[Entry]] = defaultdict(list)
        for entry in self.entries:
            index[entry.kind, entry.subject].append(entry)
        return index


@dataclass
class Changes:
    """What a saved ontology or a reviewed matrix says: entries, and what no entry can say."""

    entries: list[Entry] = field(default_factory=list)
    not_carried: list[str] = field(default_factory=list)
