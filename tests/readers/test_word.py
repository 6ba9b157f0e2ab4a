import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from ontogen.readers.model import Reason
from tests.readers.documents import unzipped, zipped

DOOR, LAMP = "The door shall close.", "The lamp shall light."
W = nsdecls("w")


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def add_xml(document, inner):
    document.element.body.insert(-1, parse_xml(f"<w:p {W}>{inner}</w:p>"))


def run(text, properties="", tag="t"):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


def add_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, cells in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text


def test_tracked_changes_are_accepted(read, texts, reasons):
    document = docx.Document()
    add_xml(
        document,
        f"{run('R-1: The door shall ')}<w:ins>{run('not ')}</w:ins>"
        f"<w:del>{run('always ', tag='delText')}</w:del>{run('open at ')}"
        f'<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>{run(" 5 km/h.")}',
    )
    add_xml(document, run("R-2: " + LAMP, "<w:strike/>"))
    specification = read("a.docx", saved(document))
    assert texts(specification) == {"R-1": "The door shall not open at ≥ 5 km/h."}
    assert reasons(specification) == {"always": "deleted", "R-2: " + LAMP: "struck through"}


def numbered(*paragraphs):
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for depth, (kind, pattern) in enumerate(
            [("decimal", "%1"), ("decimal", "%1.%2"), ("lowerLetter", "%3)")]
        )
    )
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{levels}</w:abstractNum>')
    )
    numbering.append(parse_xml(f'<w:num {W} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    for depth, text in paragraphs:
        number = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="90"/></w:numPr>'
        add_xml(document, f"<w:pPr>{number}</w:pPr>{run(text)}")
    return saved(document)


def test_automatic_numbers_are_identifiers_but_not_keys(read, texts):
    lamps = [(0, "Lamps"), (1, LAMP)]
    doors = [(0, "Doors"), (1, "It shall:"), (2, "close"), (2, "lock."), (1, DOOR)]
    whole = read("a.docx", numbered(*doors, *lamps))
    assert texts(whole) == {"1.1": "It shall:\na) close\nb) lock.", "1.2": DOOR, "2.1": LAMP}
    assert whole.requirements[-1].key == read("b.docx", numbered(*lamps)).requirements[0].key


def test_tables_of_every_kind(read, texts):
    document = docx.Document()
    add_table(document, [["Version", "Date", "Description"], ["1.0", "2024-05-01", "First issue"]])
    add_table(document, [["Begriff", "Bedeutung"], ["Riegel", "Teil, das die Tür hält"]])
    add_table(document, [["ID", "Requirement"], ["R1", DOOR]])
    add_table(document, [["ID", "R2"], ["Description", LAMP], ["Priority", "high"]])
    add_table(document, [["R3", "The horn shall sound."]])
    specification = read("a.docx", saved(document))
    assert texts(specification) == {"R1": DOOR, "R2": LAMP, "R3": "The horn shall sound."}
    assert specification.requirements[1].attributes == (("Priority", "high"),)
    assert [(p.text, p.language) for p in specification.passages] == [
        ("Riegel: Teil, das die Tür hält", "de")
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [["R-1", "Closing"], [DOOR, ""], ["Priority", "high"]],
        [["ID: R-1", "Priority: high"], [DOOR, ""]],
        [["Priority", "ID"], ["high", "R-1"], [DOOR, ""]],
        [["ID", "R-1"], ["Text", DOOR], ["Urgency", "high"]],
    ],
)
def test_forms(read, rows):
    add_table(document := docx.Document(), rows)
    (requirement,) = read("a.docx", saved(document)).requirements
    assert (requirement.identifier, requirement.text) == ("R-1", DOOR)
    assert requirement.attributes[-1][1] == "high"


def test_a_table_that_goes_on_without_its_header(read, texts):
    add_table(document := docx.Document(), [["ID", "Text"], ["R-1", DOOR]])
    add_table(document, [["R-2", "Colour red"], ["R-3", "Low weight"]])
    assert list(texts(read("a.docx", saved(document)))) == ["R-1", "R-2", "R-3"]


def test_requirements_in_and_around_other_tables(read):
    document = docx.Document()
    document.add_paragraph("R-1: It shall keep these limits:")
    add_table(document, [["Voltage", "24 V"], ["Current", "3 A"]])
    add_table(document, [["Signal", "Remark"], ["A", "none"], ["B", DOOR], ["C", "x"], ["D", "y"]])
    add_table(document, [["R-2", "Die Tür ist blau."], ["R-3", "Die Tür ist breit."]])
    assert [r.text for r in read("a.docx", saved(document)).requirements] == [
        "It shall keep these limits:\nVoltage | 24 V\nCurrent | 3 A",
        f"B | {DOOR}",
        "Die Tür ist blau.",
        "Die Tür ist breit.",
    ]


def test_controls_moves_equations_boxes_and_line_breaks(read, texts):
    def control(text, properties=""):
        content = f"<w:sdtContent>{run(text)}</w:sdtContent>"
        return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr>{content}</w:sdt>"

    def box(text):
        return f"<w:txbxContent><w:p>{run(text)}</w:p></w:txbxContent>"

    document = docx.Document()
    add_xml(
        document,
        control("R-1: It shall fold")
        + f"<w:moveFrom>{run(' never')}</w:moveFrom><w:moveTo>{run(' always')}</w:moveTo>"
        + control("Click here.", "<w:showingPlcHdr/>"),
    )
    add_xml(
        document,
        f"{run('R-2: It shall take ')}<m:oMath {nsdecls('m')}><m:f><m:num><m:r><m:t>a+b</m:t></m:r>"
        "</m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
        + run("m", '<w:rFonts w:ascii="Symbol"/>')
        + run("s."),
    )
    add_xml(document, f"<w:r><w:pict>{box('R-3: ' + DOOR)}{box('R-4: ' + LAMP)}</w:pict></w:r>")
    document.add_paragraph(f"R-5: {DOOR}\nR-6: {LAMP}")
    assert texts(read("a.docx", saved(document))) == {
        "R-1": "It shall fold always",
        "R-2": "It shall take (a+b)/2 µs.",
        **{"R-3": DOOR, "R-4": LAMP, "R-5": DOOR, "R-6": LAMP},
    }


def test_a_rationale_does_not_swallow_the_next_requirement(read):
    document = docx.Document()
    document.add_heading("R-1: Door", 2)
    for text in (DOOR, "Rationale: It is cold.", LAMP):
        document.add_paragraph(text)
    assert [r.text for r in read("a.docx", saved(document)).requirements] == [DOOR, LAMP]


@pytest.mark.parametrize(
    ("inner", "seen"),
    [
        (run("10") + run("6", '<w:rStyle w:val="Power"/>'), "10⁶"),
        (run("10") + run("6", '<w:position w:val="6"/>'), "10⁶"),
        (run("10") + run("6", '<w:position w:val="1"/>'), "106"),
        (run("A ") + '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', "A →"),
        (
            run(' SYMBOL 179 \\f "Symbol" ', tag="instrText")
            + '<w:r><w:fldChar w:fldCharType="end"/></w:r>',
            "≥",
        ),
        ("<w:r><w:object/></w:r>", "[object]"),
    ],
)
def test_scripts_and_symbols(read, texts, inner, seen):
    document = docx.Document()
    document.styles.add_style("Power", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    add_xml(document, run("R-1: It shall be ") + inner)
    assert texts(read("a.docx", saved(document))) == {"R-1": f"It shall be {seen}"}


@pytest.mark.parametrize(
    ("kind", "settings", "parts", "seen"),
    [
        ("d", {"begChr": "|", "endChr": "|"}, {"e": "a-b"}, "|a-b|"),
        ("d", {"begChr": "[", "endChr": ""}, {"e": "9;16"}, "[9;16"),
        ("nary", {"chr": "∑"}, {"sub": "i=1", "sup": "8", "e": "I"}, "∑_(i=1)^8 I"),
        ("sSubSup", {}, {"e": "v", "sub": "1", "sup": "2"}, "v₁²"),
        ("bar", {"pos": "top"}, {"e": "CS"}, "C\u0305S\u0305"),
        ("rad", {}, {"deg": "3", "e": "x"}, "³√(x)"),
        ("func", {}, {"fName": "sin", "e": "x"}, "sin(x)"),
    ],
)
def test_equations(read, texts, kind, settings, parts, seen):
    inner = "".join(f'<m:{name} m:val="{value}"/>' for name, value in settings.items())
    inner = f"<m:{kind}Pr>{inner}</m:{kind}Pr>"
    inner += "".join(f"<m:{n}><m:r><m:t>{text}</m:t></m:r></m:{n}>" for n, text in parts.items())
    equation = f"<m:oMath {nsdecls('m')}><m:{kind}>{inner}</m:{kind}></m:oMath>"
    add_xml(document := docx.Document(), run("R-1: It shall be ") + equation)
    assert texts(read("a.docx", saved(document))) == {"R-1": f"It shall be {seen}"}


def test_embedded_files_prompts_and_margins(read, texts, reasons):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_comment(document.add_paragraph().add_run(f"R-1: {DOOR}"), "Too slow")
    for name, content in (("a.html", f"<p>R-2: {LAMP}"), ("b.rtf", "{\\rtf1 R-3}")):
        part = Part(PackURI(f"/word/{name}"), "text/plain", content.encode(), document.part.package)
        relation = document.part.relate_to(part, RELATIONSHIP_TYPE.A_F_CHUNK)
        chunk = f'<w:altChunk {nsdecls("w", "r")} r:id="{relation}"/>'
        document.element.body.insert(-1, parse_xml(chunk))
    prompt = f"<w:sdtContent><w:p>{run('It shall be filled in.')}</w:p></w:sdtContent>"
    control = f"<w:sdt {W}><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{prompt}</w:sdt>"
    document.element.body.insert(-1, parse_xml(control))
    specification = read("a.docx", saved(document))
    assert texts(specification) == {"R-1": DOOR, "R-2": LAMP}
    assert reasons(specification) == {
        "word/b.rtf (an embedded file; open and save the document in Word)": Reason.NOT_READ,
        "It shall be filled in.": Reason.HIDDEN,
        "Too slow": Reason.NOTE,
        "Confidential": Reason.PAGE_MARGIN,
    }


def test_a_strict_document_with_a_counting_field(read):
    number = f'<w:fldSimple w:instr=" SEQ R ">{run("1")}</w:fldSimple>'
    add_xml(document := docx.Document(), run("R-") + number + run(f": {DOOR}"))
    strict = b"purl.oclc.org/ooxml/wordprocessingml/main"
    parts = {
        name: part.replace(b"schemas.openxmlformats.org/wordprocessingml/2006/main", strict)
        for name, part in unzipped(saved(document)).items()
    }
    (requirement,) = read("a.docx", zipped(parts)).requirements
    assert requirement.identifier == "R-1"
    assert requirement.key == read("b.txt", DOOR).requirements[0].key
