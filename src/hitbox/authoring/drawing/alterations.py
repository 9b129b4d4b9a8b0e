"""Changes a scene's strokes without changing its layout, and patches its screenshot to match."""

import random
import string
from collections.abc import Sequence

from msgspec.structs import replace
from PIL import Image

from hitbox.authoring.chance import seeded, shuffled
from hitbox.authoring.drawing.icons import STAND_INS
from hitbox.authoring.drawing.painter import paint, rounded_mask
from hitbox.core.geometry import size_of
from hitbox.datasets.scene import Glyph, Scene, Shape, Stroke, Words

MASK_GREY = "#8c8c8c"
# A letter is replaced by one of its kind and about its width, so that words keep their shape.
LETTER_KINDS = ("aeiou", "fjlrt", "mw", "bcdghknpqsvxyz", string.digits)
CONTROL_PARTS = {"check", "chevron_down"}  # without them a checkbox or a drop-down is none


def mask_words(scene: Scene) -> list[Stroke]:
    return [Shape(s.box, MASK_GREY) if isinstance(s, Words) else s for s in scene.strokes]


def scramble_words(scene: Scene) -> list[Stroke]:
    table = cipher(scene)
    return [
        replace(s, text=s.text.translate(table)) if isinstance(s, Words) else s
        for s in scene.strokes
    ]


def cipher(scene: Scene) -> dict[int, int]:
    """Maps letters and digits to others, one to one, so that only namesakes stay namesakes."""
    rng = _rng(scene)
    rings = ["".join(shuffled(rng, kind)) for kind in LETTER_KINDS]
    old, new = "".join(rings), "".join(ring[1:] + ring[0] for ring in rings)
    return str.maketrans(old + old.upper(), new + new.upper())


def swap_icons(scene: Scene) -> list[Stroke]:
    """Swaps icons. Equal ones stay equal, and others differ until the stand-ins run out."""
    names = sorted({s.name for s in scene.strokes if isinstance(s, Glyph)} - CONTROL_PARTS)
    others = shuffled(_rng(scene), STAND_INS)
    swaps = {name: others[index % len(others)] for index, name in enumerate(names)}
    return [
        replace(s, name=swaps.get(s.name, s.name)) if isinstance(s, Glyph) else s
        for s in scene.strokes
    ]


def patch(screenshot: Image.Image, scene: Scene, strokes: Sequence[Stroke]) -> Image.Image:
    """Pastes the parts in view of the strokes that differ from the scene's."""
    changed = Image.new("L", scene.size)
    for old, new in zip(scene.strokes, strokes, strict=True):
        if new != old and isinstance(old, Words | Glyph):
            changed.paste(255, old.box)
        elif isinstance(old, Shape):
            changed.paste(0, old.box, rounded_mask(size_of(old.box), old.radius))
    screenshot.paste(paint(strokes, scene.size), mask=changed)
    return screenshot


def _rng(scene: Scene) -> random.Random:
    return seeded(scene.screenshot, len(scene.strokes))
