"""Generates a dataset of random screens, with the primitives in the shares that are asked for.

A screen depends on its number alone, so any process can draw it. Its items depend on the items
before them, so one process chooses them all, and the number of processes changes nothing.
"""

import io
import itertools
import math
import shutil
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from hitbox.authoring.chance import seeded, turn_of
from hitbox.authoring.drawing.desktop import PRESETS, lay_out
from hitbox.authoring.drawing.painter import paint
from hitbox.authoring.drawing.vocabulary import vocabulary
from hitbox.authoring.mining import History, Miner, adds_no_cue, pairs_of_each
from hitbox.authoring.mining.finders import Pair
from hitbox.authoring.processes import map_in_processes
from hitbox.core.cores import usable_cores
from hitbox.core.errors import UsageError
from hitbox.core.files import make_new_folder
from hitbox.core.limits import MAX_DATA_BYTES
from hitbox.datasets.item import PRIMITIVES, Item
from hitbox.datasets.manifest import ITEMS_FILE, MANIFEST_FILE, write_dataset
from hitbox.datasets.scene import SCENES_FILE, Scene

VERSION = "1"
PUBLIC_SEED = 994  # of the bundled `primitives` and `actions`
IMAGES = "images"
ATTEMPTS = 100  # a layout may lack a pair, as when the pop-up hides what it needs
ITEMS_ON_A_SCREEN = 2 * len(PRIMITIVES)  # at most
SCREENS_FOR_A_PROCESS = 8  # fewer would not repay its start
SCREENS_TO_FORECAST = 24  # enough to tell how large the whole set will be


@dataclass(frozen=True)
class Order:
    """An order says what to draw. The set ends at `screens` or at `items`, whichever is first."""

    seed: int
    preset: str = "standard"
    screens: float = math.inf
    items: float = math.inf  # an odd number gets one more, to make up the last pair
    weights: Mapping[str, float] = field(default_factory=lambda: dict.fromkeys(PRIMITIVES, 1))

    @property
    def primitives(self) -> list[str]:
        return [primitive for primitive in PRIMITIVES if self.weights.get(primitive, 0) > 0]


class Drawing(NamedTuple):
    scene: Scene
    png: bytes
    found: dict[str, list[Pair]]
    tags: list[str]


def generate(
    root: Path,
    order: Order,
    on_progress: Callable[[float], None] = lambda share: None,
    processes: int | None = None,
) -> list[Item]:
    """Writes the dataset. It keeps the items in memory, but no screenshot and no scene."""
    if processes is None:
        fewest_screens = min(order.screens, order.items / ITEMS_ON_A_SCREEN)
        processes = min(usable_cores(), int(fewest_screens / SCREENS_FOR_A_PROCESS))
    items: list[Item] = []
    with whole_or_empty(root), closing(compose(order, processes)) as screens:
        with (root / SCENES_FILE).open("wb") as scenes:
            for number, (drawing, mined) in enumerate(screens, start=1):
                (root / drawing.scene.screenshot).write_bytes(drawing.png)
                scenes.write(msgspec.json.encode(drawing.scene) + b"\n")
                items += mined
                share = max(number / order.screens, len(items) / order.items)
                if number >= SCREENS_TO_FORECAST:
                    _check_size(scenes.tell() / share)
                on_progress(share)
        write_dataset(root, root.resolve().name, VERSION, items)
    return items


def compose(order: Order, processes: int = 1) -> Generator[tuple[Drawing, list[Item]], None, None]:
    """Yields each screen and its items."""
    history, icons = History(), PRESETS[order.preset].icon_share
    indices = itertools.takewhile(lambda index: index < order.screens, itertools.count())
    with closing(map_in_processes(partial(draw, order), indices, processes)) as drawings:
        for drawing in drawings:
            scene, _, found, tags = drawing
            miner = Miner(scene, found, history, "synthetic", tags, order.seed, icons, adds_no_cue)
            yield drawing, _take_turns(miner, order)
            if history.counts.total() >= order.items:
                return


def draw(order: Order, index: int) -> Drawing:
    """Draws a screen with a pair of each primitive ordered. The applications take turns."""
    style = PRESETS[order.preset]
    shown, dark = turn_of(index, vocabulary().applications, seeded(order.seed, order.preset))
    rng = seeded(order.seed, order.preset, index)
    tags = [f"theme:{'dark' if dark else 'light'}"]
    if not style.tiled:
        tags.append(f"application:{shown[0].kind}")
    for _ in range(ATTEMPTS):
        scene = lay_out(f"{IMAGES}/{index + 1:03}.png", shown, dark, style, rng)
        if found := pairs_of_each(scene, order.primitives):
            # A faster encoder would change the hashes by which runs know a seed's screenshots.
            paint(scene.strokes, scene.size).save(png := io.BytesIO(), "PNG")
            return Drawing(scene, png.getvalue(), found, tags)
    raise RuntimeError(f"no layout of {shown[0].kind} has a pair of every primitive")


def _take_turns(miner: Miner, order: Order) -> list[Item]:
    """Takes pairs of the primitive that most lags its weight, until the screen has none of it.

    This is Sainte-Laguë's method, so the set has the right shares wherever it ends.
    """
    counts = miner.history.counts
    mined: list[Item] = []
    while len(mined) < ITEMS_ON_A_SCREEN and counts.total() < order.items:
        due = min(order.primitives, key=lambda name: (counts[name] + 1) / order.weights[name])
        if not (twins := miner.take(due)):
            break
        mined += twins
    return mined


def _check_size(forecast: float) -> None:
    if forecast > MAX_DATA_BYTES:
        raise UsageError(
            f"this set's {SCENES_FILE} would pass the {MAX_DATA_BYTES >> 20} MiB that hitbox "
            "reads: draw several smaller sets, each with its own seed."
        )


@contextmanager
def whole_or_empty(root: Path) -> Iterator[None]:
    """Makes the folder, and empties it if the work stops, so that the command can be run again.

    A killed process cannot do that, but it leaves no dataset either: the items are written last.
    """
    make_new_folder(root)
    (root / IMAGES).mkdir()
    try:
        yield
    except BaseException:
        for name in (ITEMS_FILE, MANIFEST_FILE, SCENES_FILE):
            for path in root.glob(f"*{name}*"):  # with any draft of it
                path.unlink()
        shutil.rmtree(root / IMAGES, ignore_errors=True)
        raise
