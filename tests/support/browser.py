"""Real browsers, for the tests that need one."""

import os
import shutil
from contextlib import contextmanager

import pytest

IS_FIREFOX = os.environ.get("HITBOX_BROWSER") == "firefox"
OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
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
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if IS_FIREFOX:
            path = shutil.which("firefox-esr") or shutil.which("firefox")
            assert path, "HITBOX_BROWSER=firefox, but no Firefox is on PATH"
            options = {"channel": "moz-firefox", "firefox_user_prefs": OFFLINE}
            yield playwright.firefox.launch(executable_path=path, **options)
        else:
            yield playwright.chromium.launch(executable_path=chromium_path())


def download(page, action):
    """The name and the text of the file that the action makes the page save."""
    with page.expect_download() as started:
        action()
    name, file = started.value.suggested_filename, started.value.path()
    if IS_FIREFOX:  # it saves under the file's own name, where Playwright does not look
        file = file.with_name(name)
    text = file.read_text("utf-8-sig")
    file.unlink()
    return name, text
