import threading
import time
from contextlib import ExitStack, contextmanager

import pytest

from ontogen.options import ServeOptions
from ontogen.web.server import create_app, create_server, listen


@contextmanager
def _running(source, options):
    server = create_server(create_app(source, options))
    # Whatever the options say, a test listens on loopback only.
    with listen(ServeOptions(port=0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def serve():
    """Start the real server on a free port, and return its address."""
    with ExitStack() as servers:
        yield lambda source, **options: servers.enter_context(
            _running(source, ServeOptions(**options))
        )
