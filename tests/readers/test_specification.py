import io
import zipfile

import pytest

from ontogen.errors import InputError
from ontogen.language.detection import detect_languages
from ontogen.readers import limits, read_specification

DOOR, LAMP = "The door shall close.", "The lamp shall light."


def archive(name, content=""):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
        file.writestr(name, content)
    return packed.getvalue()


BAD_FILES = [
    ("a.txt", "", "is empty"),
    ("b.txt", " \r\n", "is empty"),
    ("c.txt", bytes(range(256)), "is binary"),
    ("d.txt", "La porte doit se fermer dans les trois secondes.", "French"),
    ("e.txt", "Дверь должна закрываться за три секунды.", "another script"),
    ("f.txt", "R-1: It shall " + "go " * 40_000, "longer than the limit"),
    ("a.csv", b"%PDF-1.4", "a PDF file"),
    ("a.pdf", b"%PDF-1.4 and no more", "corrupt"),
    ("a.docx", DOOR, "not a .docx file"),
    ("b.docx", archive("xl/workbook.xml"), "but an Excel workbook"),
    ("c.docx", archive("word/document.xml", "<!DOCTYPE a []><a/>"), "entities"),
    ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
    ("b.xlsx", archive("xl/workbook.xml")[:40], "corrupt"),
    ("a.reqifz", archive("a.png"), "without a .reqif"),
    ("a.odt", "x", "not supported"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD_FILES, ids=[f[0] for f in BAD_FILES])
def test_a_bad_file_is_named_with_the_cause(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, content)


@pytest.mark.parametrize("limit", ["FILE_BYTES", "UNPACKED_BYTES", "ARCHIVE_MEMBERS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(InputError, match="the limit"):
        read("a.reqifz", archive("a.reqif", "<REQ-IF/>"))


def test_keys_survive_reordering_and_renaming_and_duplicates_are_kept(read):
    lines = [f"R-1: {DOOR}", f"R-1: {LAMP}", "R-2: The horn shall sound.", "The bell shall ring."]
    one, other = read("a.txt", "\n".join(lines)), read("b.txt", "\n".join(reversed(lines)))
    keys = {r.key: r.text for r in one.requirements}
    assert len(keys) == 4
    assert keys == {r.key: r.text for r in other.requirements}
    assert "R-1 (2 times)" in one.notes[0]


def test_a_file_named_twice_is_read_once(write):
    path = write("a.txt", DOOR)
    assert len(read_specification([path, path]).requirements) == 1


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([DOOR, "Die Tür muss schließen.", "Sitzheizung", "Seat heating"], "en de de en"),
        (['Die Anzeige meldet "Check the oil and the water".'], "de"),
        (["Die Tür muss schließen.", "Das Licht muss an sein.", "CAN", "Status"], "de de de de"),
        (["Sitzheizung", "Bremszylinder", "Türgriff", "Brake pedal"], "de de de en"),
        (["Daten senden", "Fenster heben", "Login"], "de de de"),
        (["Bremszylinder", "Kompressor", "Ventil"], "de de de"),
        (["brake cylinder", "compressor", "valve"], "en en en"),
    ],
)
def test_languages(texts, expected):
    assert detect_languages(texts) == expected.split()


def test_one_foreign_sentence_is_kept_and_reported(read):
    specification = read("a.txt", f"R1: {DOOR}\nR2: {LAMP}\nR3: La porte doit se fermer.")
    assert len(specification.requirements) == 3
    assert "French" in specification.notes[0]


def test_the_command(cli, write, tmp_path):
    path = write("a.txt", f"1 Doors\nR-1: {DOOR}")
    assert cli("read", path, "--format", "csv").stdout.splitlines() == [
        "id,text,language,document,section,line",
        f"R-1,{DOOR},en,a.txt,1 Doors,2",
    ]
    assert ",1 Doors,heading," in cli("read", path, "--skipped", "--format", "csv").stdout
    missing = cli("read", tmp_path / "none.txt")
    assert (missing.returncode, "none.txt does not exist" in missing.stderr) == (2, True)
