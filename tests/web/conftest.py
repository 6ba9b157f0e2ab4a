import threading
import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from ontogen.options import ServeOptions
from ontogen.web.server import create_app, create_server, listen

# The first visit of a page may load a model.
expect.set_options(timeout=30_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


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


@pytest.fixture(scope="module")
def browser(require):
    with sync_playwright() as playwright:
        path = require("chromium", "chromium")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, address):
    """Fails the test if a page opens a dialog, logs an error or loads anything from elsewhere."""
    page = browser.new_page(base_url=address)
    trouble = []
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda log: "status of 400" in log.text or trouble.append(log.text))
    page.on("request", lambda sent: sent.url.startswith(address) or trouble.append(sent.url))
    yield page
    page.close()
    assert not trouble
