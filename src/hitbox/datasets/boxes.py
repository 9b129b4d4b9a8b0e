"""Bringing an item's boxes to corners in pixels."""

from typing import Any

from msgspec.structs import replace

from hitbox.core.geometry import Box
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import Manifest
from hitbox.datasets.reading import Draft, corners


def as_declared(where: str, item: Item, manifest: Manifest) -> Draft:
    """For the layouts that people write themselves, and so may write another way."""
    if manifest.box_format == "xywh":
        boxes = {role: corners(box) for role, box in boxes_of(item)}
        if item.polygon:
            del boxes["target"]  # it is the polygon's bounds
        item = replace(item, **boxes)
    if (scale := manifest.scale) != 1:
        item = replace(item, size=(round(item.size[0] * scale), round(item.size[1] * scale)))
        item = item if manifest.grid else scaled(item, scale, scale)
    return Draft(where, item, manifest.grid)


def scaled(item: Item, across: float, down: float) -> Item:
    """Its boxes, but not its size."""

    def scale(numbers: tuple[float, ...]) -> Any:
        factors = (across, down, across, down)
        return tuple(round(n * factor, 4) for n, factor in zip(numbers, factors, strict=False))

    polygon = item.polygon and tuple(map(scale, item.polygon))
    return replace(item, polygon=polygon, **{role: scale(box) for role, box in boxes_of(item)})


def boxes_of(item: Item) -> list[tuple[str, Box]]:
    named = (("target", item.target), ("distractor", item.distractor), ("anchor", item.anchor))
    return [(role, box) for role, box in named if box]
