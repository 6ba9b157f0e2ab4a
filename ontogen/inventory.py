"""The sizes and checksums of a folder's files, by which damage to it is noticed."""

import zlib
from pathlib import Path

Inventory = dict[str, list[int]]

_BLOCK = 1 << 20


def take_inventory(folder: Path) -> Inventory:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.relative_to(folder).as_posix(): [path.stat().st_size, _checksum(path)]
        for path in files
    }


def is_whole(folder: Path, inventory: Inventory, thoroughly: bool) -> bool:
    """Compare the sizes, and `thoroughly` the contents too."""
    try:
        return all(
            (folder / name).stat().st_size == size
            and (not thoroughly or _checksum(folder / name) == checksum)
            for name, (size, checksum) in inventory.items()
        )
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            checksum = zlib.crc32(block, checksum)
    return checksum
