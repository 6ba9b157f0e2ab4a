"""Puts the endpoint and the explorer together, and runs them."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ontogen.edits.file import load_edits
from ontogen.errors import InputError, OntogenError
from ontogen.options import ServeOptions
from ontogen.web.bodies import LARGEST_BODY
from ontogen.web.endpoint import sparql
from ontogen.web.explorer.routes import ROUTES
from ontogen.web.explorer.visit import error_page
from ontogen.web.guard import Guard, is_loopback
from ontogen.web.snapshots import Snapshots

_SHORTEST_TOKEN = 16


def create_app(source: Path, options: ServeOptions) -> Starlette:
    _check(options)
    snapshots = Snapshots(source, options)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        snapshots.close()

    cors = Middleware(
        CORSMiddleware,
        allow_origins=options.allowed_origins,
        allow_methods=("GET", "POST"),
        allow_headers=("Authorization",),
    )
    app = Starlette(
        routes=[
            Route("/sparql", sparql, methods=("GET", "POST", "OPTIONS"), middleware=[cors]),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
            *ROUTES,
        ],
        middleware=[Middleware(Guard, options)],
        exception_handlers={HTTPException: error_page, OntogenError: error_page},
        lifespan=lifespan,
    )
    app.state.snapshots, app.state.options = snapshots, options
    return app


def _check(options: ServeOptions) -> None:
    if not is_loopback(options.host) and len(options.token or "") < _SHORTEST_TOKEN:
        raise InputError(
            f"Listening on {options.host} opens the specification to the network, so it needs a "
            f"token of at least {_SHORTEST_TOKEN} characters. Set ONTOGEN_TOKEN, or pass --token."
        )
    for origin in options.allowed_origins:
        parts = urlsplit(origin)
        if not parts.netloc or origin != f"{parts.scheme}://{parts.netloc.lower()}":
            raise InputError(
                f"--allow-origin {origin}: name one origin, as in https://example.org."
            )
    if options.edits and options.edits.exists():
        load_edits(options.edits)
    elif options.edits and not options.edits.resolve().parent.is_dir():
        raise InputError(f"The folder of the edits file {options.edits} does not exist.")


def listen(options: ServeOptions) -> socket.socket:
    family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
    try:
        listener = socket.create_server((options.host, options.port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {options.host}, port {options.port}: {error.strerror}. "
            "Choose another with --port."
        ) from error
    # Connections inherit this; without it a short answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def create_server(app: Starlette) -> uvicorn.Server:
    configuration = uvicorn.Config(
        app,
        http="h11",
        ws="none",
        log_level="warning",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
        h11_max_incomplete_event_size=LARGEST_BODY,
    )
    return uvicorn.Server(configuration)


def run_server(source: Path, options: ServeOptions, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the address once the ontology is loaded."""
    app = create_app(source, options)
    with listen(options) as listener:
        host = f"[{options.host}]" if ":" in options.host else options.host
        announce(f"http://{host}:{listener.getsockname()[1]}/")
        create_server(app).run([listener])
