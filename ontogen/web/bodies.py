"""Reads a request's body, up to a limit."""

from starlette.exceptions import HTTPException
from starlette.requests import Request

LARGEST_BODY = 1_000_000


async def read_body(request: Request) -> str:
    body = bytearray()
    async for block in request.stream():
        body += block
        if len(body) > LARGEST_BODY:
            raise HTTPException(413, f"A request may have at most {LARGEST_BODY:,} bytes.")
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise HTTPException(400, "The request's body must be UTF-8.") from error
