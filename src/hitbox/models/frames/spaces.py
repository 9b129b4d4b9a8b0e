"""Turns a reply's numbers into pixels."""

import contextlib
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from hitbox.core.errors import unknown
from hitbox.core.geometry import (
    Box,
    Point,
    Region,
    Size,
    bounds,
    box_round,
    centre,
    height,
    whole,
    width,
)
from hitbox.models.replies import Spot, find_spot

if TYPE_CHECKING:
    from hitbox.models.cards.card import Card

Space = str | float
Order = Literal["xy", "yx", "xywh", "cxcywh"]

GRIDS = {"unit": 1.0, "percent": 100.0, "thousand": 1000.0, "loc1024": 1024.0}
PLAIN_SPACES = ("pixel", *GRIDS)
# A receiver may pad its image to a square. This much of the padding lies above and to the left.
_PADDINGS = {"square": 0.0, "centred-square": 0.5}
SPACES = (*PLAIN_SPACES, *(f"{name}-of-{pad}" for pad in _PADDINGS for name in PLAIN_SPACES))
ORDERS: tuple[Order, ...] = get_args(Order)


class Frame(NamedTuple):
    """A frame reads a reply about `region` of a screenshot, which was sent at `sent_size`."""

    region: Region
    sent_size: Size
    space: Space = "pixel"
    order: Order = "xy"

    @classmethod
    def of(cls, card: "Card", region: Region, sent_size: Size) -> "Frame":
        return cls(region, sent_size, card.space, card.order)

    @classmethod
    def typed(cls, size: Size, space: object, order: object) -> "Frame":
        """Checks a caller's own values, for a whole image that was sent as it is."""
        across, down = size
        if not (0 < across <= 1e9 and 0 < down <= 1e9):
            raise ValueError(f"{size!r} is no image size: give a width and a height in pixels.")
        return cls(whole(size), (across, down), *check_convention(space, order))

    def to_screen(self, spot: Spot) -> Box:
        x1, y1, x2, y2 = corners(spot, self.order)
        return bounds([self.place(x1, y1), self.place(x2, y2)])

    def from_screen(self, point: Point) -> Point:
        """Undoes `place`, which only scales and shifts each axis."""
        (left, top), (right, bottom) = self.place(0, 0), self.place(1, 1)
        return ((point[0] - left) / (right - left), (point[1] - top) / (bottom - top))

    def place(self, x: float, y: float) -> Point:
        """Uses only arithmetic, so that the frame audit can put whole arrays through it."""
        name, _, padding = str(self.space).partition("-of-")
        grid = GRIDS.get(name) if isinstance(self.space, str) else self.space
        across, down = self.sent_size
        extent: Point = (grid, grid) if grid and not padding else (across, down)
        if padding:
            side = (across + down + abs(across - down)) / 2
            step, before = side / grid if grid else 1, _PADDINGS[padding]
            x, y = x * step - before * (side - across), y * step - before * (side - down)
        return (
            self.region[0] + x * width(self.region) / extent[0],
            self.region[1] + y * height(self.region) / extent[1],
        )


def corners(spot: Spot, order: Order) -> Box:
    """Returns a reply's numbers as two corners, x first. Names in the reply outrank the order."""
    a, b, c, d = spot.numbers
    if spot.named or order == "xy":
        return spot.numbers
    if order == "yx":
        return (b, a, d, c)
    if spot.is_point:
        return spot.numbers
    return (a, b, a + c, b + d) if order == "xywh" else box_round((a, b), c, d)


def check_convention(space: object, order: object) -> tuple[Space, Order]:
    """Reads a space and an order as people type them, or raises a ValueError that says why not."""
    axes = str(order).strip().lower()
    if axes not in ORDERS:
        raise ValueError(f"unknown order {order!r}: choose from {', '.join(ORDERS)}.")
    name = str(space).strip().lower()
    if name in SPACES:
        return name, axes
    with contextlib.suppress(ValueError):
        if 1 <= (grid := float(name)) <= 1e9:
            return grid, axes
    raise ValueError(f"{unknown('space', name, SPACES)} A grid is a number from 1, such as 999.")


def parse_click(
    reply: str, size: Size, space: Space = "pixel", order: Order = "xy"
) -> Point | None:
    """Returns the click in `reply`, in pixels of an image of `size`, or None if it holds none.

    `space` is pixel, unit, percent, thousand, loc1024, or the side of another grid. `order` is xy
    or yx, or for a box with a width and a height, xywh or cxcywh.
    """
    frame = Frame.typed(size, space, order)
    spot = find_spot(reply, frame.sent_size)
    return centre(frame.to_screen(spot)) if spot else None
