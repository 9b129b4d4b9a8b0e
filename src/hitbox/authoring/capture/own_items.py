"""Makes the items that a recipe spells out, once each selector is known to mean one thing."""

from hitbox.authoring.capture.pages import PageItem, with_defaults
from hitbox.authoring.capture.shot import Match, Shot
from hitbox.core.errors import UsageError
from hitbox.core.geometry import (
    Box,
    area,
    centre,
    contains,
    height,
    intersection,
    outline_of,
    uncovered,
    width,
)
from hitbox.datasets.boxes import along
from hitbox.datasets.item import Item
from hitbox.datasets.reading import IdMaker

MOST_COVERED = 0.25  # of a target, as by a badge on its corner
SLIVER = 24  # points; less than this, and less than half, is too little of a target to know it by
PLACES_SHOWN = 4


def own_item(asked: PageItem, shot: Shot, screenshot: str, new_id: IdMaker, where: str) -> Item:
    ends: list[list[Box]] = []
    tags = ["instruction:own"]
    if asked.absent:
        if asked.target and (found := _in_view(shot.matches[asked.target])):
            raise UsageError(
                f"{where} is marked absent, but {asked.target!r} matches something, "
                f"at {_places(found)}: remove `absent`, or correct the selector."
            )
    else:
        assert asked.target, "the recipe's reader sees to that"
        ends = [_boxes(selector, shot, where) for selector in (asked.target, asked.to) if selector]
        if asked.to and ends[0] == ends[1]:
            raise UsageError(f"{where} drags a thing onto itself: correct `target` or `to`.")
        tags.append("ui_type:icon" if shot.matches[asked.target][0].is_icon else "ui_type:text")
    item = Item(
        id=asked.id or new_id(screenshot, asked.instruction),
        screenshot=screenshot,
        size=shot.image.size,
        instruction=asked.instruction,
        target=ends[0][0] if ends else None,
        source="real",
        tags=with_defaults(asked.tags, tags),
        action=asked.action,
        to=ends[1][0] if asked.to else None,
        ordered=asked.ordered,
        translates=asked.translates,
    )
    wraps = any(len(boxes) > 1 for boxes in ends)
    return along(item, tuple(tuple(map(outline_of, boxes)) for boxes in ends)) if wraps else item


def _boxes(selector: str, shot: Shot, where: str) -> list[Box]:
    """Returns the box of the one thing that the selector means, or of each of its lines."""
    matches, subject = shot.matches[selector], f"{where}: {selector!r}"
    if not matches:
        raise UsageError(
            f"{subject} matches nothing that is shown: correct it, or add a step that shows it."
        )
    if len(matches) > 1:
        places = f", at {_places(seen)}" if (seen := _in_view(matches)) else ""
        raise UsageError(
            f"{subject} matches several things ({len(matches)}){places}: "
            "make it narrower, or add ` >> nth=0`."
        )
    (match,) = matches
    if match.box is None or _is_sliver(match.box, match.whole or match.box, shot.scale):
        raise UsageError(f"{subject} is out of view: scroll to it, or enlarge the viewport.")
    if match.veiled or not (box := _left_in_sight(match.box, match.covers)):
        raise UsageError(f"{subject} is covered: add a step that closes what lies over it.")
    if not shot.confirms(match.box):
        raise UsageError(
            f"{subject} is at {_places([box])} by the program's word, but the pixels do not "
            "confirm that: choose a control that has a frame, or lights up under the pointer."
        )
    return [part for line in match.lines if (part := intersection(line, box))] or [box]


def _is_sliver(shown: Box, whole: Box, scale: float) -> bool:
    return any(side(shown) < min(side(whole) / 2, SLIVER * scale) for side in (width, height))


def _left_in_sight(whole: Box, covers: tuple[Box, ...]) -> Box | None:
    """Cuts off a strip, as under a sticky header, but no corner. Too much cover gives None."""
    box = whole
    for cover in covers:
        hole, rest = intersection(box, cover), uncovered(box, [cover])
        if hole and rest and area(hole) + area(rest) == area(box):
            box = rest
    holes = {hole for cover in covers if (hole := intersection(box, cover))}
    too_much = area(box) - sum(map(area, holes)) < (1 - MOST_COVERED) * area(whole)
    return None if too_much or any(contains(hole, centre(box)) for hole in holes) else box


def _in_view(matches: list[Match]) -> list[Box]:
    return [match.box for match in matches if match.box]


def _places(boxes: list[Box]) -> str:
    shown = ", ".join(f"({x:.0f}, {y:.0f})" for x, y in map(centre, boxes[:PLACES_SHOWN]))
    return shown + (" and more" if len(boxes) > PLACES_SHOWN else "")
