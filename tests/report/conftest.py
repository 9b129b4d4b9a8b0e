import pytest

from support.browser import page_browser


@pytest.fixture(scope="module")
def browser():
    with page_browser() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Open a folder's report from disk. A console error or a request beyond it fails the test."""
    pages, faults = [], []

    def open_report(folder, link="", size=(1400, 900), **options):
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        pages.append(page)
        own = (f"{folder.as_uri()}/", "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(f"{folder.as_uri()}/report.html{link}")
        return page

    yield open_report
    for page in pages:
        page.close()
    assert not faults
