"""Writes ZIP archives whose bytes depend on their content alone."""

import copy
import io
import zipfile
from collections.abc import Mapping


def zipped(members: Mapping[str, bytes], original: zipfile.ZipFile | None = None) -> bytes:
    """With `original`, the members replace those of their names and all others are kept."""
    entries = original.infolist() if original else map(_entry, members)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for entry in entries:
            name = entry.filename
            data = original.read(entry) if original and name not in members else members[name]
            archive.writestr(copy.copy(entry), data)
    return content.getvalue()


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return entry
