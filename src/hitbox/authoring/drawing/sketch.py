"""A sketch records a screen's strokes and elements together, so that they always agree."""

import random
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from hitbox.authoring.drawing.icons import GLYPHS, NAMES
from hitbox.authoring.drawing.painter import text_width
from hitbox.authoring.drawing.rect import Rect
from hitbox.authoring.drawing.themes import Theme
from hitbox.core.geometry import Point, Region, intersection, uncovered
from hitbox.datasets.scene import Element, Glyph, Polygon, Role, Shadow, Shape, Stroke, Words

Align = Literal["left", "centre", "right"]
Drawn = dict[str, Any]  # the fields of an element that its words or its glyph decide


@dataclass
class Sketch:
    scale: float
    strokes: list[Stroke] = field(default_factory=list)
    elements: list[Element] = field(default_factory=list)

    def pixels(self, rect: Rect) -> Region:
        x1, y1, x2, y2 = (round(self.scale * v) for v in (*rect.at(0, 0), *rect.at(1, 1)))
        return (x1, y1, max(x2, x1 + 1), max(y2, y1 + 1))

    def cover_with(self, popup: Element, button: Element) -> None:
        """Hides what is under the pop-up. Other controls may have no outline that shows this."""
        for element in self.elements[: popup.id]:
            if element.visible and intersection(element.visible, popup.box):
                self.elements[element.id] = msgspec.structs.replace(
                    element,
                    visible=uncovered(element.visible, [popup.box]),
                    covered_by=popup.id,
                    unclear=element.role not in ("panel", "list") and element is not button,
                )


@dataclass(frozen=True)
class Pen:
    """Draws on a sketch in one theme. What it adds belongs to `parent`."""

    sketch: Sketch
    theme: Theme
    rng: random.Random
    parent: int | None = None

    def inside(self, element: Element) -> "Pen":
        return replace(self, parent=element.id)

    def add(self, role: Role, rect: Rect, **fields: Any) -> Element:
        return self._add(role, self.sketch.pixels(rect), fields)

    def text(self, rect: Rect, text: str, colour: str | None = None, **style: Any) -> None:
        """Adds plain words, which are no control."""
        if drawn := self.words(rect, text, colour, **style):
            self._add("text", drawn["label_box"], drawn)

    def _add(self, role: Role, box: Region, fields: Drawn) -> Element:
        elements = self.sketch.elements
        elements.append(
            Element(id=len(elements), role=role, box=box, visible=box, parent=self.parent, **fields)
        )
        return elements[-1]

    def shape(self, rect: Rect, fill: str, radius: float = 0, outline: str | None = None) -> None:
        corner = round(radius * self.sketch.scale)
        self.sketch.strokes.append(Shape(self.sketch.pixels(rect), fill, corner, outline))

    def rule(self, rect: Rect) -> None:
        """Draws a line along the bottom."""
        self.shape(rect.copy().take("bottom", 1), self.theme.border)

    def shadow(self, rect: Rect) -> None:
        self.sketch.strokes.append(Shadow(self.sketch.pixels(rect), round(6 * self.sketch.scale)))

    def polygon(self, corners: list[Point], fill: str) -> None:
        scale = self.sketch.scale
        scaled = tuple((round(x * scale), round(y * scale)) for x, y in corners)
        self.sketch.strokes.append(Polygon(scaled, fill))

    def glyph(self, rect: Rect, icon: str, colour: str, size: float = 0) -> Drawn:
        """Draws an icon, given by its plain name or, if it has none, by its glyph's."""
        side = size or self.theme.icon
        box, name = self.sketch.pixels(rect.centred(side, side)), GLYPHS.get(icon, icon)
        self.sketch.strokes.append(Glyph(box, name, colour))
        return {"icon": NAMES.get(name, ""), "label_box": box}

    def measure(self, text: str, size: int = 0, weight: int = 400, font: str = "") -> float:
        pixels = self._font_size(size)
        return (text_width(text, font or self.theme.font, pixels, weight) + 2) / self.sketch.scale

    def words(
        self,
        rect: Rect,
        text: str,
        colour: str | None = None,
        *,
        align: Align = "left",
        size: int = 0,
        weight: int = 400,
        font: str = "",
    ) -> Drawn:
        """Draws one line, centred in the height of `rect`, less the last words that don't fit."""
        while text and (width := self.measure(text, size, weight, font)) > rect.w + 0.01:
            text = text.rpartition(" ")[0]
        if not text.strip():
            return {}
        line = rect.centred(width, 1.3 * (size or self.theme.text))
        line.x = {"left": rect.x, "centre": line.x, "right": rect.x + rect.w - width}[align]
        box, theme = self.sketch.pixels(line), self.theme
        self.sketch.strokes.append(
            Words(box, text, colour or theme.ink, font or theme.font, self._font_size(size), weight)
        )
        return {"label": text, "label_box": box}

    def _font_size(self, size: int) -> int:
        return round((size or self.theme.text) * self.sketch.scale)
