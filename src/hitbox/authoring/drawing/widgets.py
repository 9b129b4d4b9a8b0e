"""Draws controls, each in a rectangle, and adds their elements."""

from typing import Literal, NamedTuple

from hitbox.authoring.drawing.rect import Rect, Side
from hitbox.authoring.drawing.sketch import Pen
from hitbox.datasets.scene import Element, Role

Look = Literal["plain", "filled", "tinted", "flat"]


class Face(NamedTuple):
    """A face is what a button shows: its words, or the name of its icon."""

    name: str
    is_icon: bool = False
    look: Look = "plain"


def button_width(pen: Pen, face: Face) -> float:
    return pen.theme.control if face.is_icon else pen.measure(face.name, weight=500) + 22


def button(pen: Pen, rect: Rect, face: Face, role: Role = "button") -> Element:
    theme = pen.theme
    fill, outline, ink = {
        "plain": (theme.raised, theme.border, theme.ink),
        "filled": (theme.accent, None, theme.on_accent),
        "tinted": (theme.wash, None, theme.ink if theme.dark else theme.accent),
        "flat": (None, None, theme.ink),
    }[face.look]
    rect = rect.centred(rect.w, theme.control)
    if fill:
        pen.shape(rect, fill, theme.radius, outline)
    if face.is_icon:
        return pen.add(role, rect, **pen.glyph(rect, face.name, ink))
    return pen.add(role, rect, **pen.words(rect, face.name, ink, align="centre", weight=500))


def buttons(
    pen: Pen, row: Rect, faces: list[Face], side: Side = "left", gap: int = 6, role: Role = "button"
) -> None:
    """Draws as many buttons as fit, cut from one end of `row`."""
    for face in faces:
        if (width := button_width(pen, face)) <= row.w:
            button(pen, row.take(side, width, gap), face, role)


def tabs(pen: Pen, row: Rect, names: list[str]) -> None:
    current = pen.rng.choice(names)
    for name in names:
        if (width := pen.measure(name, weight=500) + 28) > row.w:
            return
        rect = row.take("left", width)
        colour = pen.theme.ink if name == current else pen.theme.muted
        pen.add("tab", rect, **pen.words(rect, name, colour, align="centre", weight=500))
        if name == current:
            pen.shape(rect.take("bottom", 2), pen.theme.accent)


def entry(
    pen: Pen, rect: Rect, name: str, icon: str | None = None, position: int | None = None
) -> None:
    inner = rect.inset(10, 0)
    glyph = pen.glyph(inner.take("left", pen.theme.icon, 8), icon, pen.theme.muted) if icon else {}
    pen.add("entry", rect, position=position, **(glyph | pen.words(inner, name)))


def field(pen: Pen, rect: Rect, value: str, icon: str | None = "chevron_down") -> None:
    theme = pen.theme
    rect = rect.centred(rect.w, theme.control)
    pen.shape(rect, theme.paper, theme.radius, theme.border)
    inner = rect.inset(7, 0)
    glyph = pen.glyph(inner.take("right", 16), icon, theme.muted, 16) if icon else {}
    pen.add("field", rect, **(glyph | pen.words(inner, value, theme.muted)))


def switch(pen: Pen, rect: Rect) -> None:
    on = pen.rng.random() < 0.5
    track = rect.take("right", 36).centred(36, 20)
    pen.shape(track, pen.theme.accent if on else pen.theme.border, 10)
    pen.shape(track.inset(3).take("right" if on else "left", 14), "#ffffff", 7)
    pen.add("toggle", track)


def checkbox(pen: Pen, rect: Rect, name: str) -> None:
    theme = pen.theme
    rect = Rect(rect.x, rect.y, min(rect.w, pen.measure(name) + 25), rect.h).inset(0, 3)
    inner = rect.copy()
    box = inner.take("left", 16, 8).centred(16, 16)
    if pen.rng.random() < 0.5:
        pen.shape(box, theme.accent, 3)
        pen.glyph(box, "check", theme.on_accent, 14)
    else:
        pen.shape(box, theme.paper, 3, theme.muted)
    pen.add("toggle", rect, **pen.words(inner, name))


def slider(pen: Pen, rect: Rect) -> None:
    track, share = rect.centred(rect.w, 4), pen.rng.uniform(0.15, 0.85)
    pen.shape(track, pen.theme.border, 2)
    pen.shape(track.copy().take("left", share * track.w), pen.theme.accent, 2)
    pen.shape(Rect(*track.at(share, 0.5), 0, 0).centred(14, 14), pen.theme.accent, 7)
    pen.add("toggle", rect.centred(rect.w, 18))


def avatar(pen: Pen, rect: Rect, name: str) -> None:
    disc = rect.centred(rect.w, rect.w)
    pen.shape(disc, pen.theme.colour(len(name)), disc.w / 2)
    pen.text(disc, name[0], pen.theme.on_accent, align="centre", weight=600)
