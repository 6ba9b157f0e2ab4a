"""What the readers make of a specification."""

from dataclasses import dataclass, field

from ontogen.options import Language, Side


@dataclass(frozen=True, slots=True)
class Source:
    """Where a text stands. `line` is a row in a table and a page in a PDF."""

    document: str
    section: str = ""
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Requirement:
    """`key` is unique in a build, survives reordering and renamed files, and makes the IRI.

    `parent` is the key of the requirement above this one in the document's hierarchy.
    """

    key: str
    identifier: str
    text: str
    language: Language
    side: Side
    source: Source
    attributes: tuple[tuple[str, str], ...] = ()
    module: str = ""
    parent: str | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """Text that is no requirement but may define terms: prose, notes, glossary rows."""

    text: str
    language: Language
    source: Source


@dataclass(frozen=True, slots=True)
class StatedLink:
    """A link that a document states, from the requirement with the key `source`.

    `target` is the key of the requirement that `target_name` names, or None if there is none.
    `kind` is the document's own word for the link; `verifies` marks a link to or from a test.
    `incoming` marks a link that points at `source`, from something that is not in the build.
    """

    source: str
    target: str | None
    target_name: str
    kind: str
    verifies: bool = False
    incoming: bool = False


@dataclass(frozen=True, slots=True)
class Skipped:
    text: str
    reason: str
    source: Source
    identifier: str = ""
    attributes: tuple[tuple[str, str], ...] = ()


@dataclass(slots=True)
class Specification:
    """All the documents of one build, the design side and the customer side."""

    requirements: list[Requirement] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    links: list[StatedLink] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
