"""Takes typed results from the cache, and works out those that are not in it.

A new result is packed and unpacked like a cached one, so the two cannot differ. One that belies
its annotations is used as it is and never cached.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec

from ontogen.cache import Shelf

Result = TypeVar("Result")


def packed(value: object) -> bytes:
    """Empty if the value is not plain data."""
    try:
        return msgspec.msgpack.encode(value, enc_hook=_from_numpy)
    except (AttributeError, TypeError, ValueError, OverflowError, RecursionError):
        return b""


def unpacked(content: bytes | None, kind: type[Result]) -> Result | None:
    try:
        return _decoder(kind).decode(content) if content else None  # type: ignore[arg-type]
    except (msgspec.DecodeError, RecursionError):
        return None


def for_each(
    shelf: Shelf,
    kind: type[Result],
    keys: Sequence[str],
    work_out: Callable[[list[int]], Iterable[Result]],
) -> list[Result]:
    """A result for each key. `work_out` gets the places of the keys that have none yet."""
    results: list[Any] = [unpacked(shelf.get(key), kind) for key in keys]
    if missing := [place for place, result in enumerate(results) if result is None]:
        for place, result in zip(missing, work_out(missing), strict=True):
            shelf.put(keys[place], content := packed(result))
            results[place] = unpacked(content, kind) or result
    return results


@cache
def _decoder(kind: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)


def _from_numpy(number: Any) -> object:
    return number.item()
