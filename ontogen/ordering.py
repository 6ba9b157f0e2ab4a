"""The order in which people expect identifiers."""

import re


def natural_order(identifier: str) -> tuple[str, ...]:
    """A sort key that puts R-2 before R-10."""
    return tuple(
        piece.zfill(20) if piece.isdecimal() else piece
        for piece in re.split(r"(\d+)", identifier.casefold())
    )
