"""ReqIF and ReqIFz. Whatever a file leaves out or points at in vain, the rest is still read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ontogen.errors import InputError
from ontogen.options import ReadOptions
from ontogen.readers import columns as find
from ontogen.readers.archives import Element, local_name, open_archive, parse_xml
from ontogen.readers.decoding import read_bytes, reporting_damage, tidy
from ontogen.readers.link_cells import add_value
from ontogen.readers.lists import complete_lead_ins
from ontogen.readers.markup import without_html
from ontogen.readers.model import Document, Item, Link, Outline, Reason
from ontogen.readers.names import Role, normal, reason_to_leave_out, role_of, says_deleted
from ontogen.readers.wording import FUNCTION_WORDS, obliges
from ontogen.readers.xhtml import xhtml_text

_TYPE, _NAME, _DESCRIPTION = "Object Type", "Name", "Description"
_WORDS_OF_A_VALUE = 4
_TEXT, _ID = "ReqIF.Text", "ReqIF.ForeignID"


@dataclass(slots=True)
class _Object:
    uid: str
    type: str
    line: int
    values: dict[str, str] = field(default_factory=dict)
    struck: set[str] = field(default_factory=set)


def read_reqif(path: Path, document: Document, options: ReadOptions) -> None:
    content = read_bytes(path)
    if path.suffix.lower() != ".reqifz":
        _File(content, str(path), document, options).read()
    else:
        archive = open_archive(content, path)
        names = [
            n for n in archive.namelist() if n.lower().endswith(".reqif") and "__MACOSX" not in n
        ]
        if not names:
            raise InputError(f"{path} is a ZIP archive without a .reqif file.")
        for name in sorted(names):
            with reporting_damage(path, "a ReqIFz archive"):
                member = archive.read(name)
            _File(member, f"{path} ({name})", document, options).read()
    complete_lead_ins(document.items)
    # Files of one archive may each carry a copy of an object that they link to.
    placed = {item.uid for item in document.items if item.module}
    for item in document.items:
        if not item.module and item.uid in placed:
            item.left_out = Reason.REPEATED


def _reference(element: Element, role: str) -> str:
    return (element.findtext(f"{{*}}{role}/*") or "").strip()


class _File:
    def __init__(
        self, content: bytes, place: str, document: Document, options: ReadOptions
    ) -> None:
        self.root, self.place = parse_xml(content, place), place
        self.document, self.options = document, options
        if local_name(self.root) != "REQ-IF":
            raise InputError(
                f"{place} is XML but not ReqIF: its root is <{local_name(self.root)}>."
            )
        self.names: dict[str, str] = {}
        self.headings: dict[str, str] = {}
        self.unplaced: dict[str, Item] = {}
        self.defaults: dict[str, list[Element]] = defaultdict(list)
        for group in self.root.iter("{*}DATATYPES", "{*}SPEC-TYPES"):
            for element in group.iterfind(".//*[@IDENTIFIER]"):
                uid = element.get("IDENTIFIER")
                is_type = local_name(element).endswith("-TYPE")
                self.names.setdefault(uid, element.get("LONG-NAME") or ("" if is_type else uid))
                if (default := element.find("{*}DEFAULT-VALUE/*")) is not None:
                    self.defaults[element.getparent().getparent().get("IDENTIFIER")].append(default)

    def read(self) -> None:
        objects = [self._object(element) for element in self.root.iter("{*}SPEC-OBJECT")]
        by_type = defaultdict(list)
        for found in objects:
            by_type[found.type].append(found)
        has_heading_type = any(
            reason_to_leave_out([(_TYPE, self.names.get(uid, ""))]) is Reason.HEADING
            for uid in by_type
        )
        items: dict[str, Item] = {}
        for group in by_type.values():
            columns = self._columns(group)
            items |= {o.uid: self._item(o, *columns, has_heading_type) for o in group}
        if not has_heading_type:
            values = ((o.uid, name, value) for o in objects for name, value in o.values.items())
            self.headings = {uid: v for uid, name, v in values if role_of(name) is Role.HEADING}
        self.unplaced = items.copy()
        for specification in self.root.iter("{*}SPECIFICATION"):
            module = specification.get("LONG-NAME") or specification.get("IDENTIFIER", "")
            self.document.items += self._walk(specification, module, Outline(), None, 0)
        self.document.items += [self.unplaced[o.uid] for o in objects if o.uid in self.unplaced]
        self._relate(items)

    def _relate(self, items: dict[str, Item]) -> None:
        for relation in self.root.iter("{*}SPEC-RELATION"):
            source, target = _reference(relation, "SOURCE"), _reference(relation, "TARGET")
            kind = (
                self.names.get(_reference(relation, "TYPE")) or relation.get("LONG-NAME") or "link"
            )
            if source in items:
                items[source].links.append(Link(kind, target, uid=target))
            elif target in items:
                items[target].links.append(Link(kind, source, incoming=True, uid=source))
            else:
                link = Link(kind, target, uid=target)
                self.document.loose_links.append((source, link))

    def _object(self, element: Element) -> _Object:
        found = _Object(
            element.get("IDENTIFIER", ""), _reference(element, "TYPE"), element.sourceline
        )
        for value in (*self.defaults.get(found.type, ()), *element.iterfind("{*}VALUES/*")):
            definition = _reference(value, "DEFINITION")
            name = self.names.get(definition, definition)
            if (written := value.get("THE-VALUE")) is not None:
                text = tidy(without_html(written))
            elif (markup := value.find("{*}THE-VALUE")) is not None:
                text, is_struck = xhtml_text(markup)
                if is_struck:
                    found.struck.add(name)
            else:
                choices = ((choice.text or "").strip() for choice in value.iterfind("{*}VALUES/*"))
                text = "\n".join(self.names.get(choice, choice) for choice in choices)
            if text:
                found.values[name] = text
        for name, attribute in ((_NAME, "LONG-NAME"), (_DESCRIPTION, "DESC")):
            if (text := tidy(element.get(attribute, ""))) and text not in found.values.values():
                found.values.setdefault(name, text)
        return found

    def _columns(self, group: list[_Object]) -> tuple[list[str], str]:
        """The attributes with the text, best first, and the one with the identifier."""
        names = list(dict.fromkeys(name for found in group for name in found.values))
        self.document.columns += names
        columns = [
            find.Column(-1, name, [found.values[name] for found in group if name in found.values])
            for name in names
        ]
        text = find.named_column(columns, self.options.text_column) or find.named_column(
            columns, _TEXT
        )
        # An attribute of unknown name is the text only if it reads like requirements.
        likely = [column for column in columns if column.role or column.obliging]
        if not text and (texts := find.text_candidates(likely or columns, self.options)):
            named = [column for column in texts if column.role is Role.TEXT and column.obliging]
            text = find.settle(named, "the text", "--text-column", self.place) or texts[0]
        chosen = find.named_column(columns, self.options.id_column) or find.named_column(
            columns, _ID
        )
        ids = find.id_candidates([c for c in columns if c.role is Role.ID], None, self.options)
        identifier = chosen or next(iter(ids), None)
        spare = [c.name for c in columns if c.role is Role.TEXT and c is not text]
        first = [text.name] if text and text.role is not Role.TITLE else []
        return first + spare, identifier.name if identifier else ""

    def _item(self, found: _Object, texts: list[str], id_name: str, has_heading_type: bool) -> Item:
        values = found.values
        text_name = next((name for name in texts if name in values), None)
        titles = [name for name in values if role_of(name) in (Role.HEADING, Role.TITLE)]
        shown = text_name or next(iter(titles), "")
        item = Item(
            values.get(shown, ""), found.line, values.get(id_name, found.uid), uid=found.uid
        )
        squeezed = "".join(item.text.split())
        for name, value in values.items():
            # Some tools repeat the text, in another markup.
            if name not in (shown, id_name) and "".join(value.split()) != squeezed:
                add_value(item, name, value)
        if type_name := self.names.get(found.type):
            has_type = any(normal(name) == "type" for name in values)
            item.attributes.append((_TYPE if has_type else "Type", type_name))
        item.aliases = tuple(value for name, value in values.items() if role_of(name) is Role.ID)
        item.left_out = reason_to_leave_out(item.attributes)
        if shown in found.struck:
            item.left_out = Reason.STRUCK
        elif says_deleted(item.text):
            item.left_out = Reason.DELETED
        elif not item.left_out and FUNCTION_WORDS.issuperset(
            re.findall(r"\w+", item.text[:200].lower())
        ):
            # Of a formula that is a picture, only words such as "if" or "where" are left.
            item.left_out = Reason.NO_TEXT
        elif not (item.left_out or text_name or has_heading_type or obliges(item.text)):
            item.left_out = Reason.HEADING if role_of(shown) is Role.HEADING else None
        if item.left_out is Reason.HEADING and text_name and titles:
            self.document.items.append(Item(item.text, item.line, left_out=Reason.PROSE))
            item.text = values[titles[0]]
        return item

    def _walk(
        self,
        node: Element,
        module: str,
        outline: Outline,
        parent: Item | None,
        depth: int,
        in_table: bool = False,
    ) -> Iterator[Item]:
        for child in node.iterfind("{*}CHILDREN/{*}SPEC-HIERARCHY"):
            item = self.unplaced.pop(_reference(child, "OBJECT"), None)
            outline.leave(depth, keeps_siblings=not (item and item.left_out is Reason.HEADING))
            if item:
                title = (
                    item.text if item.left_out is Reason.HEADING else self.headings.get(item.uid)
                )
                if title and item.left_out is not Reason.DELETED:
                    outline.enter(depth, title)
                item.module, item.section, item.parent = module, outline.path, parent
                is_cell = in_table or child.get("IS-TABLE-INTERNAL") in ("true", "1")
                if is_cell and not obliges(item.text) and item.text.count(" ") < _WORDS_OF_A_VALUE:
                    item.left_out = item.left_out or Reason.TABLE
                yield item
            holds_cells = in_table or bool(item and item.left_out is Reason.TABLE)
            above = item if item and not item.left_out else parent
            yield from self._walk(child, module, outline, above, depth + 1, holds_cells)
            if child.find("{*}CHILDREN/*") is not None:
                outline.leave(depth, keeps_siblings=False)
