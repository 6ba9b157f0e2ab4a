"""Replacing a file so that a failure leaves the old one whole, and ontogen's own folder."""

import errno
import os
import platform
import re
import shutil
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ontogen.errors import OutputError

OWN_FOLDER = ".ontogen"
_MACHINE = f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"
_DRAFT = re.compile(r"\.ontogen-(?P<machine>\w{8})-(?P<process>\d{1,9})-\w{8}\.tmp")
# No draft is written for this long, so one from another machine has then been abandoned.
_ABANDONED_SECONDS = 3600


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` once the block has succeeded."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".ontogen-{_MACHINE}-{os.getpid()}-{uuid.uuid4().hex[:8]}.tmp")
    try:
        if target.is_symlink():
            raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(target)
        try:
            draft.touch()
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except PermissionError as error:
        raise OutputError(
            f"Cannot write {path}: it is locked or read-only. If it is open in Excel or another "
            "program, close it there; otherwise choose another path."
        ) from error
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}.") from error


def _remove_abandoned_drafts(target: Path) -> None:
    """A process that is killed cannot remove its own."""
    from_version_1 = re.compile(rf"\.{re.escape(target.name)}\.[0-9a-f]{{8}}\.tmp")
    for draft in target.parent.glob(".*.tmp"):
        if ours := _DRAFT.fullmatch(draft.name) or from_version_1.fullmatch(draft.name):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS or _has_ended(ours):
                    draft.unlink()


def _has_ended(writer: re.Match[str]) -> bool:
    import psutil

    is_here = writer.groupdict().get("machine") == _MACHINE
    return is_here and not psutil.pid_exists(int(writer["process"]))


def make_own_folder(folder: Path, mode: int = 0o777) -> None:
    """Make a folder directly inside an `OWN_FOLDER`, which ignores itself in git.

    A cloned repository may have a link there, which would lead the user's text elsewhere.
    """
    if folder.is_symlink() or folder.parent.is_symlink():
        raise OSError(errno.ELOOP, "It is a symbolic link", str(folder))
    folder.mkdir(mode, parents=True, exist_ok=True)
    if not os.path.lexists(ignored := folder.parent / ".gitignore"):
        ignored.write_text("# Written by ontogen. It is safe to delete this folder.\n*\n", "utf-8")
