"""Decides who may talk to the server at all, since specifications are confidential."""

import base64
import ipaddress
import secrets
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ontogen.options import ServeOptions

_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; "
    "script-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(host)
    return None


class Guard:
    def __init__(self, app: ASGIApp, options: ServeOptions) -> None:
        self._app, self._options = app, options
        self._public = not is_loopback(options.host)
        own = (options.host, socket.gethostname()) if self._public else ()
        self._hosts = {name.lower() for name in (*own, *options.allowed_hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if not self._knows(headers.get("host", "")):
            return PlainTextResponse("Unknown Host header. See --allow-host.\n", 403)
        named = (
            scope["path"] == "/sparql" and headers.get("origin") in self._options.allowed_origins
        )
        followed_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        if _from_another_site(headers) and not (named or followed_link):
            return PlainTextResponse("Another site may not do this. See --allow-origin.\n", 403)
        preflight = named and scope["method"] == "OPTIONS"
        if (token := self._options.token) and not preflight and not _proves(headers, token):
            challenge = {"WWW-Authenticate": 'Basic realm="ontogen", charset="UTF-8"'}
            return PlainTextResponse("Give the token, as a password or a Bearer.\n", 401, challenge)
        return None

    def _knows(self, host_header: str) -> bool:
        """DNS rebinding needs a name, so a public server may be called by any address."""
        try:
            host = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        return is_loopback(host) or host in self._hosts or (self._public and bool(_address(host)))


def _from_another_site(headers: Headers) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


def _proves(headers: Headers, token: str) -> bool:
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    offered = credentials.strip().encode("latin-1")
    if scheme.lower() == "basic":
        try:
            offered = base64.b64decode(offered).partition(b":")[2]
        except ValueError:
            return False
    return secrets.compare_digest(offered, token.encode())
