import io
import zipfile

import pytest

from ontogen.edits.locator import Locator
from ontogen.edits.model import Inapplicable, Waive
from ontogen.errors import InputError
from ontogen.rdf.terms import Names

DOOR = "The door shall close."
TYPES = """
<DATATYPES><DATATYPE-DEFINITION-ENUMERATION IDENTIFIER="e"><SPECIFIED-VALUES>
  <ENUM-VALUE IDENTIFIER="info" LONG-NAME="Information"/>
</SPECIFIED-VALUES></DATATYPE-DEFINITION-ENUMERATION></DATATYPES>
<SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="t"><SPEC-ATTRIBUTES>
  <ATTRIBUTE-DEFINITION-STRING IDENTIFIER="id" LONG-NAME="ReqIF.ForeignID"/>
  <ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="text" LONG-NAME="ReqIF.Text"/>
  <ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="head" LONG-NAME="ReqIF.ChapterName"/>
  <ATTRIBUTE-DEFINITION-ENUMERATION IDENTIFIER="kind" LONG-NAME="Object Type"/>
</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>
<SPEC-RELATION-TYPE IDENTIFIER="r" LONG-NAME="satisfies"/></SPEC-TYPES>"""


def thing(uid, identifier, kind="", **markup):
    values = f"""<ATTRIBUTE-VALUE-STRING THE-VALUE="{identifier}">
        <DEFINITION><REF>id</REF></DEFINITION></ATTRIBUTE-VALUE-STRING>
        <ATTRIBUTE-VALUE-ENUMERATION><DEFINITION><REF>kind</REF></DEFINITION>
        <VALUES>{kind and f"<REF>{kind}</REF>"}</VALUES></ATTRIBUTE-VALUE-ENUMERATION>"""
    for name, content in markup.items():
        values += f"""<ATTRIBUTE-VALUE-XHTML><DEFINITION><REF>{name}</REF></DEFINITION><THE-VALUE>
            <div xmlns="http://www.w3.org/1999/xhtml">{content}</div>
            </THE-VALUE></ATTRIBUTE-VALUE-XHTML>"""
    return f"""<SPEC-OBJECT IDENTIFIER="{uid}"><TYPE><REF>t</REF></TYPE>
        <VALUES>{values}</VALUES></SPEC-OBJECT>"""


def node(uid, *children):
    return f"""<SPEC-HIERARCHY><OBJECT><REF>{uid}</REF></OBJECT>
        <CHILDREN>{"".join(children)}</CHILDREN></SPEC-HIERARCHY>"""


def relation(source, target):
    return f"""<SPEC-RELATION><VALUES><ATTRIBUTE-VALUE-INTEGER THE-VALUE="3"/></VALUES>
        <SOURCE><REF>{source}</REF></SOURCE><TARGET><REF>{target}</REF></TARGET>
        <TYPE><REF>r</REF></TYPE></SPEC-RELATION>"""


def reqif(objects, tree="", relations="", module="Door"):
    return f"""<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd">{TYPES}
        <SPEC-OBJECTS>{"".join(objects)}</SPEC-OBJECTS><SPEC-RELATIONS>{relations}</SPEC-RELATIONS>
        <SPECIFICATION LONG-NAME="{module}"><CHILDREN>{tree}</CHILDREN></SPECIFICATION></REQ-IF>"""


def test_text_kinds_and_hierarchy(read, texts, reasons):
    objects = [
        thing("h", "1", head="Closing"),
        thing("a", "2", text="It shall <del>not </del>send:<ul><li>speed</li><li>state</li></ul>"),
        thing("b", "3 [a]/b", text="Rate below 10<sup>-9</sup>"),
        thing("n", "4", "info", text="Doors are heavy."),
        thing("s", "5", text='<span style="text-decoration: line-through">Old</span>'),
        '<SPEC-OBJECT IDENTIFIER="empty"><VALUES/></SPEC-OBJECT>',
    ]
    tree = node("h", node("a", node("b")), node("n"), node("s"), node("missing"))
    specification = read("a.reqif", reqif(objects, tree))
    assert texts(specification) == {
        "2": "It shall send:\n- speed\n- state",
        "3 [a]/b": "Rate below 10⁻⁹",
    }
    assert reasons(specification) == {
        "Closing": "heading",
        "Doors are heavy.": "note",
        "not": "struck through",
        "Old": "struck through",
        "": "no text",
    }
    parent, child = specification.requirements
    assert (child.parent, child.source.section) == (parent.key, "Closing")
    assert not set(" []") & set(Names("urn:x:").requirement(child.key))


