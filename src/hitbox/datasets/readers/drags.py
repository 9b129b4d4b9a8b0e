"""Reads the keys of items.jsonl that make an item a drag or a path."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from hitbox.core.actions import ActionName, Outline, Waypoint
from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.core.geometry import Box, Point, outline_of
from hitbox.datasets.boxes import along, corners
from hitbox.datasets.item import Item
from hitbox.datasets.records import plain_key, yes_or_no

Polygon = Annotated[tuple[Point, ...], msgspec.Meta(min_length=3)]

_ACTIONS: dict[str, ActionName] = {
    **dict.fromkeys(("click", "tap", "left_click", "right_click", "double_click"), "click"),
    "drag": "drag",
}
_KEYS = ("to", "ordered", "waypoints", "banned")


class DragKeys(msgspec.Struct, kw_only=True):
    action: str | None = None
    to: Box | None = None
    ordered: str | float | bool | None = None
    waypoints: list[Annotated[list[Any], msgspec.Meta(min_length=1)]] | None = None
    banned: list[list[Any]] | None = None


def is_idle(key: str, record: Mapping[str, Any]) -> bool:
    """Among clicks, a column named `order` or `top` is no misspelling of a drag's key."""
    return _is_of_drags(key) and not any(map(_is_of_drags, record))


def _is_of_drags(key: str) -> bool:
    return key.partition("_")[0] in _KEYS


def with_action(item: Item, keys: DragKeys, where: str, box_format: str) -> Item:
    waypoints = tuple(_waypoint(each, where, box_format) for each in keys.waypoints or ())
    action = _action(keys.action, bool(keys.to) or len(waypoints) > 1, where)
    ordered = yes_or_no(keys.ordered, "ordered", where) is not False
    item = replace(
        item,
        action=action,
        to=keys.to,
        ordered=ordered or (action == "click" and not waypoints),
        banned=tuple(_region(each, f"{where}, banned", box_format) for each in keys.banned or ()),
    )
    return along(item, waypoints) if waypoints else item


def _action(word: str | None, has_end: bool, where: str) -> ActionName:
    name = plain_key(word or "") or ("drag" if has_end else "click")
    if name not in _ACTIONS:
        raise UsageError(
            f"{where} has the action {word!r}: write click or drag, "
            "or rename `action` if it means something else."
        )
    return _ACTIONS[name]


def _waypoint(value: list[Any], where: str, box_format: str) -> Waypoint:
    """Reads one region, or a list of regions of which any will do."""
    several = isinstance(value[0], list) and len(value[0]) != 2
    regions = value if several else [value]
    return tuple(_region(each, f"{where}, waypoints", box_format) for each in regions)


def _region(value: object, where: str, box_format: str) -> Outline:
    """Reads a polygon or a box."""
    is_polygon = isinstance(value, list) and value and isinstance(value[0], list)
    kind: Any = Polygon if is_polygon else Box
    numbers = convert(value, kind, where)
    if is_polygon:
        return tuple(numbers)
    box = corners(numbers) if box_format == "xywh" else numbers
    if box[2] <= box[0] or box[3] <= box[1]:
        raise UsageError(f"{where}: a box has no area, or ends before it starts: correct it.")
    return outline_of(box)
