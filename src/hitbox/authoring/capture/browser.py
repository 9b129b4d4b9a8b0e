"""Drives Chromium: starts it for a recipe, opens a page, and carries out the page's steps."""

import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import (
    Browser,
    BrowserContext,
    Error,
    Locator,
    Playwright,
    Position,
    TimeoutError,
    sync_playwright,
)
from playwright.sync_api import Page as Tab

from hitbox.authoring.capture.pages import WEB_VIEWPORT, Page, PageStep, Recipe
from hitbox.authoring.capture.recipe import host_and_port, saved_login
from hitbox.authoring.capture.secrets import Secrets
from hitbox.core.errors import RequestError, UsageError, unknown
from hitbox.core.text import notify

_QUIET_NETWORK_MS = 3000  # a page that polls is never quiet
ANSWER_SECONDS = 60  # for one step or one reading; Playwright gives up on a step after 30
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
def launched_chromium(flags: Sequence[str] = ()) -> Iterator[Browser]:
    with sync_playwright() as playwright, _launch(playwright, flags) as browser:
        yield browser


@contextmanager
def open_browser(recipe: Recipe, where: str) -> Iterator[BrowserContext]:
    with sync_playwright() as playwright:
        screen = _screen(playwright.devices, recipe, where)
        with _launch(playwright, _isolating_flags(recipe) if recipe.isolate else ()) as browser:
            try:
                context = browser.new_context(
                    **screen,
                    storage_state=saved_login(recipe.login) if recipe.login else None,
                    locale=recipe.locale or "en-US",
                    color_scheme=recipe.color_scheme,
                    timezone_id="UTC",
                    reduced_motion="reduce",
                    accept_downloads=False,
                )
            except Error as error:
                raise UsageError(
                    f"{recipe.login} cannot be used as a login ({cause(error)}): save it again."
                ) from None
            context.add_init_script(_OPEN_SHADOW_ROOTS)
            yield context


@contextmanager
def _launch(playwright: Playwright, flags: Sequence[str]) -> Iterator[Browser]:
    on_path = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if not on_path and not Path(playwright.chromium.executable_path).exists():
        raise UsageError(
            "no Chromium was found: put `chromium` on PATH, or run `playwright install chromium`."
        )
    launch = partial(playwright.chromium.launch, executable_path=on_path, args=[*_FLAGS, *flags])
    browser = None
    if not (hasattr(os, "geteuid") and os.geteuid() == 0):  # Chromium gives root no sandbox
        with suppress(Error):  # nor has it one where user namespaces are forbidden
            browser = launch(chromium_sandbox=True)
        if not browser:
            notify("Chromium cannot use its sandbox here, so open only pages that you trust.")
    try:
        browser = browser or launch(chromium_sandbox=False)
    except Error as error:
        raise UsageError(
            f"{on_path or 'Chromium'} does not start ({cause(error)}): install it again."
        ) from None
    with browser:
        try:
            yield browser
        except Error as error:
            raise RequestError(f"the browser failed ({cause(error)}): try again.") from None


def _screen(devices: dict[str, dict[str, Any]], recipe: Recipe, where: str) -> dict[str, Any]:
    """Returns the device's settings, with the recipe's own over them."""
    settings: dict[str, Any] = {}
    if recipe.device:
        by_name = {name.lower(): device for name, device in devices.items()}
        if (name := recipe.device.strip().lower()) not in by_name:
            raise UsageError(f"{where}: {unknown('device', recipe.device, by_name)}")
        settings = {key: each for key, each in by_name[name].items() if "browser" not in key}
    if recipe.viewport or not recipe.device:
        width, height = recipe.viewport or WEB_VIEWPORT
        settings["viewport"] = {"width": width, "height": height}
    if recipe.pixel_ratio:
        settings["device_scale_factor"] = recipe.pixel_ratio
    return settings


@cache
def page_script(*names: str) -> str:
    """Joins files of `scripts/`, of which the last defines `main`, into a function for a page."""
    sources = (files(__package__).joinpath("scripts", f"{name}.js") for name in names)
    body = "\n".join(source.read_text("utf-8") for source in sources)
    return f"(argument) => {{\n{body}\nreturn main(argument);\n}}"