def test_modules_of_an_archive_share_numbers_and_link(read):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        links = relation("a", "b") + relation("elsewhere", "a")
        archive.writestr("1.reqif", reqif([thing("a", "1", text=DOOR)], node("a"), links))
        archive.writestr("2.reqif", reqif([thing("b", "1", text=DOOR)], node("b"), module="Car"))
    specification = read("a.reqifz", content.getvalue())
    assert specification.notes == []
    assert [(k.source, k.kind, k.target, k.incoming) for k in specification.links] == [
        ("design-Door-1", "satisfies", "design-Car-1", False),
        ("design-Door-1", "satisfies", None, True),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE REQ-IF [<!ENTITY a "b">]><REQ-IF>&a;</REQ-IF>', "entities"),
        ("<REQ-IF>" + "<a>" * 300 + "</a>" * 300 + "</REQ-IF>", "deeper than the limit"),
        ("<REQ-IF><a>", "corrupt"),
        ("<html/>", "not ReqIF"),
    ],
    ids=["entity", "depth", "cut", "other"],
)
def test_bad_xml_is_refused(read, content, message):
    with pytest.raises(InputError, match=rf"a\.reqif.*{message}"):
        read("a.reqif", content)


def test_cells_and_scraps_of_formulas_are_no_requirements(read, texts):
    cells = {"x": "U", "y": "40 km/h", "z": DOOR}
    objects = [thing("t", "1", "Table", text="Limits"), thing("f", "2", text="if :")]
    objects += [thing(uid, uid, text=text) for uid, text in cells.items()]
    tree = node("t", *map(node, cells)) + node("f")
    assert texts(read("a.reqif", reqif(objects, tree))) == {"z": DOOR}


def test_an_object_stands_in_each_of_its_specifications_with_that_prefix(read):
    prefix = """<VALUES><ATTRIBUTE-VALUE-STRING THE-VALUE="BUS-">
        <DEFINITION><REF>ReqIF.Prefix</REF></DEFINITION></ATTRIBUTE-VALUE-STRING></VALUES>"""
    tree = f"<CHILDREN>{node('a') * 2}</CHILDREN>"
    second = f'<SPECIFICATION LONG-NAME="Bus">{prefix}{tree}</SPECIFICATION>'
    content = reqif([thing("a", "42", text=DOOR)], node("a"))
    found = read("a.reqif", content.replace("</REQ-IF>", second + "</REQ-IF>")).requirements
    assert [(r.module, r.identifier) for r in found] == [("Door", "42"), ("Bus", "BUS-42")]
    assert found[1].key == "design-Bus-42"


def test_original_values_empty_values_and_objects(read):
    default = """<ATTRIBUTE-DEFINITION-ENUMERATION IDENTIFIER="kind" LONG-NAME="Object Type">
        <DEFAULT-VALUE><ATTRIBUTE-VALUE-ENUMERATION><DEFINITION><REF>kind</REF></DEFINITION>
        <VALUES><REF>info</REF></VALUES></ATTRIBUTE-VALUE-ENUMERATION></DEFAULT-VALUE>
        </ATTRIBUTE-DEFINITION-ENUMERATION></SPEC-ATTRIBUTES>"""
    original = "<div>It shall take <del>5</del> \uf0a3 <object>OLE</object> s.</div>"
    simplified = (
        thing("a", "1", text="It shall take 5 3 s.")
        .replace("<ATTRIBUTE-VALUE-XHTML>", '<ATTRIBUTE-VALUE-XHTML IS-SIMPLIFIED="true">')
        .replace("</THE-VALUE>", f"</THE-VALUE><THE-ORIGINAL-VALUE>{original}</THE-ORIGINAL-VALUE>")
    )
    content = reqif([simplified]).replace("</SPEC-ATTRIBUTES>", default)
    (requirement,) = read("a.reqif", content).requirements
    assert (requirement.text, requirement.attributes) == ("It shall take ≤ [object] s.", ())


@pytest.mark.parametrize(
    ("type_name", "count"),
    [
        ("FMC:Actor", 0),
        ("Zustand (Information)", 0),
        ("State Diagram", 0),
        ("State Requirement", 1),
    ],
)
def test_elements_of_a_model_are_no_requirements(read, type_name, count):
    content = reqif([thing("a", "1", text="Controls the door.")])
    content = content.replace('IDENTIFIER="t"', f'IDENTIFIER="t" LONG-NAME="{type_name}"')
    assert len(read("a.reqif", content).requirements) == count


def test_an_edit_of_version_1_finds_a_prefixed_object_by_its_number(read):
    prefix = """<VALUES><ATTRIBUTE-VALUE-STRING THE-VALUE="SYS-">
        <DEFINITION><REF>ReqIF.Prefix</REF></DEFINITION></ATTRIBUTE-VALUE-STRING></VALUES>"""
    content = reqif(
        [thing("a", "42", text=DOOR), thing("b", "R-7", text=DOOR)], node("a", node("b"))
    )
    locator = Locator(read("a.reqif", content.replace('"Door">', f'"Door">{prefix}')).requirements)
    assert locator.locate(Waive("vague", "agreed", ("42",))).keys == ("design-Door-42",)
    with pytest.raises(Inapplicable):
        locator.locate(Waive("vague", "agreed", ("7",)))
