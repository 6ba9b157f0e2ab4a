import io
import json
from pathlib import Path

import pytest
import reqif
import xlsxwriter
import xmlschema
from reqif.parser import ReqIFParser

from ontogen.options import BuildOptions
from ontogen.pipeline import run_build
from ontogen.rdf.store import Store

CUSTOMER = {
    "C-1": "If it rains, the roof shall close within 2 s.",
    "C-2": 'The display shall show "<b> & ]]>"  and\n\n=1+1 _x000D_.',
    "C-3": "The horn shall sound.",
}
DESIGN = """ID,Text,Chapter,Parent,Satisfies,Test case,ASIL,Object Level
D-1,The secret motor shall close the roof if it rains.,Roof > Motor,,C-1,TC-1,<p>B</p>,1
D-2,The secret motor shall report:,Roof > Motor,,C-9,,A,1
D-3,its speed,Roof > Motor,D-2,,,,2
=D-4,The secret display shall show a text.,Display,,,,,1
D-5,The secret horn shall sound for 3 s.,Roof,,,,,1
"""


def accepted(customer, design, design_text):
    wording = json.dumps([CUSTOMER[customer], design_text])
    entry = f'customer = "{customer}"\ndesign = "{design}"\nwording = {wording}'
    return f'[[link]]\n{entry}\nnote = "A private note"\n'


def customer_workbook(requirements=CUSTOMER, as_table=False):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet, other = book.add_worksheet("Needs"), book.add_worksheet("Prices")
        sheet.write("A1", "Roof needs")
        sheet.write_row("A3", names := ["ID", "Text", "Cost"], book.add_format({"bold": True}))
        for row, pair in enumerate(requirements.items(), start=3):
            sheet.write_row(row, 0, pair, book.add_format({"text_wrap": True}))
            sheet.write_formula(row, 2, "=Prices!A1*2", book.add_format({"num_format": "0.0"}), 8)
        if as_table:
            sheet.add_table("A3:C6", {"columns": [{"header": name} for name in names]})
        else:
            sheet.autofilter("A3:C6")
        sheet.write_comment("B4", "Ask Sales")
        sheet.insert_textbox("K1", "A shape")
        other.write("A1", 4)
    return content.getvalue()


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A build of a customer's workbook and a design, with one link stated and one accepted."""
    folder = tmp_path_factory.mktemp("export")
    (folder / "needs.xlsx").write_bytes(customer_workbook())
    (folder / "design.csv").write_text(DESIGN, "utf-8")
    edits = accepted("C-2", "=D-4", "The secret display shall show a text.")
    (folder / "edits.toml").write_text(edits, "utf-8")
    options = BuildOptions(customer=(folder / "needs.xlsx",), edits=folder / "edits.toml")
    run_build([folder / "design.csv"], folder / "req.ttl", options)
    return Store(folder / "req.ttl")


@pytest.fixture(scope="session")
def valid_reqif():
    """Check a document against the schema, and open it in the `reqif` package."""
    source = Path(reqif.__file__).parent
    with pytest.MonkeyPatch.context() as patch:
        # The schema names the files that it includes from this folder.
        patch.chdir(source.parent)
        schema = xmlschema.XMLSchema(source / "reqif_schema/reqif.xsd", allow="local")

    def check(content):
        schema.validate(io.BytesIO(content))
        bundle = ReqIFParser.parse_from_string(content.decode())
        assert not bundle.exceptions
        return bundle

    return check
