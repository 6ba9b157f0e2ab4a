"""ReqIF and ReqIFz. Whatever a file leaves out or points at in vain, the rest is still read."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ontogen.language.tokens import ALPHANUMERICS
from ontogen.options import ReadOptions
from ontogen.readers import columns as find
from ontogen.readers.archives import Element
from ontogen.readers.decoding import read_bytes
from ontogen.readers.link_cells import add_value
from ontogen.readers.lists import complete_lead_ins
from ontogen.readers.model import Document, Item, Link, Outline, Reason
from ontogen.readers.names import (
    INCOMING_LINK,
    OUTGOING_LINK,
    OWN_NAME,
    Role,
    names_model_element,
    normal,
    reason_to_leave_out,
    role_of,
    says_deleted,
)
from ontogen.readers.reqif_values import (
    CHAPTER_NAME,
    FOREIGN_ID,
    NAME,
    OWN_IDENTIFIER,
    TEXT,
    SpecObject,
    Values,
    reference,
    reqif_documents,
)
from ontogen.readers.runs import OBJECT_MARK
from ontogen.readers.wording import FUNCTION_WORDS, obliges

_TYPE = "Object Type"
_FORMATTED = re.compile(f"[²³¹⁰-₉^]|{re.escape(OBJECT_MARK)}")
_SCRIPT_SIGNS = str.maketrans("−", "-", "^_()")
_WORDS_OF_A_VALUE = 4
_PREFIX = "ReqIF.Prefix"


def read_reqif(path: Path, document: Document, options: ReadOptions) -> None:
    for name, root in reqif_documents(read_bytes(path), path):
        _File(root, f"{path} ({name})" if name else str(path), document, options).read()
    complete_lead_ins([item for item in document.items if not item.uid.startswith(OWN_IDENTIFIER)])
    # Files of one archive may each carry a copy of an object that they link to.
    placed = {item.uid for item in document.items if item.module}
    for item in document.items:
        if not item.module and item.uid in placed:
            item.left_out = Reason.REPEATED


def _unformatted(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.replace(OBJECT_MARK, ""))
    return "".join(plain.translate(_SCRIPT_SIGNS).split())


def _richest(plain: str, names: list[str], values: dict[str, str]) -> str:
    """Of a plain text and its formatted twin, only the twin has exponents and objects."""
    formatted = (name for name in names if _FORMATTED.search(values[name]))
    twins = (
        name for name in formatted if _unformatted(values[name]) == _unformatted(values[plain])
    )
    return next(twins, plain)


def _is_model_element(item: Item, type_name: str) -> bool:
    """An attribute "Type" with the value "State" may also say what a requirement is about."""
    kinds = (value for name, value in item.attributes if role_of(name) is Role.TYPE)
    return names_model_element(type_name) or (
        any(map(names_model_element, kinds)) and not obliges(item.text)
    )


def _exported_item(found: SpecObject) -> Item:
    """What `ontogen export` wrote has been judged before, unless it has been withdrawn since."""
    values = dict(found.values)
    if FOREIGN_ID not in values:
        return Item(
            values.get(CHAPTER_NAME, ""), found.line, left_out=Reason.HEADING, uid=found.uid
        )
    item = Item(values.pop(TEXT, ""), found.line, values.pop(FOREIGN_ID), uid=found.uid)
    for name, value in values.items():
        if name.startswith((OUTGOING_LINK, INCOMING_LINK)):
            kind, incoming = name.partition(": ")[2], name.startswith(INCOMING_LINK)
            item.links += [Link(kind, target, incoming) for target in value.splitlines()]
        else:
            item.attributes.append((name, value))
    reason = Reason.STRUCK if TEXT in found.struck else reason_to_leave_out(item.attributes)
    item.left_out = reason if reason in (Reason.STRUCK, Reason.DELETED, Reason.REJECTED) else None
    return item


class _File:
    def __init__(self, root: Element, place: str, document: Document, options: ReadOptions) -> None:
        self.root, self.place = root, place
        self.document, self.options = document, options
        self.values = Values(root, place)
        self.names = self.values.names
        self.headings: dict[str, str] = {}
        self.items: dict[str, Item] = {}
        self.placed: set[tuple[str, str]] = set()
        self.asides: list[Item] = []

    def read(self) -> None:
        objects = [self.values.of(element) for element in self.root.iter("{*}SPEC-OBJECT")]
        by_type = defaultdict(list)
        for found in objects:
            by_type[found.type].append(found)
        has_heading_type = any(
            reason_to_leave_out([(_TYPE, self.names.get(uid, ""))]) is Reason.HEADING
            for uid in by_type
        )
        self.asides += [
            Item(a.text, o.line, left_out=a.left_out) for o in objects for a in o.asides
        ]
        for uid, group in by_type.items():
            if uid.startswith(OWN_IDENTIFIER):
                self.items |= {o.uid: _exported_item(o) for o in group}
                continue
            columns = self._columns(group)
            self.items |= {o.uid: self._item(o, *columns, has_heading_type) for o in group}
        if not has_heading_type:
            every = ((o.uid, name, value) for o in objects for name, value in o.values.items())
            self.headings = {uid: v for uid, name, v in every if role_of(name) is Role.HEADING}
        self._relate(self.items)
        for element in self.root.iter("{*}SPECIFICATION"):
            module = element.get("LONG-NAME") or element.get("IDENTIFIER", "")
            values = self.values.of(element).values
            items = list(self._walk(element, module, Outline(), None, 0))
            for item in items:
                if item.identifier.isdecimal():
                    item.prefix = values.get(_PREFIX, "")
                    item.identifier = item.prefix + item.identifier
            self.document.items += items
            self._set_aside([values.items() - {(NAME, module)}], element.sourceline)
        placed = {uid for _, uid in self.placed}
        self.document.items += [self.items[o.uid] for o in objects if o.uid not in placed]
        relations = (self.values.of(relation) for relation in self.root.iter("{*}SPEC-RELATION"))
        self._set_aside((relation.values.items() for relation in relations), None)
        self.document.items += self.asides

    def _set_aside(self, values: Iterable[Iterable[tuple[str, str]]], line: int | None) -> None:
        """The attributes of a specification or of relations, which belong to no requirement."""
        if pairs := sorted({pair for group in values for pair in group}):
            text = "\n".join(f"{name}: {value}" for name, value in pairs)
            self.asides.append(Item(text, line, left_out=Reason.OTHER_TYPE))

    def _relate(self, items: dict[str, Item]) -> None:
        for relation in self.root.iter("{*}SPEC-RELATION"):
            source, target = reference(relation, "SOURCE"), reference(relation, "TARGET")
            kind = (
                self.names.get(reference(relation, "TYPE")) or relation.get("LONG-NAME") or "link"
            )
            # A link that ontogen only proposed must not come back as a stated one.
            if kind.startswith(OWN_NAME):
                continue
            if source in items:
                items[source].links.append(Link(kind, target, uid=target))
            elif target in items:
                items[target].links.append(Link(kind, source, incoming=True, uid=source))
            else:
                link = Link(kind, target, uid=target)
                self.document.loose_links.append((source, link))

    def _columns(self, group: list[SpecObject]) -> tuple[list[str], str]:
        """The attributes with the text, best first, and the one with the identifier."""
        names = list(dict.fromkeys(name for found in group for name in found.values))
        self.document.columns += names
        columns = [
            find.Column(-1, name, [found.values[name] for found in group if name in found.values])
            for name in names
            if not name.startswith(OWN_NAME)
        ]
        text = find.named_column(columns, self.options.text_column) or find.named_column(
            columns, TEXT
        )
        # An attribute of unknown name is the text only if it reads like requirements.
        likely = [column for column in columns if column.role or column.obliging]
        if not text and (texts := find.text_candidates(likely or columns, self.options)):
            named = [column for column in texts if column.role is Role.TEXT and column.obliging]
            text = find.settle(named, "the text", "--text-column", self.place) or texts[0]
        chosen = find.named_column(columns, self.options.id_column) or find.named_column(
            columns, FOREIGN_ID
        )
        ids = find.id_candidates([c for c in columns if c.role is Role.ID], None, self.options)
        identifier = chosen or next(iter(ids), None)
        spare = [c.name for c in columns if c.role is Role.TEXT and c is not text]
        first = [text.name] if text and text.role is not Role.TITLE else []
        return first + spare, identifier.name if identifier else ""

    def _item(
        self, found: SpecObject, texts: list[str], id_name: str, has_heading_type: bool
    ) -> Item:
        values = found.values
        text_name = next((name for name in texts if name in values), None)
        if text_name:
            text_name = _richest(text_name, [name for name in texts if name in values], values)
        titles = [name for name in values if role_of(name) in (Role.HEADING, Role.TITLE)]
        shown = text_name or next(iter(titles), "")
        item = Item(
            values.get(shown, ""), found.line, values.get(id_name, found.uid), uid=found.uid
        )
        unformatted = _unformatted(item.text)
        for name, value in values.items():
            if name in found.struck and name != shown:
                self.asides.append(Item(value, found.line, left_out=Reason.STRUCK))
            # Some tools repeat the text, in another markup.
            elif name not in (shown, id_name) and _unformatted(value) != unformatted:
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
        elif not item.left_out and _is_model_element(item, type_name or ""):
            item.left_out = Reason.OTHER_TYPE
        elif not item.left_out and FUNCTION_WORDS.issuperset(
            ALPHANUMERICS.findall(item.text[:200].replace(OBJECT_MARK, "").lower())
        ):
            # Of a formula that is a picture, only words such as "if" or "where" are left.
            item.left_out = Reason.NO_TEXT
        elif not (item.left_out or text_name or has_heading_type or obliges(item.text)):
            item.left_out = Reason.HEADING if role_of(shown) is Role.HEADING else None
        if item.left_out is Reason.HEADING and text_name and titles:
            self.document.items.append(Item(item.text, item.line, left_out=Reason.PROSE))
            item.text = values[titles[0]]
        return item

    def _placed(self, uid: str, module: str) -> Item | None:
        """An object stands once in each specification that refers to it."""
        if uid not in self.items or (module, uid) in self.placed:
            return None
        self.placed.add((module, uid))
        item = self.items[uid]
        return replace(item, attributes=item.attributes.copy(), links=item.links.copy())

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
            item = self._placed(reference(child, "OBJECT"), module)
            outline.leave(depth, keeps_siblings=not (item and item.left_out is Reason.HEADING))
            if item:
                title = (
                    item.text if item.left_out is Reason.HEADING else self.headings.get(item.uid)
                )
                if title and item.left_out is not Reason.DELETED:
                    outline.enter(depth, title)
                item.module, item.section, item.parent = module, outline.path, parent
                item.line = child.sourceline  # The objects themselves may stand in any order.
                is_cell = in_table or child.get("IS-TABLE-INTERNAL") in ("true", "1")
                if is_cell and not obliges(item.text) and item.text.count(" ") < _WORDS_OF_A_VALUE:
                    item.left_out = item.left_out or Reason.TABLE
                yield item
            holds_cells = in_table or bool(item and item.left_out is Reason.TABLE)
            above = item if item and not item.left_out else parent
            yield from self._walk(child, module, outline, above, depth + 1, holds_cells)
            if child.find("{*}CHILDREN/*") is not None:
                outline.leave(depth, keeps_siblings=False)
