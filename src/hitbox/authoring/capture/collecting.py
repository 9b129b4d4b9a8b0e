"""Turns recipes into a dataset: it shoots each page, and makes and checks its items."""

import io
import re
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from hitbox.authoring.capture.browser import open_browser, open_page
from hitbox.authoring.capture.own_items import own_item
from hitbox.authoring.capture.pages import Page, Recipe
from hitbox.authoring.capture.programs.visiting import check_installed, visit_program
from hitbox.authoring.capture.recipe import NamedRecipe
from hitbox.authoring.capture.screenshots import shoot
from hitbox.authoring.capture.secrets import Secrets
from hitbox.authoring.capture.shot import Shot
from hitbox.authoring.checking import check_item, check_twins
from hitbox.authoring.mining import mine
from hitbox.authoring.mining.direct import direct_items
from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.core.geometry import intersection
from hitbox.core.text import count
from hitbox.datasets.item import PRIMITIVES, Item
from hitbox.datasets.manifest import write_dataset
from hitbox.datasets.reading import IdMaker
from hitbox.datasets.scene import Scene


@dataclass
class Capture:
    """Holds the dataset until every page is done, so that a failure leaves no half of one."""

    seed: int
    items: list[Item] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    _mined: list[Item] = field(default_factory=list)  # the rejected too: ids count on from these

    def add(self, shot: Shot, screenshot: str, recipe: Recipe, page: Page, where: str) -> str:
        """Keeps the page's own items and the new and sound ones mined, and returns a line."""
        size, elements, new_id = shot.image.size, tuple(shot.elements), IdMaker()
        scene = Scene(screenshot=screenshot, size=size, elements=elements, scale=shot.scale)
        own = [
            own_item(asked, shot, screenshot, new_id, f"{where}, item {number}")
            for number, asked in enumerate(page.items, start=1)
        ]
        paired, remarks = self._pairs(shot, scene, recipe, page)
        taken = {item.id for item in own}
        direct = (
            item
            for item in direct_items(scene, shot.image, self.seed)
            if item.id not in taken and not self._repeats(item, recipe) and _is_shown(item, shot)
        )
        new = [*own, *paired, *islice(direct, recipe.direct if page.primitives is None else 0)]
        if new:
            self.items += [replace(item, tags=recipe.tags_for(item.tags)) for item in new]
            self.scenes.append(scene)
            self.pictures[screenshot] = _png(shot.image)
        return "; ".join([count(len(new), "item"), *remarks])

    def _pairs(
        self, shot: Shot, scene: Scene, recipe: Recipe, page: Page
    ) -> tuple[list[Item], list[str]]:
        primitives = PRIMITIVES if page.primitives is None else page.primitives
        if not recipe.pairs or not primitives:
            return [], []
        mined = mine(scene, self._mined, pairs=recipe.pairs, source="real", seed=self.seed)
        wanted = [item for item in mined if item.primitive in primitives]
        self._mined += wanted
        pairs = zip(wanted[::2], wanted[1::2], strict=True)
        sound = [twins for twins in pairs if _are_sound(twins, scene, shot)]
        fresh = [twins for twins in sound if not any(self._repeats(t, recipe) for t in twins)]
        remarks = []
        if repeats := 2 * (len(sound) - len(fresh)):
            remarks.append(f"{repeats} more would repeat an earlier page's")
        found = {twins[0].primitive for twins in sound}
        if lacking := [primitive for primitive in primitives if primitive not in found]:
            which = ", ".join(lacking) if found else "any primitive"
            remarks.append(f"no unambiguous pair for {which}")
        return [item for twins in fresh for item in twins], remarks

    def _repeats(self, item: Item, recipe: Recipe) -> bool:
        """Tells whether an earlier page asks the same in the same place, as in a shared bar.

        Another device, language or theme makes it another question.
        """
        return any(
            _question(other) == _question(item) and set(recipe.tags_for()) <= set(other.tags)
            for other in self.items
            if item.target and other.target and intersection(item.target, other.target)
        )

    def write(self, folder: Path) -> None:
        if not self.items:
            raise UsageError(
                "no page gives an item: add `items` to a recipe, or capture more controls."
            )
        for screenshot, data in self.pictures.items():
            (folder / screenshot).write_bytes(data)
        version = digest_of([self.items, self.pictures])[:8]
        some_absent = any(item.target is None for item in self.items)
        write_dataset(folder, folder.resolve().name, version, self.items, self.scenes, some_absent)


def collect(sources: list[NamedRecipe], seed: int, say: Callable[[str], None]) -> Capture:
    capture = Capture(seed)
    names = iter(_screenshot_names(sources))
    _check_ids(sources)
    secrets = Secrets(secret for _, recipe in sources for secret in recipe.secrets)
    try:
        for where, recipe in sources:
            check_installed(recipe, where)
        for where, recipe in sources:
            with closing(_visit(recipe, where, secrets)) as shots:
                for page, place, shot in shots:
                    name = next(names)
                    say(f"{name}: {capture.add(shot, name, recipe, page, place)}")
    except UsageError as error:
        raise UsageError(secrets.scrub(str(error))) from None
    return capture


def _visit(
    recipe: Recipe, where: str, secrets: Secrets
) -> Generator[tuple[Page, str, Shot], None, None]:
    """Shoots the web pages in one browser, so that a login on the first holds for the rest."""
    with ExitStack() as stack:
        browser = None
        for number, page in enumerate(recipe.pages, start=1):
            place = f"{where}, page {number}"
            if page.command:
                with visit_program(recipe, page, Path(where).parent, secrets, place) as shot:
                    yield page, place, shot
                continue
            browser = browser or stack.enter_context(open_browser(recipe, where))
            with browser.new_page() as tab:
                if size := page.viewport:
                    tab.set_viewport_size({"width": size[0], "height": size[1]})
                open_page(tab, page, secrets, place)
                yield page, place, shoot(tab, recipe, page, secrets, place)


def _screenshot_names(sources: list[NamedRecipe]) -> list[str]:
    pages = [page for _, recipe in sources for page in recipe.pages]
    names = [page.name or f"page-{number}" for number, page in enumerate(pages, start=1)]
    for name, times in Counter(map(str.lower, names)).items():
        if times > 1:
            raise UsageError(f"{times} pages are named {name!r}: give each a name of its own.")
    return [f"{name}.png" for name in names]


def _check_ids(sources: list[NamedRecipe]) -> None:
    items = [(at, item) for at, recipe in sources for page in recipe.pages for item in page.items]
    ids = Counter(item.id for _, item in items if item.id)
    for where, item in items:
        if item.id and ids[item.id] > 1:
            raise UsageError(f"{where}: {ids[item.id]} items have the id {item.id!r}: rename them.")
        if item.translates and (item.translates == item.id or item.translates not in ids):
            raise UsageError(
                f"{where}: no other item has the id {item.translates!r}, which `translates` names: "
                "correct it, or capture that item's recipe in the same command."
            )


def _question(item: Item) -> tuple[str | None, ...]:
    """Returns the item's relation and the names that it quotes, whatever the wording."""
    return (item.relation, *re.findall(r'"[^"]*"', item.instruction))


def _are_sound(twins: tuple[Item, Item], scene: Scene, shot: Shot) -> bool:
    faulty = check_twins(twins, scene) or any(check_item(item, scene) for item in twins)
    return not faulty and all(_is_shown(item, shot) for item in twins)


def _is_shown(item: Item, shot: Shot) -> bool:
    return all(map(shot.confirms, filter(None, (item.target, item.anchor))))


def _png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", icc_profile=None)
    return buffer.getvalue()
