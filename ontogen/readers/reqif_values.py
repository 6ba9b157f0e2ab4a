"""The documents in a ReqIF file or archive, and the values that their objects hold."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ontogen.errors import InputError
from ontogen.readers.archives import Element, local_name, open_archive, parse_xml
from ontogen.readers.decoding import reporting_damage, tidy
from ontogen.readers.html import html_text
from ontogen.readers.markup import without_html
from ontogen.readers.model import Paragraph
from ontogen.readers.runs import Shown

NAME, DESCRIPTION = "Name", "Description"
TEXT, FOREIGN_ID, CHAPTER_NAME = "ReqIF.Text", "ReqIF.ForeignID", "ReqIF.ChapterName"
# How the identifiers that `ontogen export` makes begin. Its values need no interpreting.
OWN_IDENTIFIER = "ontogen-"


@dataclass(slots=True)
class SpecObject:
    """`struck` names the values struck through as a whole; `asides` are words taken out."""

    uid: str
    type: str
    line: int
    values: dict[str, str] = field(default_factory=dict)
    struck: set[str] = field(default_factory=set)
    asides: list[Paragraph] = field(default_factory=list)


def reqif_documents(
    content: bytes, path: Path, with_comments: bool = False
) -> Iterator[tuple[str, Element]]:
    """Each document's name in the archive, which is empty for a bare file, and its root."""
    if path.suffix.lower() != ".reqifz":
        yield "", _root(content, path, with_comments)
        return
    archive = open_archive(content, path)
    names = [n for n in archive.namelist() if n.lower().endswith(".reqif") and "__MACOSX" not in n]
    if not names:
        raise InputError(f"{path} is a ZIP archive without a .reqif file.")
    for name in sorted(names):
        with reporting_damage(path, "a ReqIFz archive"):
            member = archive.read(name)
        yield name, _root(member, f"{path} ({name})", with_comments)


def _root(content: bytes, place: object, with_comments: bool) -> Element:
    root = parse_xml(content, place, with_comments)
    if local_name(root) != "REQ-IF":
        raise InputError(f"{place} is XML but not ReqIF: its root is <{local_name(root)}>.")
    return root


def reference(element: Element, role: str) -> str:
    return (element.findtext(f"{{*}}{role}/*") or "").strip()


def _verbatim(markup: Element) -> str | None:
    """The lines of an XHTML value that has no markup but line breaks."""
    if len(markup) != 1 or any(local_name(child) != "br" for child in markup[0]):
        return None
    return "\n".join([markup[0].text or "", *(child.tail or "" for child in markup[0])])


class Values:
    """`names` are those of a document's types, attributes and enumeration values."""

    def __init__(self, root: Element, place: str) -> None:
        self.place = place
        self.names: dict[str, str] = {}
        self._defaults: dict[str, list[Element]] = defaultdict(list)
        for group in root.iter("{*}DATATYPES", "{*}SPEC-TYPES"):
            for element in group.iterfind(".//*[@IDENTIFIER]"):
                uid = element.get("IDENTIFIER")
                is_type = local_name(element).endswith("-TYPE")
                self.names.setdefault(uid, element.get("LONG-NAME") or ("" if is_type else uid))
                if (default := element.find("{*}DEFAULT-VALUE/*")) is not None:
                    self._defaults[element.getparent().getparent().get("IDENTIFIER")].append(
                        default
                    )

    def of(self, element: Element) -> SpecObject:
        uid = element.get("IDENTIFIER", "")
        found = SpecObject(uid, reference(element, "TYPE"), element.sourceline)
        # A value that is given, even an empty one, takes the place of the default.
        given = (*self._defaults.get(found.type, ()), *element.iterfind("{*}VALUES/*"))
        for definition, value in {reference(v, "DEFINITION"): v for v in given}.items():
            name = self.names.get(definition, definition)
            content, asides = self._value(value, definition.startswith(OWN_IDENTIFIER))
            found.asides += asides
            if content.text:
                found.values[name] = content.text
            if content.is_struck:
                found.struck.add(name)
        for name, attribute in ((NAME, "LONG-NAME"), (DESCRIPTION, "DESC")):
            if (text := tidy(element.get(attribute, ""))) and text not in found.values.values():
                found.values.setdefault(name, text)
        return found

    def _value(self, value: Element, is_own: bool) -> tuple[Shown, list[Paragraph]]:
        if (written := value.get("THE-VALUE")) is not None:
            if is_own:
                return Shown(written), []
            content, asides = without_html(written)
            return content._replace(text=tidy(content.text)), asides
        # A tool that cannot show some formatting passes the value on beside a simplified one.
        original = value.find("{*}THE-ORIGINAL-VALUE")
        is_simplified = original is not None and value.get("IS-SIMPLIFIED") in ("true", "1")
        if (markup := original if is_simplified else value.find("{*}THE-VALUE")) is not None:
            if is_own and (text := _verbatim(markup)) is not None:
                return Shown(text.strip()), []
            return html_text(markup, self.place)
        choices = ((choice.text or "").strip() for choice in value.iterfind("{*}VALUES/*"))
        return Shown("\n".join(self.names.get(choice, choice) for choice in choices)), []
