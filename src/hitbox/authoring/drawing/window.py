"""Draws a window: bars, docked panels, a main view, and the buttons that pairs ask for."""

from functools import partial

from hitbox.authoring.chance import shuffled
from hitbox.authoring.drawing import bars, panels, widgets
from hitbox.authoring.drawing.panels import Content, Slot, height_for
from hitbox.authoring.drawing.rect import Rect, Side
from hitbox.authoring.drawing.sketch import Pen
from hitbox.authoring.drawing.views import VIEWS
from hitbox.authoring.drawing.vocabulary import Application, Decks
from hitbox.authoring.drawing.widgets import Face, Look
from hitbox.datasets.scene import Element

DOCKS: tuple[tuple[Side, ...], ...] = (
    ("left", "right"),
    ("left", "right"),
    ("left",),
    ("right",),
    ("right", "right"),
    ("left", "left"),
)
LOOKS: tuple[Look, ...] = ("plain", "plain", "filled", "tinted")


class Window:
    """Draws one application. `icon_share` is how often a repeated button shows an icon."""

    def __init__(self, pen: Pen, app: Application, decks: Decks, icon_share: float) -> None:
        self.pen, self.app, self.decks, self.icon_share = pen, app, decks, icon_share
        self.contents = panels.side_contents(pen, app, decks)
        self.headers: list[Slot] = []
        self.footers: list[Slot] = []

    def draw(self, rect: Rect) -> Element:
        """Returns one of two wide namesakes, for a pop-up to cover."""
        pen, rng = self.pen, self.pen.rng
        pen.shape(rect.inset(-1), pen.theme.muted)
        pen.shape(rect, pen.theme.chrome)
        bars.title_bar(pen, rect, self.app)
        if rng.random() < 0.6:
            bars.status_bar(pen, rect)
        toolbar_spans_window = rng.random() < 0.65
        if toolbar_spans_window:
            bars.toolbar(pen, rect, self.app, "top")
        if rng.random() < 0.45:
            bars.rail(pen, rect, self.decks, rng.choice(("left", "left", "right")))
        body = rect.inset(max(pen.theme.gutter, 0))
        for side in rng.choice(DOCKS):
            self._dock(body.take(side, self._dock_width(), pen.theme.gutter))
        self._matrix_strip(body)
        if not toolbar_spans_window:
            bars.toolbar(pen, body, self.app, rng.choice(("top", "bottom")))
        self._main_view(body)
        return self._place_buttons()

    def _dock_width(self) -> float:
        return self.pen.theme.text * self.pen.rng.uniform(16, 19)

    def _panel(self, rect: Rect, content: Content, footer: bool = True) -> None:
        header, footers = panels.draw_panel(self.pen, rect, content, footer)
        self.headers.append(header)
        self.footers += footers

    def _dock(self, column: Rect) -> None:
        pen, gutter = self.pen, self.pen.theme.gutter
        stack: list[Content] = []
        while self.contents and (
            len(stack) < 2
            or sum(height_for(pen, c.rows - 1) for c in [*stack, self.contents[0]]) < column.h
        ):
            stack.append(self.contents.pop(0))
        wanted = sum(height_for(pen, content.rows) for content in stack)
        stretch = (column.h - gutter * (len(stack) - 1)) / wanted
        for content in shuffled(pen.rng, stack):
            height = stretch * height_for(pen, content.rows)
            self._panel(column.take("top", height, gutter), content)

    def _matrix_strip(self, body: Rect) -> None:
        """Puts the matrix over or under the main view, beside a panel if there is room."""
        theme, rng = self.pen.theme, self.pen.rng
        rows = 3 if body.h < 44 * theme.text else rng.choice((3, 4)) if body.h < 800 else 5
        height = (rows + 1) * (theme.control + 10) + theme.row + 6
        strip = body.take(rng.choice(("top", "bottom", "bottom")), height, theme.gutter)
        if self.contents and strip.w > 54 * theme.text:
            beside = strip.take(rng.choice(("left", "right")), self._dock_width(), theme.gutter)
            self._panel(beside, self.contents.pop(0))
        action = self._repeated_face(rng.choice(self.app.matrix.actions))
        fill = partial(panels.fill_matrix, self.app.matrix, action)
        self._panel(strip, Content(self.app.matrix.title, 5, fill), footer=False)

    def _main_view(self, rect: Rect) -> None:
        pen, theme = self.pen, self.pen.theme
        pen.shape(rect, theme.paper, 0, theme.border)
        pen = pen.inside(pen.add("panel", rect))
        rect = rect.inset(1)
        header = rect.take("top", theme.control + 12)
        pen.rule(header)
        self.footers.append(Slot(pen, header.take("right", 15 * theme.text).inset(10, 0)))
        widgets.tabs(pen, header, shuffled(pen.rng, self.app.tabs)[:5])
        VIEWS[self.app.view](pen, rect, self.app)

    def _repeated_face(self, words: str) -> Face:
        rng = self.pen.rng
        if rng.random() < self.icon_share:
            return Face(next(self.decks.action_icons), True, rng.choice(LOOKS))
        return Face(words, look=rng.choice(LOOKS))

    def _place_buttons(self) -> Element:
        """Puts one button in several headers, one in two footers, and a wide one in two more."""
        rng, decks = self.pen.rng, self.decks
        scattered = self._repeated_face(next(decks.repeated))._replace(look="flat")
        for pen, row, side in shuffled(rng, self.headers)[: rng.randint(3, 4)]:
            widgets.buttons(pen, row, [scattered], side)
        footers = shuffled(rng, self.footers)
        wide = Face(next(decks.repeated), look=rng.choice(LOOKS))
        width = 2.3 * self.pen.measure(wide.name, weight=500) + 26
        namesakes = [
            widgets.button(pen, row.take(side, width, 8), wide) for pen, row, side in footers[:2]
        ]
        twice = self._repeated_face(next(decks.repeated))
        for index, (pen, row, side) in enumerate(reversed(footers)):
            faces = [twice] if index < 2 else []
            faces += [Face(next(decks.single)) for _ in range(rng.randint(1, 2) - len(faces))]
            widgets.buttons(pen, row, faces, side, gap=8)
        return namesakes[0]
