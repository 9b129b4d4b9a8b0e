"""Measures points and boxes. A box is its two corners, and its edges belong to it."""

import math
from collections.abc import Iterable, Sequence

Point = tuple[float, float]
Size = tuple[int, int]
Box = tuple[float, float, float, float]
Region = tuple[int, int, int, int]  # a box on whole pixels, as a crop needs


def whole(size: Size) -> Region:
    return (0, 0, size[0], size[1])


def size_of(region: Region) -> Size:
    return (region[2] - region[0], region[3] - region[1])


def width(box: Box) -> float:
    return box[2] - box[0]


def height(box: Box) -> float:
    return box[3] - box[1]


def area(box: Box) -> float:
    return width(box) * height(box)


def centre(box: Box) -> Point:
    return ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)


def grow(box: Box, margin: float) -> Box:
    return (box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin)


def contains(box: Box, point: Point) -> bool:
    """Counts the edges as inside, even one that the last bit of a float has moved."""
    box = grow(box, 1e-9)
    # With `&`, the frame audit can put whole arrays through the same rule.
    return (box[0] <= point[0]) & (point[0] <= box[2]) & (box[1] <= point[1]) & (point[1] <= box[3])


def distance_to(box: Box, point: Point) -> float:
    """Returns the distance to the nearest edge, or 0 inside."""
    x, y = point
    return math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))


def intersection(a: Box, b: Box) -> Box | None:
    """Returns the part that two boxes share, or None if it has no area."""
    shared = (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))
    return shared if width(shared) > 0 and height(shared) > 0 else None


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys), max(xs), max(ys))


def outline_of(box: Box) -> tuple[Point, ...]:
    left, top, right, bottom = box
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def polygon_contains(corners: Sequence[Point], point: Point) -> bool:
    """Casts a ray to the right and counts the edges that it crosses."""
    x, y = point
    inside = False
    for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        on_line = abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) <= 1e-9  # as in `contains`
        if on_line and contains(bounds([(x1, y1), (x2, y2)]), point):
            return True
        if (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1):
            inside = not inside
    return inside


def rounded(box: Box) -> Region:
    return (round(box[0]), round(box[1]), round(box[2]), round(box[3]))


def nearest_within(region: Region, point: Point) -> Point:
    return (min(max(point[0], region[0]), region[2]), min(max(point[1], region[1]), region[3]))


def clipped(box: Box, region: Region) -> Box:
    return (*nearest_within(region, box[:2]), *nearest_within(region, box[2:]))


def box_round(point: Point, across: float, down: float) -> Box:
    x, y = point
    return (x - across / 2, y - down / 2, x + across / 2, y + down / 2)


def clipped_round(point: Point, across: float, down: float, limits: Region) -> Region:
    return rounded(clipped(box_round(point, across, down), limits))


def slid_round(point: Point, across: float, down: float, limits: Region) -> Region:
    """Centres a region on `point` and slides it inside the limits. Only a larger one is clipped."""
    left, right = _stretch(point[0], across, limits[0], limits[2])
    top, bottom = _stretch(point[1], down, limits[1], limits[3])
    return (left, top, right, bottom)


def _stretch(middle: float, length: float, low: int, high: int) -> tuple[int, int]:
    length = min(round(length), high - low)
    start = min(max(round(middle - length / 2), low), high - length)
    return start, start + length


def last_pixels(region: Region) -> Region:
    """Converts a region for Pillow, whose rectangles include their far edges."""
    left, top, right, bottom = region
    return (left, top, max(right - 1, left), max(bottom - 1, top))


def uncovered(box: Box, covers: Iterable[Box]) -> Box | None:
    """Returns a large part of `box` that no cover touches. Small covers cost least, so go last."""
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
