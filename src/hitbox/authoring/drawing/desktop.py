"""Lays out a whole screen: one window or several, and a pop-up."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from hitbox.authoring.chance import shuffled
from hitbox.authoring.drawing import widgets
from hitbox.authoring.drawing.rect import Rect
from hitbox.authoring.drawing.sketch import Pen, Sketch
from hitbox.authoring.drawing.themes import pick_theme
from hitbox.authoring.drawing.views import landscape
from hitbox.authoring.drawing.vocabulary import Application, Decks, vocabulary
from hitbox.authoring.drawing.widgets import Face
from hitbox.authoring.drawing.window import Window
from hitbox.core.geometry import Size
from hitbox.datasets.scene import Element, Scene

SMALLEST_WINDOW = (1200, 740)  # points, for one that leaves some of the desktop in view
CLEARANCE = 5  # points between the pop-up and the button's words


class Preset(NamedTuple):
    displays: tuple[tuple[Size, float], ...]  # pixels, and pixels to a point
    tiled: bool  # four compact windows
    icon_share: float  # of the repeated buttons, and of the pairs


PRESETS = {
    "standard": Preset(
        displays=(
            ((1280, 800), 1),
            ((1280, 800), 1),
            ((1366, 768), 1),
            ((1440, 900), 1),
            ((1536, 864), 1),
            ((1600, 900), 1),
            ((1680, 1050), 1.25),
            ((1920, 1080), 1.25),
        ),
        tiled=False,
        icon_share=0.2,
    ),
    "dense": Preset(displays=(((3840, 2160), 1.5),), tiled=True, icon_share=0.8),
}


def lay_out(
    screenshot: str, apps: Sequence[Application], dark: bool, preset: Preset, rng: random.Random
) -> Scene:
    """Draws a window for the first of `apps` or, with a tiled preset, for the first four."""
    size, scale = rng.choice(preset.displays)
    screen, sketch, decks = Rect(0, 0, size[0] / scale, size[1] / scale), Sketch(scale), Decks(rng)
    frames = _tiled(screen, rng) if preset.tiled else [_floating(screen, rng)]
    pens = [Pen(sketch, pick_theme(rng, dark, compact=preset.tiled), rng) for _ in frames]
    if preset.tiled:  # a wallpaper would hardly show, and at 4K is most of the work of painting
        pens[0].shape(screen, pens[0].theme.muted)
    elif frames != [screen]:
        landscape(pens[0], screen)
    coverable = [
        (pen, Window(pen, app, decks, preset.icon_share).draw(frame))
        for pen, app, frame in zip(pens, apps, frames, strict=False)
    ]
    _cover(*rng.choice(coverable), screen)
    return Scene(
        screenshot=screenshot,
        size=size,
        scale=scale,
        elements=tuple(sketch.elements),
        strokes=tuple(sketch.strokes),
    )


def _floating(screen: Rect, rng: random.Random) -> Rect:
    if screen.w < SMALLEST_WINDOW[0] + 160 or rng.random() < 0.45:
        return screen.copy()
    width = rng.randint(SMALLEST_WINDOW[0], int(screen.w))
    height = rng.randint(SMALLEST_WINDOW[1], int(screen.h))
    x, y = rng.randint(0, int(screen.w) - width), rng.randint(0, int(screen.h) - height)
    return Rect(x, y, width, height)


def _tiled(screen: Rect, rng: random.Random) -> list[Rect]:
    rest = screen.inset(6)
    halves = [rest.take("left", round(rest.w * rng.uniform(0.43, 0.57)), 6), rest]
    return [
        frame
        for half in halves
        for frame in (half.take("top", round(half.h * rng.uniform(0.44, 0.56)), 6), half)
    ]


def _cover(pen: Pen, button: Element, screen: Rect) -> None:
    """Draws a menu or a notice that hides one end of a button and none of its words."""
    theme, rng = pen.theme, pen.rng
    is_menu = rng.random() < 0.55
    width = theme.text * (rng.uniform(11, 13) if is_menu else rng.uniform(17, 19))
    height = rng.randint(4, 6) * theme.row + 12 if is_menu else 3 * theme.row + 26
    rect = _beside(pen, button, screen, width, height)
    pen.shadow(rect)
    pen.shape(rect, theme.raised if theme.dark else theme.paper, theme.radius, theme.muted)
    body = rect.inset(6) if is_menu else rect.inset(14, 10)
    title, message = rng.choice(list(vocabulary().notices.items()))
    heading = {} if is_menu else pen.words(body.take("top", theme.row), title, weight=600)
    popup = pen.add("popup", rect, **heading)
    pen.sketch.cover_with(popup, button)
    pen = pen.inside(popup)
    if is_menu:
        names = shuffled(rng, vocabulary().menu_entries)
        for row, name in zip(body.rows(theme.row), names, strict=False):
            widgets.entry(pen, row, name)
    else:
        pen.text(body.take("top", theme.row, 6), message, theme.muted)
        widgets.buttons(pen, body, [Face("Got it", look="filled"), Face("Later")], "right")


def _beside(pen: Pen, button: Element, screen: Rect, width: float, height: float) -> Rect:
    assert button.label_box
    _, top, _, bottom = (edge / pen.sketch.scale for edge in button.box)
    start, _, end, _ = (edge / pen.sketch.scale for edge in button.label_box)
    places = shuffled(pen.rng, [start - CLEARANCE - width, end + CLEARANCE])
    x = next(x for x in places if 0 <= x <= screen.w - width)
    y = pen.rng.uniform(bottom + 14 - height, top - 14)
    return Rect(x, min(max(y, 0), screen.h - height - 2), width, height)
