"""A built file carries a hash of its own bytes, so that a later build can tell it was edited."""

import hashlib
import re
from enum import Enum, auto

BLANK_CHECKSUM = "ontogen-sha256:" + "0" * 64
_CHECKSUM = re.compile(rb"ontogen-sha256:([0-9a-f]{64})")


class Origin(Enum):
    BUILT = auto()
    EDITED = auto()
    FOREIGN = auto()


def _hash_around(content: bytes | bytearray, start: int, end: int) -> bytes:
    view = memoryview(content)
    digest = hashlib.sha256(view[:start])
    digest.update(view[end:])
    return digest.hexdigest().encode()


def seal(content: bytearray) -> None:
    """Fill in the blank checksum of the header, which is the first in the file."""
    end = content.index(BLANK_CHECKSUM.encode()) + len(BLANK_CHECKSUM)
    content[end - 64 : end] = _hash_around(content, end - 64, end)


def origin_of(content: bytes) -> Origin:
    content = content.replace(b"\r\n", b"\n")
    if not (found := _CHECKSUM.search(content)):
        return Origin.FOREIGN
    # Line ends are no edit, not even one added or dropped at the very end.
    if content[-1:] != b"\n" or content[-2:] == b"\n\n":
        content = content.rstrip(b"\n") + b"\n"
    return Origin.BUILT if _hash_around(content, *found.span(1)) == found[1] else Origin.EDITED
