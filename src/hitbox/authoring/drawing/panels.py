"""Draws titled panels, and what goes in them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hitbox.authoring.chance import shuffled
from hitbox.authoring.drawing import widgets
from hitbox.authoring.drawing.rect import Rect, Side
from hitbox.authoring.drawing.sketch import Drawn, Pen
from hitbox.authoring.drawing.vocabulary import Application, Decks, Form, Matrix, vocabulary
from hitbox.authoring.drawing.widgets import Face

PADDING = 10


class Content(NamedTuple):
    title: str
    rows: int  # that it would like to have room for
    fill: Callable[[Pen, Rect, Drawn], None]  # gets the title as drawn


class Slot(NamedTuple):
    """A slot is a free row, which gets its buttons once the whole window is laid out."""

    pen: Pen
    row: Rect
    side: Side = "right"


def draw_panel(pen: Pen, rect: Rect, content: Content, footer: bool) -> tuple[Slot, list[Slot]]:
    """Draws a panel, and returns the free end of its header and any footer."""
    theme = pen.theme
    radius = theme.radius if theme.gutter > 4 else 0
    pen.shape(rect, theme.surface, radius, theme.border)
    body = rect.inset(1)
    header = body.take("top", _header_height(pen), 5)
    if theme.banded:
        pen.shape(header, theme.raised, max(radius - 1, 0))
        pen.shape(header.copy().take("bottom", header.h / 2), theme.raised)
    pen.rule(header)
    header = header.inset(PADDING, 0)
    title = pen.words(header, content.title, weight=600)
    header.take("left", pen.measure(content.title, weight=600), PADDING)
    inner = pen.inside(pen.add("panel", rect, **title))
    foot = body.take("bottom", theme.control + 18).inset(PADDING, 0) if footer else None
    content.fill(inner, body.inset(PADDING - 4, 0), title)
    footers = [Slot(inner, foot, pen.rng.choice(("left", "right")))] if foot else []
    return Slot(inner, header), footers


def _header_height(pen: Pen) -> int:
    return pen.theme.control + 10


def height_for(pen: Pen, rows: float) -> float:
    """Returns the height of a panel with so many rows and a footer."""
    return rows * pen.theme.row + 2 * pen.theme.control + 36


def side_contents(pen: Pen, app: Application, decks: Decks) -> list[Content]:
    """Orders the side panels: first a list, which every screen needs, and generic ones last."""
    rng = pen.rng
    lists = [
        Content(heading.partition("/")[0], rng.randint(5, 8), partial(_listing, heading, names))
        for heading, names in shuffled(rng, list(app.lists.items()))
    ]
    forms = [Content(title, 5, partial(_form, form)) for title, form in app.forms.items()]
    options = next(decks.options)
    generic = [
        Content(next(decks.palettes), 3, partial(_palette, decks)),
        Content(options, 4, partial(_options, vocabulary().options[options])),
        Content("People", 4, partial(_listing, "People/person", vocabulary().people)),
    ]
    return [lists[0], *shuffled(rng, [*lists[1:], *forms, generic[0]]), *generic[1:]]


def _listing(heading: str, names: list[str], pen: Pen, body: Rect, title: Drawn) -> None:
    icon = heading.partition("/")[2] or None
    rows = body.rows(pen.theme.row)[:8]
    with_title = body.copy()
    with_title.take("top", -_header_height(pen) - 5)
    inner = pen.inside(pen.add("list", with_title, **title))
    selected = pen.rng.randint(1, 12)
    for position, (row, name) in enumerate(zip(rows, shuffled(pen.rng, names), strict=False), 1):
        if position == selected:
            pen.shape(row, pen.theme.wash, pen.theme.radius)
        widgets.entry(inner, row, name, icon, position)


def _form(form: Form, pen: Pen, body: Rect, _: Drawn) -> None:
    rows = body.inset(6, 2).rows(pen.theme.control, 6)
    for row, (name, value) in zip(rows, shuffled(pen.rng, list(form.items())), strict=False):
        pen.text(row.take("left", 0.48 * row.w), name)
        if isinstance(value, str):
            widgets.field(pen, row, value)
        elif isinstance(value, bool):
            widgets.switch(pen, row)
        else:
            widgets.slider(pen, row)


def _options(names: list[str], pen: Pen, body: Rect, _: Drawn) -> None:
    rows = body.inset(6, 0).rows(pen.theme.row)
    for row, name in zip(rows, shuffled(pen.rng, names), strict=False):
        widgets.checkbox(pen, row, name)


def _palette(decks: Decks, pen: Pen, body: Rect, _: Drawn) -> None:
    side = pen.theme.control
    for row in body.inset(6, 4).rows(side, 8)[:3]:
        for tile in row.tiles(side + 6, side, 8):
            widgets.button(pen, tile, Face(next(decks.tool_icons), is_icon=True))


def fill_matrix(matrix: Matrix, action: Face, pen: Pen, body: Rect, _: Drawn) -> None:
    theme, rng = pen.theme, pen.rng
    head = body.take("top", theme.row - 4)
    rows = body.rows(theme.control + 10)[: len(matrix.rows)]
    stub = head.take("left", 6 * theme.text).w
    count = min(len(matrix.columns), int(head.w // (6.4 * theme.text)), 20 // len(rows))
    for cell, name in zip(head.columns(count), matrix.columns, strict=False):
        pen.text(cell, name, theme.muted, align="centre", weight=600)
    # No two gaps share a row or a column, so most cells have one button in line each way.
    gaps = set(zip(shuffled(rng, range(len(rows))), shuffled(rng, range(count)), strict=False))
    values = iter(shuffled(rng, matrix.cells))
    for down, (row, name) in enumerate(zip(rows, matrix.rows, strict=False)):
        pen.shape(row.copy().take("top", 1), theme.border)
        pen.text(row.take("left", stub).inset(6, 0), name, theme.muted, weight=600)
        for across, cell in enumerate(row.columns(count)):
            pen.shape(cell.copy().take("left", 1), theme.border)
            if (down, across) in gaps:
                widgets.button(pen, cell.centred(widgets.button_width(pen, action), 0), action)
            else:
                pen.text(cell, next(values), align="centre")
