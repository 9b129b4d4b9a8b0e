"""Tests whether a model's replies would score far better if they were read in another frame."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import bdtrc, stdtr

from hitbox.analysis.conventions import Clicks, Fit
from hitbox.analysis.statistics.intervals import Flags, Floats, Numbers
from hitbox.core.text import count
from hitbox.models.cards.card import Card
from hitbox.runs.row import Row

FALSE_ALARMS = 0.025  # once for the known readings and once for the fitted ones
FEWEST_HITS = 3
FEWEST_MISSES = 12  # fewer could not be significant, even if another reading hit them all
LARGE_GAIN = 0.10
LEAST_GAIN = 0.02  # enough where the hits also double, as a weak model's would


class FrameAudit(NamedTuple):
    verdict: Literal["pass", "fail", "skipped"]
    message: str
    card_lines: tuple[str, ...] = ()  # of the better reading
    rescued: frozenset[str] = frozenset()  # the ids of the items that it hits


def audit_frame(rows: Sequence[Row], card: Card) -> FrameAudit:
    """Audits the plain rows of one model and dataset, whose outcomes are the card's reading."""
    clicks = Clicks(rows)
    scored = np.array([row.outcome == "hit" for row in clicks.rows])
    if scored.all():
        return _no_fault(clicks, scored)
    reading = clicks.best_reading(card)
    stored = np.array([row.point or (np.nan, np.nan) for row in clicks.rows], float)
    # A downscale moves only the clicks on large screenshots: the others are no evidence.
    moved = ~(np.abs(reading.points - stored).max(axis=1) < 0.5)
    if (
        not _beats(reading, scored, moved, clicks.rows)
        or _is_luck(clicks, reading, moved)
        or _is_an_offset(clicks, stored, reading, moved)
    ):
        return _no_fault(clicks, scored)

    answered = [row for row in rows if row.outcome != "error"]
    before = sum(row.outcome == "hit" for row in answered)
    after = before + int(reading.hits.sum() - scored.sum())
    lines = reading.convention.card_lines(card)
    return FrameAudit(
        "fail",
        f"the replies are read in the wrong frame: {before:,} of {len(answered):,} hit, "
        f"and {after:,} would with these card lines: {'; '.join(lines)}",
        lines,
        frozenset(row.item for row, hit in zip(clicks.rows, reading.hits, strict=True) if hit),
    )


def _no_fault(clicks: Clicks, scored: Flags) -> FrameAudit:
    """Passes only if most clicks hit, or if the misses were enough to show another frame."""
    missed = [row.screenshot for row, hit in zip(clicks.rows, scored, strict=True) if not hit]
    mostly_hit = scored.sum() >= max(len(missed) + 1, FEWEST_HITS)
    if mostly_hit or (len(missed) >= FEWEST_MISSES and len(set(missed)) > 1):
        return FrameAudit("pass", "no other reading of the coordinates is far better")
    if not clicks.rows:
        return FrameAudit("skipped", "no reply gives a click on an image of known size")
    screenshots = count(len({row.screenshot for row in clicks.rows}), "screenshot")
    seen = f"{count(len(clicks.rows), 'click')} on {screenshots}"
    return FrameAudit("skipped", f"{seen} cannot show a wrong frame: run more screenshots")


def _beats(reading: Fit, scored: Flags, moved: Flags, rows: list[Row]) -> bool:
    """Says whether a reading is far and significantly better, on the clicks that it moves."""
    ours, theirs = reading.hits[moved].sum(), scored[moved].sum()
    needed = (LEAST_GAIN if ours >= 2 * theirs else LARGE_GAIN) * moved.sum()
    if ours - theirs < max(needed, 1):
        return False
    # To ask twice for one target is one piece of evidence.
    gains = {
        (rows[index].screenshot, rows[index].target): int(reading.hits[index]) - int(scored[index])
        for index in np.flatnonzero(moved)
    }
    screenshots = np.unique([screenshot for screenshot, _ in gains], return_inverse=True)[1]
    values = np.array(list(gains.values()), float)
    sign_test = float(bdtrc(np.sum(values > 0) - 1, np.count_nonzero(values), 0.5))
    return max(sign_test, _clustered_test(values, screenshots)) * reading.rivals < FALSE_ALARMS


def _clustered_test(gains: Floats, screenshots: Numbers) -> float:
    """Runs a one-sided t-test of the mean gain, with errors clustered by screenshot."""
    residuals = np.bincount(screenshots, gains - gains.mean())
    clusters = len(residuals)
    if clusters < 2:
        return 1.0
    error = np.sqrt(np.sum(residuals**2) * clusters / (clusters - 1))
    return float(stdtr(clusters - 1, -gains.sum() / max(error, 1e-9)))


def _is_luck(clicks: Clicks, reading: Fit, moved: Flags) -> bool:
    """Blind clicks hit large or crowded targets too, once a reading brings them onto the screen."""
    hits, rows, luck = reading.hits[moved].sum(), moved.sum(), clicks.luck(reading.points, moved)
    p = bdtrc(hits - 1, rows, luck)
    return bool(hits < 1.5 * luck * rows or p * reading.rivals >= FALSE_ALARMS)


def _is_an_offset(clicks: Clicks, stored: Floats, reading: Fit, moved: Flags) -> bool:
    """A model that always clicks a little to one side gains from a slightly other scale too."""
    shifted = stored + np.median((clicks.centres - stored)[reading.hits & moved], axis=0)
    either = reading.hits | clicks.hits(shifted)
    nearer = clicks.distances(shifted) <= clicks.distances(reading.points)
    return bool(nearer[either & moved].mean() >= 0.5)
