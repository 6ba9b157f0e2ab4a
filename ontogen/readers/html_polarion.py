"""Polarion's HTML marks up each work item and its fields, so nothing has to be guessed."""

import re

from lxml import etree

from ontogen.readers.archives import Element

_WORK_ITEM = re.compile(r"polarion_wiki macro name=module-workitem;params=id=([^|;]+)")
_FIELD = "polarion_editor_field="
_CLASS = "polarion-dle-workitem-"


def tabulate_work_items(page: Element) -> None:
    """Replaces each work item by a table with its fields' names above their values."""
    for item in list(page.iter("div")):
        if found := _WORK_ITEM.match(item.get("id", "")):
            _tabulate(item, found[1])


def _taken(element: Element) -> Element:
    """Takes the element out and leaves the text after it."""
    parent, gap = element.getparent(), etree.Element("span")
    gap.tail, element.tail = element.tail, None
    parent.replace(element, gap)
    return element


def _of_class(item: Element, name: str) -> list[Element]:
    return [e for e in item.iterdescendants() if _CLASS + name in e.get("class", "").split()]


def _tabulate(item: Element, identifier: str) -> None:
    fields: dict[str, Element | str] = {"ID": identifier}
    if kind := item.get("title", "").partition(": ")[0]:
        fields["Type"] = kind
    for table in _of_class(item, "fields-end-table"):
        for row in _taken(table).iter("tr"):
            if len(row) == 2:
                fields.setdefault(" ".join("".join(row[0].itertext()).split()), row[1])
    # Around the fields before and after the text stand only dashes, brackets and commas.
    for group in map(_taken, _of_class(item, "fields-start") + _of_class(item, "fields-end")):
        for field in group.iterdescendants():
            name = field.get("id", "").removeprefix(_FIELD)
            if field.get("id", "").startswith(_FIELD) and name != "id":
                fields.setdefault(name[:1].upper() + name[1:], field)
    for title in map(_taken, _of_class(item, "title")):
        has_description = "".join(item.itertext()).strip()
        fields["Title" if has_description else "Requirement Text"] = title
    description = etree.Element("div")
    description.text = item.text
    description.extend(item)
    fields.setdefault("Requirement Text", description)
    item.text, table = None, etree.SubElement(item, "table")
    names, values = etree.SubElement(table, "tr"), etree.SubElement(table, "tr")
    for name, value in fields.items():
        etree.SubElement(names, "th").text = name
        cell = etree.SubElement(values, "td")
        if isinstance(value, str):
            cell.text = value
        else:
            value.tail = None
            cell.append(value)
