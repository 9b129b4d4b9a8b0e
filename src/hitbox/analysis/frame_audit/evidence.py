"""Decides whether a reading shows a fault, or only luck or a habit of the model."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.special import bdtrc

from hitbox.analysis.frame_audit.clicks import OWN_SHIFT, Clicks, Reading, inside, ranks
from hitbox.analysis.frame_audit.fitting import FEWEST_MISSES
from hitbox.analysis.statistics.intervals import Flags, Floats, Numbers
from hitbox.models.frames.spaces import PLAIN_SPACES

RISK = 0.001
_DOUBTFUL_RISK = 0.2
LARGE_GAIN = 0.05
LEAST_GAIN = 0.02  # enough where the hits also double, as a weak model's would
DOUBTFUL_GAIN = 0.10
FEWEST_TO_CONFIRM = 12
_KNOWN_RIVALS = 30
_FREE_HITS = 2  # a fit passes through any two clicks
_FEWEST_FOR_A_FIT = 8  # on a grid of targets, one passes through several more
_MOST_ALIKE = 3  # of the clicks on one screenshot that need the same move, this many count
_LONG_MOVES = (0.5, 0.1, 0.02)  # by the chance that such a move turns a miss into a hit
_TIE = 0.02  # of a target's side
_SAMPLE = 40


class Evidence:
    """Weighs one reading against the card's, on the clicks that it moves."""

    def __init__(self, clicks: Clicks, reading: Reading) -> None:
        self.clicks, self.reading = clicks, reading
        self.move: Floats = reading.points - clicks.points
        self.moved: Flags = clicks.moved(reading.points) & clicks.clear
        self.hits: Flags = reading.hits & self.moved
        self.scored: Flags = clicks.scored & self.moved
        self.gained: Flags = self.hits & ~self.scored

    def shows_a_fault(self) -> bool:
        if self.gained.sum() < max(FEWEST_MISSES, LEAST_GAIN * self.moved.sum()):
            return False
        if self._hits_every_miss():
            return True
        enough = self.reading.convention or self.gained.sum() >= _FEWEST_FOR_A_FIT
        better = self._is_far_better() or (enough and self._rescues_a_share(RISK))
        return bool(better) and self._is_a_frame(contested=0.1)

    def raises_a_doubt(self) -> bool:
        """Tells whether it rescues much, but on too few rows, or by a shift that some lack."""
        needed = max(FEWEST_MISSES, DOUBTFUL_GAIN * len(self.hits))
        if self.gained.sum() < needed:
            return False
        if self.hits.sum() - self.scored.sum() >= needed and self._is_a_frame(contested=0.1):
            return True
        return self._rescues_a_share(_DOUBTFUL_RISK) and self._is_a_frame(contested=np.inf)

    def shows_corners(self) -> bool:
        """Judges the reading that moves each click by half its target's size."""
        if not self.gained.any() or not self._is_far_better():
            return False
        off = (self.reading.points - self.clicks.centres) / self.clicks.sides
        centred = np.abs(np.median(off[:, self.hits], axis=1)).max() < 0.1
        return bool(centred and not Evidence(self.clicks, self.shift).beats(self.reading))

    def is_contested(self, share: float) -> bool:
        """Tells whether the card's hits that suit it better outnumber a share of the reading's."""
        against = (self.scored & ~self._nearer).sum() - (self.scored & self._nearer).sum()
        noise = np.sqrt((self.scored & self.hits).sum())  # on a large target, either may be nearer
        return bool(against > share * self.hits.sum() + noise)

    def beats(self, other: Reading) -> bool:
        """Tells whether this reading is clearly the nearer on most rows that either one hits."""
        either = (self.reading.hits | other.hits) & self.moved
        ours, theirs = (self.clicks.errors(each.points)[either] for each in (self.reading, other))
        wins, losses = np.sum(ours + _TIE < theirs), np.sum(theirs + _TIE < ours)
        significant = bdtrc(wins - 1, wins + losses, 0.5) < RISK / 10
        return bool(wins > (0.4 if significant else 0.6) * len(ours))

    @cached_property
    def shift(self) -> Reading:
        """Returns the plain shift, in pixels or as a share of the screen, that does most alike."""
        clicks, rows = self.clicks, self.gained if self.is_contested(0.1) else self.hits
        needed = clicks.centres - clicks.points
        shifts = (
            np.median((needed / unit)[:, rows], axis=1, keepdims=True) * unit * self.moved
            for unit in (np.ones_like(clicks.span), clicks.span)
        )
        readings = (clicks.read(clicks.points + shift) for shift in shifts)
        return min(readings, key=lambda each: float(np.median(clicks.errors(each.points)[rows])))

    def _hits_every_miss(self) -> bool:
        """This needs no test, so it serves a run of a few items or of one screenshot."""
        clicks, convention = self.clicks, self.reading.convention
        # A blind model hits targets that share a place, and only a small run is let off that test.
        small = len(clicks.rows) < FEWEST_TO_CONFIRM and self.reading.hits.all()
        distinct = (self.gained & clicks.first_in_layout).sum() >= FEWEST_MISSES
        return bool(
            convention
            and convention.space in PLAIN_SPACES
            and convention.resize == clicks.own.resize
            and (self.gained | clicks.scored)[clicks.clear].all()
            and np.median(clicks.moves(self.reading.points)[self.gained]) >= OWN_SHIFT
            and (small or (distinct and self._luck <= 0.5))
            and not self._aims_at(Clicks.to_neighbours)
        )

    def _is_far_better(self) -> bool:
        """It gains many hits, beyond luck, and brings significantly more clicks nearer."""
        ours, theirs = self.hits.sum(), self.scored.sum()
        needed = (LEAST_GAIN if ours >= 2 * theirs else LARGE_GAIN) * self.moved.sum()
        if ours - theirs < needed or self.is_contested(0.5):
            return False
        either = (self.hits | self.scored) & self._counted
        nearer = (self._nearer & either).sum() - self._free_hits
        sign_test = bdtrc(nearer - 1, max(either.sum() - self._free_hits, 0), 0.5)
        risk = 10 * RISK if self._hits_most else RISK  # luck seldom brings most clicks home
        return bool(sign_test < risk) and self._exceeds(self.hits, self.moved, self._luck, RISK)

    def _rescues_a_share(self, risk: float) -> bool:
        """It hits misses that so long a move seldom would, whatever becomes of the other clicks."""
        missed, sides = self.moved & ~self.scored, self.clicks.sides
        chance = (sides / (sides + 2 * np.abs(self.move))).prod(axis=0)
        return any(
            self.gained[far].mean() > 1.5 * chance[far].mean()
            and self._exceeds(self.gained, far, max(chance[far].mean(), self._luck), risk)
            for far in (missed & (chance < most) for most in _LONG_MOVES)
            if far.any()
        )

    def _exceeds(self, flags: Flags, among: Flags, chance: float, risk: float) -> bool:
        rows, hits = (self._counted & among).sum(), (self._counted & among & flags).sum()
        rivals = _KNOWN_RIVALS if self.reading.convention else rows**2
        p = bdtrc(hits - self._free_hits - 1, max(rows - self._free_hits, 0), chance)
        return bool(hits > self._free_hits and hits >= 1.5 * chance * rows and p * rivals < risk)

    def _is_a_frame(self, contested: float) -> bool:
        """Tells a change of frame from what a model does of itself."""
        if self._is_a_habit() or self._only_gathers() or self._follows_one_axis():
            return False
        if self._mends_one_end():
            return False
        if self.beats(self.shift):
            farthest = np.quantile(self.clicks.moves(self.reading.points)[self.gained], 0.9)
            return bool(self.reading.convention or farthest >= OWN_SHIFT)
        # A frame shifts every click alike. A model that takes the next row or a label does not.
        best = max(self.shift, self.reading, key=lambda each: (each.hits & self.moved).sum())
        return bool(
            self.clicks.moves(best.points)[best.hits & self.moved].mean() >= OWN_SHIFT
            and not self.is_contested(contested)
            and not self._is_smeared()
            and not self._aims_at(Clicks.to_other_targets)
        )

    def _mends_one_end(self) -> bool:
        """A frame moves both ends of a drag, so the other end must not suit the card better."""
        others = np.isin(self.clicks.item, self.clicks.item[self.gained]) & ~self.gained
        against = (others & self.scored & ~self._nearer).sum()
        lost = (others & self.scored & ~self.hits).sum()
        lopsided = against > 4 * (others & self.hits & self._nearer).sum()
        return bool((against if lopsided else lost) > self.gained.sum() / 3)

    def _only_gathers(self) -> bool:
        """Drawing clicks together hits targets in one place, and large ones far off centre."""
        loose = np.median(self.clicks.errors(self.reading.points)[self.hits]) > 0.25
        return not self.reading.convention and self._luck > (0.05 if loose else 0.5)

    def _follows_one_axis(self) -> bool:
        """Clicks in the right row hit a share of the targets in any one column, and the reverse."""
        clicks, points = self.clicks, self.reading.points
        in_line = (clicks.targets[:2] <= points) & (points <= clicks.targets[2:])
        for axis in (0, 1):
            rows = in_line[1 - axis] & self.moved & ~self.scored
            if self.gained[rows].mean() < min(0.5, 2 * clicks.luck(points, rows, axes=[axis])):
                return True
        return False

    def _is_a_habit(self) -> bool:
        """The misses lie on every side, on the neighbours, or at one place of their own boxes."""
        clicks = self.clicks
        opposite = inside(clicks.targets, clicks.points - self.move) & ~clicks.scored
        if 2 * opposite.sum() > self.gained.sum() or self._aims_at(Clicks.to_neighbours):
            return True
        place = np.median(((clicks.centres - clicks.points) / clicks.sides)[:, self.gained], axis=1)
        by_box = clicks.points + place[:, None] * clicks.sides * self.moved
        return Evidence(clicks, clicks.read(by_box)).beats(self.reading)

    def _is_smeared(self) -> bool:
        """Labels differ in length, so clicks on them spread out along the shift."""
        clicks = self.clicks
        along = np.median(np.abs(self.move / clicks.sides)[:, self.gained], axis=1).argmax()
        pixels = np.abs(self.reading.points - clicks.centres)
        boxes = pixels / clicks.sides
        rows = self.moved & (boxes[along] < 3) & (boxes[1 - along] < 0.5)
        rows &= self.hits | ~self.scored
        spreads = [np.median(each[:, rows], axis=1) for each in (boxes, pixels)]
        lopsided = all(spread[along] > 2.5 * spread[1 - along] for spread in spreads)
        return bool(spreads[0][along] > (0.2 if lopsided else 0.6))

    def _aims_at(self, distances: Callable[[Clicks, Numbers], Floats]) -> bool:
        """Tells whether the gained clicks were about as central on something else."""
        clicks, gained = self.clicks, np.flatnonzero(self.gained)
        rows = gained[:: len(gained) // _SAMPLE + 1]
        ours = np.hypot(*(self.reading.points - clicks.centres)[:, rows])
        return bool(np.median(distances(clicks, rows)) <= 1.5 * np.median(ours) + 1)

    @cached_property
    def _nearer(self) -> Flags:
        return self.clicks.errors(self.reading.points) < self.clicks.errors(self.clicks.points)

    @cached_property
    def _luck(self) -> float:
        return self.clicks.luck(self.reading.points, self.moved)

    @property
    def _hits_most(self) -> bool:
        return bool(self.hits.sum() >= 0.7 * self.moved.sum())

    @property
    def _free_hits(self) -> int:
        return 0 if self.reading.convention else _FREE_HITS

    @cached_property
    def _counted(self) -> Flags:
        """Flags the rows that count as separate evidence."""
        clicks = self.clicks
        # A fit that suits a target suits it on every screenshot with the same layout.
        fresh = clicks.first_asked if self.reading.convention else clicks.first_in_layout
        if self._hits_most:
            return fresh
        # One mistake, such as counting from the wrong row, may move a whole screenshot's clicks.
        across, down = np.floor(self.move / clicks.span / (2 * OWN_SHIFT) + 0.37)  # no edge at 0
        alike = clicks.screenshot * 1e6 + across * 1e3 + down
        return fresh & (ranks(np.where(fresh, alike, np.inf)) < _MOST_ALIKE)


def confirms_the_frame(clicks: Clicks) -> bool:
    """Tells whether so many clicks are in place that a wrong frame would have shown."""
    fresh = clicks.first_asked
    rows, hits = fresh.sum(), (fresh & clicks.scored).sum()
    if hits >= max(FEWEST_MISSES, 0.75 * rows):
        return True
    if rows < FEWEST_TO_CONFIRM:
        return False
    margin = OWN_SHIFT * np.vstack([-clicks.span, clicks.span])
    for boxes in ([clicks.targets], [clicks.targets + margin, *clicks.neighbours]):
        placed = (np.any([inside(box, clicks.points) for box in boxes], axis=0) & fresh).sum()
        luck = clicks.luck(clicks.points, fresh, boxes)
        if placed >= FEWEST_MISSES and bdtrc(placed - 1, rows, luck) < 10 * RISK:
            return True
    return False
