"""Draws the bars round a window's body. Each cuts its strip from the rectangle it is given."""

from dataclasses import replace

from hitbox.authoring.chance import shuffled
from hitbox.authoring.drawing import widgets
from hitbox.authoring.drawing.rect import Rect, Side
from hitbox.authoring.drawing.sketch import Pen
from hitbox.authoring.drawing.themes import shade
from hitbox.authoring.drawing.vocabulary import Application, Decks, vocabulary
from hitbox.authoring.drawing.widgets import Face, Look

TRAFFIC_LIGHTS = ("#f2605a", "#f5bd3c", "#3cc24e")
WINDOW_BUTTONS = ("window_close", "window_maximize", "window_minimize")


def title_bar(pen: Pen, window: Rect, app: Application) -> None:
    rng = pen.rng
    bar = window.take("top", pen.theme.control + 6)
    if rng.random() < 0.4:
        brand = shade(pen.theme.hue, 0.24 if pen.theme.dark else 0.33, 0.55)
        pen.shape(bar, brand)
        pen = replace(pen, theme=replace(pen.theme, ink="#ffffff"))
    pen.rule(bar)
    bar = bar.inset(10, 0)
    if rng.random() < 0.4:
        for colour in TRAFFIC_LIGHTS:
            pen.shape(bar.take("left", 12, 8).centred(12, 12), colour, 6)
    else:
        widgets.buttons(pen, bar, [Face(icon, True, "flat") for icon in WINDOW_BUTTONS], "right")
    name = rng.choice(app.names)
    if rng.random() < 0.5:
        pen.text(bar, name, align="centre", weight=600)
        return
    place = bar.take("left", pen.measure(name, weight=600) + 12, 12)
    pen.text(place, name, align="centre", weight=600)
    menus = [Face(menu, look="flat") for menu in vocabulary().menus if rng.random() < 0.7]
    widgets.buttons(pen, bar, menus, gap=0, role="entry")


def toolbar(pen: Pen, window: Rect, app: Application, side: Side) -> None:
    rng = pen.rng
    bar = window.take(side, pen.theme.control + 16).inset(10, 0)
    look: Look = rng.choice(("plain", "flat"))
    icons = [Face(icon, True, look) for icon in shuffled(rng, app.tools)]
    commands = [Face(command) for command in shuffled(rng, app.commands)[: rng.randint(3, 5)]]
    cut = rng.randint(4, 7)
    if rng.random() < 0.6:
        box = bar.take(rng.choice(("left", "right")), rng.randint(170, 260), 24)
        widgets.field(pen, box, "Search", "magnifying glass")
    started: set[Side] = set()
    for group in shuffled(rng, [icons[:cut], icons[cut:], commands]):
        end: Side = rng.choice(("left", "left", "right"))
        if bar.w < 3 * pen.theme.control:
            return
        if end in started:
            pen.shape(bar.take(end, 13, 6).centred(1, pen.theme.control - 6), pen.theme.border)
        widgets.buttons(pen, bar, group, end)
        started.add(end)


def rail(pen: Pen, window: Rect, decks: Decks, side: Side) -> None:
    size = pen.theme.control
    strip = window.take(side, size + 16).inset(8)
    for place in strip.rows(size, 10)[: pen.rng.randint(5, 9)]:
        widgets.button(pen, place, Face(next(decks.tool_icons), True, "flat"))


def status_bar(pen: Pen, window: Rect) -> None:
    theme = pen.theme
    bar = window.take("bottom", theme.text + 12)
    fill, ink = pen.rng.choice(((theme.accent, theme.on_accent), (theme.chrome, theme.muted)))
    pen.shape(bar, fill)
    bar = bar.inset(12, 0)
    sides: tuple[Side, ...] = ("left", "right", "right")
    for side, status in zip(sides, shuffled(pen.rng, vocabulary().statuses), strict=False):
        pen.text(bar.take(side, pen.measure(status), 24), status, ink)
