"""Hands a table to the browser as a file."""

from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.responses import Response

_MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(name: str, kind: str, content: Callable[[str], bytes]) -> Response:
    """`content` gets the file's suffix. `name` is never the user's text."""
    if kind not in _MEDIA_TYPES:
        raise HTTPException(400, f"A download is one of {', '.join(_MEDIA_TYPES)}.")
    headers = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(content(f".{kind}"), headers=headers, media_type=_MEDIA_TYPES[kind])
