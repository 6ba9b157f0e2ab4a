"""A built file carries a hash of its own bytes, so that a later build can tell it was edited."""

import hashlib
import mmap
import os
import re
from enum import Enum, auto
from pathlib import Path

BLANK_CHECKSUM = "ontogen-sha256:" + "0" * 64
_CHECKSUM = re.compile(rb"ontogen-sha256:([0-9a-f]{64})")


class Origin(Enum):
    BUILT = auto()
    EDITED = auto()
    FOREIGN = auto()


def _hash_around(content: bytes | mmap.mmap, start: int, end: int) -> bytes:
    view = memoryview(content)
    digest = hashlib.sha256(view[:start])
    digest.update(view[end:])
    return digest.hexdigest().encode()


def seal(path: Path) -> None:
    """End the file with one line end, and fill in the blank checksum of its header."""
    with path.open("r+b") as file:
        file.seek(-1, os.SEEK_END)
        if file.read(1) != b"\n":
            file.write(b"\n")
        file.flush()
        with mmap.mmap(file.fileno(), 0) as content:
            end = content.find(BLANK_CHECKSUM.encode(), 0) + len(BLANK_CHECKSUM)
            content[end - 64 : end] = _hash_around(content, end - 64, end)


def origin_of(content: bytes) -> Origin:
    content = content.replace(b"\r\n", b"\n")
    if not (found := _CHECKSUM.search(content)):
        return Origin.FOREIGN
    # Line ends are no edit, not even one added or dropped at the very end.
    if content[-1:] != b"\n" or content[-2:] == b"\n\n":
        content = content.rstrip(b"\n") + b"\n"
    return Origin.BUILT if _hash_around(content, *found.span(1)) == found[1] else Origin.EDITED
