"""Controls look for shortcuts. A model that needs the screenshot scores far worse under each."""

from functools import partial
from typing import Annotated, ClassVar

import msgspec

from hitbox.datasets.item import Dataset, Item
from hitbox.models.frames.view import View
from hitbox.running.conditions.base import Condition, Trial
from hitbox.runs.run import Traits


class Blank(Condition, frozen=True):
    traits: ClassVar[Traits] = Traits(
        purpose="control",
        label="no image",
        shows="a white canvas of the same size",
        hides_screen=True,
    )

    def prepare(self, trial: Trial) -> None:
        trial.screen = View.of(None, trial.item.size)


class Blur(Condition, frozen=True):
    """The layout stays, and the words go."""

    traits: ClassVar[Traits] = Traits(purpose="control", label="blurred", shows="a blurred copy")

    sigma: Annotated[float, msgspec.Meta(gt=0, le=200)] = 12

    def prepare(self, trial: Trial) -> None:
        from hitbox.core.pixels import blurred

        blur = partial(blurred, sigma=self.sigma)
        trial.screen = trial.screen.painted(f"blur {self.sigma:g}", blur)


class Shuffled(Condition, frozen=True):
    """The model sees another screenshot, one that has an item of the same primitive."""

    traits: ClassVar[Traits] = Traits(
        purpose="control", label="wrong image", shows="another screenshot of the dataset"
    )
    combines: ClassVar[bool] = False  # the item's boxes and scene are not that screenshot's

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        return None if dataset.stand_in(item) else "a second screenshot with the same primitive"

    def prepare(self, trial: Trial) -> None:
        other = trial.dataset.stand_in(trial.item)
        assert other
        trial.screen = View.of(trial.dataset.path_of(other), trial.dataset.sizes[other])
