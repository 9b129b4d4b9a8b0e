"""A scene lists what is on a screen, whether that was drawn or captured."""

from typing import Annotated, Literal

import msgspec

from hitbox.core.geometry import Box, Point, Region, Size, bounds, grow, intersection, whole

SCENES_FILE = "scenes.jsonl"
BLEED = 4  # pixels by which a stroke may pass the screen's edge

Role = Literal[
    "button",
    "link",
    "tab",
    "field",
    "toggle",
    "entry",  # of a list or menu
    "text",
    "image",
    "panel",
    "list",
    "popup",
]
CONTROLS = frozenset({"button", "link", "tab", "field", "toggle", "entry"})


class Element(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An element is one thing in view. Its boxes are in pixels of the screenshot.

    A scene lists every word and icon, plain text too, or no name could be known to be unique.
    """

    id: int
    role: Role
    box: Box
    visible: Box | None  # the part that is neither covered nor scrolled away
    label: str | None = None  # the words that are drawn; of a panel or list, its title
    label_box: Box | None = None  # of those words, or of the glyph where there are none
    icon: str | None = None  # the glyph's plain name; "" for one that has none
    name: str | None = None  # the accessible name of a control that shows no words
    parent: int | None = None
    position: int | None = None  # in the parent list, from 1
    covered_by: int | None = None
    unclear: bool = False  # dimmed, faint or cut short: a rival, but never named or an answer


Colour = Annotated[str, msgspec.Meta(pattern=r"^#[0-9a-f]{6}\Z")]
Length = Annotated[int, msgspec.Meta(ge=1, le=100)]  # in pixels; bounds what a stroke can cost


class _Stroke(msgspec.Struct, frozen=True, array_like=True, tag=str.lower):
    """A stroke is one step in drawing a generated screen."""


class Shape(_Stroke, frozen=True):
    box: Region
    fill: Colour
    radius: Annotated[int, msgspec.Meta(ge=0)] = 0
    outline: Colour | None = None


class Shadow(_Stroke, frozen=True):
    box: Region
    blur: Length


class Polygon(_Stroke, frozen=True):
    corners: Annotated[tuple[Point, ...], msgspec.Meta(min_length=3)]
    fill: Colour

    @property
    def box(self) -> Box:
        return bounds(self.corners)


class Words(_Stroke, frozen=True):
    box: Region  # no ink falls outside it
    text: Annotated[str, msgspec.Meta(max_length=200)]
    colour: Colour
    font: str
    size: Length
    weight: int


class Glyph(_Stroke, frozen=True):
    box: Region
    name: str  # in Material Design Icons
    colour: Colour


Stroke = Shape | Shadow | Polygon | Words | Glyph


class Scene(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    screenshot: str
    size: Size
    elements: tuple[Element, ...]
    scale: Annotated[float, msgspec.Meta(gt=0)] = 1.0  # pixels to a layout point
    strokes: tuple[Stroke, ...] = ()  # back to front; a captured scene has none

    def __post_init__(self) -> None:
        page = grow(whole(self.size), BLEED)
        for stroke in self.strokes:
            if intersection(stroke.box, page) != stroke.box:
                raise ValueError(f"the stroke at {stroke.box} is empty or off the screen")
