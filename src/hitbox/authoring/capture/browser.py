"""Starting Chromium for a recipe."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, Error, sync_playwright

from hitbox.authoring.capture.recipe import Recipe, host_and_port, saved_login
from hitbox.core.errors import RequestError, UsageError

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--disable-lcd-text",  # coloured fringes suit one kind of monitor, and no model
)
# A closed shadow root would keep its controls from the scene, and its secrets from the mask.
_OPEN_SHADOW_ROOTS = """{
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    return attach.call(this, { ...options, mode: "open" });
  };
}"""


@contextmanager
def open_browser(recipe: Recipe) -> Iterator[BrowserContext]:
    with sync_playwright() as playwright:
        on_path = next(filter(None, map(shutil.which, _PROGRAMS)), None)
        if not on_path and not Path(playwright.chromium.executable_path).exists():
            raise UsageError(
                "no Chromium was found: put `chromium` on PATH, "
                "or run `playwright install chromium`."
            )
        flags = [*_FLAGS, *(_isolating_flags(recipe) if recipe.isolate else ())]
        try:
            browser = playwright.chromium.launch(executable_path=on_path, args=flags)
        except Error as error:
            raise UsageError(
                f"{on_path or 'Chromium'} does not start ({cause(error)}): install it again."
            ) from None
        with browser:
            try:
                context = browser.new_context(
                    device_scale_factor=recipe.pixel_ratio,
                    storage_state=saved_login(recipe.login) if recipe.login else None,
                    locale="en-US",
                    timezone_id="UTC",
                    reduced_motion="reduce",
                    accept_downloads=False,
                )
            except Error as error:
                raise UsageError(
                    f"{recipe.login} cannot be used as a login ({cause(error)}): save it again."
                ) from None
            context.add_init_script(_OPEN_SHADOW_ROOTS)
            try:
                yield context
            except Error as error:
                raise RequestError(f"the browser failed ({cause(error)}): try again.") from None


def cause(error: Error) -> str:
    """Without the call log, which repeats what was typed, and without the URL."""
    first_line = error.message.partition("\n")[0]
    return first_line.split(": ", 1)[-1].partition(" at ")[0].rstrip(".")


def _isolating_flags(recipe: Recipe) -> list[str]:
    """At the resolver, which redirects, workers and WebSockets must pass as well."""
    urls = [urlsplit(page.url) for page in recipe.pages]
    allowed = sorted({host_and_port(url) for url in urls if url.hostname})
    rules = [*(f"MAP {server} {server}" for server in allowed), "MAP * ~NOTFOUND"]
    return [f"--host-resolver-rules={', '.join(rules)}", "--no-proxy-server"]
