"""One question to a model, outside any dataset."""

from dataclasses import dataclass
from pathlib import Path

from hitbox.core.geometry import Point
from hitbox.core.images import read_size
from hitbox.datasets.item import Dataset, Item
from hitbox.running.conditions.base import Model, Trial
from hitbox.running.loop import BackgroundLoop


@dataclass
class Clicker:
    _model: Model
    _loop: BackgroundLoop

    @property
    def name(self) -> str:
        return self._model.card.name

    def click(self, screenshot: str | Path, instruction: str) -> Point | None:
        """In pixels of the screenshot. Raises RequestError if no answer was had."""
        path = Path(screenshot).absolute()
        item = Item(
            id="", screenshot=path.name, size=read_size(path), instruction=instruction, target=None
        )
        trial = Trial(item, Dataset("", path.parent, [item]), self._model)
        return self._loop.run(trial.ground(trial.screen)).point
