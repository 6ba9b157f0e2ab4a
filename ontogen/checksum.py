"""A file that carries a hash of its own bytes shows on any machine whether it was edited."""

import hashlib
import io
import mmap
import os
import re
import zipfile
from enum import Enum, auto
from pathlib import Path

_MARK = b"ontogen-sha256:"
_DIGITS = 64
BLANK_CHECKSUM = _MARK.decode() + "0" * _DIGITS
_CHECKSUM = re.compile(_MARK + rb"([0-9a-f]{64})")
_COMMENTS = {
    **dict.fromkeys((".svg", ".md", ".html"), "<!-- {} -->\n"),
    **dict.fromkeys((".dot", ".gv"), "// {}\n"),
}
_ZIP_START = b"PK\x03\x04"


class Origin(Enum):
    BUILT = auto()
    EDITED = auto()
    FOREIGN = auto()


def seal(path: Path) -> None:
    """End an ontology with one line end, and fill in the blank checksum of its header."""
    with path.open("r+b") as file:
        file.seek(-1, os.SEEK_END)
        if file.read(1) != b"\n":
            file.write(b"\n")
        file.flush()
        with mmap.mmap(file.fileno(), 0) as content:
            end = content.find(BLANK_CHECKSUM.encode(), 0) + len(BLANK_CHECKSUM)
            content[end - _DIGITS : end] = _hash_around(content, end - _DIGITS, end)


def sealed(content: bytes, suffix: str) -> bytes | None:
    """The content with a closing comment that holds its hash, if its format has comments."""
    if content.startswith(_ZIP_START):
        buffer = io.BytesIO(content)
        with zipfile.ZipFile(buffer, "a") as archive:
            archive.comment = BLANK_CHECKSUM.encode()
        content = buffer.getvalue()
    elif comment := _COMMENTS.get(suffix.lower()):
        content = content.rstrip(b"\n") + b"\n\n" + comment.format(BLANK_CHECKSUM).encode()
    else:
        return None
    plain = with_plain_line_ends(content)
    start = plain.rindex(_MARK) + len(_MARK)
    before, _, after = content.rpartition(BLANK_CHECKSUM.encode())
    return before + _MARK + _hash_around(plain, start, start + _DIGITS) + after


def origin_of(content: bytes) -> Origin:
    """An ontology's checksum is the first in the file, and any other file's the last."""
    content = with_plain_line_ends(content)
    first, last = _CHECKSUM.search(content), _CHECKSUM.match(content, content.rfind(_MARK))
    if any(found and _hash_around(content, *found.span(1)) == found[1] for found in (first, last)):
        return Origin.BUILT
    return Origin.EDITED if first else Origin.FOREIGN


def is_ontology(content: bytes) -> bool:
    """Any other file with a valid checksum ends with it."""
    return origin_of(content) is Origin.BUILT and _MARK not in content[-2 * len(BLANK_CHECKSUM) :]


def with_plain_line_ends(content: bytes) -> bytes:
    """Line ends are no edit, not even one added or dropped at the very end."""
    content = content.replace(b"\r\n", b"\n")
    if content[-1:] != b"\n" or content[-2:] == b"\n\n":
        return content.rstrip(b"\n") + b"\n"
    return content


def _hash_around(content: bytes | mmap.mmap, start: int, end: int) -> bytes:
    view = memoryview(content)
    digest = hashlib.sha256(view[:start])
    digest.update(view[end:])
    return digest.hexdigest().encode()
