"""Holds a run's clicks and labels as arrays, with x in the first line and y in the second."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from hitbox.analysis.frame_audit.points import aims_of
from hitbox.analysis.statistics.columns import codes
from hitbox.analysis.statistics.intervals import Flags, Floats, Numbers
from hitbox.core.actions import Target
from hitbox.core.geometry import Box, centre, contains
from hitbox.models.cards.card import Card
from hitbox.models.frames.resize import Resize
from hitbox.models.frames.spaces import ORDERS, Frame, Order, Space, corners
from hitbox.models.replies import Spot, find_spot
from hitbox.runs.row import Row

OWN_SHIFT = 0.01  # of the screen, on each axis: anything less is the model's own
_DEALS = 8
_NO_BOX = (np.nan,) * 4


class Convention(NamedTuple):
    space: Space
    order: Order
    resize: Resize | str | None


class Reading(NamedTuple):
    """A reading puts each click somewhere: by a convention that a card can state, or by a fit."""

    points: Floats
    hits: Flags
    convention: Convention | None = None
    swapped: bool = False  # a fit took x from the click's y


class Clicks:
    """Holds a row for each point aimed at a target. Places count from the view's corner."""

    def __init__(self, rows: Sequence[Row], card: Card) -> None:
        self.own = Convention(card.space, card.order, card.resize)
        self.answers = [
            row
            for row in rows
            if row.point and row.target and all(row.size)  # an import may lack the size
            if row.stop == "end" and row.outcome != "error" and not row.marks
        ]
        self._aims = aims_of(self.answers)
        self.rows = [aim.row for aim in self._aims]
        self.clear: Flags = np.array([aim.clear for aim in self._aims], bool)
        self.item = codes(row.item for row in self.rows)
        sent = [row.seen_size for row in self.rows]
        self._spots = [_spot(row, card) for row in self.rows]
        self._polygons = np.array([bool(row.polygon) for row in self.rows], bool)
        self.sent_sizes, self.size = list(dict.fromkeys(sent)), codes(sent)
        self.screenshot = codes(row.screenshot for row in self.rows)
        self.element = codes((row.screenshot, row.target) for row in self.rows)
        # To ask twice for one target is one piece of evidence.
        self.first_asked: Flags = ranks(self.element) == 0
        layout = codes((row.size, row.target) for row in self.rows)
        self.first_in_layout: Flags = ranks(layout) == 0
        self.sent = _lines(sent, 2)
        self._origin, far = np.split(_lines((row.seen_region for row in self.rows), 4), 2)
        self.span = far - self._origin
        self.targets = self._boxes(row.target for row in self.rows)
        self.centres: Floats = (self.targets[:2] + self.targets[2:]) / 2
        self.sides: Floats = np.maximum(self.targets[2:] - self.targets[:2], 1e-6)
        self.points: Floats = _lines((row.point for row in self.rows), 2) - self._origin
        self.scored: Flags = np.array([row.outcome == "hit" for row in self.rows], bool)

    @cached_property
    def numbers(self) -> dict[Order, Floats]:
        """Gives the replies' own numbers in each order that can differ, the card's first."""
        numbers = _lines((spot.numbers for spot in self._spots), 4)
        named = np.array([spot.named for spot in self._spots], bool)
        boxes = np.flatnonzero((numbers[:2] != numbers[2:]).any(axis=0))
        middles = (numbers[:2] + numbers[2:]) / 2
        by_order = {}
        for order in dict.fromkeys([self.own.order, *(ORDERS if len(boxes) else ORDERS[:2])]):
            points = by_order[order] = np.where(named | (order != "yx"), middles, middles[::-1])
            if order not in ORDERS[:2]:
                points[:, boxes] = _lines(
                    (centre(corners(self._spots[n], order)) for n in boxes), 2
                )
        return by_order

    @cached_property
    def neighbours(self) -> list[Floats]:
        """Gives the boxes of the anchors and of the distractors, with NaN for none."""
        return [
            self._boxes(row.anchor for row in self.rows),
            self._boxes(row.distractor for row in self.rows),
        ]

    def read(
        self, points: Floats, convention: Convention | None = None, swapped: bool = False
    ) -> Reading:
        points = points.round(6)
        hits = inside(self.targets, points)
        for index in np.flatnonzero(hits & self._polygons):
            x, y = points[:, index] + self._origin[:, index]
            hits[index] = Target.of(self.rows[index]).holds((x, y))
        return Reading(points, hits, convention, swapped)

    def items_hit(self, hits: Flags) -> frozenset[str]:
        """Returns the ids of the items that are right if those points are."""
        aims = zip(self._aims, hits, strict=True)
        wrong = {aim.row.item for aim, hit in aims if not (hit and aim.suffices)}
        return frozenset(row.item for row in self.rows) - wrong

    def errors(self, points: Floats) -> Floats:
        """Measures from each point to its target's centre, in that target's width and height."""
        return np.asarray(np.sqrt(np.square((points - self.centres) / self.sides).sum(axis=0)))

    def pixel(self, among: Flags) -> float:
        """Returns the error that rounding to a pixel may cause on those rows."""
        return float(np.median(1 / self.sides[:, among].min(axis=0)))

    def moved(self, points: Floats) -> Flags:
        return np.asarray(np.abs(points - self.points).max(axis=0) >= 0.5)

    def moves(self, points: Floats) -> Floats:
        """Measures from each click as scored to its point, as a share of the screen."""
        return np.asarray((np.abs(points - self.points) / self.span).max(axis=0))

    def to_neighbours(self, rows: Numbers) -> Floats:
        """Measures from those clicks to the centre of the anchor or the distractor, in pixels."""
        boxes = np.stack([each[:, rows] for each in self.neighbours], axis=1)
        return _nearest((boxes[:2] + boxes[2:]) / 2 - self.points[:, None, rows])

    def to_other_targets(self, rows: Numbers) -> Floats:
        """Measures from those clicks to the centre of another target on the screenshot."""
        others = (
            (self.screenshot == self.screenshot[row]) & (self.element != self.element[row])
            for row in rows
        )
        apart = (
            self.centres[:, o] - self.points[:, [n]] for o, n in zip(others, rows, strict=True)
        )
        return np.array(list(map(_nearest, apart)))

    def luck(
        self,
        points: Floats,
        among: Flags,
        boxes: Sequence[Floats] = (),
        axes: Sequence[int] = (0, 1),
    ) -> float:
        """Returns the share of those rows that is hit when they swap their clicks on these axes."""
        index = np.random.default_rng(0).permutation(np.flatnonzero(among))
        span, own = self.span[:, index], [each[:, index] for each in boxes or [self.targets]]
        fractions, swaps = points[:, index] / span, np.isin([[0], [1]], axes)
        deals = (
            np.where(swaps, np.roll(fractions, step, axis=1), fractions) * span
            for step in range(1, len(index))[:_DEALS]
        )
        shares = [np.any([inside(box, dealt) for box in own], axis=0).mean() for dealt in deals]
        at_random = np.minimum(self.sides[:, index] / span, 1).prod(axis=0).mean()
        return float(max(np.mean(shares or 0), at_random))

    def _boxes(self, boxes: Iterable[Box | None]) -> Floats:
        return _lines((box or _NO_BOX for box in boxes), 4) - np.tile(self._origin, (2, 1))


def inside(boxes: Any, points: Any) -> Flags:
    return np.asarray(contains(boxes, points))


def ranks(groups: Numbers) -> Numbers:
    """Counts the earlier rows of each row's group."""
    order = np.argsort(groups, kind="stable")
    earlier = np.empty_like(order)
    earlier[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return earlier


def _nearest(apart: Floats) -> Floats:
    return np.asarray(np.fmin.reduce(np.hypot(*apart), initial=np.inf))


def _spot(row: Row, card: Card) -> Spot:
    """An import may hold a point with no reply that gives it. The point then stands for one."""
    assert row.point
    if row.path:  # the card's frame, undone, gives the numbers of a drag's point
        frame = Frame.of(card, row.seen_region, row.seen_size)
        x, y = frame.from_screen(row.point)
        return Spot((y, x, y, x) if card.order == "yx" else (x, y, x, y))
    spot = find_spot(row.reply, row.seen_size, card.answer) if row.reply else None
    return spot or Spot((*row.point, *row.point))


def _lines(values: Iterable[Any], length: int) -> Floats:
    return np.ascontiguousarray(
        np.fromiter(chain.from_iterable(values), float).reshape(-1, length).T
    )
