"""The parts of a DOCX or XLSX file and how they refer to each other, strict or transitional."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote

from ontogen.errors import InputError
from ontogen.readers.archives import Element, open_archive, parse_xml
from ontogen.readers.decoding import reporting_damage

WORD, EXCEL = "a Word document", "an Excel workbook"
_KINDS = {"word": WORD, "xl": EXCEL, "ppt": "a presentation"}


class Related(NamedTuple):
    """`kind` is the last word of the relationship's type, such as "styles" or "footer"."""

    kind: str
    part: str


def relationship_id(element: Element) -> str:
    return next((str(value) for name, value in element.items() if name.endswith("}id")), "")


class Package:
    def __init__(self, content: bytes, name: object, kind: str) -> None:
        self.name, self.kind = name, kind
        self.archive = open_archive(content, name)
        # The names of parts ignore case, and some exporters write backslashes.
        self._members = {n.replace("\\", "/").lower(): n for n in self.archive.namelist()}
        usual = filter(None, map(self._members.get, ("word/document.xml", "xl/workbook.xml")))
        self.main = next(iter([*self.parts("", "officeDocument"), *usual]), "")
        actual = _KINDS.get(self.main.partition("/")[0].lower(), kind if self.main else "")
        if actual != kind:
            raise InputError(f"{name} is not {kind} but {actual or 'some other ZIP archive'}.")

    def read(self, part: str) -> bytes:
        with reporting_damage(self.name, self.kind):
            return self.archive.read(part)

    def xml(self, part: str) -> Element:
        return parse_xml(self.read(part), self.name)

    def related(self, part: str) -> dict[str, Related]:
        """The parts that this one refers to, by the relationship's identifier."""
        folder, file = posixpath.split(part.replace("\\", "/"))
        listing = self._members.get(posixpath.join(folder, "_rels", f"{file}.rels").lower())
        found = {}
        for relation in self.xml(listing) if listing else ():
            target = posixpath.join("/", folder, relation.get("Target", "").replace("\\", "/"))
            path = posixpath.normpath(target).lstrip("/").lower()
            if member := self._members.get(path) or self._members.get(unquote(path)):
                kind = relation.get("Type", "").rpartition("/")[2]
                found[relation.get("Id")] = Related(kind, member)
        return found

    def parts(self, part: str, *kinds: str) -> list[str]:
        return list(dict.fromkeys(p for kind, p in self.related(part).values() if kind in kinds))
