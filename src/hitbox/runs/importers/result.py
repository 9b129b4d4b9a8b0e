"""What every format of results is read onto."""

from dataclasses import dataclass

from hitbox.core.geometry import Point
from hitbox.datasets.item import Item


@dataclass(frozen=True, kw_only=True)
class Result:
    where: str
    dataset: str  # the name that a live run on the same data has
    item: Item  # as far as the file tells: an id, a screenshot or a size may be missing
    has_target: bool = True  # False: the file does not say what the right answer is

    reply: str | None = None
    point: Point | None = None
    has_point: bool = True  # False: the harness did not store its reading of the reply
    in_fractions: bool = False  # the point and the target run from 0 to 1
    failure: str | None = None  # why no answer was had
    correct: bool | None = None  # the harness's own verdict

    calls: int = 1
    marked: bool = False  # the model chose between marks
    position: int | None = None  # in the harness's own copy of the dataset
