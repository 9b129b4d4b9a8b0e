"""A theme holds a window's colours, type and spacing, which are picked at random."""

import colorsys
import random
from dataclasses import dataclass

from hitbox.authoring.drawing.fonts import SANS


@dataclass(frozen=True)
class Theme:
    dark: bool
    hue: float
    chrome: str  # bars and the ground between panels
    surface: str  # panels
    paper: str  # the document
    raised: str  # buttons and selected rows
    border: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    wash: str  # a faint accent
    font: str
    text: int  # this and the rest are in layout points
    icon: int
    control: int  # the height of a button
    row: int
    radius: int
    gutter: int  # between panels
    banded: bool  # panels have a shaded header

    def colour(self, index: int) -> str:
        """Returns one of a series of distinct colours, legible on the theme's surfaces."""
        return shade(self.hue + 0.17 * index, 0.68 if self.dark else 0.38, 0.6)


def shade(hue: float, lightness: float, saturation: float) -> str:
    channels = colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def pick_theme(rng: random.Random, dark: bool, compact: bool) -> Theme:
    hue = rng.choice((0.58, 0.6, 0.62, 0.55, 0.48, 0.4, 0.72, 0.77, 0.06, 0.95))
    tint, saturation = rng.choice((hue, 0.6)), rng.choice((0, 0.08, 0.14, 0.22))
    if dark:
        base = rng.uniform(0.08, 0.14)
        steps = (base, base + 0.05, base + 0.02, base + 0.13, base + 0.2, 0.91, 0.7)
    else:
        base = rng.uniform(0.91, 0.95)
        steps = (base, rng.choice((0.98, 1)), 1, base + 0.01, 0.79, 0.12, 0.38)
    chrome, surface, paper, raised, border, ink, muted = (shade(tint, s, saturation) for s in steps)
    font = rng.choice(SANS)
    text = 12 if compact else rng.choice((13, 14, 14, 15))
    control = text + (10 if compact else rng.choice((12, 14, 16)))
    radius = rng.choice((0, 3, 4, 6, 8))
    return Theme(
        dark=dark,
        hue=hue,
        chrome=chrome,
        surface=surface,
        paper=paper,
        raised=raised,
        border=border,
        ink=ink,
        muted=muted,
        accent=shade(hue, 0.68 if dark else 0.35, 0.72),
        on_accent="#101216" if dark else "#ffffff",
        wash=shade(hue, 0.26 if dark else 0.91, 0.35 if dark else 0.65),
        font=font,
        text=text + (font == "Source Sans 3"),  # it runs small
        icon=15 if compact else rng.choice((18, 20)),
        control=control,
        row=control + rng.choice((0, 2, 4)),
        radius=radius,
        gutter=rng.choice((6, 8, 10)) if radius > 3 else rng.choice((-1, 4)),
        banded=rng.random() < 0.4,
    )
