"""A shot is what capture reads from one page, whether that is on the web or in a program."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from hitbox.core.geometry import Box
from hitbox.datasets.scene import Element


class Match(NamedTuple):
    """A selector has found this."""

    box: Box | None  # the part in view
    covers: tuple[Box, ...] = ()
    is_icon: bool = False
    veiled: bool = False  # behind a translucent backdrop or a modal dialog
    whole: Box | None = None  # with the part that is scrolled away
    lines: tuple[Box, ...] = ()  # of words that wrap, and so do not fill their box


class Shot(NamedTuple):
    image: Image.Image
    elements: list[Element]
    scale: float  # pixels to a layout point
    matches: dict[str, list[Match]]  # for each selector of the page's own items
    # A browser draws by the boxes that it reports. A program may not, so its boxes are tested.
    confirms: Callable[[Box], bool] = lambda box: True
