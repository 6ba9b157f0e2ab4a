import openpyxl
import pytest

from ontogen.errors import OutputError
from ontogen.reports import matrix
from ontogen.tables import Table, save_table

RESULT = Table(["id", "text"], [("R1", "The lamp shall glow.")])


def assert_kept(path):
    before = path.read_bytes()
    with pytest.raises(OutputError, match="somebody's work"):
        save_table(RESULT, path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["result.xlsx", "result.csv", "result.json"])
def test_a_result_replaces_any_earlier_result(tmp_path, name):
    path = tmp_path / name
    save_table(Table(["concept"], [("door",)]), path)
    before = path.read_bytes()
    save_table(RESULT, path)
    assert path.read_bytes() != before


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_typed_or_exported_table_is_kept(tmp_path, encoding, newline):
    path = tmp_path / "spec.csv"
    path.write_text("id,text\nR1,The horn shall sound.\n", encoding=encoding, newline=newline)
    assert_kept(path)


def test_a_result_that_was_saved_again_is_kept(tmp_path):
    path = tmp_path / "result.xlsx"
    save_table(RESULT, path)
    book = openpyxl.load_workbook(path)
    book.active["C2"] = "Ask the supplier"
    book.save(path)
    assert_kept(path)


def test_a_matrix_filled_in_with_a_text_editor_is_kept(tmp_path):
    path = tmp_path / "matrix.csv"
    save_table(Table([matrix.CUSTOMER_ID, matrix.DECISION], [("C1", "accept")]), path)
    assert_kept(path)
