"""Brings the boxes of an annotation to corners in pixels."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from hitbox.core.actions import Outline, Waypoint
from hitbox.core.errors import UsageError
from hitbox.core.geometry import Box, Point, bounds
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import Manifest
from hitbox.datasets.reading import Draft

HAIR = 0.0001  # pixels: less than any model resolves, and more than a click is rounded by

Shape = tuple[Box | None, tuple[Point, ...] | None]  # a target, and its outline if it has one


def corners(box: Box) -> Box:
    """Converts left, top, width and height to corners."""
    return (box[0], box[1], box[0] + box[2], box[1] + box[3])


def four(numbers: Sequence[float], where: str) -> Box:
    if len(numbers) != 4:
        raise UsageError(f"{where} has {len(numbers)} coordinates: give 4 for a box.")
    return (numbers[0], numbers[1], numbers[2], numbers[3])


def as_corners(numbers: Sequence[float], where: str) -> Shape:
    return four(numbers, where), None


def as_corner_and_size(numbers: Sequence[float], where: str) -> Shape:
    return corners(four(numbers, where)), None


def outline(numbers: Sequence[float], where: str) -> tuple[Box, tuple[Point, ...] | None]:
    """Reads x, y, x, y, ... as a box, and as a polygon too if it has more than two corners."""
    if len(numbers) == 4:
        return four(numbers, where), None
    if len(numbers) < 6 or len(numbers) % 2:
        raise UsageError(
            f"{where} has {len(numbers)} coordinates: give 4 for a box, "
            "or x and y of each of a polygon's corners."
        )
    polygon = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    return bounds(polygon), polygon


def as_declared(where: str, item: Item, manifest: Manifest) -> Draft:
    """Brings boxes that are written as the manifest says to corners in pixels."""
    if manifest.box_format == "xywh":
        boxes = {role: corners(box) for role, box in boxes_of(item)}
        if item.polygon or item.waypoints:
            del boxes["target"]  # it is their bounds
        if item.waypoints:
            boxes.pop("to", None)
        item = replace(item, **boxes)
    if (scale := manifest.scale) != 1:
        item = replace(item, size=(round(item.size[0] * scale), round(item.size[1] * scale)))
        item = item if manifest.grid else scaled(item, scale, scale)
    return Draft(where, item)


def scaled(item: Item, across: float, down: float) -> Item:
    """Scales the item's boxes, but not its size."""

    def scale(numbers: tuple[float, ...]) -> Any:
        factors = (across, down, across, down)
        return tuple(round(n * factor, 4) for n, factor in zip(numbers, factors, strict=False))

    def outlines(regions: Sequence[Outline]) -> tuple[Outline, ...]:
        return tuple(tuple(map(scale, region)) for region in regions)

    return replace(
        item,
        polygon=item.polygon and tuple(map(scale, item.polygon)),
        waypoints=tuple(map(outlines, item.waypoints)),
        banned=outlines(item.banned),
        **{role: scale(box) for role, box in boxes_of(item)},
    )


def along(item: Item, waypoints: tuple[Waypoint, ...]) -> Item:
    """Gives the item a path, whose first and last waypoints its `target` and `to` then bound."""
    start, end = (bounds(chain(*waypoints[index])) for index in (0, -1))
    polygon = waypoints[0][0] if len(waypoints[0]) == 1 else None
    to = end if item.action == "drag" else item.to
    return replace(item, target=start, polygon=polygon, to=to, waypoints=waypoints)


def boxes_of(item: Item) -> list[tuple[str, Box]]:
    roles = ("target", "to", "distractor", "anchor")
    return [(role, box) for role in roles if (box := getattr(item, role))]


def places_of(item: Item) -> list[tuple[str, Box]]:
    """Returns every box of the item, and the bounds of its waypoints, as messages name them."""
    if not (item.to or item.waypoints):
        return boxes_of(item)
    return [
        *(("`to` box" if role == "to" else role, box) for role, box in boxes_of(item)),
        *(("waypoint in", bounds(region)) for region in chain(*item.waypoints)),
    ]


def shown(box: Box) -> str:
    return f"[{', '.join(f'{number:g}' for number in box)}]"
