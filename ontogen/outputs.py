"""The one rule for every file that a command writes.

It replaces only what ontogen wrote and nobody has changed since, and never an input. Anything
else is refused or, with `force`, kept as a backup. A file shows that it is ontogen's by the
checksum inside it. CSV, JSON and PNG have no place for one, so they get a receipt beside them.
"""

from __future__ import annotations

import hashlib
import itertools
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ontogen.checksum import Origin, origin_of, sealed, with_plain_line_ends
from ontogen.errors import OutputError
from ontogen.files import OWN_FOLDER, make_own_folder, replacing

_RECEIPTS = "written"


class Built(Protocol):
    """An ontology. It knows the files that it was built from by their names alone."""

    source: Path

    @property
    def documents(self) -> Collection[str]: ...


Input = Path | Built | None


@dataclass(frozen=True)
class Output:
    """A file to write. `note` is told of a backup, and `if_edited` says how to keep changes."""

    path: Path
    inputs: Sequence[Input] = ()
    force: bool = False
    note: Callable[[str], object] = lambda _: None
    if_edited: str = ""

    @staticmethod
    def of(target: Output | str | os.PathLike[str]) -> Output:
        return target if isinstance(target, Output) else Output(Path(target))

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def __str__(self) -> str:
        return str(self.path)

    def check(self) -> None:
        """Refuse now, before long work, what writing would refuse."""
        self._needs_backup(self._present())

    def write(self, content: bytes) -> None:
        with_checksum = sealed(content, self.suffix)
        content = with_checksum or content
        present = self._present()
        if present and with_plain_line_ends(present) == with_plain_line_ends(content):
            # Nothing would be lost, whoever wrote it.
            with replacing(self.path) as draft:
                draft.write_bytes(content)
        else:
            with self.replacing() as draft:
                draft.write_bytes(content)
        # Without a receipt the next run asks for --force, which is safe.
        with suppress(OSError):
            if present:
                self._receipt(present).unlink(missing_ok=True)
            if not with_checksum:
                make_own_folder(self._receipt(content).parent)
                self._receipt(content).touch()

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """Yield a path for a file that seals itself and is too large to hold in memory."""
        with replacing(self.path) as draft:
            yield draft
            if self._needs_backup(self._present()):
                backup = free_backup_name(self.path)
                with replacing(backup) as copy:
                    shutil.copy2(self.path, copy)
                self.note(f"The previous {self.path.name} is kept as {backup}.")

    def _present(self) -> bytes:
        """What the path holds now, unless that may never be replaced."""
        path = self.path
        try:
            path.stat()
            if path.is_dir():
                raise OutputError(f"{path} is a folder. Name a file in it.")
            if not path.is_file():
                raise OutputError(f"{path} is no ordinary file. Choose another name.")
            for source in self.inputs:
                self._refuse_to_replace(source)
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            raise OutputError(f"Cannot write {path}: {error.strerror}.") from error

    def _refuse_to_replace(self, source: Input) -> None:
        if source is None:
            return
        file = source if isinstance(source, Path) else source.source
        if os.path.exists(file) and self.path.samefile(file):  # noqa: PTH110, it never raises
            raise OutputError(f"Writing {self.path} would replace an input. Choose another name.")
        if not isinstance(source, Path):
            names = {self.path.name.casefold(), self.path.resolve().name.casefold()}
            if names & {Path(document).name.casefold() for document in source.documents}:
                raise OutputError(
                    f"{self.path} has the name of the specification that {file} was built from. "
                    "Choose another name."
                )

    def _needs_backup(self, present: bytes) -> bool:
        if not present:
            return False
        origin = origin_of(present)
        if origin is Origin.BUILT or os.path.exists(self._receipt(present)):  # noqa: PTH110
            return False
        if self.force:
            return True
        if origin is Origin.EDITED:
            cause = f"has been edited since ontogen wrote it. {self.if_edited}".strip()
        else:
            cause = (
                "was not written by ontogen or has been changed since, so it may hold somebody's "
                "work."
            )
        raise OutputError(
            f"{self.path} {cause} Write to another file, or pass --force, which keeps a backup."
        )

    def _receipt(self, content: bytes) -> Path:
        """An empty file, whose name reveals nothing of the content."""
        path = self.path.resolve()
        named = os.fsencode(path.name.casefold()) + b"\0" + with_plain_line_ends(content)
        return path.parent / OWN_FOLDER / _RECEIPTS / hashlib.sha256(named).hexdigest()[:32]


def free_backup_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.backup-{n}{path.suffix}") for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))
