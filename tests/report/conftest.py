"""Opens the page of a repository in a real Chromium and a real Firefox."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.report.browsers import BROWSERS, launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package", params=BROWSERS)
def browser(request):
    with sync_playwright() as playwright:
        launched = launch(playwright, request.param)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Writes a repository's page and opens it. The test fails if the page asks for anything or reports an error."""
    pages, complaints = [], []
    file = tmp_path / "why.html"

    def opened(repo, address="", *, arguments=(), width=1200, **options):
        repo.why("report", "-o", file, *arguments)
        page = browser.new_page(viewport={"width": width, "height": 700}, **options)
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or complaints.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto(file.as_uri() + address)
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert complaints == []
