"""Reads the shapes, texts and labels in the results of a Label Studio annotation."""

import math

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.geometry import Point, Size, bounds
from hitbox.datasets import regions
from hitbox.datasets.boxes import Shape
from hitbox.datasets.records import plain_key

_Text = str | int | list[str] | None


class Value(msgspec.Struct, rename="camel"):
    """Every result of a region repeats its geometry, beside what one control says of it."""

    x: float | None = None
    y: float | None = None
    width: float | None = None
    height: float | None = None
    radius_x: float | None = None
    radius_y: float | None = None
    rotation: float | None = None  # degrees clockwise, round x and y
    points: list[Point] | None = None
    closed: bool = True
    text: _Text = None
    choices: list[str] = []
    labels: list[str] = []
    rectanglelabels: list[str] = []
    polygonlabels: list[str] = []
    ellipselabels: list[str] = []
    keypointlabels: list[str] = []


_LABEL_KEYS = [key for key in Value.__struct_fields__ if key.endswith("labels")]


class Result(msgspec.Struct):
    """`image_rotation` is not read: it turns the editor's view, and not the coordinates."""

    type: str
    id: str | int | None = None  # of the region
    from_name: str = ""
    to_name: str = ""
    original_width: int | None = None
    original_height: int | None = None
    value: Value = msgspec.field(default_factory=Value)

    @property
    def is_drawn(self) -> bool:
        """Masks and vectors have none of the known geometry, but an image's size."""
        has_mask = bool(self.original_width) and self.type not in ("textarea", "choices")
        return self.value.x is not None or self.value.points is not None or has_mask


def texts_of(results: list[Result]) -> dict[str, list[str]]:
    """Returns the lines of each text area, by its name."""
    texts: dict[str, list[str]] = {}
    for result in results:
        if lines := lines_of(result.value.text):
            texts.setdefault(plain_key(result.from_name), []).extend(lines)
    return texts


def lines_of(text: _Text) -> list[str]:
    lines = text if isinstance(text, list) else ["" if text is None else str(text)]
    return [*filter(None, map(str.strip, lines))]


def labels_of(results: list[Result]) -> list[str]:
    lists = (getattr(result.value, key) for result in results for key in _LABEL_KEYS)
    return [label.strip() for labels in lists for label in labels]


def size_of(result: Result) -> Size | None:
    """The editor gives 1 by 1 for an image that it has not yet loaded."""
    size = (result.original_width or 0, result.original_height or 0)
    return size if min(size) > 1 else None


def shape_of(result: Result, where: str) -> Shape:
    value = result.value
    if value.points is not None:
        if len(value.points) < 3 or not value.closed:
            raise regions.no_target(where, "polygon that is not closed")
        return regions.polygon(value.points)
    if value.x is None or value.y is None:
        raise regions.no_target(where, "mask or a shape without its x and y")
    if value.radius_x is not None and value.radius_y is not None:
        offsets = regions.ellipse(value.radius_x, value.radius_y)
    elif value.width is None or value.height is None:
        raise regions.no_target(where, "keypoint")
    elif value.rotation:
        offsets = [(0, 0), (value.width, 0), (value.width, value.height), (0, value.height)]
    else:
        return bounds([(value.x, value.y), (value.x + value.width, value.y + value.height)]), None
    if value.rotation:
        offsets = _turned(offsets, value.rotation, size_of(result), where)
    return regions.polygon([(value.x + across, value.y + down) for across, down in offsets])


def _turned(offsets: list[Point], degrees: float, size: Size | None, where: str) -> list[Point]:
    """Turns in pixels, since a percent across is not as long as a percent down."""
    if not size or not math.isfinite(degrees):
        raise UsageError(f"{where} is rotated, but lacks its angle or original_width: redraw it.")
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    aspect = size[0] / size[1]
    return [(x * cos - y * sin / aspect, x * sin * aspect + y * cos) for x, y in offsets]
