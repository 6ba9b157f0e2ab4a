"""What a build keeps for the next one, in ontogen's own folder beside the output.

It holds the user's text, so it lies nowhere else. It may come with a cloned repository, so it is
plain data. Whatever is wrong with it only costs time: it is then ignored and written anew.
"""

import hashlib
import os
import platform
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ontogen.bundled import ONTOLOGIES
from ontogen.errors import OutputError
from ontogen.files import OWN_FOLDER, make_own_folder, replacing

Results = dict[str, bytes]

NO_CACHE_VARIABLE = "ONTOGEN_NO_CACHE"
_DIGEST_SIZE = 32
_BUILD = "build"


class Shelf:
    """Results of one kind, by text. It keeps only those that its latest user asked for."""

    def __init__(
        self, key: bytes = b"", stored: Results | None = None, borrowed: Results | None = None
    ) -> None:
        self.key, self._stored, self._borrowed = key, stored or {}, borrowed or {}
        self.used: Results = {}
        self.misses = 0

    def get(self, text: str) -> bytes | None:
        if text in self._borrowed:
            return self._borrowed[text]
        if (found := self._stored.get(text)) is not None:
            self.used[text] = found
        return found

    def put(self, text: str, result: bytes) -> None:
        self.used[text] = result
        self.misses += 1

    def keep_unused(self) -> None:
        self.used = self._stored | self.used

    @property
    def changed(self) -> bool:
        return self.used != self._stored


class Cache:
    """The cache of one built file or store. Without one, it keeps nothing.

    Each `user`, which is a command, has shelves of its own and may also read the build's. Those
    of a store lie beside the file that was `built` with it.
    """

    def __init__(
        self, output: Path | None = None, user: str = _BUILD, built: Path | None = None
    ) -> None:
        self._user, self._built = user, built
        # A store may be given as `.` or `..`, which are no names.
        self._output = Path(os.path.abspath(output)) if output and is_allowed() else None  # noqa: PTH100
        self._shelves: dict[Path, Shelf] = {}
        self._keeps_unused = False

    def shelf(self, name: str, *depends_on: str) -> Shelf:
        """`depends_on` is all that the results depend on, besides the text and the program."""
        if self._output is None:
            return Shelf()
        path = cache_path(self._output, f"{self._user}-{name}")
        if path not in self._shelves:
            key = repr((name, depends_on)).encode() + _program()
            of_build = cache_path(self._built or self._output, f"{_BUILD}-{name}")
            borrowed = {} if path == of_build else _read(of_build, key)
            self._shelves[path] = Shelf(key, _read(path, key), borrowed)
        return self._shelves[path]

    @property
    def is_warm(self) -> bool:
        """Whether most of what has been asked for so far was there."""
        shelves = list(self._shelves.values())
        return 2 * sum(shelf.misses for shelf in shelves) < sum(len(s.used) for s in shelves)

    def keep_unused(self) -> None:
        """For a build of the same texts as the last, from which nothing can have gone stale."""
        self._keeps_unused = True

    def save(self) -> None:
        if self._output is None:
            return
        with suppress(OSError, OutputError, UnicodeError):
            folder = prepare_cache_folder(self._output)
            for path in folder.iterdir():
                is_own = path.stem == self._output.name and path.suffix.startswith(
                    f".{self._user}-"
                )
                if is_own and path not in self._shelves and not self._keeps_unused:
                    _remove(path)
            for path, shelf in self._shelves.items():
                if self._keeps_unused:
                    shelf.keep_unused()
                if shelf.changed:
                    _write(path, shelf)


def is_allowed() -> bool:
    return not os.environ.get(NO_CACHE_VARIABLE)


def cache_path(file: Path, name: str) -> Path:
    return file.parent / OWN_FOLDER / "cache" / f"{file.name}.{name}"


def prepare_cache_folder(file: Path) -> Path:
    """Make the folder, and clear it of links and of what belongs to files that are gone."""
    folder = cache_path(file, "").parent
    make_own_folder(folder, mode=0o700)
    for path in folder.iterdir():
        is_draft = path.suffix == ".tmp"
        if path.is_symlink() or not (is_draft or (file.parent / path.stem).exists()):
            _remove(path)
    return folder


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _read(path: Path, key: bytes) -> Results:
    import msgspec

    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        if path.is_file() and not path.is_symlink():
            content = memoryview(path.read_bytes())
            if content[:_DIGEST_SIZE] == _digest(key, content[_DIGEST_SIZE:]):
                return msgspec.msgpack.decode(content[_DIGEST_SIZE:], type=Results)
    return {}


def _write(path: Path, shelf: Shelf) -> None:
    import msgspec

    content = msgspec.msgpack.encode(shelf.used)
    if not path.is_file():
        _remove(path)
    with replacing(path) as draft, draft.open("wb") as file:
        file.writelines((_digest(shelf.key, content), content))


def _digest(key: bytes, content: bytes | memoryview) -> bytes:
    """One hash tells both a damaged shelf and one that was made in another way."""
    digest = hashlib.sha256(key)
    digest.update(content)
    return digest.digest()


@cache
def _program() -> bytes:
    """A hash of ontogen's code and data, the libraries' versions and the kind of processor."""
    import numpy as np

    libraries = sorted(
        found.name for folder in sys.path if folder for found in Path(folder).glob("*.dist-info")
    )
    processor = platform.machine(), np.show_config("dicts").get("SIMD Extensions")
    digest = hashlib.sha256(repr((sys.version, sys.platform, processor, libraries)).encode())
    for path in _program_files():
        digest.update(os.fsencode(path.name) + hashlib.sha256(path.read_bytes()).digest())
    return digest.digest()


def _program_files() -> Iterator[Path]:
    for root in (Path(__file__).parent, ONTOLOGIES):
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            yield from (Path(folder, name) for name in sorted(names))
