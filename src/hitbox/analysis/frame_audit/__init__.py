"""Tests whether a model's clicks and a dataset's labels are in one frame.

`points` turns drags into clicks, `conventions` and `fitting` offer other readings of the clicks,
`evidence` says which of them show a fault, and `findings` words the cause and the cure.
"""

import random
from collections.abc import Sequence
from typing import Literal, NamedTuple

from hitbox.analysis.frame_audit.clicks import Clicks, Reading
from hitbox.analysis.frame_audit.conventions import known_readings
from hitbox.analysis.frame_audit.evidence import FEWEST_TO_CONFIRM, Evidence, confirms_the_frame
from hitbox.analysis.frame_audit.findings import Finding, explain, on_corners
from hitbox.analysis.frame_audit.fitting import FEWEST_MISSES, fits_by_size, pooled_fits
from hitbox.core.text import count
from hitbox.models.cards.card import Card
from hitbox.runs.row import Row

_MOST_KNOWN = 4  # of the known readings, so many are weighed
_SAMPLE = 4000  # so many rows show a fault that costs a third of a point


class FrameAudit(NamedTuple):
    verdict: Literal["pass", "fail", "skipped"]
    message: str  # of a failure: the cause and the cure
    card_lines: tuple[str, ...] = ()  # if a card can state the better reading
    rescued: frozenset[str] = frozenset()  # the ids of the items that it hits


def audit_frame(rows: Sequence[Row], card: Card) -> FrameAudit:
    """Audits one model's rows of one look at a dataset, whose outcomes are the card's reading."""
    if len(rows) > _SAMPLE:
        sample = audit_frame(random.Random(0).sample(rows, _SAMPLE), card)
        if sample.verdict == "pass":  # any other verdict gives counts, which need every row
            return sample
    clicks = Clicks(rows, card)
    if (~clicks.scored).sum() < FEWEST_MISSES:
        return _no_fault(clicks, doubtful=0)
    known = known_readings(clicks)
    leaders = sorted(known, key=lambda reading: -(reading.hits & ~clicks.scored).sum())
    readings = (*leaders[:_MOST_KNOWN], *pooled_fits(clicks), *fits_by_size(clicks))
    weighed = [Evidence(clicks, reading) for reading in readings]
    finding = _finding(clicks, known, [each.reading for each in weighed if each.shows_a_fault()])
    if finding is None:
        doubts = (int(each.gained.sum()) for each in weighed if each.raises_a_doubt())
        return _no_fault(clicks, doubtful=max(doubts, default=0))
    answered = [row for row in rows if row.outcome != "error"]
    before = sum(row.outcome == "hit" for row in answered)
    rescued = clicks.items_hit(finding.hits)
    after = before + len(rescued) - len(clicks.items_hit(clicks.scored))
    figures = f"{before:,} of {len(answered):,} hit, and {after:,} would hit"
    message = f"{finding.cause}: {figures} {finding.cure}"
    return FrameAudit("fail", message, finding.card_lines, rescued)


def _finding(clicks: Clicks, known: list[Reading], faults: list[Reading]) -> Finding | None:
    centred = clicks.read(clicks.points + clicks.sides / 2)
    as_good = all(centred.hits.sum() >= 0.9 * fault.hits.sum() for fault in faults)
    if as_good and Evidence(clicks, centred).shows_corners():
        return on_corners(centred)
    return explain(clicks, known, faults) if faults else None


def _no_fault(clicks: Clicks, doubtful: int) -> FrameAudit:
    """`doubtful` counts the misses that a reading rescues without showing a fault."""
    if not clicks.rows and clicks.answers:
        return FrameAudit("skipped", "no reply gives the action that its item asks for")
    if not clicks.rows:
        return FrameAudit("skipped", "there is no click to check on an image of known size")
    if not doubtful and confirms_the_frame(clicks):
        return FrameAudit("pass", "the clicks and the labels use the same coordinate frame")
    seen = count(len(clicks.rows), "point" if any(row.path for row in clicks.rows) else "click")
    if doubtful:
        why = (
            f"{doubtful:,} of {seen} would hit in another coordinate frame, but that may be "
            "chance: check the frame with `hitbox calibrate`"
        )
    elif clicks.first_asked.sum() < FEWEST_TO_CONFIRM:
        screenshots = count(int(clicks.screenshot.max()) + 1, "screenshot")
        why = f"{seen} on {screenshots} cannot confirm the coordinate frame: run more screenshots"
    else:
        why = (
            f"too few of {seen} are on target to confirm the coordinate frame: "
            "check it with `hitbox calibrate`"
        )
    return FrameAudit("skipped", why)
