"""A table of results replaces an earlier one, but never a table that somebody made or filled in."""

import codecs
import io
import zipfile
from pathlib import Path

from ontogen.errors import OutputError
from ontogen.files import replacing

# A spreadsheet program writes the archive anew when it saves, and this comment is gone.
_UNTOUCHED = b"Written by ontogen"
MARKDOWN_MARK = "<!-- Written by ontogen -->"
_REVIEW_HEADING = b"(accept/reject)"


def save_result(content: bytes, path: Path, force: bool = False) -> None:
    if not force and _holds_other_work(path):
        raise OutputError(
            f"{path} exists and is not a result as ontogen wrote it, so it may hold somebody's "
            "work. Choose another name, or delete it first."
        )
    with replacing(path) as draft:
        draft.write_bytes(_marked(content) if path.suffix.lower() == ".xlsx" else content)


def _marked(workbook: bytes) -> bytes:
    buffer = io.BytesIO(workbook)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.comment = _UNTOUCHED
    return buffer.getvalue()


def _holds_other_work(path: Path) -> bool:
    try:
        content = path.read_bytes()
    except OSError:  # Missing, or locked, which writing reports.
        return False
    match path.suffix.lower():
        case ".xlsx" if content:
            return not content.endswith(_UNTOUCHED)
        case ".md" if content:
            return not content.startswith(MARKDOWN_MARK.encode())
        case ".csv" if content:
            # Editors write no byte order mark, and Excel ends its lines with a carriage return.
            header = content.partition(b"\n")[0]
            ours = header.startswith(codecs.BOM_UTF8) and not header.endswith(b"\r")
            return not ours or _REVIEW_HEADING in header
    return False
