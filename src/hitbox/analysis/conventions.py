"""Lists the ways to read a model's replies, and finds the one that fits its targets best."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np

from hitbox.analysis.statistics.intervals import Flags, Floats
from hitbox.core.actions import Target
from hitbox.core.geometry import Size, centre, contains, whole
from hitbox.models.cards.card import Card
from hitbox.models.frames.resize import DOWNSCALES, Resize, rule_of
from hitbox.models.frames.spaces import GRIDS, ORDERS, SPACES, Frame, Order, Space
from hitbox.models.replies import find_spot
from hitbox.runs.row import Row

# What a server may do to the image that it is sent. Qwen's two grids shrink no ordinary screen.
_RESIZES: tuple[Resize | str, ...] = (
    *DOWNSCALES,
    Resize(factor=28, max_pixels=12_845_056),
    Resize(factor=32, max_pixels=16_777_216),
    *(Resize(max_side=side) for side in (1024, 1280, 1568, 2048)),
)
_FIT_WINDOW = 0.03  # scales within this ratio of each other count as the same
_DEALS = 10
_FITS = 6  # a grid, a cap on the side and a cap on the area, in each order


class Convention(NamedTuple):
    space: Space
    order: Order
    resize: Resize | str | None

    @classmethod
    def of(cls, card: Card) -> "Convention":
        return cls(card.space, card.order, card.resize)

    def card_lines(self, card: Card) -> tuple[str, ...]:
        """Writes the space and the order, and the resize if it is not `card`'s."""
        space = self.space if isinstance(self.space, str) else f"{self.space:g}"
        lines = (f"space: {space}", f"order: {self.order}")
        if self.resize == card.resize:
            return lines
        if isinstance(self.resize, Resize):
            keys = (f"{key}: {value}" for key, value in msgspec.to_builtins(self.resize).items())
            return (*lines, f"resize: {{{', '.join(keys)}}}")
        return (*lines, f"resize: {self.resize or 'null'}")


class Fit(NamedTuple):
    convention: Convention
    points: Floats  # in pixels of the screenshots
    hits: Flags
    rivals: int  # how many readings it was picked from, for a test to allow for


