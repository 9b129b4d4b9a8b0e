"""Reads the elements of a page and of its frames, in pixels of the screenshot."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from playwright.sync_api import Frame, Locator

from hitbox.authoring.capture.browser import page_script
from hitbox.authoring.capture.matching import child_frames, find
from hitbox.authoring.capture.shot import Match
from hitbox.core.geometry import Box, Point, area, intersection, rounded, uncovered
from hitbox.datasets.scene import Element, Role

_VISUAL_VIEWPORT = """() => {
  const { offsetLeft, offsetTop, width, height, scale } = visualViewport;
  return [offsetLeft, offsetTop, width, height, scale * devicePixelRatio];
}"""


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
    name: str | None = None
    position: int | None = None
    zoom: float = 1.0
    lines: tuple[Box, ...] = ()


class _FrameContents(msgspec.Struct):
    records: list[_Record]
    windows: list[_Record | None]  # for each child frame; None if it is out of view
    matches: list[list[_Record | None]]  # for each selector, likewise


class Reading(NamedTuple):
    elements: list[Element]
    scale: float
    matches: dict[str, list[Match]]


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


def read_page(top: Frame, selectors: Sequence[str] = ()) -> Reading:
    # A phone shrinks a page that is too wide for it, and may show only a part of the rest.
    left, up, across, down, scale = top.evaluate(_VISUAL_VIEWPORT)
    screen = (0, 0, round(across * scale), round(down * scale))
    reading = Reading([], scale, {selector: [] for selector in selectors})
    unread = {selector: find(top, selector) for selector in selectors}
    _read_frame(top, _Placement((-left * scale, -up * scale), scale, screen), reading, unread)
    for selector, locators in unread.items():  # their frames are out of view
        drawn = (each for frame, each in locators.items() if frame.frame_element().is_visible())
        reading.matches[selector] += [Match(None)] * sum(
            locator.filter(visible=True).count() for locator in drawn
        )
    return reading


def _read_frame(
    frame: Frame, placement: _Placement, reading: Reading, unread: dict[str, dict[Frame, Locator]]
) -> None:
    children = child_frames(frame)
    script = page_script("tree", "sight", "labels", "leaves", "targets", "containers", "scene")
    frames = [child.frame_element() for child in children]
    locators = (by_frame.pop(frame, None) for by_frame in unread.values())
    matched = [locator.element_handles() if locator else [] for locator in locators]
    contents = msgspec.convert(frame.evaluate(script, [frames, matched]), _FrameContents)
    elements, first_id = reading.elements, len(reading.elements)
    for record in contents.records:
        elements.append(_element(len(elements), record, placement, first_id))
    for matches, records in zip(reading.matches.values(), contents.matches, strict=True):
        matches += [_match(record, placement) for record in records]
    for child, opening in zip(children, contents.windows, strict=True):
        if opening and (inner := _within(placement, opening, first_id)):
            _read_frame(child, inner, reading, unread)


def _match(record: _Record | None, placement: _Placement) -> Match:
    if not record or not (own := _within(placement, record, 0)):
        return Match(None)
    return Match(
        box=rounded(own.clip),
        covers=tuple(rounded(cover.box) for cover in own.covers),
        is_icon=record.icon is not None,
        veiled=own.unclear,
        whole=placement.place(record.box),
        lines=tuple(rounded(placement.place(line)) for line in record.lines),
    )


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
        name=record.name if visible else None,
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
