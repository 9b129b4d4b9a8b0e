"""The elements of a page and of its frames, in pixels of the screenshot."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from playwright.sync_api import Frame

from hitbox.authoring.capture.injection import READ_FRAME
from hitbox.core.geometry import Box, Point, area, intersection
from hitbox.datasets.scene import Element, Role


class Cover(msgspec.Struct, frozen=True):
    box: Box
    popup: int | None


class _Record(msgspec.Struct, rename="camel"):
    """What the script says of one thing, in CSS pixels of its frame."""

    role: Role
    box: Box
    clip: Box
    covers: list[Cover]
    parent: int | None
    framed: bool  # only what has an edge of its own is seen to be covered
    unclear: bool
    label: str | None = None
    label_box: Box | None = None
    icon: str | None = None
    position: int | None = None
    zoom: float = 1.0


class _Reading(msgspec.Struct):
    records: list[_Record]
    windows: list[_Record | None]  # for each child frame; None if it is out of view


class _Window(NamedTuple):
    """Where a frame lies on the screenshot, and what its ancestors put over it."""

    origin: Point
    scale: float
    clip: Box
    covers: tuple[Cover, ...] = ()
    parent: int | None = None
    unclear: bool = False

    def place(self, box: Box) -> Box:
        (x, y), scale = self.origin, self.scale
        return (x + box[0] * scale, y + box[1] * scale, x + box[2] * scale, y + box[3] * scale)


def read_elements(top: Frame, pixel_ratio: float) -> list[Element]:
    elements: list[Element] = []
    _read_frame(top, _Window((0, 0), pixel_ratio, (0, 0, math.inf, math.inf)), elements)
    return elements


def uncovered(box: Box, covers: Iterable[Box]) -> Box | None:
    """A large part of `box` that no cover touches. Small covers come last: they cost least."""
    for cover in sorted(covers, key=area, reverse=True):
        if hole := intersection(box, cover):
            left, top, right, bottom = box
            box = max(
                (left, top, hole[0], bottom),
                (hole[2], top, right, bottom),
                (left, top, right, hole[1]),
                (left, hole[3], right, bottom),
                key=area,
            )
    return box if area(box) > 0 else None


def _read_frame(frame: Frame, window: _Window, elements: list[Element]) -> None:
    children = [child for child in frame.child_frames if child.url and not child.is_detached()]
    found = frame.evaluate(READ_FRAME, [child.frame_element() for child in children])
    reading = msgspec.convert(found, _Reading)
    first_id = len(elements)
    for record in reading.records:
        elements.append(_element(len(elements), record, window, first_id))
    for child, opening in zip(children, reading.windows, strict=True):
        if opening and (inner := _within(window, opening, first_id)):
            _read_frame(child, inner, elements)


def _within(window: _Window, record: _Record, first_id: int) -> _Window | None:
    """The window narrowed to one record, or None if that leaves nothing."""
    clip = intersection(window.place(record.clip), window.clip)
    covers = (
        Cover(window.place(cover.box), None if cover.popup is None else first_id + cover.popup)
        for cover in record.covers
    )
    return clip and _Window(
        origin=window.place(record.box)[:2],
        scale=window.scale * record.zoom,
        clip=clip,
        covers=(*window.covers, *covers),
        parent=window.parent if record.parent is None else first_id + record.parent,
        unclear=window.unclear or record.unclear,
    )


def _element(id_: int, record: _Record, window: _Window, first_id: int) -> Element:
    box = _rounded(window.place(record.box))
    own = _within(window, record, first_id)
    if own is None:
        return Element(id=id_, role=record.role, box=box, visible=None)
    visible = uncovered(_rounded(own.clip), (_rounded(cover.box) for cover in own.covers))
    return Element(
        id=id_,
        role=record.role,
        box=box,
        visible=visible,
        label=record.label if visible else None,
        label_box=record.label_box and _rounded(window.place(record.label_box)),
        icon=record.icon,
        parent=own.parent,
        position=record.position,
        covered_by=_popup_over(box, visible, own.covers) if record.framed else None,
        unclear=own.unclear,
    )


def _popup_over(box: Box, visible: Box | None, covers: Iterable[Cover]) -> int | None:
    """The pop-up that hides all but `visible`. One that takes a corner leaves more in sight."""
    unseen = area(box) - (area(visible) if visible else 0)
    for cover in covers:
        hidden = intersection(box, _rounded(cover.box))
        if cover.popup is not None and hidden and area(hidden) >= unseen:
            return cover.popup
    return None


def _rounded(box: Box) -> Box:
    return (round(box[0]), round(box[1]), round(box[2]), round(box[3]))