class Clicks:
    """Holds the rows that have a target and a readable click. Each reply is parsed once."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows: list[Row] = []
        self._sizes: dict[Size, int] = {}
        table = []
        for row in rows:
            answered = row.stop == "end" and row.outcome != "error" and not row.marks
            if not (answered and row.reply and row.target and all(row.size)):  # imports may lack it
                continue
            sent = row.sent_size or row.size
            if spot := find_spot(row.reply, sent):
                region = row.region or whole(row.size)
                table.append((*centre(spot.numbers), spot.named, *sent, *region, *row.target))
                self.rows.append(row)
                self._sizes.setdefault(sent, len(self._sizes))
        self._size_of_row = np.array([self._sizes[row.sent_size or row.size] for row in self.rows])
        columns = np.array(table, float).reshape(-1, 13)
        parts: list[Floats] = np.split(columns, [2, 3, 5, 9], axis=1)
        numbers, named, self._sent, self._regions, self._targets = parts
        self._numbers = {"xy": numbers, "yx": np.where(named, numbers, numbers[:, ::-1])}
        self._origin = self._regions[:, :2]
        self._span = self._regions[:, 2:] - self._origin
        self._polygons = [index for index, row in enumerate(self.rows) if row.polygon]
        self.centres: Floats = (self._targets[:, :2] + self._targets[:, 2:]) / 2

    def hits(self, points: Floats) -> Flags:
        hits: Flags = np.asarray(contains(_columns(self._targets), _columns(points)))
        for index in self._polygons:
            hits[index] = hits[index] and Target.of(self.rows[index]).holds(tuple(points[index]))
        return hits

    def distances(self, points: Floats) -> Floats:
        """Measures from each point to its target's centre."""
        return np.asarray(np.hypot(*(points - self.centres).T))

    def luck(self, points: Floats, among: Flags) -> float:
        """Returns the share of those rows that is hit when their clicks are dealt at random."""
        rng = np.random.default_rng(0)
        fractions = (points - self._origin) / self._span
        shares = []
        for _ in range(_DEALS):
            fractions[among] = rng.permutation(fractions[among])
            shares.append(self.hits(self._origin + fractions * self._span)[among].mean())
        return float(np.mean(shares))

    def best_reading(self, card: Card) -> Fit:
        """Picks the likeliest of the readings that hit about the most and about as centrally."""
        readings = list(self._readings(Convention.of(card)))
        most = max((reading.hits for reading in readings), key=np.count_nonzero)
        leaders = [reading for reading in readings if reading.hits.sum() >= 0.9 * most.sum()]
        errors = [self.distances(reading.points)[most].sum() for reading in leaders]
        good_enough = 1.5 * min(errors) + most.sum()  # a pixel each, for rounding
        return next(fit for fit, error in zip(leaders, errors, strict=True) if error <= good_enough)

    def _readings(self, own: Convention) -> Iterator[Fit]:
        """Yields the likeliest first: the card's own, the known ones, then a fitted scale."""
        known = self._known(own)
        orders = sorted(ORDERS, key=lambda order: order != own.order)
        rivals = len(known) * len(orders)
        for convention, extent in known:
            for order in orders:
                yield self._read(convention._replace(order=order), extent, rivals)
        for order in orders:
            for convention in self._fitted(own._replace(order=order)):
                # A fit could have settled on any row's scale.
                yield self._read(convention, self._extent(convention, own), _FITS * len(self.rows))

    def _read(self, convention: Convention, extent: Floats, rivals: int) -> Fit:
        frame = Frame(_columns(self._regions), _columns(extent))
        points = np.column_stack(frame.place(*self._numbers[convention.order].T)).round(6)
        return Fit(convention, points, self.hits(points), rivals)

    def _known(self, own: Convention) -> list[tuple[Convention, Floats]]:
        """Returns the conventions that differ on these rows, each with its extent."""
        conventions = [
            own,
            *(own._replace(space=space) for space in SPACES),
            *(own._replace(space="pixel", resize=resize) for resize in (None, *_RESIZES)),
        ]
        distinct: dict[bytes, tuple[Convention, Floats]] = {}
        for convention in conventions:
            extent = self._extent(convention, own)
            distinct.setdefault(extent.tobytes(), (convention, extent))
        return list(distinct.values())

    def _extent(self, convention: Convention, own: Convention) -> Floats:
        """Returns the numbers that stand for the far corner of each image."""
        space = convention.space
        if space != "pixel":
            return np.full(2, GRIDS[space] if isinstance(space, str) else space, float)
        if convention.resize == own.resize:
            return self._sent
        if convention.resize is None:
            return self._span
        rule = rule_of(convention.resize)
        return np.array([rule.fit(size) for size in self._sizes], float).take(self._size_of_row, 0)

    def _fitted(self, own: Convention) -> Iterator[Convention]:
        """Fits a grid or a cap that no table lists, from the scale that most rows agree on."""
        numbers, wanted = self._numbers[own.order], self.centres - self._origin
        if grid := self._commonest_scale(numbers * self._span, wanted, np.ones(len(numbers))):
            yield own._replace(space=float(f"{max(grid, 1):.3g}"))
        unscaled = numbers * self._span / self._sent
        shrunk = ~self.hits(self._origin + unscaled)  # an image within the cap says nothing of it
        if side := self._commonest_scale(unscaled, wanted, self._sent.max(axis=1) * shrunk):
            yield own._replace(space="pixel", resize=Resize(max_side=math.ceil(side)))
        if root := self._commonest_scale(unscaled, wanted, self._sent.prod(axis=1) ** 0.5 * shrunk):
            yield own._replace(space="pixel", resize=Resize(max_pixels=math.ceil(root**2)))

    def _commonest_scale(self, given: Floats, wanted: Floats, units: Floats) -> float | None:
        """Looks among the rows that some division of `given` makes a hit. It is in `units`."""
        with np.errstate(all="ignore"):
            scales = (given * given).sum(axis=1) / (given * wanted).sum(axis=1)
            usable = self.hits(self._origin + given / scales[:, None]) & (scales * units > 0)
        found = np.sort((scales * units)[usable])
        if not len(found):
            return None
        ends = np.searchsorted(found, found * (1 + _FIT_WINDOW))
        start = np.argmax(ends - np.arange(len(found)))
        return float(np.median(found[start : ends[start]]))


def _columns(table: Floats) -> Any:
    """Stands for a point or a box, so that all rows go through a run's own rule at once."""
    return table.T
