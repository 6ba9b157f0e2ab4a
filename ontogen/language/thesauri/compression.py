"""Large thesauri are published compressed, and are read as they come."""

import bz2
import gzip
import lzma
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def open_bytes(path: Path) -> IO[bytes]:
    stream: IO[bytes] = _OPENERS.get(path.suffix.lower(), open)(path, "rb")
    return stream


def format_suffix(path: Path) -> str:
    """The extension that tells the format: `.xml` for `odenet.xml.gz`."""
    name = Path(path.stem) if path.suffix.lower() in _OPENERS else path
    return name.suffix.lower()
