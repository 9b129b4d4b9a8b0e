"""Says why a model misses. Each sentence needs significant evidence, and gives its figure."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import compress

import numpy as np

from hitbox.analysis.figures import DRAG_FAULTS, Sound, Withheld
from hitbox.analysis.frame_audit.clicks import OWN_SHIFT
from hitbox.analysis.statistics.columns import NEITHER, Columns
from hitbox.analysis.statistics.intervals import Flags, Numbers, at_least
from hitbox.analysis.statistics.misses import constant_clicks
from hitbox.analysis.statistics.slices import MOST_GROUPS, by_primitive
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import percent, points

# Dozens of habits are tried on each run, so each must clear its bar with room to spare.
RISK = 0.005
HABIT = 0.1  # of the answers, over what a random click would give
PAIR_HABIT = 0.25  # of the pairs; a good model's slips put some twins on one element
SHIFT = 0.02  # of the answers, that a shift turns into misses
MOST = 0.5
GAP = 0.2  # between two accuracies
GAP_P = 0.001
NEAR_PIXELS, NEAR_SHARE = 10, 0.0075  # "a few pixels": whichever is more, of the longer side

Sentence = tuple[str, str]  # the kind, and the message


def diagnose(columns: Columns, result: PartResult, controls: list[PartResult]) -> list[Sentence]:
    if result.audit_failed:
        rescued = f"{result.error_types['F']:,} of its {result.score.misses:,} misses"
        return [("wrong_frame", f"uses the wrong coordinate frame: {rescued} hit in another one")]
    if isinstance(result.score, Withheld):  # every other sentence quotes a rate
        return []
    clicks = _Habits(columns)
    found = [
        *clicks.no_click(),
        *clicks.constant(),
        *clicks.anchor(),
        *clicks.side(result),
        *clicks.relation(),
        *clicks.near_miss(),
        *clicks.shift(),
    ]
    # Size goes with the primitive, so it is blamed only where nothing else is.
    found += [*clicks.neither(result), *(() if found else _small_targets(result))]
    found += [*_acts_on_absent(result), *_drag_fault(result)]
    found += () if found else _weak_primitive(result)
    return [*found, *_needs_no_screenshot(result.score, controls)]


class _Habits:
    """Habits are tried in turn, and the misses that one explains are no evidence for the next."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.primitives = [
            (group.name, np.isin(columns.everything, group.members))
            for group in by_primitive(columns.rows)[:MOST_GROUPS]
        ]
        self.clicks: Flags = columns.answered & columns.click
        self.open = self.clicks.copy()
        self.radius = np.fmax(NEAR_PIXELS, NEAR_SHARE * columns.size.max(axis=1))
        off = columns.target.to_edge
        aimed_elsewhere = (columns.anchor.to_centre < off) | (columns.distractor.to_centre < off)
        self.near: Flags = columns.miss & (off <= self.radius) & ~aimed_elsewhere

    def _exceeds(self, flags: Flags, among: Flags, bar: float) -> bool:
        """A screenshot counts as one observation, however many items it holds."""
        if not (flags & among).any():
            return False
        screenshots = len(np.unique(self.columns.screenshot[among]))
        return at_least(float(flags[among].mean()), screenshots, RISK) > bar

    def _habit(
        self,
        flags: Flags,
        among: Flags,
        bar: float | Numbers | Callable[[Flags], float],
        usable: Flags | bool = True,
    ) -> Iterator[tuple[str, str, Flags]]:
        """Yields a significant habit: in which primitives, how often, and on which rows."""
        fresh, among = flags & self.open & usable, among & self.clicks

        def holds(rows: Flags) -> bool:
            if not rows.any():
                return False
            if callable(bar):
                return self._exceeds(fresh, rows, bar(rows))
            bars = np.broadcast_to(np.fmax(bar, HABIT), among.shape)  # NaN without a size
            return self._exceeds(fresh, rows, bars[rows].mean())

        eligible = {name: own & among for name, own in self.primitives if (own & among).any()}
        names = [name for name, own in eligible.items() if holds(own)]
        scope = np.zeros_like(among)
        for name in names:
            scope |= eligible[name]
        rest = among & ~scope
        # A habit that is spread evenly clears its bar in some primitives by luck.
        local = rest.any() and self._exceeds(fresh, scope, float(fresh[rest].mean()))
        if not local or holds(rest) or (2 * len(names) > len(eligible) and holds(among)):
            scope, names = among & holds(among), []
        if scope.any():
            self.open &= ~flags
            where = f" on {', '.join(names)}" if names else ""
            yield where, percent(float(flags[scope].mean()), 0), flags & scope

    def no_click(self) -> Iterator[Sentence]:
        rows = compress(self.columns.rows, self.columns.invalid & self.clicks)
        reasons = Counter(row.reason or "no reason given" for row in rows)
        for where, share, _ in self._habit(self.columns.invalid, self.columns.answered, HABIT):
            reason = max(sorted(reasons), key=reasons.__getitem__)
            yield "no_click", f"gives no click{where} in {share} of replies (mostly: {reason})"

    def constant(self) -> Iterator[Sentence]:
        columns = self.columns
        for where, share, rows in self._habit(constant_clicks(columns), columns.answered, HABIT):
            spots = Counter(map(tuple, np.round(columns.point[rows]).tolist()))
            x, y = max(sorted(spots), key=spots.__getitem__)
            message = f"{share} of answers go to a fixed point, such as ({x:.0f}, {y:.0f})"
            yield (
                "constant_click",
                f"keeps clicking one spot{where}: {message}",
            )

    def anchor(self) -> Iterator[Sentence]:
        columns, anchor = self.columns, self.columns.anchor
        flags = columns.miss & anchor.holds & ~columns.distractor.holds & ~self.near
        by_chance = anchor.area / columns.size.prod(axis=1)
        for where, share, _ in self._habit(flags, anchor.present, HABIT + by_chance):
            message = f"{share} of answers land on the instruction's reference element"
            yield "clicks_anchor", f"clicks the anchor{where}: {message}"

    def side(self, result: PartResult) -> Iterator[Sentence]:
        columns = self.columns
        for each in result.asymmetries:
            if each.p > GAP_P or abs(each.gap) < GAP:
                continue
            sides = [(each.first, each.first_score), (each.second, each.second_score)]
            (word, better), (other, worse) = sides if each.gap > 0 else sides[::-1]
            self.open &= [row.relation not in (word, other) for row in columns.rows]
            side = {"above": "top", "below": "bottom"}.get(word, word)
            figures = f'{percent(better.accuracy, 0)} of "{word}" items, '
            figures += f'but {percent(worse.accuracy, 0)} of "{other}" items'
            yield f"prefers_{side}", f"prefers the {side}: it hits {figures}"

    def relation(self) -> Iterator[Sentence]:
        """Holds each habit of twins to a model that errs in the same ways, but item by item."""
        columns, twin = self.columns, self.columns.twin
        paired = (twin >= 0) & columns.target.present & columns.target.present[twin]
        unexplained = self.open & self.open[twin]
        on_distractor = columns.miss & columns.distractor.holds & ~self.near
        one_element = (columns.hit & on_distractor[twin]) | (on_distractor & columns.hit[twin])
        both_close = (columns.hit | self.near) & (columns.hit | self.near)[twin]
        same = one_element | ((columns.to_twin <= self.radius) & ~both_close)
        shared = (columns.miss & columns.anchor.holds & ~on_distractor) | constant_clicks(columns)

        def same_by_chance(rows: Flags) -> float:
            hit, other, common = (
                each[rows].mean() for each in (columns.hit, on_distractor, shared)
            )
            return max(PAIR_HABIT, float(2 * hit * other + common**2))

        def swapped_by_chance(rows: Flags) -> float:
            # To swap most pairs is to reverse the relation, however independent the errors are.
            return float(np.clip(on_distractor[rows].mean() ** 2, PAIR_HABIT, MOST))

        for where, share, _ in self._habit(same & paired, paired, same_by_chance, unexplained):
            message = f"in {share} of pairs, opposite instructions get the same click"
            yield "ignores_relation", f"ignores the relation{where}: {message}"
        swapped = on_distractor & on_distractor[twin] & paired
        for where, share, _ in self._habit(swapped, paired, swapped_by_chance, unexplained):
            message = f"in {share} of pairs, each instruction gets the target of its opposite"
            yield "reverses_relation", f"reverses the relation{where}: {message}"

    def near_miss(self) -> Iterator[Sentence]:
        columns, target = self.columns, self.columns.target
        # A ring round the target, whose perimeter is at most three diagonals.
        ring = 3 * target.diagonal * self.radius + np.pi * self.radius**2
        bar = HABIT + ring / columns.size.prod(axis=1)
        for where, share, rows in self._habit(self.near, target.present, bar):
            pixels = np.median(target.to_edge[rows])
            message = f"{share} of answers land just outside the target, typically {pixels:.0f} px"
            yield "near_miss", f"is off by a few pixels{where}: {message}"

    def shift(self) -> Iterator[Sentence]:
        """Finds a steady shift that is too small for the frame audit."""
        columns, target = self.columns, self.columns.target
        apart = columns.point - target.centre
        close = (np.abs(apart) <= target.sides / 2 + OWN_SHIFT * columns.size).all(axis=1)
        if not close.any():
            return
        shift = np.median(apart[close], axis=0)
        would_hit = (np.abs(apart - shift) <= target.sides / 2).all(axis=1)
        gained, lost = would_hit & columns.miss, columns.hit & target.present & ~would_hit
        small = np.median(np.abs(shift) / columns.size[close], axis=0).max() < OWN_SHIFT
        if small and self._exceeds(gained, self.clicks, SHIFT + 2 * lost[self.clicks].mean()):
            ways = zip(shift, (("left", "right"), ("up", "down")), strict=True)
            moves = (f"{abs(by):.0f} px {words[int(by > 0)]}" for by, words in ways if abs(by) >= 1)
            cost = points(float(gained.mean() - lost.mean()))
            yield "shift", f"shifts its clicks {' and '.join(moves)}, which costs it {cost}"

    def neither(self, result: PartResult) -> Iterator[Sentence]:
        columns, split = self.columns, result.slices[0].candidates
        # A random click lands on neither too, but shows no liking for the target.
        if split and split.p is not None and split.p <= GAP_P and split.target > split.distractor:
            flags = (columns.strict_choice == NEITHER) & self.open
            if self._exceeds(flags, columns.distractor.present & columns.target.present, MOST):
                message = (
                    f"{percent(split.neither / split.n, 0)} of answers land on neither the target "
                    "nor the distractor. Between those two, it picks the target "
                    f"{percent(split.selection, 0)} of the time"
                )
                yield "finds_neither", f"often does not find the element: {message}"


