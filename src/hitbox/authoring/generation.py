"""Generates a dataset of random screens, each with one pair of every primitive."""

import itertools
import random
from collections.abc import Callable, Iterator
from pathlib import Path

from hitbox.authoring.drawing.desktop import PRESETS, lay_out
from hitbox.authoring.drawing.painter import paint
from hitbox.authoring.drawing.vocabulary import shuffled, vocabulary
from hitbox.authoring.mining import mine
from hitbox.core.files import digest_of, make_new_folder
from hitbox.datasets.item import PRIMITIVES, Item
from hitbox.datasets.manifest import write_dataset
from hitbox.datasets.scene import Scene

VERSION = "1"
ATTEMPTS = 100  # a layout may lack a pair, as when the pop-up hides what it needs


def generate(
    root: Path, seed: int, screens: int, preset: str, on_screen: Callable[[], None] = lambda: None
) -> list[Item]:
    make_new_folder(root)
    (root / "images").mkdir()
    items: list[Item] = []
    scenes = []
    for scene, mined in itertools.islice(compose(seed, preset), screens):
        paint(scene.strokes, scene.size).save(root / scene.screenshot)
        scenes.append(scene)
        items += mined
        on_screen()
    write_dataset(root, root.resolve().name, VERSION, items, scenes)
    return items


def compose(seed: int, preset: str) -> Iterator[tuple[Scene, list[Item]]]:
    """Yields scenes and their items, without end. Each kind of application takes its turn."""
    style = PRESETS[preset]
    apps = shuffled(random.Random(digest_of((seed, preset))), vocabulary().applications)
    earlier: list[Item] = []
    for index in itertools.count():
        rng = random.Random(digest_of((seed, preset, index)))
        lap, turn = divmod(index, len(apps))
        dark = (lap + turn) % 2 == 1
        shown = [*apps[turn:], *apps[:turn]]
        tags = [f"theme:{'dark' if dark else 'light'}"]
        if not style.tiled:
            tags.append(f"application:{shown[0].kind}")
        for _ in range(ATTEMPTS):
            scene = lay_out(f"images/{index + 1:03}.png", shown, dark, style, rng)
            mined = mine(scene, earlier, tags=tags, seed=seed, icon_share=style.icon_share)
            if len(mined) == 2 * len(PRIMITIVES):
                break
        else:
            raise RuntimeError(f"no layout of {shown[0].kind} has a pair of every primitive")
        earlier += mined
        yield scene, mined
