"""A store on disk, as a cache of a built file.

Oxigraph allows no reader beside a writer. So each build writes a new generation into the folder
and then names it in the marker file; a generation is never written to again. A reader pins its
generation with a lock file, and a build removes only old generations that nobody has pinned.
"""

import gzip
import json
import os
import shutil
import tempfile
import uuid
import weakref
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pyoxigraph as ox

from ontogen.errors import InputError, OutputError
from ontogen.files import replacing
from ontogen.inventory import Inventory, is_whole, take_inventory
from ontogen.rdf.formats import format_of
from ontogen.rdf.text_index import build_text_index

MARKER = "ontogen-store.json"
_TEXT_INDEX = "texts"
_WRITER_LOCK = "ontogen-store.lock"
_GENERATION = "generation-"
_LAYOUT = 1
_OPENING_ATTEMPTS = 5
# A larger store opens at once too: only its sizes are compared, and Oxigraph checks what it reads.
_LARGEST_CHECKED_IN_FULL = 200_000_000


class _Generation(NamedTuple):
    """Version 1 took no inventory."""

    folder: Path
    files: Inventory | None
    origin: str
    built: object


def check_store_folder(folder: Path) -> None:
    try:
        entries = {entry.name for entry in folder.iterdir()}
    except FileNotFoundError:
        return
    except OSError as error:
        raise OutputError(f"Cannot use {folder} as a store: {error.strerror}.") from error
    if entries and not entries & {MARKER, _WRITER_LOCK}:
        raise OutputError(
            f"{folder} exists and is not a store of ontogen's. Give --store a new or empty folder."
        )


def write_store(built: Path, folder: Path) -> None:
    try:
        with staged_store(built.read_bytes(), built.suffix, folder):
            pass
    except SyntaxError as error:
        raise InputError(f"{built} is not valid {format_of(built).name}: {error.msg}") from error
    except OSError as error:
        raise InputError(f"Cannot read {built}: {error.strerror}.") from error


@contextmanager
def staged_store(
    content: bytes, suffix: str, folder: Path, origin: str = "", built: Path | None = None
) -> Iterator[None]:
    """Write a generation, which becomes the current one once the block has succeeded.

    `origin` marks the store as the index of a file that is at hand, and may be anybody's.
    `built` is where the content lies as a file.
    """
    from filelock import FileLock

    generation = folder / f"{_GENERATION}{uuid.uuid4().hex[:12]}"
    try:
        check_store_folder(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _WRITER_LOCK):
            try:
                _write_generation(content, suffix, generation, is_index=bool(origin))
                marker = {"layout": _LAYOUT, "generation": generation.name, "origin": origin}
                marker["built"] = built and _way_to(built, folder)
                with replacing(folder / MARKER) as draft:
                    draft.write_text(json.dumps({**marker, "files": take_inventory(generation)}))
                    yield
            except BaseException:
                shutil.rmtree(generation, ignore_errors=True)
                raise
            for old in folder.glob(f"{_GENERATION}*"):
                if old != generation and not _is_pinned(old):
                    shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        cause = error.strerror or error
        raise OutputError(f"Cannot write the store {folder}: {cause}.") from error


def _way_to(file: Path, folder: Path) -> str | None:
    """None on Windows between two drives."""
    try:
        return os.path.relpath(file.parent.resolve() / file.name, folder.resolve())
    except ValueError:
        return None


def _write_generation(content: bytes, suffix: str, generation: Path, is_index: bool) -> None:
    generation.mkdir()
    if not is_index:
        # A store that a later Oxigraph cannot open is made again from this copy.
        (generation / f"ontology{suffix}.gz").write_bytes(gzip.compress(content, compresslevel=1))
    store = ox.Store(generation / "oxigraph")
    store.bulk_load(content, format_of(Path(f"ontology{suffix}")), lenient=not is_index)
    store.optimize()
    (generation / _TEXT_INDEX).write_bytes(build_text_index(store))
    store.flush()


def _is_pinned(generation: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        for pin in generation.glob("reader-*"):
            with FileLock(pin, timeout=0):
                pass
    except Timeout:
        return True
    return False


def _pin(generation: Path, reader: object) -> None:
    """Keep the generation for as long as `reader` lives. A read-only folder needs no pin."""
    from filelock import FileLock

    with suppress(OSError):
        with tempfile.NamedTemporaryFile(prefix="reader-", dir=generation, delete=False) as file:
            lock = FileLock(file.name, thread_local=False)
        lock.acquire()

        def unpin() -> None:
            lock.release()
            with suppress(OSError):
                Path(file.name).unlink()

        weakref.finalize(reader, unpin)


def _current_generation(folder: Path) -> _Generation:
    try:
        marker = json.loads((folder / MARKER).read_bytes())
        if marker["layout"] > _LAYOUT:
            raise InputError(f"The store {folder} is from a newer ontogen. Upgrade to open it.")
        generation = folder / Path(marker["generation"]).name
        files, origin, built = marker.get("files"), marker.get("origin", ""), marker.get("built")
        return _Generation(generation, files, origin, built)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{folder} is not a store of ontogen's, or is damaged. Name a built file, or make "
            f"a store with `ontogen build SPEC --store {folder}`."
        ) from error


def file_built_with(folder: Path) -> Path | None:
    with suppress(InputError):
        if isinstance(way := _current_generation(folder).built, str):
            return folder / way
    return None


def open_store(folder: Path, reader: object, origin: str = "") -> tuple[ox.Store, Path | None]:
    """Open the current generation, which stays as it is for as long as `reader` lives.

    Also return its text index, if that is known to be whole.
    """
    for _ in range(_OPENING_ATTEMPTS):
        generation = _current_generation(folder)
        if origin not in ("", generation.origin):
            break
        _pin(generation.folder, reader)
        store = _opened(generation)
        # Otherwise a build may have begun to remove the generation before it was pinned.
        if _current_generation(folder) == generation:
            if store is not None:
                return store, generation.folder / _TEXT_INDEX if generation.files else None
            _rebuild(generation.folder)
    raise InputError(f"Cannot open the store {folder}. Build again with --store {folder}.")


def _opened(generation: _Generation) -> ox.Store | None:
    """None if it is damaged. The compressed copy is not needed as long as the rest is whole."""
    try:
        files = {name: file for name, file in (generation.files or {}).items() if _is_read(name)}
        small = sum(size for size, _ in files.values()) <= _LARGEST_CHECKED_IN_FULL
        if not is_whole(generation.folder, files, small):
            return None
        store = ox.Store.read_only(str(generation.folder / "oxigraph"))
        return store if next(iter(store), None) else None
    except (OSError, RuntimeError, ValueError, TypeError, AttributeError):
        return None


def _is_read(name: str) -> bool:
    return not name.endswith(".gz") and not name.startswith("oxigraph/LO")


def _rebuild(generation: Path) -> None:
    try:
        [copy] = generation.glob("ontology.*.gz")
        if not (content := gzip.decompress(copy.read_bytes())):
            raise EOFError(copy)
        with staged_store(content, copy.with_suffix("").suffix, generation.parent):
            pass
    except (OSError, ValueError, EOFError, SyntaxError, zlib.error, OutputError) as error:
        raise InputError(
            f"The store {generation.parent} is damaged. It is only a cache of the built file: "
            f"query that file, or build again with --store {generation.parent}."
        ) from error
