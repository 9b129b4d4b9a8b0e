"""Makes the items that a recipe spells out, once each selector is known to mean one thing."""

from hitbox.authoring.capture.pages import PageItem
from hitbox.authoring.capture.shot import Match, Shot
from hitbox.core.errors import UsageError
from hitbox.core.geometry import Box, area, centre, contains, intersection
from hitbox.datasets.item import Item
from hitbox.datasets.reading import IdMaker

MOST_COVERED = 0.25  # of a target, as by a badge on its corner
PLACES_SHOWN = 4


def own_item(asked: PageItem, shot: Shot, screenshot: str, new_id: IdMaker, where: str) -> Item:
    target = to = None
    tags = {"instruction": "own"}
    if asked.absent:
        if asked.target and (found := _in_view(shot.matches[asked.target])):
            raise UsageError(
                f"{where} is marked absent, but {asked.target!r} matches something, "
                f"at {_places(found)}: remove `absent`, or correct the selector."
            )
    else:
        assert asked.target, "the recipe's reader sees to that"
        target = _one_box(asked.target, shot, where)
        to = _one_box(asked.to, shot, where) if asked.to else None
        tags["ui_type"] = "icon" if shot.matches[asked.target][0].is_icon else "text"
    given = {tag.partition(":")[0] for tag in asked.tags}
    return Item(
        id=asked.id or new_id(screenshot, asked.instruction),
        screenshot=screenshot,
        size=shot.image.size,
        instruction=asked.instruction,
        target=target,
        source="real",
        tags=(*(f"{key}:{value}" for key, value in tags.items() if key not in given), *asked.tags),
        action=asked.action,
        to=to,
        ordered=asked.ordered,
        translates=asked.translates,
    )


def _one_box(selector: str, shot: Shot, where: str) -> Box:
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
    box, covers, _, veiled = matches[0]
    if box is None:
        raise UsageError(f"{subject} is out of view: scroll to it, or enlarge the viewport.")
    hidden = [part for cover in covers if (part := intersection(box, cover))]
    too_much = sum(map(area, hidden)) > MOST_COVERED * area(box)
    if veiled or too_much or any(contains(part, centre(box)) for part in hidden):
        raise UsageError(f"{subject} is covered: add a step that closes what lies over it.")
    if not shot.confirms(box):
        raise UsageError(
            f"{subject} is at {_places([box])} by the program's word, but the pixels do not "
            "confirm that: choose a control that has a frame, or lights up under the pointer."
        )
    return box


def _in_view(matches: list[Match]) -> list[Box]:
    return [match.box for match in matches if match.box]


def _places(boxes: list[Box]) -> str:
    shown = ", ".join(f"({x:.0f}, {y:.0f})" for x, y in map(centre, boxes[:PLACES_SHOWN]))
    return shown + (" and more" if len(boxes) > PLACES_SHOWN else "")
