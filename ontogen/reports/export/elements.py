"""Adds elements to a document and writes it, for ReqIF and workbooks alike."""

import re

from lxml import etree

from ontogen.readers.archives import Element

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def add(
    parent: Element, tag: str, settings: dict[str, str] | None = None, text: str = ""
) -> Element:
    """A new last child in its parent's namespace."""
    element = etree.SubElement(parent, parent.tag[: parent.tag.find("}") + 1] + tag, settings)
    element.text = text or None
    return element


def child(parent: Element, tag: str, place: int | None = None) -> Element:
    """The child of that name, which is added if there is none."""
    if (found := parent.find(f"{{*}}{tag}")) is None:
        found = add(parent, tag)
        if place is not None:
            parent.insert(place, found)
    return found


def written(root: Element) -> bytes:
    """lxml's own declaration has single quotes, which some ReqIF tools do not expect."""
    tree = root.getroottree()
    standalone = b' standalone="yes"' if tree.docinfo.standalone else b""
    body: bytes = etree.tostring(tree, encoding="UTF-8", xml_declaration=False)
    return b'<?xml version="1.0" encoding="UTF-8"%s?>\n%s\n' % (standalone, body)
