"""What passes from a format's reader to the steps that all formats share."""

from dataclasses import dataclass, field
from enum import StrEnum


class Reason(StrEnum):
    """Why something is no requirement, as the summary and `ontogen read --skipped` put it."""

    HEADING = "heading"
    PROSE = "prose"
    NO_IDENTIFIER = "prose without an identifier"
    NOTE = "note"
    RATIONALE = "rationale"
    DEFINITION = "definition"
    FIGURE = "figure or caption"
    TABLE = "other table content"
    TEST = "test case"
    OTHER_TYPE = "other type"
    DELETED = "deleted"
    REJECTED = "rejected"
    STRUCK = "struck through"
    HIDDEN = "hidden"
    SHEET = "not selected by --sheet"
    NO_TEXT = "no text"
    REPEATED = "repeated row"
    CONTENTS = "table of contents"
    PAGE_MARGIN = "page header or footer"
    CODE = "code"
    MENTION = "mention of a requirement"
    LABEL = "label"
    MARKER = "end marker"
    QUESTION = "question"
    NOT_READ = "not readable"
    WHERE = "not selected by --where"


# What is left out for these reasons may still define terms.
CONTEXT = frozenset(
    {Reason.PROSE, Reason.NO_IDENTIFIER, Reason.NOTE, Reason.RATIONALE, Reason.DEFINITION}
)


@dataclass(frozen=True, slots=True)
class Link:
    """A link as written. `uid` is the other end's identity in ReqIF; else `name` finds it."""

    kind: str
    name: str
    incoming: bool = False
    uid: str = ""


@dataclass(slots=True, eq=False)
class Item:
    """A requirement or, with `left_out`, something else that the document holds.

    `positional` marks an identifier that is only a position, such as Word's automatic number.
    `aliases` are other identifiers by which links may name the item.
    `prefix` is what a DOORS module shows before the number. It is no part of the key.
    """

    text: str
    line: int | None = None
    identifier: str = ""
    section: str = ""
    left_out: Reason | None = None
    attributes: list[tuple[str, str]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    module: str = ""
    positional: bool = False
    aliases: tuple[str, ...] = ()
    uid: str = ""
    parent: "Item | None" = None
    document: str = ""
    language: str = ""
    in_table: bool = False
    prefix: str = ""


@dataclass(slots=True, eq=False)
class Document:
    """One file. `columns` and `sheets` are the names that options may refer to.

    `loose_links` are ReqIF relations between objects of other files, each with its source's uid.
    `pattern` describes how the document sets out its requirements, if that was learned.
    """

    name: str
    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    loose_links: list[tuple[str, Link]] = field(default_factory=list)
    pattern: str = ""


@dataclass(frozen=True, slots=True)
class Style:
    """How a paragraph looks. What a format does not know keeps its default.

    `name` is the file's own: a Word style, or an HTML tag with its class. `size` is in points.
    `bold` and `italic` hold for all of the text. `boxed` text is framed or shaded.
    """

    name: str = ""
    size: float = 0
    bold: bool = False
    italic: bool = False
    boxed: bool = False


@dataclass(slots=True, eq=False)
class Paragraph:
    """What the file shows, with no judgement of what it means.

    `text` begins with the bullet or number, if any; `automatic` says that nobody typed it.
    `lead` is the length of the text's opening in bold or italics, where the rest is not.
    `level` is a heading's depth, where the file states one.
    `left_out` is set only where the file itself says so: struck, hidden, code or a footnote.
    `indent` grows with the depth of a list's entry, in any unit.
    `soft_breaks` says that the line breaks in `text` may be mere wrapping, as in Markdown.

    A PDF or a text file knows only lines, and gives each as a paragraph. `close` says that no space
    stands above it, and `wraps` that its first word would not have fitted on the line above.
    """

    text: str
    line: int | None = None
    level: int = 0
    automatic: bool = False
    left_out: Reason | None = None
    indent: int = 0
    style: Style = Style()
    lead: int = 0
    soft_breaks: bool = False
    close: bool = False
    wraps: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Sheet:
    """A worksheet, or a table in a document. All rows have the same length.

    `rows[n]` is row n + 1 as a spreadsheet shows it, unless `lines` says where each row stands.
    `struck` holds the row and column of each cell that is struck through as a whole.
    In a document, `cells` has each cell's own blocks, by row and column. A merged cell has them
    at its first place only.
    """

    name: str
    rows: list[list[str]]
    struck: frozenset[tuple[int, int]] = frozenset()
    hidden: bool = False
    lines: list[int] | None = None
    cells: dict[tuple[int, int], list["Block"]] = field(default_factory=dict)

    def line(self, row: int) -> int:
        return self.lines[row] if self.lines else row + 1


Block = Paragraph | Sheet


def padded(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    return [row if len(row) == width else row + [""] * (width - len(row)) for row in rows]


# The level of a heading that has none: it ends at the next heading of any kind.
UNNUMBERED = 99


class Outline:
    """The headings above the current place in a document."""

    def __init__(self) -> None:
        self._open: list[tuple[int, str]] = []
        self.path = ""

    def enter(self, level: int, title: str) -> None:
        self._open = [heading for heading in self._open if heading[0] < level]
        self._open.append((level, " ".join(title.split())[:200].rstrip()))
        self.path = " > ".join(self.titles)

    def leave(self, level: int, keeps_siblings: bool) -> None:
        self._open = [heading for heading in self._open if heading[0] < level + keeps_siblings]
        self.path = " > ".join(self.titles)

    @property
    def titles(self) -> list[str]:
        return [title for _, title in self._open]
