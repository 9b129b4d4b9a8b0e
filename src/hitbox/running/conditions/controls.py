"""Shortcut controls. A model that needs the screenshot scores far worse under each."""

from typing import Annotated

import msgspec
from PIL import Image, ImageFilter

from hitbox.datasets.item import Dataset, Item
from hitbox.models.frames.view import View
from hitbox.models.replies.answers import Answer
from hitbox.running.conditions.base import Condition, Trial


class Blank(Condition, frozen=True):
    """The instruction, with a white canvas of the screenshot's size."""

    async def answer(self, trial: Trial) -> Answer:
        return await trial.ground(View.of(None, trial.item.size))


class Blur(Condition, frozen=True):
    """The layout stays, and the words go."""

    sigma: Annotated[float, msgspec.Meta(gt=0, le=200)] = 12

    async def answer(self, trial: Trial) -> Answer:
        return await trial.ground(trial.screen.painted(f"blur {self.sigma:g}", self._blur))

    def _blur(self, image: Image.Image) -> Image.Image:
        return image.filter(ImageFilter.GaussianBlur(self.sigma))


class Shuffled(Condition, frozen=True):
    """The instruction, with another screenshot that has an item of the same primitive."""

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        return None if dataset.stand_in(item) else "a second screenshot with the same primitive"

    async def answer(self, trial: Trial) -> Answer:
        dataset = trial.dataset
        other = dataset.stand_in(trial.item)
        assert other
        return await trial.ground(View.of(dataset.root / other, dataset.sizes[other]))
