"""A build as a ReqIF 1.2 document: a specification for each module or file of each side."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import PurePath

from lxml import etree

from ontogen.extractors.links.stated import is_stated
from ontogen.readers.archives import Element
from ontogen.readers.names import INCOMING_LINK, OUTGOING_LINK, OWN_NAME
from ontogen.readers.reqif_values import CHAPTER_NAME, FOREIGN_ID, TEXT
from ontogen.records import Requirement
from ontogen.reports.export.elements import add, child, written
from ontogen.reports.export.reqif_elements import (
    STRING,
    XHTML,
    XHTML_NAMESPACE,
    add_datatype,
    add_definition,
    add_value,
    identified,
    refer,
    stamp,
    uid,
)
from ontogen.reports.export.results import SIDE, Results, column

_NAMESPACE = "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd"
# ProSTEP's implementation guide has these as XHTML.
_IN_XHTML = (TEXT, CHAPTER_NAME, "ReqIF.Name", "ReqIF.Description")
_SATISFIES, _PROPOSED = "satisfies", f"{OWN_NAME}Proposed"
# Each level takes two of the 256 that XML parsers allow.
_DEEPEST = 100


def reqif_document(results: Results, time: datetime) -> bytes:
    return _Document(results, stamp(time)).content()


class _Document:
    def __init__(self, results: Results, time: str) -> None:
        self.results, self.time = results, time
        self.root = etree.Element(
            f"{{{_NAMESPACE}}}REQ-IF", nsmap={None: _NAMESPACE, "xhtml": XHTML_NAMESPACE}
        )
        header = add(add(self.root, "THE-HEADER"), "REQ-IF-HEADER")
        header.set("IDENTIFIER", uid("header", results.options.side))
        # The schema of ReqIF 1.2 fixes the version at 1.0.
        for tag, text in (
            ("CREATION-TIME", time),
            ("REQ-IF-TOOL-ID", "ontogen"),
            ("REQ-IF-VERSION", "1.0"),
            ("SOURCE-TOOL-ID", "ontogen"),
            ("TITLE", "Requirements"),
        ):
            add(header, tag, text=text)
        content = add(add(self.root, "CORE-CONTENT"), "REQ-IF-CONTENT")
        datatypes, self.types, self.objects, self.relations, self.specifications = (
            add(content, tag)
            for tag in (
                "DATATYPES",
                "SPEC-TYPES",
                "SPEC-OBJECTS",
                "SPEC-RELATIONS",
                "SPECIFICATIONS",
            )
        )
        for kind in (STRING, XHTML):
            add_datatype(datatypes, kind, time)
        self._types: dict[tuple[str, str], Element] = {}
        self._definitions: dict[tuple[str, str], Element] = {}
        self._named_ends: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def content(self) -> bytes:
        self._add_relations()
        for identifier, name, requirements in self._modules():
            self._add_specification(identifier, name, requirements)
        for group in (self.types, self.objects, self.relations, self.specifications):
            for element in group:
                element.tail = "\n"
        return written(self.root)

    def _modules(self) -> Iterator[tuple[str, str, list[Requirement]]]:
        """A side's only file may be renamed without changing its specification's identity."""
        groups: dict[tuple[str, str, str], list[Requirement]] = defaultdict(list)
        for r in self.results.requirements:
            groups[r.side, r.module, "" if r.module else r.source.document].append(r)
        files = Counter(side for side, module, _ in groups if not module)
        names = Counter(module or PurePath(file).stem for _, module, file in groups)
        for (side, module, file), requirements in groups.items():
            name = module or PurePath(file).stem
            identifier = uid("specification", side, module, file if files[side] > 1 else "")
            yield (
                identifier,
                name if names[name] == 1 else f"{module or file} ({side})",
                requirements,
            )

    def _typed(self, parent: Element, tag: str, identifier: str, type_name: str) -> Element:
        """Adds an object, relation or specification, and its type where that is new."""
        if (tag, type_name) not in self._types:
            self._types[tag, type_name] = identified(
                self.types, f"{tag}-TYPE", uid("type", tag, type_name), self.time, type_name
            )
        element = identified(parent, tag, identifier, self.time)
        refer(element, "TYPE", f"{tag}-TYPE", self._types[tag, type_name].get("IDENTIFIER"))
        return element

    def _add_object(self, identifier: str, type_name: str, values: dict[str, list[str]]) -> None:
        element = add(self._typed(self.objects, "SPEC-OBJECT", identifier, type_name), "VALUES")
        for name, lines in values.items():
            if (type_name, name) not in self._definitions:
                attributes = child(self._types["SPEC-OBJECT", type_name], "SPEC-ATTRIBUTES")
                kind = XHTML if name in _IN_XHTML else STRING
                self._definitions[type_name, name] = add_definition(
                    attributes, kind, name, self.time
                )
            if lines:
                add_value(element, self._definitions[type_name, name], "\n".join(lines))

    def _values(self, requirement: Requirement) -> dict[str, list[str]]:
        values = {FOREIGN_ID: [requirement.identifier], TEXT: [requirement.text]}
        for name, value in requirement.attributes:
            # Results that came in with an earlier export are out of date.
            if not name.startswith(OWN_NAME):
                is_taken = name in (FOREIGN_ID, TEXT) or name.startswith(
                    (OUTGOING_LINK, INCOMING_LINK)
                )
                values.setdefault(f"Original {name}" if is_taken else name, []).append(value)
        for name, value in sorted(self._named_ends[requirement.key]):
            values.setdefault(name, []).append(value)
        values[SIDE] = [requirement.side]
        return values | self.results.of(requirement)

    def _add_specification(self, module: str, name: str, requirements: list[Requirement]) -> None:
        top = self._typed(self.specifications, "SPECIFICATION", module, "Specification")
        top.set("LONG-NAME", name)
        depths = {top: 0}
        headings: dict[tuple[Element, str], Element] = {}
        placed: dict[str, tuple[Element, list[str]]] = {}

        def place(above: Element, identifier: str) -> Element:
            above = above if depths[above] < _DEEPEST else above.getparent().getparent()
            node_uid = uid("node", identifier)
            node = identified(child(above, "CHILDREN"), "SPEC-HIERARCHY", node_uid, self.time)
            refer(node, "OBJECT", "SPEC-OBJECT", identifier)
            depths[node], node.tail = depths[above] + 1, "\n"
            return node

        for requirement in _parents_first(requirements):
            titles = requirement.source.section.split(" > ") if requirement.source.section else []
            above, known = placed.get(requirement.parent or "", (top, []))
            if titles[: len(known)] != known:
                above, known = top, []
            for title in titles[len(known) :]:
                if (above, title) not in headings:
                    heading = uid("heading", above.get("IDENTIFIER"), title)
                    self._add_object(heading, "Heading", {CHAPTER_NAME: [title]})
                    headings[above, title] = place(above, heading)
                above = headings[above, title]
            self._add_object(_object(requirement.key), "Requirement", self._values(requirement))
            placed[requirement.key] = (place(above, _object(requirement.key)), titles)

    def _add_relations(self) -> None:
        """A link's end that is no requirement, such as a test case, is named in an attribute."""
        store, found = self.results.store, self.results.coverage
        sources, targets, kinds, names, tests = (
            column(store, name)
            for name in ("linkSource", "linkTarget", "linkType", "unresolvedEnd", "isVerification")
        )
        # A reviewer's rejection outweighs what a document states.
        rejected = {frozenset((link.design.iri, link.customer.iri)) for link in found.rejected}
        relations = set()
        for link, (kind, *_) in kinds.items():
            ends = (*sources[link], *targets[link])
            if names[link]:
                prefix = OUTGOING_LINK if sources[link] else INCOMING_LINK
                self._named_ends[ends[0]].append((prefix + kind, names[link][0]))
            elif tests[link] or frozenset(ends) not in rejected:
                relations.add((kind, *ends))
        for trace in found.links:
            if trace.status == "accepted" and not is_stated(trace.reasons):
                relations.add((_SATISFIES, trace.design.iri, trace.customer.iri))
            elif not trace.covers and self.results.options.with_proposals:
                relations.add((_PROPOSED, trace.design.iri, trace.customer.iri))
        exported = {requirement.key for requirement in self.results.requirements}
        for kind, source, target in sorted(relations):
            if source in exported:
                identifier = uid("relation", kind, source, target)
                relation = self._typed(self.relations, "SPEC-RELATION", identifier, kind)
                refer(relation, "SOURCE", "SPEC-OBJECT", _object(source))
                refer(relation, "TARGET", "SPEC-OBJECT", _object(target))


def _parents_first(requirements: list[Requirement]) -> Iterator[Requirement]:
    """Lines give the order only where the requirements do not share one, as on a page."""
    waiting = {requirement.key: requirement for requirement in requirements}
    for requirement in requirements:
        chain, key = [], requirement.key
        while key in waiting:
            chain.append(waiting.pop(key))
            key = chain[-1].parent or ""
        yield from reversed(chain)


def _object(iri: str) -> str:
    return uid("requirement", iri)
