"""A menu or a notice, placed so that it hides one end of a button and none of its words."""

from hitbox.authoring.drawing import widgets
from hitbox.authoring.drawing.rect import Rect
from hitbox.authoring.drawing.sketch import Pen
from hitbox.authoring.drawing.vocabulary import shuffled, vocabulary
from hitbox.authoring.drawing.widgets import Face
from hitbox.datasets.scene import Element

CLEARANCE = 5  # points between the pop-up and the button's words


def cover(pen: Pen, button: Element, screen: Rect) -> None:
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
