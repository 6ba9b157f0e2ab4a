import datetime
import io

import openpyxl
import pytest
import xlsxwriter
from openpyxl.comments import Comment

from ontogen.errors import InputError
from tests.readers.documents import as_xlsx, ods, unzipped, zipped

DOOR, LAMP = "The door shall close.", "The lamp shall light."


def workbook(rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(content := io.BytesIO())
    return content.getvalue()


def replaced(content, old, new):
    return zipped({name: part.replace(old, new) for name, part in unzipped(content).items()})


@pytest.mark.parametrize(
    ("value", "number_format", "seen"),
    [
        (2, '"REQ-"General', "REQ-2"),
        (4, '"REQ-"000;@', "REQ-004"),
        ("7a", '"REQ-"@', "REQ-7a"),
        (5, "0\\%", "5%"),
        (0.25, "0%_)", "25%"),
        (200, '[$-409]0" ms"', "200 ms"),
        (1234567890123, "General", "1234567890123"),
        (datetime.date(2024, 5, 1), "dd.mm.yyyy", "2024-05-01"),
        (datetime.date(2024, 2, 1), "d.m", "1.2"),
        (datetime.timedelta(hours=36), "[h]:mm", "36:00"),
    ],
)
def test_number_formats(read, value, number_format, seen):
    def change(sheet):
        sheet["C2"].number_format = number_format

    content = workbook([["ID", "Text", "Limit"], ["R1", DOOR, value]], change)
    assert read("a.xlsx", content).requirements[0].attributes == (("Limit", seen),)


def test_formulas_without_a_result_are_listed(read, texts):
    with xlsxwriter.Workbook(zeros := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows := [["ID", "Text"], ["R1", DOOR], ["=A9", "=B9"]]):
            sheet.write_row(number, 0, row)
    for content in (workbook(rows), zeros.getvalue()):
        specification = read("a.xlsx", content)
        assert texts(specification) == {"R1": DOOR}
        assert [s.text[:6] for s in specification.skipped] == ["A3 =A9", "B3 =B9"]
        assert "formula without a saved result" in specification.notes[0]


def test_comments_boxes_and_page_headers_are_listed(read, reasons):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Text", DOOR])
        sheet.write_comment("A2", "Ask Sales")
        sheet.insert_textbox("D4", "In a box")
        sheet.set_header("&C&BDoors")
    assert reasons(read("a.xlsx", content.getvalue())) == {
        "Ask Sales": "note",
        "In a box": "figure or caption",
        "Doors": "page header or footer",
    }


def test_strict_files_and_vast_ranges(read, texts):
    def change(sheet):
        sheet.merge_cells("C1:D1")
        sheet["A1"].comment = Comment("x", "y")
        sheet["A1048575"], sheet["B1048575"] = "R2", LAMP

    content = workbook([["ID", "Text"], ["R1", DOOR]], change)
    link = b'<hyperlinks><hyperlink ref="C2:XFD9000" location="A1"/></hyperlinks>'
    content = replaced(content, b"</mergeCells>", b"</mergeCells>" + link)
    for old, new in (
        ("spreadsheetml/2006/main", "spreadsheetml/main"),
        ("officeDocument/2006/relationships", "officeDocument/relationships"),
    ):
        transitional, strict = "schemas.openxmlformats.org/" + old, "purl.oclc.org/ooxml/" + new
        content = replaced(content, transitional.encode(), strict.encode())
    specification = read("a.xlsx", content)
    assert texts(specification) == {"R1": DOOR, "R2": LAMP}
    assert specification.requirements[1].source.line == 1048575


def test_repeated_and_merged_cells_of_opendocument(read):
    def row(*cells):
        empty = '<t:table-cell t:number-columns-repeated="16000"/>'
        return f"<t:table-row>{''.join(cells)}{empty}</t:table-row>"

    def cell(text, settings=""):
        return f"<t:table-cell {settings}><x:p>{text}</x:p></t:table-cell>"

    table = (
        row(cell("Area"), cell("ID"), cell("Text"))
        + row(cell("Cab", 't:number-rows-spanned="2"'), cell("R1"), cell(DOOR))
        + row("<t:covered-table-cell/>", cell("R2"), cell(LAMP))
        + '<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>'
    )
    found = read("a.ods", ods(table)).requirements
    assert [(r.identifier, r.attributes) for r in found] == [
        (name, (("Area", "Cab"),)) for name in ("R1", "R2")
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"<html><table><tr><th>ID<th>Text<tr><td>R1<td>{DOOR}</table>",
        f"ID\tText\nR1\t{DOOR}",
        as_xlsx([[[("ID", "")], [("Text", "")]], [[("R1", "")], [(DOOR, "")]]]),
    ],
    ids=["html", "text", "xlsx"],
)
def test_other_content_under_the_name_xls(read, texts, content):
    assert texts(read("a.xls", content)) == {"R1": DOOR}


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("id,text\nR1,It shall use gears 1, 250 ms later.", "It shall use gears 1, 250 ms later."),
        ("id,text,note\nR1,If it rains, it shall close.", "If it rains, it shall close."),
        ("id,text,note\nR1,If wet, it shall close.,ok", "If wet, it shall close."),
        ("id,text,note\nR1,It shall take 2,5 s.", "It shall take 2,5 s."),
        ("id,text,note\nR1,It shall lock, unless it is open", "It shall lock, unless it is open"),
        ("id,text,note\nR1,It shall be red, green, blue,ok", "It shall be red, green, blue"),
        ("id,text,note\nR1,It shall warn, e.g., by a tone.", "It shall warn, e.g., by a tone."),
        ("id,text,note\nR1,It shall close, high", "It shall close"),
        ("id, text, note\nR1, Door closing, See the drawing.", "Door closing"),
        ("id,text\nR1,It shall draw \uf0a3 5 A.", "It shall draw ≤ 5 A."),
        ("id,text\nR1,It shall show <code>.<br>In red.", "It shall show <code>.\nIn red."),
        ("Issue key,Description\nR1,It shall last -5- 10^6^ h.", "It shall last 10⁶ h."),
    ],
)
def test_typed_commas_and_markup(read, texts, content, text):
    assert texts(read("a.csv", content)) == {"R1": text}


