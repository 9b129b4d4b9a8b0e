"""Ablations of a generated screen: its words masked or scrambled, or its icons swapped.

Fonts render differently from machine to machine. So only the changed strokes are taken from
the screen as it is drawn here, and every other pixel is the frozen screenshot's.
"""

import re
from functools import partial

from PIL import Image

from hitbox.authoring.drawing import alterations
from hitbox.datasets.item import Dataset, Item
from hitbox.datasets.scene import Scene, Stroke
from hitbox.models.replies.answers import Answer
from hitbox.running.conditions.base import Condition, Trial


class Ablation(Condition, frozen=True):
    def strokes(self, scene: Scene) -> list[Stroke]:
        """The scene's strokes, one for one, with some of them changed."""
        raise NotImplementedError

    def instruction(self, item: Item, scene: Scene) -> str:
        return item.instruction

    def paint(self, scene: Scene, screenshot: Image.Image) -> Image.Image:
        return alterations.patch(screenshot, scene, self.strokes(scene))

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        scene = dataset.scenes.get(item.screenshot)
        is_drawn = scene and scene.strokes and scene.size == item.size
        return None if is_drawn else "a generated screen"

    async def answer(self, trial: Trial) -> Answer:
        scene = trial.dataset.scenes[trial.item.screenshot]
        view = trial.screen.painted(type(self).__name__, partial(self.paint, scene))
        return await trial.ground(view, trial.prompt(view, self.instruction(trial.item, scene)))


class Masked(Ablation, frozen=True):
    """Every word becomes a grey block. The instruction still names what can no longer be read."""

    def strokes(self, scene: Scene) -> list[Stroke]:
        return alterations.mask_words(scene)


class Scrambled(Ablation, frozen=True):
    """Every word becomes nonsense, in the instruction's quotes too: the item keeps its answer."""

    def strokes(self, scene: Scene) -> list[Stroke]:
        return alterations.scramble_words(scene)

    def instruction(self, item: Item, scene: Scene) -> str:
        cipher = alterations.cipher(scene)
        return re.sub(r'"[^"]*"', lambda name: name[0].translate(cipher), item.instruction)


class Swapped(Ablation, frozen=True):
    """Every icon becomes another. The instruction is as it was, even where it names an icon."""

    def strokes(self, scene: Scene) -> list[Stroke]:
        return alterations.swap_icons(scene)
