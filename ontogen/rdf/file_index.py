"""A store in the cache beside a large built file, so that only the first question loads it."""

import hashlib
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox

from ontogen.cache import cache_path, is_allowed, prepare_cache_folder
from ontogen.errors import OntogenError
from ontogen.rdf.formats import format_of
from ontogen.rdf.store_folder import open_store, staged_store

# About 1,000 requirements. A smaller file loads in the time that Python takes to start.
_SMALLEST_INDEXED = 3_000_000


def open_indexed(file: Path, reader: object) -> tuple[ox.Store, Path | None] | None:
    """Like `open_store`. None means that the file has to be loaded, which also words any fault."""
    with suppress(OSError, ValueError, SyntaxError, OntogenError):
        format_of(file)
        if not is_allowed() or file.stat().st_size < _SMALLEST_INDEXED:
            return None
        # As one of the build's shelves, it goes with the texts that a build no longer has.
        folder = cache_path(file, "build-store")
        # A clone has another inode, so no store that came with it is ever opened.
        place = str(prepare_cache_folder(file).stat().st_ino)
        if any(path.is_symlink() for path in folder.glob("*")):
            return None
        with suppress(OntogenError), file.open("rb") as opened:
            digest = hashlib.file_digest(opened, "sha256")
            return open_store(folder, reader, f"{place}-{digest.hexdigest()}")
        content = file.read_bytes()
        origin = f"{place}-{hashlib.sha256(content).hexdigest()}"
        with staged_store(content, file.suffix, folder, origin):
            pass
        return open_store(folder, reader, origin)
    return None
