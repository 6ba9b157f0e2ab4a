"""The ontology being served. Each request sees one whole build, and a rebuild is picked up."""

import logging
import shutil
import tempfile
import threading
import weakref
from functools import partial
from pathlib import Path

from ontogen.errors import InputError, OntogenError
from ontogen.options import ServeOptions
from ontogen.rdf.formats import format_of
from ontogen.rdf.store import Store
from ontogen.rdf.store_folder import MARKER, write_store
from ontogen.web.explorer.catalogue import Catalogue
from ontogen.web.explorer.review import Review
from ontogen.web.query_pool import QueryPool

# Each worker holds its own copy of a file in memory. A larger file becomes a store that all share.
_LARGEST_IN_MEMORY = 80_000_000
_RELOAD_PATIENCE_SECONDS = 5

_log = logging.getLogger("ontogen")


class Snapshot:
    """One build. Its workers and its private copy go when the last request lets go of it."""

    def __init__(self, source: Path, options: ServeOptions) -> None:
        folder = Path(tempfile.mkdtemp(prefix="ontogen-"))
        pools: list[QueryPool] = []
        self.close = weakref.finalize(self, _clean_up, pools, folder)
        frozen = source
        try:
            frozen = source if source.is_dir() else _freeze(source, folder)
            self.pool = QueryPool(partial(Store, frozen, copy_of=source), options)
            pools.append(self.pool)
            self.catalogue = Catalogue(Store(frozen, copy_of=source), source.name, self.pool)
            self.review = Review(self.catalogue, options.edits)
        except OntogenError as error:
            self.close()
            raise InputError(str(error).replace(str(frozen), str(source))) from error


def _freeze(source: Path, folder: Path) -> Path:
    format_of(source)
    try:
        if source.stat().st_size <= _LARGEST_IN_MEMORY:
            return Path(shutil.copyfile(source, folder / source.name))
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from error
    write_store(source, folder)
    return folder


def _clean_up(pools: list[QueryPool], folder: Path) -> None:
    for pool in pools:
        pool.close()
    shutil.rmtree(folder, ignore_errors=True)


class Snapshots:
    def __init__(self, source: Path, options: ServeOptions) -> None:
        self._source, self._options = source, options
        self._lock = threading.Lock()
        self._loader: threading.Thread | None = None
        self._seen = self._stamp()
        self._current = Snapshot(source, options)
        self._all = weakref.WeakSet([self._current])

    def current(self) -> Snapshot:
        """A request that notices a rebuild waits briefly for it; meanwhile the old one answers."""
        with self._lock:
            stamp = self._stamp()
            if stamp in (None, self._seen) or self._loader:
                return self._current
            self._seen = stamp
            loader = self._loader = threading.Thread(target=self._reload, daemon=True)
            loader.start()
        loader.join(_RELOAD_PATIENCE_SECONDS)
        return self._current

    def close(self) -> None:
        for snapshot in list(self._all):
            snapshot.close()

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            status = (self._source / MARKER if self._source.is_dir() else self._source).stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _reload(self) -> None:
        try:
            self._current = Snapshot(self._source, self._options)
            self._all.add(self._current)
        except OntogenError as error:
            _log.warning("Still serving the previous build. %s", error)
        finally:
            self._loader = None
