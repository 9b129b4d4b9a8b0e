"""Real browsers, for the tests that need one."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

IS_FIREFOX = os.environ.get("HITBOX_BROWSER") == "firefox"
FIREFOX_DOWNLOADS = Path(tempfile.gettempdir()) / f"hitbox-downloads-{os.getpid()}"
FIREFOX_SETTINGS = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.download.alwaysOpenPanel": False,  # it would take the focus
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    # Whatever else Firefox would fetch finds no host. The pages are files, and need none.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}


def chromium_path():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if not found:
        pytest.skip("no Chromium on PATH: install it to run the browser tests")
    return found


@contextmanager
def page_browser():
    """The browser for hitbox's own pages: Chromium, or with HITBOX_BROWSER=firefox, Firefox."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # on a busy machine, loading Plotly can take the default 5 s
    with sync_playwright() as playwright:
        if IS_FIREFOX:
            path = shutil.which("firefox-esr") or shutil.which("firefox")
            assert path, "HITBOX_BROWSER=firefox, but no Firefox is on PATH"
            options = {"channel": "moz-firefox", "firefox_user_prefs": FIREFOX_SETTINGS}
            FIREFOX_DOWNLOADS.mkdir(exist_ok=True)
            options["downloads_path"] = FIREFOX_DOWNLOADS
            yield playwright.firefox.launch(executable_path=path, **options)
            shutil.rmtree(FIREFOX_DOWNLOADS)
        else:
            options = {"args": ["--disable-smooth-scrolling"]}  # a scroll ends before the next key
            yield playwright.chromium.launch(executable_path=chromium_path(), **options)


def download(page, action):
    """The name and the text of the file that the action makes the page save."""
    if IS_FIREFOX:
        action()
        return _next_file(page)
    with page.expect_download() as started:
        action()
    return started.value.suggested_filename, started.value.path().read_text("utf-8-sig")


def _next_file(page):
    """Playwright misses some of Firefox's downloads, so this watches their folder."""
    for _ in range(300):
        page.wait_for_timeout(100)
        for file in FIREFOX_DOWNLOADS.iterdir():
            if file.suffix != ".part" and (text := file.read_text("utf-8-sig")):
                file.unlink()
                return file.name, text
    raise AssertionError("Firefox saved no file")
