"""The pieces of ReqIF that both an export and a reply write."""

from datetime import datetime

from lxml import etree

from ontogen.rdf.terms import digest
from ontogen.readers.archives import Element
from ontogen.readers.reqif_values import OWN_IDENTIFIER
from ontogen.reports.export.elements import add, legal

STRING, XHTML = "STRING", "XHTML"
XHTML_NAMESPACE = "http://www.w3.org/1999/xhtml"
# The schema demands a limit. This one is above any value, and fits every tool's integers.
_LONGEST_STRING = "100000000"


def uid(kind: str, *content: object) -> str:
    """The same for the same thing in every export, so that a second import updates."""
    return f"{OWN_IDENTIFIER}{kind}-{digest(*content)}"


def stamp(time: datetime) -> str:
    return time.isoformat(timespec="seconds").replace("+00:00", "Z")


def identified(parent: Element, tag: str, identifier: str, time: str, name: str = "") -> Element:
    settings = {"IDENTIFIER": identifier, "LAST-CHANGE": time}
    return add(parent, tag, settings | {"LONG-NAME": legal(name)} if name else settings)


def refer(parent: Element, role: str, kind: str, identifier: str) -> None:
    add(add(parent, role), f"{kind}-REF", text=identifier)


def datatype_uid(kind: str) -> str:
    return OWN_IDENTIFIER + kind.lower()


def add_datatype(datatypes: Element, kind: str, time: str) -> None:
    tag, name = f"DATATYPE-DEFINITION-{kind}", f"ontogen {kind.lower()}"
    datatype = identified(datatypes, tag, datatype_uid(kind), time, name)
    if kind == STRING:
        datatype.set("MAX-LENGTH", _LONGEST_STRING)


def add_definition(attributes: Element, kind: str, name: str, time: str) -> Element:
    identifier = uid("attribute", attributes.getparent().get("IDENTIFIER"), name)
    definition = identified(attributes, f"ATTRIBUTE-DEFINITION-{kind}", identifier, time, name)
    refer(definition, "TYPE", f"DATATYPE-DEFINITION-{kind}", datatype_uid(kind))
    return definition


def add_value(values: Element, definition: Element, text: str) -> Element:
    kind, text = definition.tag.rpartition("-")[2], legal(text)
    value = add(values, f"ATTRIBUTE-VALUE-{kind}", {"THE-VALUE": text} if kind == STRING else None)
    refer(value, "DEFINITION", f"ATTRIBUTE-DEFINITION-{kind}", definition.get("IDENTIFIER"))
    if kind == XHTML:
        block = etree.SubElement(add(value, "THE-VALUE"), f"{{{XHTML_NAMESPACE}}}div")
        block.text, *lines = text.split("\n")
        for line in lines:
            add(block, "br").tail = line
    return value
