"""An ablation masks or scrambles a generated screen's words, or swaps its icons.

Fonts render differently from machine to machine. So only the changed strokes are taken from
the screen as it is drawn here, and every other pixel is the frozen screenshot's.
"""

import re
from functools import partial
from typing import ClassVar

from PIL import Image

from hitbox.authoring.drawing import alterations
from hitbox.datasets.item import Dataset, Item
from hitbox.datasets.scene import Scene, Stroke
from hitbox.running.conditions.base import Condition, Trial
from hitbox.runs.run import Traits


def _ablation(label: str, change: str) -> Traits:
    return Traits(purpose="ablation", label=label, shows=f"a copy in which every {change}")


class Ablation(Condition, frozen=True):
    comes_first: ClassVar[bool] = True

    @staticmethod
    def strokes(scene: Scene) -> list[Stroke]:
        """Returns the scene's strokes, one for one, with some of them changed."""
        raise NotImplementedError

    def paint(self, scene: Scene, screenshot: Image.Image) -> Image.Image:
        return alterations.patch(screenshot, scene, self.strokes(scene))

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        scene = dataset.scenes.get(item.screenshot)
        is_drawn = scene and scene.strokes and scene.size == item.size
        return None if is_drawn else "a generated screen"

    def prepare(self, trial: Trial) -> None:
        scene = trial.dataset.scenes[trial.item.screenshot]
        trial.screen = trial.screen.painted(type(self).__name__, partial(self.paint, scene))


class Masked(Ablation, frozen=True):
    """Every word becomes a grey block. The instruction still names what can no longer be read."""

    traits: ClassVar[Traits] = _ablation("text hidden", "word is a grey block")
    strokes = staticmethod(alterations.mask_words)


class Scrambled(Ablation, frozen=True):
    """Every word becomes nonsense, in the instruction's quotes too: the item keeps its answer."""

    traits: ClassVar[Traits] = _ablation("nonsense labels", "word is nonsense")
    strokes = staticmethod(alterations.scramble_words)

    def prepare(self, trial: Trial) -> None:
        super().prepare(trial)
        cipher = alterations.cipher(trial.dataset.scenes[trial.item.screenshot])
        trial.instruction = re.sub(
            r'"[^"]*"', lambda name: name[0].translate(cipher), trial.instruction
        )


class Swapped(Ablation, frozen=True):
    """Every icon becomes another. The instruction is as it was, even where it names an icon."""

    traits: ClassVar[Traits] = _ablation("icons swapped", "icon is another")
    strokes = staticmethod(alterations.swap_icons)
