"""Opening a page and carrying out its steps."""

from contextlib import suppress

from playwright.sync_api import Error, Locator, Position, TimeoutError
from playwright.sync_api import Page as Tab

from hitbox.authoring.capture.browser import cause
from hitbox.authoring.capture.recipe import Page, Step
from hitbox.authoring.capture.secrets import Secrets
from hitbox.core.errors import UsageError

_QUIET_NETWORK_MS = 3000  # a page that polls is never quiet


def bring_about(tab: Tab, page: Page, secrets: Secrets, where: str) -> None:
    try:
        response = tab.goto(page.url)
    except Error as error:
        raise UsageError(
            f"{where} does not load ({cause(error)}): check its URL, and that its server is up."
        ) from None
    if response and response.status >= 400:
        raise UsageError(f"{where} answers HTTP {response.status}: check its URL and the login.")
    for number, step in enumerate(page.steps, start=1):
        action, value = step.action
        try:
            _perform(tab, step, secrets)
        except Error as error:
            reason = "nothing usable fits" if isinstance(error, TimeoutError) else cause(error)
            raise UsageError(
                f"{where}, step {number}: cannot {action} {value!r} ({reason}): correct the step."
            ) from None
    with suppress(TimeoutError):
        tab.wait_for_load_state("networkidle", timeout=_QUIET_NETWORK_MS)


def _perform(tab: Tab, step: Step, secrets: Secrets) -> None:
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


def _type(field: Locator, step: Step, secrets: Secrets) -> None:
    handle = field.element_handle()
    handle.fill(step.typed)
    if step.is_secret:
        with suppress(Error):  # a form that submits itself is gone by now
            # A field may shorten or regroup what it is given, as with a card number.
            secrets.add(handle.evaluate("field => field.value ?? ''"))
