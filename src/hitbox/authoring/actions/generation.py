"""Generates a dataset of actions, a page at a time, in one browser."""

import itertools
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser

from hitbox.authoring.actions.choosing import Chooser, Tally
from hitbox.authoring.actions.pages import Page, lay_out
from hitbox.authoring.actions.stage import Stage, staged
from hitbox.authoring.actions.words import words
from hitbox.authoring.capture.browser import launched_chromium
from hitbox.authoring.chance import seeded, turn_of
from hitbox.authoring.drawing.vocabulary import vocabulary
from hitbox.authoring.generation import ATTEMPTS, IMAGES, Order, whole_or_empty
from hitbox.core.errors import RequestError
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import write_dataset

VERSION = "1"
ITEMS_ON_A_PAGE = 12


def generate(
    root: Path, order: Order, on_progress: Callable[[float], None] = lambda share: None
) -> tuple[list[Item], int]:
    """Writes the dataset. Returns its items, and how many others failed in the browser."""
    items: list[Item] = []
    tally = Tally()
    with whole_or_empty(root), launched_chromium() as browser:
        for number in itertools.count(1):
            screenshot = f"{IMAGES}/{number:03}.png"
            with opened_page(browser, order.seed, number) as (page, stage, rng):
                (root / screenshot).write_bytes(stage.shoot())
                chooser = Chooser(page, stage, screenshot, tally, rng)
                chosen = chooser.choose(min(ITEMS_ON_A_PAGE, order.items - len(items)))
            if not chosen:
                raise RequestError(f"no action worked on page {number}: try another Chromium.")
            items += chosen
            on_progress(share := max(number / order.screens, len(items) / order.items))
            if share >= 1:
                break
        write_dataset(root, root.resolve().name, VERSION, items, offer_refusal=True)
    return items, tally.dropped.total()


@contextmanager
def opened_page(
    browser: Browser, seed: int, number: int
) -> Iterator[tuple[Page, Stage, random.Random]]:
    """Shows a page on which nothing is cut off. The applications take turns."""
    apps = [app for app in vocabulary().applications if app.kind in words().workspaces]
    (app, *_), dark = turn_of(number - 1, apps, seeded(seed, "actions"))
    rng = seeded(seed, "actions", number)
    for _attempt in range(ATTEMPTS):
        page = lay_out(app, dark, rng)
        with staged(browser, page) as stage:
            if stage.fits:
                yield page, stage, rng
                return
    raise RuntimeError(f"no layout of {app.kind} fits its screen")
