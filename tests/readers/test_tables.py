import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from ontogen.errors import InputError
from ontogen.readers import read_specification
from ontogen.readers.listing import requirements_table
from ontogen.tables import render

DOOR, LAMP = "The door shall close.", "The lamp shall light."
BOTH = {"R1": DOOR, "R2": LAMP}


def workbook(sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_encodings_separators_and_a_title(read, texts, encoding, separator):
    text = "Die Tür muss bei 5 °C „öffnen“."
    content = f"Lastenheft\r\n\r\nKennung|Anforderung\r\nA1|{text}\r\n".replace("|", separator)
    assert texts(read("a.csv", content.encode(encoding))) == {"A1": text}


@pytest.mark.parametrize(
    "content",
    [
        f"R1,{DOOR}\nR2,{LAMP}",
        f"sep=;\nID;Text\nR1;{DOOR}\nR2;{LAMP}",
        f"Tag,Wording\nR1,{DOOR}\nR2,{LAMP}",
        f"Summary,Issue key,Issue id,Description\nDoor,R1,1001,{DOOR}\n{LAMP},R2,1002,",
        f"id,Primary Text,Artifact Type\n7,Doors,Heading\nR1,{DOOR},Need\nR2,{LAMP},Need",
        f"Object Identifier,Object Heading,Object Text\nR0,Doors,\nR1,,{DOOR}\nR2,,{LAMP}",
        f"ID,Text,Status\nR1,{DOOR},neu\nR3,Old text,gelöscht\nR2,{LAMP},ok\nR4,Bad text,Rejected",
        f"ID,Text,Test\nR1,{DOOR},T1\nR1,{DOOR},T2\nR2,{LAMP},T1",
        f"id,text\nR1,{DOOR}\nR2,{LAMP}\n,\n",
        f"ID,Description\nR1,<p>The door <b>shall</b>&nbsp;close.</p>\nR2,{LAMP}",
        f"Issue key,Description\nR1,The {{color:red}}door{{color}} *shall* close.\nR2,{LAMP}",
    ],
)
def test_layouts_of_exports(read, texts, content):
    specification = read("a.csv", content)
    assert (texts(specification), len(specification.requirements)) == (BOTH, 2)


def test_quotes(read, texts):
    assert texts(read("a.csv", 'id,text\nR1,"Show \\"on\\", then \\"off\\"."')) == {
        "R1": 'Show "on", then "off".'
    }
    with pytest.raises(InputError, match="line 2: a quotation mark"):
        read("a.csv", f'id,text\nR1,"{DOOR}\nR2,{LAMP}\n')


def test_an_unquoted_comma_loses_no_words(read, texts):
    text = "If it rains, the door shall close."
    assert texts(read("a.csv", f"id,text\nR1,{text}\nR2,{LAMP}")) == {"R1": text, "R2": LAMP}


def test_an_ambiguous_choice_names_candidates_and_options(read, texts):
    content = f"ID,Text EN,Text DE\nR1,{DOOR},Die Tür muss schließen."
    with pytest.raises(InputError, match=r"“Text EN” or “Text DE”.*--text-column"):
        read("a.csv", content)
    assert texts(read("a.csv", content, text_column="text en")) == {"R1": DOOR}
    assert texts(read("a.csv", content, language="en")) == {"R1": DOOR}
    with pytest.raises(InputError, match="no “Nummer”"):
        read("a.csv", f"id,text\nR1,{DOOR}", id_column="Nummer")


def test_where(read, texts, reasons):
    content = f'ID,Text,Variant\nR1,{DOOR},"Van, Coupé"\nR2,{LAMP},Coupé'
    specification = read("a.csv", content, where=("variant=van",))
    assert texts(specification) == {"R1": DOOR}
    assert reasons(specification) == {LAMP: "not selected by --where"}
    assert texts(read("a.csv", content, where=("Variant!=Van",))) == {"R2": LAMP}
    with pytest.raises(InputError, match="Coupé"):
        read("a.csv", content, where=("Variant=Bus",))


def test_sheets_are_told_apart(read, texts):
    content = workbook(
        {
            "History": [["No", "Date", "Description"], [1, "2024-01-02", "First issue of it"]],
            "Doors": [["Door module"], [], ["ID", "Description"], ["R1", DOOR]],
            "Lamps": [["Nr.", "Anforderung"], ["R2", LAMP]],
            "Trace": [["ID", "Text", "Test case"], ["R1", DOOR, "T1"]],
            "Terms": [["Abbreviation", "Meaning"], ["DCU", "door control unit"]],
        }
    )
    specification = read("a.xlsx", content)
    assert texts(specification) == BOTH
    assert [(link.source, link.target_name) for link in specification.links] == [
        ("design-R1", "T1")
    ]
    assert [passage.text for passage in specification.passages] == ["door control unit (DCU)"]
    assert texts(read("a.xlsx", content, sheet="lamps")) == {"R2": LAMP}


def test_wrong_dimension_escaped_line_break_and_missing_id(read):
    rows = [["ID", "Text"], ["R1", "It shall:_x000D_\n- close"], [None, LAMP]]
    with zipfile.ZipFile(content := io.BytesIO(), "w") as changed:
        original = zipfile.ZipFile(io.BytesIO(workbook({"A": rows})))
        for name in original.namelist():
            changed.writestr(name, re.sub(b'ref="A1:B3"', b'ref="A1"', original.read(name)))
    first, second = read("a.xlsx", content.getvalue()).requirements
    assert (first.text, second.text) == ("It shall:\n- close", LAMP)
    assert second.identifier.startswith("R-")


def test_struck_merged_and_formatted_cells(read, texts, reasons):
    def change(sheet):
        sheet["A2"].number_format = '"R"0'
        sheet["B2"] = CellRichText(
            "The door shall ", TextBlock(InlineFont(strike=True), "not "), "close."
        )
        sheet["B3"].font = Font(strike=True)
        sheet.merge_cells("C4:C5")

    rows = [["ID", "Text", "Status"], [1], ["R2", LAMP], ["R3", "Horn", "Deleted"], ["R4", "Bell"]]
    specification = read("a.xlsx", workbook({"A": rows}, change))
    assert texts(specification) == {"R1": DOOR}
    assert reasons(specification) == {
        "not": "struck through",
        LAMP: "struck through",
        "Horn": "deleted",
        "Bell": "deleted",
    }


def test_links_resolve_across_sides(write):
    design = write(
        "d.csv",
        "ID,Text,Customer ID,Test case,Linked Work Items,Origin\n"
        f'1,{DOOR},"1; 9",TC_door,"relates to: D-2 - Lamp",C-2\nD-2,{LAMP},n/a,,,',
    )
    customer = write("c.csv", f"id,text\n1,{DOOR}\nC-2,{LAMP}")
    links = read_specification([design], [customer]).links
    assert {(k.kind, k.target or k.target_name, k.verifies) for k in links} == {
        ("Customer ID", "customer-1", False),
        ("Customer ID", "9", False),
        ("Test case", "TC_door", True),
        ("relates to", "design-D-2", False),
        ("Origin", "customer-C-2", False),
    }


def test_the_listing_reads_back_unchanged(read):
    content = f'ID,Text,Prio,Parent\nR1,"- {DOOR}\n""Hi""",1,R2\nR2,{LAMP},=2,X-9\n,Horn,,'
    listed = render(requirements_table(read("a.csv", content)), "csv")
    assert listed.startswith("id,text,")
    assert render(requirements_table(read("b.csv", listed)), "csv") == listed
