"""What differs between two versions of a specification."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal[
    "added", "removed", "reworded", "split", "merged", "moved", "renumbered", "reclassified"
]
ImpactKind = Literal["customer requirement", "requirement", "component"]


@dataclass(frozen=True, slots=True)
class Detail:
    """One aspect of a change, such as a threshold. `old` or `new` is empty if it came or went."""

    aspect: str
    old: str
    new: str

    def __str__(self) -> str:
        if self.old and self.new:
            return f"{self.aspect}: {self.old} → {self.new}"
        return f"{self.aspect} {'added' if self.new else 'removed'}: {self.old or self.new}"


@dataclass(frozen=True, slots=True)
class Change:
    """`identifier`, `document` and `line` are the new ones, unless the requirement was removed.

    A requirement is `reclassified` if only its labels, attributes or confirmed links changed.
    A split is one change for each new piece, and a merge one for each old piece.
    """

    kind: Kind
    identifier: str
    old_identifier: str
    side: str
    document: str
    line: int | None
    old_text: str
    new_text: str
    details: tuple[Detail, ...] = ()


@dataclass(frozen=True, slots=True)
class Impact:
    """Something that did not change but needs another look, because of the change `cause`."""

    kind: ImpactKind
    name: str
    cause: str
    reason: str
    text: str = ""


@dataclass(frozen=True)
class Difference:
    """It is false if nothing differs. `ignored` counts the changes of bookkeeping, by name."""

    changes: tuple[Change, ...]
    concepts_added: tuple[str, ...]
    concepts_removed: tuple[str, ...]
    impacts: tuple[Impact, ...]
    ignored: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.changes or self.concepts_added or self.concepts_removed)
