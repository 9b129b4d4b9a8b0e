"""Reads the ways to write a place: `<loc>` tokens, named numbers, spans, and numbers in a row.

No pattern goes back over more than a bounded stretch of text, which keeps a scan linear.
"""

import re
from typing import NamedTuple

from hitbox.core.geometry import Box, Size, bounds

_LARGEST = 1e9  # beyond any screen, and far from overflow

NUMBER = r"[-+]?(?:\d++(?:\.\d++|\.(?=[,\])]))?+|\.\d++)(?:e[-+]?\d++)?+"
UNIT = r"(?:\ ?(?:px|pixels?|%))?+"
NAME = r"""(?:
    (?:(?:cent(?:er|re)|click|target|pos|point|coord|coordinate)_?|c)?[xy]
    (?:_?(?:\d|min|max)|[-_\ ]?(?:coordinate|coord|position|pos|center|centre))?
    |left|top|right|bottom|width|height|w|h
)"""
_WORKING = r"(?:[-+*/×÷().\d\ ]{3,40}+[=≈]\ ?)?"  # x = (700 + 780) / 2 = 740
_IS = r"(?:\s{0,3}(?:[:=>≈|为是]|is\b|<arg_value>)|\t)"
LINK = rf"""(?:["']|坐标|</arg_key>)?{_IS}[\s"'\[]{{0,12}}+"""  # between a name and its number
_BETWEEN_FIELDS = r"""(?:
    "\w{1,20}":\ ?"[a-z_]{0,20}"|[\s,;"'\]*|-]|and\b|the\b
    |</\w{1,12}>|<(?:parameter(?:=|\ name=)|arg_key>)?
){1,40}+"""
_VALUE = rf"{LINK}{_WORKING}{NUMBER}{UNIT}"
_SPAN = rf"(?:\ from\ |{LINK}){NUMBER}(?:-|\ to\ (?:[xy]\ ?=\ ?)?){NUMBER}"
_MARGINS = rf"{NUMBER}{UNIT}\ from\ the\ left[a-z,\ ]{{1,12}}+{NUMBER}{UNIT}\ from\ the\ top"
_BETWEEN_NUMBERS = r"""(?:["']?\s*+[,;]\s*+["']?|[\ \t]++|><)"""

NOTATION = re.compile(
    rf"""(?P<tokens>(?:<loc_?\d{{1,4}}>\ ?)++)
    |(?<!\w)(?=[-+.\dbchlprtwxy]|\Z)(?:
        (?<!\.)(?P<prose>{_MARGINS}|x{_SPAN}\D{{1,16}}?\by{_SPAN})
        |(?<!\.)(?P<row>{NUMBER}{UNIT}(?:{_BETWEEN_NUMBERS}{NUMBER}{UNIT})*+|(?<=[(\[])\Z)
        |(?P<fields>(?P<first>{NAME}){_VALUE}(?:{_BETWEEN_FIELDS}(?!(?P=first)\b){NAME}{_VALUE})++)
    )""",
    re.ASCII | re.VERBOSE,
)
_NUMBERS = re.compile(NUMBER, re.ASCII)
_FIELDS = re.compile(rf"(?<!\w)({NAME}){LINK}{_WORKING}({NUMBER})", re.ASCII | re.VERBOSE)
_SPELLING = re.compile(r"[-_ ]|coordinate|coord|position|pos|point|click|target")
_CENTRE = re.compile(r"cent(?:er|re)|^c")
_THOUSANDS = re.compile(r"(\d,\d{3}|\d{1,3}), (\d,\d{3}|\d{1,3})")

_CORNERS = ("x0 y0 x1 y1", "x1 y1 x2 y2", "xmin ymin xmax ymax", "left top right bottom")
_CORNER_AND_SIZE = ("x y w h", "x y width height", "left top width height")


class Spot(NamedTuple):
    """A spot holds a reply's own numbers, in the order written. A point is a box of no size."""

    numbers: Box
    named: bool = False  # the reply said which is x, and x now comes first

    @property
    def is_point(self) -> bool:
        return self.numbers[:2] == self.numbers[2:]


def spot_of(numbers: list[float], named: bool = False) -> Spot | None:
    if len(numbers) == 8:  # four corners, unless the last two are those of a second box
        two_boxes = numbers[6] >= numbers[4] and numbers[7] >= numbers[5]
        corners = list(zip(numbers[::2], numbers[1::2], strict=True))
        numbers = numbers[:4] if two_boxes else list(bounds(corners))
    if len(numbers) not in (2, 4) or max(map(abs, numbers)) > _LARGEST:
        return None
    return Spot((numbers[0], numbers[1], numbers[-2], numbers[-1]), named)


def read_row(row: str) -> list[float]:
    """Reads numbers in a row. `1,250` is two numbers, and so is `1,250, 300`."""
    if pair := _THOUSANDS.fullmatch(row):
        return [float(number.replace(",", "")) for number in pair.groups()]
    return list(map(float, _NUMBERS.findall(row)))


def read_prose(words: str) -> Spot | None:
    """Reads the margins from the left and the top, or a span of x and a span of y."""
    numbers = [abs(number) for number in read_row(words)]
    return spot_of(numbers[::2] + numbers[1::2], named=True) if any(numbers[::2]) else None


def read_fields(fields: str, size: Size, several_points: bool) -> Spot | None:
    """Reads named numbers. With `several_points`, x2 and y2 are a second point, not a corner."""
    values = {_SPELLING.sub("", name): float(value) for name, value in _FIELDS.findall(fields)}
    centres = {_CENTRE.sub("", name): values[name] for name in values if _CENTRE.search(name)}
    if "x" in centres and "y" in centres:
        return spot_of([centres["x"], centres["y"]], named=True)
    if " ".join(values) in _CORNER_AND_SIZE:
        x, y, across, down = values.values()
        if (across, down) != size:
            return spot_of([x, y, x + across, y + down], named=True)
    for names in map(str.split, ("x y", *(["x1 y1"] if several_points else _CORNERS))):
        if all(name in values for name in names):
            return spot_of([values[name] for name in names], named=True)
    return None
