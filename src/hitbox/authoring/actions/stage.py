"""Shows a page in the browser, and tries actions on it with the real mouse."""

import io
import itertools
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from playwright.sync_api import Browser
from playwright.sync_api import Page as Tab

from hitbox.authoring.actions.pages import SOURCES, Page
from hitbox.authoring.actions.tasks import Task
from hitbox.core.geometry import Box, Point, centre, grow
from hitbox.core.images import decode

INSET = 1  # how near to a region's corners the mouse goes, in CSS pixels


class Claim(NamedTuple):
    """A claim says that any action through its regions does the task in that pane."""

    task: Task
    pane: int
    regions: Sequence[Box]  # in CSS pixels: one for a click, and two for a drag
    ordered: bool


class Stage:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        tab.evaluate("Promise.all([...document.fonts].map(font => font.load())).then(() => {})")
        tab.evaluate(_script())
        self.fits: bool = tab.evaluate("stage.fits()")
        self.text: str = tab.evaluate("document.body.innerText")

    def shoot(self) -> bytes:
        """Returns a PNG, and then stops painting the page, which would slow every action."""
        image = decode(self._tab.screenshot())
        self._tab.evaluate("document.body.style.opacity = 0")
        # These pages have few colours, so a palette loses little and saves over half the bytes.
        image.quantize(256).save(png := io.BytesIO(), "PNG")
        return png.getvalue()

    def measure(self, task: Task, pane: int, ordered: bool) -> Claim | None:
        places = [place for place in (task.start, task.end) if place]
        script = "([pane, places]) => places.map(place => stage.region(pane, place))"
        boxes = self._tab.evaluate(script, [pane, places])
        return Claim(task, pane, list(map(tuple, boxes)), ordered) if all(boxes) else None

    def proves(self, claim: Claim) -> bool:
        return all(self.works(claim, path) for path in _paths(claim))

    def works(self, claim: Claim, path: Sequence[Point]) -> bool:
        """Tells whether the action does what the task asks, and changes no other pane."""
        changes = self._perform(path)
        return list(changes) == [claim.pane] and claim.task.is_done(changes[claim.pane])

    def _perform(self, path: Sequence[Point]) -> dict[int, Any]:
        # A mouse stands on whole pixels. Between two, Chromium may lose a selection's start.
        mouse, (start, *rest) = self._tab.mouse, [(int(x), int(y)) for x, y in path]
        mouse.move(*start)
        mouse.down()
        for point in rest:
            mouse.move(*point)
        mouse.up()
        return dict(json.loads(self._tab.evaluate("stage.takeChanges()")))


@contextmanager
def staged(browser: Browser, page: Page) -> Iterator[Stage]:
    width, height = page.viewport
    with browser.new_context(
        viewport={"width": width, "height": height}, device_scale_factor=page.ratio, offline=True
    ) as context:
        tab = context.new_page()
        tab.set_content(page.html)
        yield Stage(tab)


def _paths(claim: Claim) -> Iterator[Sequence[Point]]:
    """Goes through the middles, and from each corner to the opposite one of the other region."""
    inner = [grow(box, -INSET) for box in claim.regions]
    corners = [list(itertools.product(box[::2], box[1::2])) for box in inner]
    opposed = zip(corners[0], *(each[::-1] for each in corners[1:]), strict=True)
    for path in (tuple(map(centre, inner)), *opposed):
        yield path
        if not claim.ordered:
            yield path[::-1]


@cache
def _script() -> str:
    sources = [(SOURCES / name).read_text("utf-8") for name in ("behaviour.js", "regions.js")]
    return "\n".join(["() => {", *sources, "window.stage = { fits, region, takeChanges }; }"])
