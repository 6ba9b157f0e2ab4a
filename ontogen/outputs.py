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
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ontogen.checksum import Origin, is_ontology, origin_of, sealed, with_plain_line_ends
from ontogen.errors import OutputError
from ontogen.files import OWN_FOLDER, make_own_folder, replacing

_RECEIPTS = "written"
_BUILT_FROM = b"a build's input"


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
        if is_ontology(present):
            raise OutputError(f"{self.path} is a built ontology. Choose another name.")
        if present and with_plain_line_ends(present) == with_plain_line_ends(content):
            # Nothing would be lost, whoever wrote it.
            with replacing(self.path) as draft:
                draft.write_bytes(content)
        else:
            with self.replacing() as draft:
                draft.write_bytes(content)
        # Without a receipt the next run asks for --force, which is safe.
        with suppress(OSError):
            _receipt(self.path, present or _BUILT_FROM).unlink(missing_ok=True)
            if not with_checksum:
                _leave_receipt(self.path, content)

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
            content = path.read_bytes()
            for source in self.inputs:
                self._refuse_to_replace(source, content)
            return content
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            raise OutputError(f"Cannot write {path}: {error.strerror}.") from error

    def _refuse_to_replace(self, source: Input, present: bytes) -> None:
        if source is None:
            return
        file = source if isinstance(source, Path) else source.source
        if os.path.exists(file) and self.path.samefile(file):  # noqa: PTH110, it never raises
            raise OutputError(f"Writing {self.path} would replace an input. Choose another name.")
        if not isinstance(source, Path):
            names = {self.path.name.casefold(), self.path.resolve().name.casefold()}
            documents = {Path(document).name.casefold() for document in source.documents}
            # A result of ontogen's with that name is a reply in another folder.
            is_namesake = names & documents and not _is_own(self.path, present)
            if is_namesake or _has_receipt(self.path, _BUILT_FROM):
                raise OutputError(
                    f"{self.path} has the name of the specification of an ontology. "
                    "Choose another name."
                )

    def _needs_backup(self, present: bytes) -> bool:
        if not present or _is_own(self.path, present):
            return False
        if self.force:
            return True
        if origin_of(present) is Origin.EDITED:
            cause = f"has been edited since ontogen wrote it. {self.if_edited}".strip()
        else:
            cause = (
                "was not written by ontogen or has been changed since, so it may hold somebody's "
                "work."
            )
        raise OutputError(
            f"{self.path} {cause} Write to another file, or pass --force, which keeps a backup."
        )


def protect_specifications(files: Iterable[Path], documents: Collection[str]) -> None:
    """Mark those inputs of a build that the rule would not know for such.

    They are ontogen's own results, and tables whose rows name other documents as their source.
    """
    for file in files:
        with suppress(OSError):
            if file.name not in documents or _is_own(file, file.read_bytes()):
                _leave_receipt(file, _BUILT_FROM)


def _is_own(file: Path, content: bytes) -> bool:
    return origin_of(content) is Origin.BUILT or _has_receipt(file, content)


def _receipt(file: Path, content: bytes) -> Path:
    """An empty file, whose name reveals nothing of the content."""
    file = Path(os.path.realpath(file))
    named = os.fsencode(file.name.casefold()) + b"\0" + with_plain_line_ends(content)
    return file.parent / OWN_FOLDER / _RECEIPTS / hashlib.sha256(named).hexdigest()[:32]


def _leave_receipt(file: Path, content: bytes) -> None:
    receipt = _receipt(file, content)
    make_own_folder(receipt.parent)
    if not os.path.lexists(receipt):
        receipt.touch()


def _has_receipt(file: Path, content: bytes) -> bool:
    return os.path.lexists(_receipt(file, content))


def free_backup_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.backup-{n}{path.suffix}") for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))
