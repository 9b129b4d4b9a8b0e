"""Reads the elements of a page and of its frames, in pixels of the screenshot."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from playwright.sync_api import Frame

from hitbox.authoring.capture.browser import page_script
from hitbox.core.geometry import Box, Point, area, intersection, rounded, uncovered
from hitbox.datasets.scene import Element, Role


class _Cover(msgspec.Struct, frozen=True):
    box: Box
    popup: int | None


class _Record(msgspec.Struct, rename="camel"):
    """The page's script describes one thing like this, in CSS pixels of its frame."""

    role: Role
    box: Box
    clip: Box
    covers: list[_Cover]
    parent: int | None
    framed: bool  # only what has an edge of its own is seen to be covered
    unclear: bool
    label: str | None = None
    label_box: Box | None = None
    icon: str | None = None
    position: int | None = None
    zoom: float = 1.0


class _FrameContents(msgspec.Struct):
    records: list[_Record]
    windows: list[_Record | None]  # for each child frame; None if it is out of view


class _Placement(NamedTuple):
    """Says where a frame lies on the screenshot, and what its ancestors put over it."""

    origin: Point
    scale: float
    clip: Box
    covers: tuple[_Cover, ...] = ()
    parent: int | None = None
    unclear: bool = False

    def place(self, box: Box) -> Box:
        (x, y), scale = self.origin, self.scale
        return (x + box[0] * scale, y + box[1] * scale, x + box[2] * scale, y + box[3] * scale)


def read_elements(top: Frame, pixel_ratio: float) -> list[Element]:
    elements: list[Element] = []
    _read_frame(top, _Placement((0, 0), pixel_ratio, (0, 0, math.inf, math.inf)), elements)
    return elements


def _read_frame(frame: Frame, placement: _Placement, elements: list[Element]) -> None:
    children = [child for child in frame.child_frames if child.url and not child.is_detached()]
    script = page_script("tree", "sight", "labels", "leaves", "containers", "scene")
    found = frame.evaluate(script, [child.frame_element() for child in children])
    contents = msgspec.convert(found, _FrameContents)
    first_id = len(elements)
    for record in contents.records:
        elements.append(_element(len(elements), record, placement, first_id))
    for child, opening in zip(children, contents.windows, strict=True):
        if opening and (inner := _within(placement, opening, first_id)):
            _read_frame(child, inner, elements)


def _within(placement: _Placement, record: _Record, first_id: int) -> _Placement | None:
    """Narrows the placement to one record, or returns None if that leaves nothing."""
    clip = intersection(placement.place(record.clip), placement.clip)
    covers = (
        _Cover(placement.place(cover.box), None if cover.popup is None else first_id + cover.popup)
        for cover in record.covers
    )
    return clip and _Placement(
        origin=placement.place(record.box)[:2],
        scale=placement.scale * record.zoom,
        clip=clip,
        covers=(*placement.covers, *covers),
        parent=placement.parent if record.parent is None else first_id + record.parent,
        unclear=placement.unclear or record.unclear,
    )


def _element(id_: int, record: _Record, placement: _Placement, first_id: int) -> Element:
    box = rounded(placement.place(record.box))
    own = _within(placement, record, first_id)
    if own is None:
        return Element(id=id_, role=record.role, box=box, visible=None)
    visible = uncovered(rounded(own.clip), (rounded(cover.box) for cover in own.covers))
    return Element(
        id=id_,
        role=record.role,
        box=box,
        visible=visible,
        label=record.label if visible else None,
        label_box=record.label_box and rounded(placement.place(record.label_box)),
        icon=record.icon,
        parent=own.parent,
        position=record.position,
        covered_by=_popup_over(box, visible, own.covers) if record.framed else None,
        unclear=own.unclear,
    )


def _popup_over(box: Box, visible: Box | None, covers: Iterable[_Cover]) -> int | None:
    """Finds the pop-up that hides all but `visible`. One over a corner leaves more in sight."""
    unseen = area(box) - (area(visible) if visible else 0)
    for cover in covers:
        hidden = intersection(box, rounded(cover.box))
        if cover.popup is not None and hidden and area(hidden) >= unseen:
            return cover.popup
    return None