def cause(error: Error) -> str:
    """Returns the message without its URL and its call log, which repeats what was typed."""
    first_line = error.message.partition("\n")[0]
    return first_line.split(": ", 1)[-1].partition(" at ")[0].rstrip(".")


def _isolating_flags(recipe: Recipe) -> list[str]:
    """Blocks other hosts at the resolver, which redirects, workers and WebSockets also pass."""
    urls = [urlsplit(page.url) for page in recipe.pages if page.url]
    allowed = sorted({host_and_port(url) for url in urls if url.hostname})
    rules = [*(f"MAP {server} {server}" for server in allowed), "MAP * ~NOTFOUND"]
    return [f"--host-resolver-rules={', '.join(rules)}", "--no-proxy-server"]


@contextmanager
def while_it_answers(tab: Tab, where: str) -> Iterator[None]:
    """Ends the browser if the block is not done in time, as when a script runs in a loop.

    Playwright waits for ever to evaluate anything in such a page, and no thread may interrupt it.
    """
    browser = tab.context.browser
    assert browser
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    is_stuck = threading.Event()

    def give_up() -> None:
        is_stuck.set()
        _kill({process["id"] for process in processes})

    timer = threading.Timer(ANSWER_SECONDS, give_up)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if is_stuck.is_set():
            raise UsageError(
                f"{where} does not answer after {ANSWER_SECONDS} s, as when a script runs in a "
                "loop: mend the page, or leave it out."
            ) from None


def _kill(ids: set[int]) -> None:
    import psutil  # drawing the action screens needs a browser, but not this

    for process in psutil.Process().children(recursive=True):
        if process.pid in ids:
            with suppress(psutil.Error):
                process.kill()


def open_page(tab: Tab, page: Page, secrets: Secrets, where: str) -> None:
    try:
        response = tab.goto(page.url or "")
    except Error as error:
        raise UsageError(
            f"{where} does not load ({cause(error)}): check its URL, that its server is up, "
            "and that no script of it runs in a loop."
        ) from None
    if response and response.status >= 400:
        raise UsageError(f"{where} answers HTTP {response.status}: check its URL and the login.")
    for number, step in enumerate(page.steps, start=1):
        with while_it_answers(tab, place := f"{where}, step {number}"):
            _take(tab, step, secrets, place)
    with suppress(TimeoutError):
        tab.wait_for_load_state("networkidle", timeout=_QUIET_NETWORK_MS)


def _take(tab: Tab, step: PageStep, secrets: Secrets, where: str) -> None:
    action, value = step.action
    try:
        _perform(tab, step, secrets)
    except Error as error:
        with suppress(Error):
            tab.evaluate("0")  # never returns if the page is at fault, and not the step
        reason = "nothing usable fits" if isinstance(error, TimeoutError) else cause(error)
        raise UsageError(
            f"{where}: cannot {action} {value!r} ({reason}): correct the step."
        ) from None


def _perform(tab: Tab, step: PageStep, secrets: Secrets) -> None:
    action, value = step.action
    if action == "press":
        tab.keyboard.press(value)
        return
    element = tab.locator(value).filter(visible=True).first
    position = Position(x=step.at[0], y=step.at[1]) if step.at else None
    match action:
        case "click":
            element.click(position=position)
        case "right_click":
            element.click(position=position, button="right")
        case "hover":
            element.hover(position=position)
        case "scroll_to":
            element.evaluate("element => element.scrollIntoView({behavior: 'instant'})")
        case "wait_for":
            element.wait_for()
        case "type":
            _type(element, step, secrets)


def _type(field: Locator, step: PageStep, secrets: Secrets) -> None:
    handle = field.element_handle()
    handle.fill(step.typed)
    if step.is_secret:
        with suppress(Error):  # a form that submits itself is gone by now
            # A field may shorten or regroup what it is given, as with a card number.
            secrets.add(handle.evaluate("field => field.value ?? ''"))
