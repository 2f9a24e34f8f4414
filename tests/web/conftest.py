"""One browser and one server for all of the page's tests."""

import pytest
from playwright.sync_api import expect, sync_playwright

from serving import Server
from web.staging import HOST, launch, viewport

# Long enough for a machine that is busy with other tests.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def chromium():
    # Not for the session: while Playwright runs, no other test could start an event loop.
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    flags = ["--bot-delay", "0", "--away-after", "600", "--no-rate-limits"]
    with Server(tmp_path_factory.mktemp("web"), *flags) as running:
        yield running


@pytest.fixture
def url(server):
    return f"http://{HOST}:{server.port}"


@pytest.fixture
def errors():
    """What the pages' consoles reported. A test that expects an error takes it out."""
    reported = []
    yield reported
    assert reported == []


@pytest.fixture
def device(chromium, errors):
    """Opens a page in a browser of its own, as another person's device would."""
    contexts = []

    def open_page(size="phone", **options):
        options = {"viewport": viewport(size), "reduced_motion": "reduce", **options}
        contexts.append(chromium.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(error.stack))
        return page

    yield open_page
    for context in contexts:
        context.close()
