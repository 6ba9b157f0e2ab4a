"""A user's file as bytes or text, or a message that says why it cannot be read."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ontogen.errors import InputError, OntogenError
from ontogen.readers import limits
from ontogen.readers.runs import from_font

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Latin-1 is reported as its superset. Mac Roman is a candidate only so that it is refused: it
# cannot be told from the code pages of MS-DOS.
_CANDIDATES = (*_ENCODINGS, "iso8859-1", "mac-roman")
# Page breaks and the like are text, which chardet would take for binary in a short file.
_CONTROLS_AS_SPACES = bytes.maketrans(b"\v\f\x1a\x1b", b"    ")
# What Windows-1252 makes of UTF-8, and of the umlauts and signs of Mac Roman and MS-DOS.
_GARBLED = re.compile(r"[ÂÃ][\xa0-¿Ÿ„–œ]|â[€‰].|[a-z][ŠŸ§„”Õ][a-z]|\d ?[¡ø]C\b|Ò[^Ò\n]*Ó")
_BINARY = re.compile(r"[\x00-\x06]")
_ZIP, _PDF, _OLE = "a ZIP archive, such as DOCX or XLSX", "a PDF file", "an Office file"
_SIGNATURES = {b"PK\x03\x04": _ZIP, b"%PDF-": _PDF, b"\xd0\xcf\x11\xe0": _OLE, b"{\\rtf": "RTF"}
_EXPECTED = dict.fromkeys((".docx", ".docm", ".xlsx", ".xlsm", ".ods", ".reqifz"), _ZIP)
_EXPECTED[".pdf"] = _PDF
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a", "")
    | {"\u2011": "-", "\u00a0": " ", "\u202f": " "}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_TYPOGRAPHIC = re.compile(f"[{''.join(map(chr, _TYPOGRAPHY))}]")


def read_bytes(path: Path) -> bytes:
    """The content of a file that is not empty, not too large, and what its name says."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name the files in it.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(
                f"{path} is larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB."
            )
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES)
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    if not content:
        raise InputError(f"{path} is empty.")
    _check_signature(path, content)
    return content


def _check_signature(path: Path, content: bytes) -> None:
    found = next((kind for mark, kind in _SIGNATURES.items() if content.startswith(mark)), None)
    expected = _EXPECTED.get(path.suffix.lower())
    if found == _OLE and "EncryptedPackage".encode("utf-16-le") in content:
        raise InputError(f"{path} is encrypted. Save a copy without the password.")
    # Tools give this name to whatever Excel opens: workbooks old and new, HTML or text.
    if path.suffix.lower() == ".xls" and found in (_OLE, _ZIP, None):
        return
    if found == _OLE:
        raise InputError(
            f"{path} is in an old binary Office format. "
            "Name a workbook .xls, and save a Word document as DOCX."
        )
    if found != expected and not (expected == _PDF and b"%PDF-" in content[:1024]):
        cause = f"its content is {found}" if found else "it is damaged or in another format"
        raise InputError(f"{path} is not a {path.suffix or 'text'} file: {cause}.")


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path)


def decoded(content: bytes, name: object) -> str:
    """A text in UTF-8, UTF-16 or Windows-1252, with each line ending in a line feed."""
    import chardet

    encoding = chardet.detect(
        content.translate(_CONTROLS_AS_SPACES),
        prefer_superset=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=_CANDIDATES,
        no_match_encoding=None,
    )["encoding"]
    with reporting_damage(name, "text in one encoding"):
        text = content.decode(encoding) if encoding in _ENCODINGS else None
    if text is None or _BINARY.search(text):
        raise InputError(
            f"{name} is binary, or not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if encoding == "cp1252" and (garbled := _GARBLED.search(text)):
        line = text.count("\n", 0, garbled.start()) + 1
        raise InputError(
            f"{name} mixes encodings or has an old one, so line {line} reads “{garbled[0]}”. "
            "Correct it and save the file as UTF-8."
        )
    if not text.strip():
        raise InputError(f"{name} is empty.")
    return text


def plain_characters(text: str) -> str:
    """Compose accents, spell out ligatures and pasted symbols, and drop invisible characters."""
    if text.isascii():
        return text
    composed = unicodedata.normalize("NFC", from_font(text))
    return _TYPOGRAPHIC.sub(lambda found: found[0].translate(_TYPOGRAPHY), composed)


def tidy(text: str) -> str:
    """Plain characters, single spaces and no empty lines."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    lines = (" ".join(line.split()) for line in plain_characters(text).splitlines())
    return "\n".join(filter(None, lines))


@contextmanager
def reporting_damage(name: object, kind: str) -> Iterator[None]:
    """Libraries fail on a damaged file with errors of every type; users get one message."""
    try:
        yield
    except OntogenError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise InputError(f"{name} is corrupt or not {kind}: {cause}") from error