def _small_targets(result: PartResult) -> Iterator[Sentence]:
    if sizes := result.facet("target_size"):
        small, large = sizes[0].score, sizes[-1].score
        if (
            isinstance(small, Sound)
            and isinstance(large, Sound)
            and large.low - small.high > GAP / 2
        ):
            figures = f"{percent(small.accuracy, 0)} of the smallest, "
            figures += f"but {percent(large.accuracy, 0)} of the largest"
            yield "small_targets", f"misses small targets: it hits {figures}"


def _acts_on_absent(result: PartResult) -> Iterator[Sentence]:
    if result.refusals and (missed := result.refusals.missed) and missed.low > MOST:
        figures = f"{missed.count:,} of the {missed.n:,} items whose target is absent"
        # Some benchmarks' prompts offer none, and a sound model then has no way to refuse.
        doubt = "" if result.refusals.right else ". Check that its prompt offers a refusal"
        yield "acts_on_absent", f"seldom says that nothing fits: it acts on {figures}{doubt}"


def _drag_fault(result: PartResult) -> Iterator[Sentence]:
    """Names the fault of most missed drags, unless both ends are wrong, as a guess's would be."""
    if not result.drags:
        return
    missed = sum(result.drags.misses.values())
    for kind, number in result.drags.misses.items():
        if kind == "both" or not number:
            continue
        is_common = at_least(number / result.drags.n, result.screenshots, RISK) > HABIT
        if is_common and at_least(number / missed, min(missed, result.screenshots), RISK) > MOST:
            figures = f"{DRAG_FAULTS[kind]} in {number:,} of {missed:,} missed drags"
            yield "drag_fault", f"misses most drags in one way: {figures}"


def _weak_primitive(result: PartResult) -> Iterator[Sentence]:
    scores = {e.label: e.score for e in result.facet("primitive") if isinstance(e.score, Sound)}
    if scores:
        ranked = sorted(scores.values(), key=lambda score: score.accuracy)
        typical = ranked[len(ranked) // 2]
        weak = [name for name, score in scores.items() if typical.low - score.high > GAP / 2]
        if weak:
            own = " and ".join(percent(scores[name].accuracy, 0) for name in weak)
            figures = f"{own} there, but {percent(typical.accuracy, 0)} on the median primitive"
            yield "weak_primitive", f"is weak on {' and '.join(weak)}: it hits {figures}"


def _needs_no_screenshot(plain: Sound, controls: list[PartResult]) -> Iterator[Sentence]:
    for control in controls:
        score = control.score
        bar = max(GAP, plain.accuracy / 2)
        if control.traits.hides_screen and isinstance(score, Sound) and score.low > bar:
            figures = f"{percent(score.accuracy, 0)} on a blank image"
            yield "needs_no_screenshot", f"hardly needs the screenshot: it still hits {figures}"
