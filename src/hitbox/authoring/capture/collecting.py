"""Turns recipes into a dataset: it shoots, mines and checks each page."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from hitbox.authoring.capture.browser import open_browser, open_page
from hitbox.authoring.capture.recipe import NamedRecipe, Page, Recipe
from hitbox.authoring.capture.screenshots import shoot
from hitbox.authoring.capture.secrets import Secrets
from hitbox.authoring.checking import check_item, check_twins
from hitbox.authoring.mining import mine
from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.core.geometry import intersection
from hitbox.core.text import count
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import write_dataset
from hitbox.datasets.scene import Scene


@dataclass
class Capture:
    """Holds the dataset until every page is done, so that a failure leaves no half of one."""

    seed: int
    items: list[Item] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    _mined: list[Item] = field(default_factory=list)  # the rejected too: ids count on from these

    def add(self, image: Image.Image, scene: Scene, recipe: Recipe, page: Page) -> str:
        """Keeps the page's new and sound pairs, and returns a line about them."""
        tags = (f"application:{recipe.application}",) if recipe.application else ()
        mined = mine(
            scene, self._mined, pairs=recipe.pairs, source="real", tags=tags, seed=self.seed
        )
        wanted = [item for item in mined if item.primitive in page.primitives]
        self._mined += wanted
        pairs = zip(wanted[::2], wanted[1::2], strict=True)
        sound = [twins for twins in pairs if _are_sound(twins, scene)]
        new = [item for twins in sound if not any(map(self._repeats, twins)) for item in twins]
        if new:
            self.items += new
            self.scenes.append(scene)
            self.pictures[scene.screenshot] = _png(image)
        remarks = [count(len(new), "item")]
        if repeats := 2 * len(sound) - len(new):
            remarks.append(f"{repeats} more would repeat an earlier page's")
        found = {twins[0].primitive for twins in sound}
        if lacking := [primitive for primitive in page.primitives if primitive not in found]:
            remarks.append(f"no sound pair for {', '.join(lacking) if found else 'any primitive'}")
        return "; ".join(remarks)

    def _repeats(self, item: Item) -> bool:
        """Tells whether an earlier page asks the same in the same place, as in a shared bar."""
        return any(
            _question(other) == _question(item)
            for other in self.items
            if item.target and other.target and intersection(item.target, other.target)
        )

    def write(self, folder: Path) -> None:
        if not self.items:
            raise UsageError("no page has a sound pair: capture pages with more controls.")
        for screenshot, data in self.pictures.items():
            (folder / screenshot).write_bytes(data)
        version = digest_of([self.items, self.pictures])[:8]
        write_dataset(folder, folder.resolve().name, version, self.items, self.scenes)


def collect(sources: list[NamedRecipe], seed: int, say: Callable[[str], None]) -> Capture:
    capture = Capture(seed)
    names = iter(_screenshot_names(sources))
    secrets = Secrets(secret for _, recipe in sources for secret in recipe.secrets)
    try:
        for where, recipe in sources:
            for page, image, scene in _visit(recipe, where, names, secrets):
                say(f"{scene.screenshot}: {capture.add(image, scene, recipe, page)}")
    except UsageError as error:
        raise UsageError(secrets.scrub(str(error))) from None
    return capture


def _visit(
    recipe: Recipe, where: str, names: Iterator[str], secrets: Secrets
) -> Iterator[tuple[Page, Image.Image, Scene]]:
    """Shoots the pages in one browser, so that a login on the first holds for the rest."""
    with open_browser(recipe) as browser:
        for number, page in enumerate(recipe.pages, start=1):
            place = f"{where}, page {number}"
            with browser.new_page() as tab:
                width, height = page.viewport or recipe.viewport
                tab.set_viewport_size({"width": width, "height": height})
                open_page(tab, page, secrets, place)
                image, elements = shoot(tab, recipe, secrets, place)
            scene = Scene(
                screenshot=next(names),
                size=image.size,
                elements=tuple(elements),
                scale=recipe.pixel_ratio,
            )
            yield page, image, scene


def _screenshot_names(sources: list[NamedRecipe]) -> list[str]:
    pages = [page for _, recipe in sources for page in recipe.pages]
    names = [page.name or f"page-{number}" for number, page in enumerate(pages, start=1)]
    for name, times in Counter(map(str.lower, names)).items():
        if times > 1:
            raise UsageError(f"{times} pages are named {name!r}: give each a name of its own.")
    return [f"{name}.png" for name in names]


def _question(item: Item) -> tuple[str | None, ...]:
    """Returns the item's relation and the names that it quotes, whatever the wording."""
    return (item.relation, *re.findall(r'"[^"]*"', item.instruction))


def _are_sound(twins: tuple[Item, Item], scene: Scene) -> bool:
    return not (check_twins(twins, scene) or any(check_item(item, scene) for item in twins))


def _png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", icc_profile=None)
    return buffer.getvalue()
