"""Loads fonts and icons from packages, so that every machine has the same outlines."""

from functools import cache
from pathlib import Path

import fontpkg
from fonticon_mdi7 import MDI7
from PIL import ImageFont

from hitbox.core.errors import UsageError

SANS = ("Inter", "Roboto", "Open Sans", "IBM Plex Sans", "Source Sans 3")
MONO = "JetBrains Mono"
ICON_FONT = "Icons"


def font_file(family: str) -> Path:
    return Path(MDI7.__font_file__ if family == ICON_FONT else fontpkg.path(family))


@cache
def load_font(family: str, size: int, weight: int = 400) -> ImageFont.FreeTypeFont:
    if family not in (*SANS, MONO):
        raise UsageError(f"a scene's font {family!r} is not one of hitbox's: generate it again.")
    font = _open(family, size)
    font.set_variation_by_axes(
        [
            weight if axis["name"] == b"Weight" else axis["default"] or 0
            for axis in font.get_variation_axes()
        ]
    )
    return font


@cache
def icon_font(size: int) -> ImageFont.FreeTypeFont:
    return _open(ICON_FONT, size)


def icon_character(name: str) -> str:
    if name.startswith("_") or name not in vars(MDI7):
        raise UsageError(f"a scene's icon {name!r} is not one of hitbox's: generate it again.")
    return str(vars(MDI7)[name]).removeprefix("mdi7.")


def _open(family: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout engine is the one that every build of Pillow has.
    return ImageFont.truetype(str(font_file(family)), size, layout_engine=ImageFont.Layout.BASIC)
