"""Adds the results to the objects of a ReqIF file, and leaves all else in it as it was."""

from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ontogen.errors import InputError
from ontogen.options import ReadOptions
from ontogen.readers.archives import Element, local_name, open_archive
from ontogen.readers.decoding import read_bytes, reporting_damage
from ontogen.readers.model import Document
from ontogen.readers.names import OWN_NAME
from ontogen.readers.reqif import read_reqif
from ontogen.readers.reqif_values import reference, reqif_documents
from ontogen.reports.export.elements import child, legal, written
from ontogen.reports.export.matching import Answer, Answers, as_texts
from ontogen.reports.export.reqif_elements import (
    STRING,
    XHTML,
    add_datatype,
    add_definition,
    add_value,
    datatype_uid,
    stamp,
)
from ontogen.reports.export.results import SIDE
from ontogen.reports.export.zipping import zipped


def reqif_reply(path: Path, answers: Answers, reading: ReadOptions, time: datetime) -> bytes:
    document = Document(path.name)
    read_reqif(path, document, reading)
    found = defaultdict(list)
    for item, answer in answers.to(document.items).items():
        found[item.uid].append(answer)
    by_object = {uid: as_texts(*several) for uid, several in found.items()}
    content = read_bytes(path)
    roots = dict(reqif_documents(content, path, with_comments=True))
    # The documents of an archive share types, which must stay the same in each.
    answered_types = {
        reference(element, "TYPE")
        for root in roots.values()
        for element in _objects(root)
        if element.get("IDENTIFIER") in by_object
    }
    changed = {}
    for name, root in roots.items():
        reply = _Reply(root, path, time)
        reply.define(answered_types, answers.names)
        for element in _objects(root):
            reply.answer(element, by_object.get(element.get("IDENTIFIER"), {}))
        if reply.has_changed:
            changed[name] = written(root)
    if "" in roots:
        return changed.get("", content)
    with reporting_damage(path, "a ReqIFz archive"):
        return zipped(changed, open_archive(content, path))


def _objects(root: Element) -> list[Element]:
    return list(root.iterfind("{*}CORE-CONTENT/*/{*}SPEC-OBJECTS/{*}SPEC-OBJECT"))


def _text(value: Element) -> str:
    if (string := value.get("THE-VALUE")) is not None:
        return str(string)
    return "\n".join(filter(str.strip, child(value, "THE-VALUE").itertext()))


class _Reply:
    def __init__(self, root: Element, path: Path, time: datetime) -> None:
        self.path, self.time = path, time
        if (content := root.find("{*}CORE-CONTENT/{*}REQ-IF-CONTENT")) is None:
            raise InputError(f"{path} has no REQ-IF-CONTENT, so nothing can be added to it.")
        self.content = content
        self.has_changed = False
        self.definitions: dict[str, dict[str, Element]] = {}

    def _touch(self, element: Element) -> None:
        """A tool takes a change only if it is later than what it has, whatever the clocks say."""
        time = self.time
        with suppress(ValueError, OverflowError):
            before = datetime.fromisoformat(element.get("LAST-CHANGE", ""))
            before = before.astimezone(UTC) if before.tzinfo else before.replace(tzinfo=UTC)
            time = max(time, before + timedelta(seconds=1))
        element.set("LAST-CHANGE", stamp(time))
        self.has_changed = True

    def define(self, answered_types: set[str], names: list[str]) -> None:
        """Ours are found by name, since the customer's tool may have given them new identifiers."""
        for spec_type in self.content.iterfind("{*}SPEC-TYPES/{*}SPEC-OBJECT-TYPE"):
            own = self.definitions[spec_type.get("IDENTIFIER")] = {
                definition.get("LONG-NAME"): definition
                for definition in spec_type.iterfind("{*}SPEC-ATTRIBUTES/*")
                if definition.get("LONG-NAME", "").startswith(OWN_NAME)
            }
            for name, definition in own.items():
                if not local_name(definition).endswith((STRING, XHTML)):
                    raise InputError(
                        f"{self.path}: {name} is no longer an attribute for text, so it cannot be "
                        "updated. Answer the file as it first came."
                    )
            missing = [name for name in names if name not in own]
            if missing and spec_type.get("IDENTIFIER") in answered_types:
                self._provide_datatype()
                attributes = child(spec_type, "SPEC-ATTRIBUTES")
                own |= {n: add_definition(attributes, STRING, n, stamp(self.time)) for n in missing}
                self._touch(spec_type)

    def _provide_datatype(self) -> None:
        datatypes = child(self.content, "DATATYPES", place=0)
        if datatypes.find(f"*[@IDENTIFIER='{datatype_uid(STRING)}']") is None:
            add_datatype(datatypes, STRING, stamp(self.time))

    def answer(self, element: Element, answer: Answer) -> None:
        """What an earlier reply said and this one does not is removed."""
        own = self.definitions.get(reference(element, "TYPE"))
        if own is None and answer:
            raise InputError(
                f"{self.path}: the type of the object {element.get('IDENTIFIER')} is not in the "
                "file, so no attribute can be added to it."
            )
        if not own:
            return
        present = {reference(v, "DEFINITION"): v for v in element.iterfind("{*}VALUES/*")}
        is_changed = False
        for name, definition in own.items():
            old, text = present.get(definition.get("IDENTIFIER")), legal(answer.get(name, ""))
            if text == ("" if old is None else _text(old)) or name == SIDE:
                continue
            values, is_changed = child(element, "VALUES"), True
            if old is None:
                add_value(values, definition, text)
            elif text:
                values.replace(old, add_value(values, definition, text))
            else:
                values.remove(old)
        if is_changed:
            self._touch(element)
