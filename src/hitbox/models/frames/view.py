"""A view stands for the pixels that a model is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from PIL import Image

from hitbox.core import images
from hitbox.core.geometry import Region, Size, size_of, whole

Paint = Callable[[Image.Image], Image.Image]
Encoder = Callable[[Image.Image], images.Picture]


@dataclass(frozen=True)
class View:
    """A view is a recipe: a file, painted on, then cropped. Equal views have equal pixels."""

    file: Path | None  # None: a white canvas
    canvas: Size
    region: Region  # in pixels of the canvas
    painting: str = ""  # names the `paints`
    paints: tuple[Paint, ...] = field(default=(), compare=False)
    shown_at: Size | None = None  # the region is stretched to this, before the card's own resize
    encoder: Encoder | None = field(default=None, compare=False)  # `painting` names it too

    @classmethod
    def of(cls, file: Path | None, size: Size) -> "View":
        return cls(file, size, whole(size))

    @property
    def size(self) -> Size:
        return self.shown_at or size_of(self.region)

    def cropped(self, region: Region, shown_at: Size | None = None) -> "View":
        return replace(self, region=region, shown_at=shown_at)

    def painted(self, painting: str, paint: Paint) -> "View":
        """Adds a coat of paint, which `painting` must tell from every other.

        `paint` gets the whole canvas, which it may change, and returns one of the same size.
        """
        name = f"{self.painting}+{painting}" if self.paints else painting
        return replace(self, painting=name, paints=(*self.paints, paint))

    def encoded(self, name: str, encoder: Encoder) -> "View":
        """Has `encoder` write the image, after the last resize. `name` is as for `painted`."""
        # A coat of no paint keeps the file's own bytes from being sent.
        return replace(self.painted(name, lambda image: image), encoder=encoder)

    def render(
        self, data: bytes | None, size: Size, read: images.Decoder = images.read_pixels
    ) -> images.Picture:
        """Follows the recipe on the file's bytes, and resizes the result to `size`."""
        cropped = self.region != whole(self.canvas)
        untouched = not self.paints and not cropped and size == self.canvas
        read = cache(read)  # to judge a file with alpha, `as_it_is` decodes it too
        if data and untouched and (own := images.as_it_is(data, str(self.file), read)):
            return own

        from hitbox.core import pixels

        shown = pixels.white(self.canvas) if data is None else read(data, str(self.file)).pixels
        if self.paints:
            image = pixels.to_image(shown)
            for paint in self.paints:
                image = paint(image)
            shown = images.as_pixels(image)
        if cropped:
            shown = pixels.cropped(shown, self.region)
        shown = pixels.resized(shown, size)
        return self.encoder(pixels.to_image(shown)) if self.encoder else images.encode(shown)
