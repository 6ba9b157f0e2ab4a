"""Which requirements a row of the matrix means, after Excel and a reviewer have been at it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from ontogen.edits.snapshot import unescaped
from ontogen.edits.wording import fingerprint, tidy
from ontogen.errors import InputError

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:E\+?\d+)?")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[./]\d\d?[./]\d{4}"
    r"|\d\d?(?:-|\. ?)[A-Z][a-zä]{2}|[A-Z][a-zä]{2}[ -]\d\d"
)
_LAST_NUMBER = re.compile(r"(?<![\w.])\d[\d.]*+$")
_HASH = re.compile(r"-[0-9a-f]{10}\b")
_TOLD_APART = re.compile(rf"{_HASH.pattern}(?:-\d+)?$")


@dataclass(frozen=True)
class Row:
    place: str
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class End:
    """`mark` is the fingerprint of the text that the reviewer saw, if the matrix shows it."""

    identifier: str
    document: str = ""
    mark: str = ""
    text: str = field(default="", compare=False)


class Ends:
    """The requirements of one side. The arguments name its columns."""

    def __init__(
        self, rows: list[Row], identifier: str, text: str, document: str, iri: str
    ) -> None:
        self._identifier, self._text, self._document, self._iri = identifier, text, document, iri
        self._exported: dict[str, set[End]] = defaultdict(set)
        for row in rows:
            if end := self._as_exported(row):
                self._exported[end.identifier.casefold()].add(end)

    def in_row(self, row: Row) -> list[End]:
        if end := self._as_exported(row):
            same = self._exported[end.identifier.casefold()]
            if not _ends_with(self._key(row), end.identifier) and any(
                other.document == end.document and other.mark != end.mark for other in same
            ):
                raise InputError(f"{end.identifier} stands beside different texts; use a new row")
            return [end]
        cell = row[self._identifier]
        typed = [cell] if tidy(cell).casefold() in self._exported else re.split(r"[,;\n]", cell)
        document = "" if row[self._text] else tidy(row[self._document])
        if ends := [self._typed(name, document) for name in map(tidy, typed) if name]:
            return ends
        raise InputError(f"a decision needs a {self._identifier}")

    def _key(self, row: Row) -> str:
        return tidy(unescaped(row[self._iri].rpartition("/")[2]))

    def _as_exported(self, row: Row) -> End | None:
        """None if the reviewer typed the identifier, into an empty cell or over another one."""
        identifier, key = tidy(row[self._identifier]), self._key(row)
        if not identifier or not row[self._text].strip():
            return None
        before = key.removesuffix(identifier)
        if key and (before == key or before[-1:].isalnum() or before.endswith(".")):
            if number := _before_excel(identifier, key):
                identifier = number
            elif not _HASH.search(key):
                return None
        text = tidy(row[self._text])
        return End(identifier, tidy(row[self._document]), fingerprint(text), text)

    def _typed(self, identifier: str, document: str) -> End:
        """Another row may show the text that the reviewer had in mind."""
        shown = self._exported.get(identifier.casefold(), ())
        fitting = [end for end in shown if document in ("", end.document)]
        return fitting[0] if len(fitting) == 1 else End(identifier, document)


def _ends_with(key: str, identifier: str) -> bool:
    """The key of an identifier that a document uses twice goes on with a hash of the text."""
    return key.endswith(identifier) or _TOLD_APART.sub("", key).endswith(f"-{identifier}")


def _before_excel(cell: str, key: str) -> str | None:
    """The identifier at the end of the key, if Excel has made 7 of 007, or a date of 3.10."""
    if not (found := _LAST_NUMBER.search(key)):
        return None
    if _NUMBER.fullmatch(cell) and _NUMBER.fullmatch(found[0]):
        return found[0] if float(cell.replace(",", ".")) == float(found[0]) else None
    return found[0] if _DATE.fullmatch(cell) else None
