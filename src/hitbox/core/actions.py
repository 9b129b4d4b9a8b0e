"""A model answers with an action, and one rule judges that action against the item's target.

Scores, paired tests and the gate read only the outcome, so a new kind of action is added here.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec import UnsetType

from hitbox.core.geometry import Box, Point, centre, contains, distance_to, polygon_contains

Outcome = Literal["hit", "miss", "invalid", "error"]
ActionName = Literal["click", "drag"]
FaultKind = Literal["start", "end", "both", "reversed", "clicked", "banned", "path", "other"]
Outline = tuple[Point, ...]
Waypoint = tuple[Outline, ...]  # one point of an action must lie in any one of these
NO_CLICK = "no click in the reply"
SAYS_ABSENT = "the model says that nothing fits"
_TOLERANCE = 0.05  # pixels; other harnesses round their boxes


class Click(NamedTuple):
    """A click lands on the centre of its box. A model that gives a point gives a box of no size."""

    box: Box

    @property
    def point(self) -> Point:
        # Rounded, so that a click on an edge is not lost to the last bit of a float.
        x, y = centre(self.box)
        return (round(x, 6), round(y, 6))

    @property
    def path(self) -> tuple[Point, ...]:
        return (self.point,)


class Drag(NamedTuple):
    """A drag presses at the first point of its path, and lets go at the last."""

    path: tuple[Point, ...]  # of two points or more

    @property
    def point(self) -> Point:
        return self.path[0]

    @property
    def box(self) -> Box:
        return (*self.point, *self.point)


Action = Click | Drag


class Answer(NamedTuple):
    """An answer is an action in pixels of the screenshot, or the reason for having none."""

    action: Action | None = None
    reason: str | None = None
    passed_over: tuple[Point, ...] = ()  # other places in the reply, where the reader had to choose

    @classmethod
    def at(cls, *path: Point) -> "Answer":
        """Returns a click on one point, or a drag through several."""
        return cls(Drag(path) if len(path) > 1 else Click((*path[0], *path[0])))

    @property
    def box(self) -> Box | None:
        return self.action.box if self.action else None

    @property
    def point(self) -> Point | None:
        return self.action.point if self.action else None


class Labelled(Protocol):
    """An item and its row both carry these labels. A row leaves unset those that are usual."""

    @property
    def target(self) -> Box | None: ...
    @property
    def polygon(self) -> Outline | None: ...
    @property
    def distractor(self) -> Box | None: ...
    @property
    def to(self) -> Box | UnsetType | None: ...
    @property
    def ordered(self) -> bool | UnsetType: ...
    @property
    def waypoints(self) -> tuple[Waypoint, ...] | UnsetType: ...
    @property
    def banned(self) -> tuple[Outline, ...] | UnsetType: ...


class Target(NamedTuple):
    """A target says where the right action lands. With no box, nothing on the screen fits."""

    box: Box | None
    polygon: Outline | None = None
    distractor: Box | None = None
    to: Box | None = None  # where a drag ends
    ordered: bool = True
    waypoints: tuple[Waypoint, ...] = ()  # where given, these decide in place of the boxes
    banned: tuple[Outline, ...] = ()

    @classmethod
    def of(cls, item: Labelled) -> "Target":
        drag = (item.to or None, item.ordered is not False, item.waypoints or ())
        return cls(item.target, item.polygon, item.distractor, *drag, item.banned or ())

    def holds(self, point: Point) -> bool:
        """Tells whether a click may land, or a drag start, at the point."""
        if self.banned and _reaches(point, self.banned):
            return False
        if self.waypoints:
            return _reaches(point, self.waypoints[0])
        if self.polygon:
            return polygon_contains(self.polygon, point)
        return self.box is not None and contains(self.box, point)

    def accepts(self, path: Sequence[Point]) -> bool:
        """Tells whether a click on one point, or a drag through several, would be right."""
        return fault_of(self, path) is None

    def difference(self, other: "Target") -> str | None:
        """Names the part in which two targets accept different actions, if there is one."""
        parts = {"box": "box", "polygon": "outline", "to": "end", "ordered": "order"}
        parts |= {"waypoints": "path", "banned": "banned region"}
        differing = (key for key in parts if not _same(getattr(self, key), getattr(other, key)))
        return next(map(parts.get, differing), None)


def action_tag(action: ActionName | UnsetType) -> str:
    """Names the slice of the items that ask for an action."""
    return f"action:{action or 'click'}"


class Fault(NamedTuple):
    kind: FaultKind
    words: str  # follow what the model did


def judge(target: Target, answer: Answer) -> tuple[Outcome, str | None]:
    """Returns the outcome and, unless it is a hit, the reason."""
    if answer.action is None:
        if target.box is None and answer.reason == SAYS_ABSENT:
            return "hit", None
        return "invalid", answer.reason or NO_CLICK
    path = answer.action.path
    if (fault := fault_of(target, path)) is None:
        return "hit", None
    start, end = (f"({x:.0f}, {y:.0f})" for x, y in (path[0], path[-1]))
    done = f"dragged from {start} to {end}" if len(path) > 1 else f"clicked {start}"
    return "miss", f"{done}, {fault.words}"


def fault_of(target: Target, path: Sequence[Point]) -> Fault | None:
    if target.box is None:
        return Fault("other", "but nothing on the screen fits")
    if banned := [index for index, point in enumerate(path) if _reaches(point, target.banned)]:
        which = f"and {_name(banned[0], len(path))} is " if len(path) > 1 else ""
        return Fault("banned", f"{which}in a banned region")
    if target.waypoints:
        return _waypoint_fault(target, path)
    if target.to:
        return _drag_fault(target, target.box, target.to, path)
    if len(path) > 1:
        return Fault("other", "but the item asks for a click")
    if target.holds(path[0]):
        return None
    if target.distractor and contains(target.distractor, path[0]):
        return Fault("other", "on the distractor")
    return Fault("other", _how_far(distance_to(target.box, path[0])))


def _how_far(gap: float) -> str:
    if not gap:
        return "inside the target's box, but outside its outline"
    return "under 1 px outside the target" if gap < 1 else f"{gap:.0f} px from the target"


def _drag_fault(target: Target, box: Box, to: Box, path: Sequence[Point]) -> Fault | None:
    if len(path) == 1:
        return Fault("clicked", "but the item asks for a drag")

    def gaps(start: Point, end: Point) -> list[float | None]:
        """Returns how far the two points lie outside the two regions, or None for one inside."""
        return [
            None if target.holds(start) else distance_to(box, start),
            None if contains(to, end) else distance_to(to, end),
        ]

    forwards, backwards = gaps(path[0], path[-1]), gaps(path[-1], path[0])[::-1]
    if forwards == [None, None]:
        return None
    if backwards == [None, None]:
        return Fault("reversed", "the wrong way round") if target.ordered else None
    readings = [forwards] if target.ordered else [forwards, backwards]
    nearest = min(readings, key=lambda reading: sum(filter(None, reading)))
    ends = zip(("start", "end"), nearest, strict=True)
    off = (f"and the {end} is {max(gap, 1):.0f} px off" for end, gap in ends if gap is not None)
    return Fault(_wrong_ends(*(gap is not None for gap in nearest)), " ".join(off))


def _wrong_ends(start: bool, end: bool) -> FaultKind:
    return "both" if start and end else "start" if start else "end" if end else "path"


def _waypoint_fault(target: Target, path: Sequence[Point]) -> Fault | None:
    """Follows CUActSpot's rule, by which further points cost nothing."""
    total = len(target.waypoints)
    missed = [
        index
        for index, waypoint in enumerate(target.waypoints)
        for points in [path[index : index + 1] if target.ordered else path]
        if not any(_reaches(point, waypoint) for point in points)
    ]
    if not missed:
        return None
    if total == 1:
        return Fault("start", "outside the target")
    if len(path) < total:
        wanted = "a drag" if total == 2 else f"{total} points"
        return Fault("clicked" if len(path) == 1 else "path", f"but the item asks for {wanted}")
    if not target.ordered:
        words = f"and missed {len(missed)} of the {total} places"
        return Fault("both" if len(missed) == total else "path", words)
    if all(map(_reaches, reversed(path), target.waypoints)):
        return Fault("reversed", "the wrong way round")
    words = " ".join(f"and {_name(index, total)} is wrong" for index in missed[:2])
    return Fault(_wrong_ends(0 in missed, total - 1 in missed), words)


def _name(index: int, total: int) -> str:
    return {0: "the start", total - 1: "the end"}.get(index, f"point {index + 1} of {total}")


def _reaches(point: Point, outlines: Sequence[Outline]) -> bool:
    return any(polygon_contains(outline, point) for outline in outlines)


def _same(old: object, new: object) -> bool:
    if isinstance(old, tuple) and isinstance(new, tuple):
        return old == new or (len(old) == len(new) and all(map(_same, old, new)))
    if isinstance(old, int | float) and isinstance(new, int | float):
        return math.isclose(old, new, abs_tol=_TOLERANCE)
    return not old and not new
