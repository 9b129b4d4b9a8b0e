"""These changes should not matter, so reports count the items that flip under each."""

import io
from typing import Annotated, ClassVar

from msgspec import Meta
from PIL import Image

from hitbox.core.geometry import Size, grow, rounded, size_of
from hitbox.core.images import Picture
from hitbox.models.frames.resize import rule_of
from hitbox.running.conditions.base import Condition, Trial
from hitbox.runs.run import Traits

_USUAL_FACTOR = 0.5


class Border(Condition, frozen=True):
    """The view reaches past the screenshot, where it is black."""

    traits: ClassVar[Traits] = Traits(purpose="neutral", shows="a copy with a black border")
    reframes: ClassVar[bool] = True

    px: Annotated[int, Meta(ge=1, le=1024)] = 28

    def prepare(self, trial: Trial) -> None:
        view = trial.screen
        region = rounded(grow(view.region, self.px))
        shrunk = view.size[0] / size_of(view.region)[0]
        trial.screen = view.cropped(region, _times(size_of(region), shrunk))


class Scale(Condition, frozen=True):
    """The card's own resize rule comes after this, and may undo it."""

    traits: ClassVar[Traits] = Traits(purpose="neutral", shows="a resized copy", only_resizes=True)
    reframes: ClassVar[bool] = True

    factor: Annotated[float, Meta(ge=0.01, le=4)] | None = None  # of each side
    max_pixels: Annotated[int, Meta(ge=1024)] | None = None

    def __post_init__(self) -> None:
        if self.factor and self.max_pixels:
            raise ValueError("Give factor or max_pixels, not both")

    def prepare(self, trial: Trial) -> None:
        view = trial.screen
        if self.max_pixels:
            size = rule_of(trial.card.resize).capped(view.size, self.max_pixels)
        else:
            size = _times(view.size, self.factor or _USUAL_FACTOR)
        trial.screen = view.cropped(view.region, size)


class Jpeg(Condition, frozen=True):
    """The image is compressed last, after any crop and resize, and sent as a JPEG."""

    traits: ClassVar[Traits] = Traits(purpose="neutral", shows="a JPEG copy")

    quality: Annotated[int, Meta(ge=1, le=100)] = 75

    def prepare(self, trial: Trial) -> None:
        trial.screen = trial.screen.encoded(f"jpeg {self.quality}", self.encode)

    def encode(self, image: Image.Image) -> Picture:
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=self.quality)
        return Picture(buffer.getvalue(), "image/jpeg", image.size)


def _times(size: Size, factor: float) -> Size:
    return (max(round(size[0] * factor), 1), max(round(size[1] * factor), 1))
