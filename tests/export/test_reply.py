"""A reply adds our results to the customer's file and changes nothing else."""

import io
import re
from html import escape

import openpyxl
import pytest
from lxml import etree

import ontogen
from ontogen.errors import InputError, OutputError
from ontogen.reports.export import ExportOptions, reply
from tests.export.conftest import CUSTOMER, accepted, customer_workbook
from tests.readers.documents import unzipped, zipped

THEN = 'LAST-CHANGE="2020-01-01T00:00:00+01:00"'
EVERYTHING = ExportOptions(None, None, True, True, True, True)


def customer_reqif(requirements=CUSTOMER):
    def definition(name):
        return f"""<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="{name}" LONG-NAME="{name}" {THEN}>
        <TYPE><DATATYPE-DEFINITION-STRING-REF>s</DATATYPE-DEFINITION-STRING-REF></TYPE>
        </ATTRIBUTE-DEFINITION-STRING>"""

    def value(name, text):
        return f"""<ATTRIBUTE-VALUE-STRING THE-VALUE="{escape(text)}"><DEFINITION>
        <ATTRIBUTE-DEFINITION-STRING-REF>{name}</ATTRIBUTE-DEFINITION-STRING-REF>
        </DEFINITION></ATTRIBUTE-VALUE-STRING>"""

    names = ("ReqIF.ForeignID", "ReqIF.Text")
    objects = "".join(
        f"""<SPEC-OBJECT IDENTIFIER="o{pair[0]}" {THEN}><!-- theirs -->
        <TYPE><SPEC-OBJECT-TYPE-REF>t</SPEC-OBJECT-TYPE-REF></TYPE>
        <VALUES>{"".join(map(value, names, pair))}</VALUES></SPEC-OBJECT>"""
        for pair in (requirements | {"C-4": "Deleted"}).items()
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd"><THE-HEADER>
    <REQ-IF-HEADER IDENTIFIER="h"><CREATION-TIME>2020-01-01T00:00:00Z</CREATION-TIME>
    <REQ-IF-TOOL-ID>x</REQ-IF-TOOL-ID><REQ-IF-VERSION>1.0</REQ-IF-VERSION>
    <SOURCE-TOOL-ID>x</SOURCE-TOOL-ID><TITLE>x</TITLE></REQ-IF-HEADER></THE-HEADER>
    <CORE-CONTENT><REQ-IF-CONTENT>
    <DATATYPES><DATATYPE-DEFINITION-STRING IDENTIFIER="s" MAX-LENGTH="99" {THEN}/></DATATYPES>
    <SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="t" {THEN}>
    <SPEC-ATTRIBUTES>{"".join(map(definition, names))}</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>
    </SPEC-TYPES><SPEC-OBJECTS>{objects}</SPEC-OBJECTS></REQ-IF-CONTENT></CORE-CONTENT>
    <TOOL-EXTENSIONS><REQ-IF-TOOL-EXTENSION><view xmlns="urn:tool" width="3"/>
    </REQ-IF-TOOL-EXTENSION></TOOL-EXTENSIONS></REQ-IF>""".encode()


FILES = {".reqif": customer_reqif, ".xlsx": customer_workbook}


@pytest.fixture
def answer(project, tmp_path):
    def run(content, suffix, options=None):
        (path := tmp_path / f"theirs{suffix}").write_bytes(content)
        return reply(project, path, options or ExportOptions())

    return run


@pytest.fixture
def attributes(tmp_path):
    def run(content, suffix):
        (path := tmp_path / f"reply{suffix}").write_bytes(content)
        return {r.identifier: dict(r.attributes) for r in ontogen.read(path).requirements}

    return run


def all_bytes(content):
    return b"".join(unzipped(content).values()) if content.startswith(b"PK") else content


@pytest.mark.parametrize("suffix", FILES)
def test_the_design_is_named_but_quoted_only_on_request(answer, attributes, suffix):
    plain = answer(FILES[suffix](), suffix).content
    found = attributes(plain, suffix)
    assert [values.get("ontogen.SatisfiedBy") for values in found.values()] == ["D-1", "=D-4", None]
    assert found["C-1"]["ontogen.Coverage"] == "covered" != found["C-3"]["ontogen.Coverage"]
    assert not re.search(b"secret|private|D-5", all_bytes(plain))
    full = answer(plain, suffix, EVERYTHING).content
    assert "secret motor" in attributes(full, suffix)["C-1"]["ontogen.DesignTexts"]
    assert attributes(full, suffix)["C-3"]["ontogen.Proposed"].startswith("D-5")
    again = answer(full, suffix).content
    assert attributes(again, suffix) == found
    assert not re.search(b"secret|private|D-5", all_bytes(again))


@pytest.mark.parametrize("suffix", FILES)
def test_a_second_run_changes_nothing(answer, suffix):
    first = answer(FILES[suffix](), suffix).content
    assert answer(first, suffix).content == first


@pytest.mark.parametrize("suffix", FILES)
def test_what_changed_since_the_build_gets_no_old_answer(answer, attributes, suffix):
    changed = CUSTOMER | {"C-1": "The roof shall never close.", "C-7": "The bell shall ring."}
    result = answer(FILES[suffix](changed), suffix)
    found = attributes(result.content, suffix)
    assert found["C-1"]["ontogen.Coverage"] == "reworded since the build"
    assert "ontogen.SatisfiedBy" not in found["C-1"]
    assert "ontogen.Coverage" not in found["C-7"]
    assert [note[-3:] for note in result.notes] == ["C-1", "C-7"]


def test_all_else_in_an_archive_stays(answer, valid_reqif):
    original = {"a/needs.reqif": customer_reqif(), "a/picture.png": b"\x89PNG"}
    members = unzipped(answer(zipped(original), ".reqifz").content)
    assert (list(members), members["a/picture.png"]) == (list(original), b"\x89PNG")
    valid_reqif(members["a/needs.reqif"])
    root = etree.fromstring(members["a/needs.reqif"])
    ours = "//*[starts-with(@IDENTIFIER, 'ontogen-') or */*[starts-with(text(), 'ontogen-')]]"
    for element in root.xpath(ours):
        element.getparent().remove(element)
    then = THEN.split('"')[1]
    touched = root.xpath(f"//*[@LAST-CHANGE != '{then}']")
    assert [element.get("IDENTIFIER") for element in touched] == ["t", "oC-1", "oC-2", "oC-3"]
    for element in touched:
        element.set("LAST-CHANGE", then)
    assert etree.tostring(root) == etree.tostring(etree.fromstring(customer_reqif()))


def test_a_new_decision_touches_only_its_requirement(answer, tmp_path):
    decision = accepted("C-3", "D-5", "The secret horn shall sound for 3 s.")
    (edits := tmp_path / "more.toml").write_text(decision)
    first = answer(customer_reqif(), ".reqif").content
    second = answer(first, ".reqif", ExportOptions(edits=edits)).content
    before, after = (set(re.findall(rb'"(\S+)" LAST-CHANGE="(\S+)"', c)) for c in (first, second))
    assert [name for name, _ in after - before] == [b"oC-3"]
    assert b"private" not in second
    with_notes = answer(first, ".reqif", ExportOptions(edits=edits, with_notes=True)).content
    assert b"D-5: A private note" in with_notes


@pytest.mark.parametrize("as_table", [False, True])
def test_all_else_in_a_workbook_stays(answer, as_table):
    original = customer_workbook(as_table=as_table)
    content = answer(original, ".xlsx").content
    before, after = unzipped(original), unzipped(content)
    edited = {"xl/worksheets/sheet1.xml", *["xl/tables/table1.xml"] * as_table}
    assert {name for name in before | after if before[name] != after[name]} == edited
    cells = re.compile(rb'<c r="[ABC]\d.*?</c>')
    assert cells.findall(before[max(edited)]) == cells.findall(after[max(edited)])
    sheet = openpyxl.load_workbook(io.BytesIO(content))["Needs"]
    assert (sheet["D3"].value, sheet["D3"].font.b) == ("ontogen.Coverage", not as_table)
    assert (sheet["E5"].value, sheet["E5"].data_type) == ("=D-4", "s")
    assert (sheet.tables["Table1"] if as_table else sheet.auto_filter).ref == "A3:H6"


SIGNATURE = b'<Relationship Id="s" Type="x/digital-signature/origin" Target="origin.sigs"/>'


def signed():
    parts = unzipped(customer_workbook()) | {"origin.sigs": b""}
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(b"</Rel", SIGNATURE + b"</Rel")
    return zipped(parts)


@pytest.mark.parametrize(
    ("content", "suffix", "cause"),
    [
        (signed(), ".xlsx", "digital signature"),
        (b"id,text", ".csv", "only in ReqIF"),
        (customer_reqif({"X-1": "It shall fly."}), ".reqif", "none of the requirements"),
        (customer_reqif().replace(b'IDENTIFIER="t"', b'IDENTIFIER="u"'), ".reqif", "the type of"),
    ],
    ids=["signed", "csv", "other", "no type"],
)
def test_refusals(answer, content, suffix, cause):
    with pytest.raises(InputError, match=cause):
        answer(content, suffix)


def test_the_original_is_never_overwritten(project, tmp_path):
    (theirs := tmp_path / "theirs.reqif").write_bytes(customer_reqif())
    with pytest.raises(OutputError, match="an input"):
        ontogen.Ontology(project.source).export(theirs, into=theirs, force=True)
    assert theirs.read_bytes() == customer_reqif()
