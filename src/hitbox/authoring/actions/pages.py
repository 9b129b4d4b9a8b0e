"""Lays out a made-up application at random, and writes it as one page that loads nothing."""

import base64
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import jinja2

from hitbox.authoring.actions.tasks import Setting, Widget
from hitbox.authoring.actions.widgets.bins import Board, Files, Shelf
from hitbox.authoring.actions.widgets.canvas import Frames, Notes
from hitbox.authoring.actions.widgets.document import Document
from hitbox.authoring.actions.widgets.lists import Entries, Tabs
from hitbox.authoring.actions.widgets.sheet import Sheet
from hitbox.authoring.actions.widgets.sliders import Sliders
from hitbox.authoring.actions.words import words
from hitbox.authoring.chance import shuffled
from hitbox.authoring.drawing.fonts import ICON_FONT, MONO, font_file, icon_character
from hitbox.authoring.drawing.icons import GLYPHS
from hitbox.authoring.drawing.themes import Theme, pick_theme
from hitbox.authoring.drawing.vocabulary import Application, vocabulary
from hitbox.core.geometry import Region, Size, size_of

SOURCES = Path(__file__).with_name("page")
SCREENS = (  # a viewport, and its pixel ratio
    ((1280, 800), 1),
    ((1280, 800), 2),
    ((1280, 960), 1.25),
    ((1366, 768), 1),
    ((1440, 900), 1),
    ((1440, 900), 1.5),
    ((1536, 864), 1.25),
    ((1600, 900), 1),
    ((1680, 1050), 1),
    ((1920, 1080), 1),
)
Maker = Callable[[Setting], Widget]
VIEWS: dict[str, Maker] = {
    "source": partial(Document, mono=True),
    **{view.name: view for view in (Board, Document, Files, Frames, Notes, Sheet, Shelf, Sliders)},
}
TITLE, TABS, STATUS = 32, 36, 26  # the heights of a pane's title, and of two bars
WIDE = 1500  # from here on there is room for two sidebars


class Pane(NamedTuple):
    title: str
    box: Region
    widget: Widget


@dataclass(frozen=True)
class Page:
    app: Application
    theme: Theme
    viewport: Size
    ratio: float
    panes: list[Pane]
    html: str


def lay_out(app: Application, dark: bool, rng: random.Random) -> Page:
    theme = pick_theme(rng, dark, compact=False)
    (width, height), ratio = rng.choice(SCREENS)
    top, gap = rng.choice((72, 80, 88)), max(theme.gutter, 0)
    panes = []
    for title, box, make in _arrange(app, (gap, top + gap, width - gap, height - STATUS), gap, rng):
        across, down = size_of(box)
        setting = Setting(rng, app, theme, (across, down - TITLE))
        panes.append(Pane(title, box, make(setting)))
    html = (
        _templates()
        .get_template("page.html")
        .render(
            app=app,
            theme=theme,
            panes=panes,
            top=top,
            fonts={family: _font_url(family) for family in (theme.font, MONO, ICON_FONT)},
            product=rng.choice(app.names),
            menus=vocabulary().menus[: rng.randint(3, 6)],
            tools=[GLYPHS.get(tool, tool) for tool in rng.sample(app.tools, rng.randint(6, 12))],
            commands=rng.sample(app.commands, rng.randint(2, 4)),
            statuses=rng.sample(vocabulary().statuses, 3),
        )
    )
    return Page(app, theme, (width, height), ratio, panes, html)


def _arrange(
    app: Application, area: Region, gap: int, rng: random.Random
) -> Iterator[tuple[str, Region, Maker]]:
    """Puts tabs and two views beside one or two sidebars, which hold lists and sliders."""
    views = words().workspaces[app.kind].views
    panels: list[tuple[str, Maker]] = []
    for heading, names in shuffled(rng, list(app.lists.items())["shelf" in views :])[:2]:
        title, _, icon = heading.partition("/")
        panels.append((title, partial(Entries, names=names, icon=icon)))
    if "sliders" not in views:
        panels.insert(1, (next(iter(app.forms)), Sliders))

    width, height = size_of(area)
    if width > WIDE and len(panels) > 2 and rng.random() < 0.6:
        columns = [panels[::2], [], panels[1:2]]
    else:
        columns = [shuffled(rng, panels[: 2 + (height > 820)]), []]
    columns = columns[:: rng.choice((1, -1))]
    widths = [rng.randrange(250, 340) if column else 0 for column in columns]
    shares = [each or width - sum(widths) for each in widths]
    for column, box in zip(columns, _split(area, shares, gap, axis=0), strict=True):
        if column:
            boxes = _split(box, [rng.uniform(1, 1.25) for _ in column], gap, axis=1)
            yield from ((name, at, make) for (name, make), at in zip(column, boxes, strict=True))
            continue
        left, top, right, bottom = box
        yield "", (left, top, right, top + TABS), partial(Tabs, names=app.tabs)
        rest = (left, top + TABS + gap, right, bottom)
        parts = list(zip(views, (rng.uniform(1, 1.35), 1), strict=True))[:: rng.choice((1, 1, -1))]
        axis = 0 if right - left > 1020 and rng.random() < 0.6 else 1
        boxes = _split(rest, [share for _, share in parts], gap, axis)
        yield from ((views[v], at, VIEWS[v]) for (v, _), at in zip(parts, boxes, strict=True))


def _split(box: Region, shares: Sequence[float], gap: int, axis: int) -> Iterator[Region]:
    start, length = box[axis], box[axis + 2] - box[axis] + gap
    for index in range(len(shares)):
        low, high = (
            start + round(length * sum(shares[:n]) / sum(shares)) for n in (index, index + 1)
        )
        yield (box[0], low, box[2], high - gap) if axis else (low, box[1], high - gap, box[3])


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(SOURCES), autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.filters["glyph"] = icon_character
    return templates


@cache
def _font_url(family: str) -> str:
    return "data:font/ttf;base64," + base64.b64encode(font_file(family).read_bytes()).decode()
