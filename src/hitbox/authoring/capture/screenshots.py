"""Takes a screenshot and reads its elements, at one moment and with no secret in either."""

import base64
from collections.abc import Sequence

from msgspec.structs import replace
from PIL import Image, ImageStat
from playwright.sync_api import Error, Frame
from playwright.sync_api import Page as Tab

from hitbox.authoring.capture.browser import cause, page_script, while_it_answers
from hitbox.authoring.capture.elements import read_page
from hitbox.authoring.capture.matching import find, is_miscounted
from hitbox.authoring.capture.pages import Page, Recipe
from hitbox.authoring.capture.secrets import Secrets
from hitbox.authoring.capture.shot import Shot
from hitbox.core.errors import UsageError
from hitbox.core.geometry import intersection
from hitbox.core.images import decode
from hitbox.datasets.scene import Element

ATTEMPTS = 5
PAUSE_MS = 300
LEAST_CONTRAST = 70  # of 255, between the darkest and the lightest pixel of a label

_HIDE = "all => all.forEach(e => e.style.setProperty('opacity', '0', 'important'))"
_EMULATION = """() => ({
  deviceScaleFactor: devicePixelRatio, mobile: "orientation" in window,
  screenWidth: screen.width, screenHeight: screen.height,
})"""


def shoot(tab: Tab, recipe: Recipe, page: Page, secrets: Secrets, where: str) -> Shot:
    """Reads the page before and after the screenshot, and tries again unless the two agree."""
    with while_it_answers(tab, where):
        _check_selectors(tab, [*page.selectors, *recipe.hide], where)
    # What a canvas shows cannot be searched for a secret.
    hidden = [*recipe.hide, "canvas"] if recipe.secrets else recipe.hide
    trouble = ""
    for _ in range(ATTEMPTS):
        try:
            tab.wait_for_timeout(PAUSE_MS)
            with while_it_answers(tab, where):
                _prepare(tab, hidden, secrets)
                _check_counts(tab, page.selectors, where)
                before = read_page(tab.main_frame, page.selectors)
                image = decode(_screenshot(tab))
                after = read_page(tab.main_frame, page.selectors)
                secret_came_back = any(_mask(frame, secrets) for frame in _frames(tab))
        except Error as error:  # as when the page goes on to another
            trouble = f"cannot be read ({cause(error)})"
            continue
        if before == after and not secret_came_back:
            elements = [_marked_if_faint(each, image) for each in after.elements]
            elements = [replace(e, name=e.name and secrets.scrub(e.name)) for e in elements]
            return Shot(image, elements, after.scale, after.matches)
        trouble = f"keeps changing{_place_of_change(before.elements, after.elements)}"
    raise UsageError(
        f"{where} {trouble}: in a recipe, add a `wait_for` step, or list what moves under `hide`."
    )


def _screenshot(tab: Tab) -> bytes:
    """A wide right-to-left page scrolls to below 0, where Playwright's picture loses its scale."""
    if tab.evaluate("visualViewport.pageLeft") >= 0:
        return tab.screenshot()
    session = tab.context.new_cdp_session(tab)  # it must be told of the screen afresh
    screen = {**(tab.viewport_size or {}), **tab.evaluate(_EMULATION)}
    session.send("Emulation.setDeviceMetricsOverride", screen)
    return base64.b64decode(session.send("Page.captureScreenshot")["data"])


def _check_selectors(tab: Tab, selectors: Sequence[str], where: str) -> None:
    for selector in selectors:
        try:
            tab.locator(selector).count()
        except Error as error:
            raise UsageError(
                f"{where}: {selector!r} is no selector ({cause(error)}): correct it."
            ) from None


def _check_counts(tab: Tab, selectors: Sequence[str], where: str) -> None:
    for selector in selectors:
        if is_miscounted(tab.main_frame, selector):
            raise UsageError(
                f"{where}: {selector!r} counts hidden elements too, so it may pick the wrong one: "
                "put `visible=true >> ` before `nth=`."
            )


def _frames(tab: Tab) -> list[Frame]:
    """Leaves out lazy frames: they have no document yet, and a script would wait for one."""
    return [frame for frame in tab.frames if frame.url]


def _prepare(tab: Tab, hidden: Sequence[str], secrets: Secrets) -> None:
    for selector in hidden:
        for locator in find(tab.main_frame, selector).values():
            locator.evaluate_all(_HIDE)
    for frame in _frames(tab):
        _mask(frame, secrets)
        frame.evaluate(page_script("settle"))


def _mask(frame: Frame, secrets: Secrets) -> bool:
    """Masks the frame's secrets, and tells whether there were any."""
    if not secrets:
        return False
    handle = frame.evaluate_handle(page_script("tree", "texts"))
    texts = handle.evaluate("texts => texts.read()")
    masked = secrets.mask(texts)
    handle.evaluate("(texts, masked) => texts.write(masked)", masked)
    return bool(masked != texts)


def _marked_if_faint(element: Element, image: Image.Image) -> Element:
    """Marks the element as unclear if its words are in the DOM but too faint to read."""
    shown = element.visible and intersection(element.label_box or element.box, element.visible)
    if not shown or not element.label_box:
        return element
    ((darkest, lightest),) = ImageStat.Stat(image.crop(shown).convert("L")).extrema
    return replace(element, unclear=True) if lightest - darkest < LEAST_CONTRAST else element


def _place_of_change(before: list[Element], after: list[Element]) -> str:
    changed = next((b for a, b in zip(before, after, strict=False) if a != b), None)
    return f" near ({changed.box[0]:.0f}, {changed.box[1]:.0f})" if changed else ""