def test_two_tables_with_their_columns_in_another_order(read, texts):
    content = f"id,text\nR1,{DOOR}\n\ntext,id\n{LAMP},R2"
    assert texts(read("a.csv", content)) == {"R1": DOOR, "R2": LAMP}


def test_json_lines(read):
    content = f'{{"id": "R1", "text": "{DOOR}", "limit": 1.10}}\n\n{{"text": "{LAMP}", "id": 2}}'
    assert [(r.identifier, r.attributes) for r in read("a.jsonl", content).requirements] == [
        ("R1", (("limit", "1.10"),)),
        ("2", ()),
    ]


GERMAN = "id,text\nR1,Die Tür muss bei 20 °C schließen.\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("mac.csv", GERMAN.encode("mac-roman"), "Save it as UTF-8"),
        ("dos.csv", GERMAN.encode("cp850"), "Save it as UTF-8"),
        ("mixed.csv", GERMAN.encode() + "R2,Bei 5 °C.".encode("cp1252"), "mixes encodings"),
        ("a.jsonl", '{"id": 1}\n[', "line 2 is not a JSON object"),
        ("a.sdoc", "[DOCUMENT]\n", "StrictDoc"),
        ("sdoc.txt", "[DOCUMENT]\nTITLE: Doors", "StrictDoc"),
        ("a.rst", "Doors\n=====", "reStructuredText"),
        ("a.adoc", "= Doors", "AsciiDoc"),
        ("a.xls", b"\xd0\xcf\x11\xe0 and no more", "corrupt"),
        ("a.ods", zipped({"a": ""}), "corrupt"),
        ("a.md", ">" * 300 + DOOR, "nested deeper"),
        ("b.html", "<font>" * 3000 + DOOR, "nested deeper"),
        ("a.html", "<div>" * 3000 + DOOR, "nested deeper"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value[-6:-2] else "",
)
def test_what_cannot_be_read_rightly_is_refused(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, content)


def test_an_identifier_pattern_chooses_the_column(read, texts):
    content = f"ID,Tag,Text\n1,SYS/7,{DOOR}\n2,SYS/8,{LAMP}"
    assert texts(read("a.csv", content, id_pattern=r"SYS/\d+")) == {"SYS/7": DOOR, "SYS/8": LAMP}


def test_columns_of_one_name_are_told_apart_by_their_letters(read):
    with pytest.raises(InputError, match=r'“A” or “C”.*--id-column "A"'):
        read("a.csv", f"ID,Text,ID\n1,{DOOR},1.1\n2,{LAMP},2.1")
