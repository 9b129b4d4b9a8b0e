"""Finds the places along a drag, each with the end that its key gives it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from hitbox.core.geometry import Point, centre
from hitbox.models.frames.spaces import Order, corners
from hitbox.models.replies.numbers import LINK, NUMBER, UNIT, read_row, spot_of

_REACH = 120  # characters before a place that can bear on it

_START = r"(?:start(?:ing)?|from|source|src|begin|origin)"
_END = r"(?:end(?:ing)?|to|dest(?:ination)?|dst|target|drop|stop)"
_PLACE = re.compile(
    rf"""(?<![\w.])(?:
        (?P<row>{NUMBER}{UNIT}(?:(?:["']?\s*+,\s*+["']?|\ ++){NUMBER}{UNIT})++)
        |(?:(?P<before>{_START}|{_END})_?)?(?P<axis>[xy])(?:_?(?P<after>\d|{_START}|{_END}))?
            {LINK}(?P<number>{NUMBER}){UNIT}
    )""",
    re.ASCII | re.VERBOSE,
)
# A key may hold its numbers directly, or under one more key, as in `"end": {"box_2d": [`.
_KEY = re.compile(
    rf"""(?:(?<![a-z])(?:(?P<start>{_START}|(?:point|coordinate)_?1)
            |{_END}|(?:point|coordinate)_?2)(?:[_\ ]?(?:point|pos|coord|b?box|loc|xy)[a-z_\d]*+)?
        |(?P<also_start>起点|起始点?)|终点)
    (?:["']?\ ?[:=>]|</arg_key>)(?:\W*+(?:point|b?box|coord|pos|arg_value|parameter)\w*+)?\W*+$
    |(?P<from>\bfrom\ |从\ ?)[(\[]?$""",
    re.VERBOSE,
)
_BOX = re.compile(r"(?:box|rect|region|bounds)(?:_2d)?\W*+$")
_TO_OTHER_CORNER = re.compile(r"[)\]], ?[(\[]")


class End(IntEnum):
    START = 0
    UNSAID = 1
    FINISH = 2


class Stop(NamedTuple):
    start: int
    end: int
    numbers: list[float]  # empty where an x has no y
    named: bool
    lead: str  # the text since the place before
    role: End

    @property
    def is_box(self) -> bool:
        return _BOX.search(self.lead) is not None


def find_stops(text: str, start: int, end: int) -> list[Stop]:
    """Joins the two corners of what is called a box. Any other pair of numbers is a place."""
    stops: list[Stop] = []
    for stop in _scan(text, start, end):
        corner = stops and len(stops[-1].numbers) == 2 and stops[-1].is_box
        if corner and _TO_OTHER_CORNER.fullmatch(stop.lead):
            stops[-1] = stops[-1]._replace(end=stop.end, numbers=stops[-1].numbers + stop.numbers)
        else:
            stops.append(stop)
    return stops


def points_of(stops: Sequence[Stop], order: Order) -> list[Point] | None:
    """Returns the points from start to finish, x first, or None if one cannot be read.

    Four numbers are a box, and stand for its centre, unless they are all that a drag is given.
    """
    rows = [(stop.numbers, stop.named) for stop in sorted(stops, key=lambda stop: stop.role)]
    if len(stops) == 1 and stops[0].role is End.UNSAID and not stops[0].is_box:
        numbers = stops[0].numbers
        numbers = numbers[:4] if len(numbers) == 5 else numbers  # the fifth is a duration
        rows = [(numbers[at : at + 2], stops[0].named) for at in range(0, len(numbers) or 1, 2)]
    spots = [spot_of(*row) if len(row[0]) <= 4 else None for row in rows]
    return [centre(corners(spot, order)) for spot in spots if spot] if all(spots) else None


def _scan(text: str, reached: int, end: int) -> Iterator[Stop]:
    halves: dict[str, tuple[re.Match[str], str]] = {}  # an x or a y that waits for the other
    for match in _PLACE.finditer(text, reached, end):
        lead, reached = text[max(reached, match.start() - _REACH) : match.start()], match.end()
        name = match["before"] or match["after"] or ""
        if match["row"]:
            yield Stop(*match.span(), read_row(match[0]), False, lead, _role(lead))
        elif name in halves and halves[name][0]["axis"] != match["axis"]:
            first, lead = halves.pop(name)
            pair = sorted((first, match), key=lambda half: half["axis"])
            role = _role(f"{name}:" if name.isalpha() else lead)
            numbers = [float(half["number"]) for half in pair]
            yield Stop(first.start(), match.end(), numbers, True, lead, role)
        else:
            halves[name] = (match, lead)
    for first, lead in halves.values():
        yield Stop(*first.span(), [], True, lead, End.UNSAID)


def _role(lead: str) -> End:
    key = _KEY.search(lead)
    return End.UNSAID if key is None else End.START if key.lastgroup else End.FINISH
