"""Takes a drag apart into a click on each of its regions, so that every point is evidence."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from hitbox.core.actions import Target
from hitbox.core.geometry import Box, Point, bounds, centre, distance_to
from hitbox.runs.row import Row


class Aim(NamedTuple):
    """An aim is one point of an answer, as a click on the region that it was meant for."""

    row: Row
    suffices: bool = True  # the item is a hit once all its aims are
    clear: bool = True  # False: a point lies in another's region, and may have been meant for it


def aims_of(rows: Sequence[Row]) -> list[Aim]:
    """Takes rows that have a target and a point."""
    swapped = _has_swapped_axes(rows)
    return [aim for row in rows for aim in _aims(row, swapped)]


def _aims(row: Row, swapped: bool) -> list[Aim]:
    if not (row.path or row.to or row.waypoints or row.banned):
        return [Aim(row)]
    assert row.point
    places, path = _places(row), row.path or (row.point,)
    if not row.waypoints:
        path = (path[0], path[-1])[: len(path)]
    # A click or a drag in place of the other, or a path of another length, may mean any point.
    if len(path) != len(places):
        return []
    points = _paired(path, places, swapped, row.ordered is not False)
    clear = _hits(points, places) >= _hits(points[::-1], places)
    suffices = row.ordered is False or points == path
    return [Aim(_click(row, *each), suffices, clear) for each in zip(points, places, strict=True)]


def _hits(points: Sequence[Point], places: list[list[Target]]) -> int:
    pairs = zip(points, places, strict=True)
    return sum(any(region.holds(point) for region in regions) for point, regions in pairs)


def _places(row: Row) -> list[list[Target]]:
    """Lists the regions in which each point may lie."""
    if row.waypoints:
        return [[Target(bounds(each), each) for each in waypoint] for waypoint in row.waypoints]
    return [[Target(row.target, row.polygon)], *([[Target(row.to)]] if row.to else [])]


def _click(row: Row, point: Point, regions: list[Target]) -> Row:
    region = min(regions, key=lambda r: (not r.holds(point), distance_to(_box(r), point)))
    row = replace(row, target=region.box, polygon=region.polygon, waypoints=UNSET, banned=UNSET)
    return replace(row, to=UNSET, point=point, outcome="hit" if region.holds(point) else "miss")


def _paired(
    path: tuple[Point, ...], places: list[list[Target]], swapped: bool, ordered: bool
) -> tuple[Point, ...]:
    """Orders the points as their places are. It goes by shape, which a wrong frame keeps."""
    given = _shape([point[::-1] if swapped else point for point in path])
    wanted = _shape([centre(_box(regions[0])) for regions in places])
    if ordered or len(path) == 2:
        forwards, backwards = (sum(map(math.dist, way, wanted)) for way in (given, given[::-1]))
        return path[::-1] if backwards < forwards else path
    free = list(range(len(path)))
    order = []
    for place in wanted:
        order.append(min((math.dist(given[index], place), index) for index in free)[1])
        free.remove(order[-1])
    return tuple(path[index] for index in order)


def _shape(points: Sequence[Point]) -> list[Point]:
    """Centres the points, and scales them to one size."""
    x0, y0 = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    size = max(math.dist(point, (x0, y0)) for point in points) or 1
    across = down = size
    if len(points) > 2:  # more points show a stretch too, unless they lie in a line
        across = max(size / 3, *(abs(x - x0) for x, _ in points))
        down = max(size / 3, *(abs(y - y0) for _, y in points))
    return [((x - x0) / across, (y - y0) / down) for x, y in points]


def _has_swapped_axes(rows: Sequence[Row]) -> bool:
    """Tells whether the drags run along their labels better with x and y exchanged."""
    drags = [(row.path, row.target, row.to) for row in rows if row.path and row.target and row.to]
    gain = 0.0
    for path, start, end in drags:
        x, y = _shape([path[0], path[-1]])[0]
        across, down = _shape([centre(start), centre(end)])[0]
        gain += abs(y * across + x * down) - abs(x * across + y * down)
    return gain > 0.1 * len(drags)


def _box(region: Target) -> Box:
    assert region.box
    return region.box
