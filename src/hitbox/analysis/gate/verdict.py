"""What a check says."""

from typing import Literal

from hitbox.analysis.statistics.figures import Difference, Figure

Verdict = Literal["pass", "fail", "inconclusive"]


class Flip(Figure, frozen=True, kw_only=True):
    """An item that one run got right, and the other wrong."""

    item: str
    instruction: str
    reason: str | None  # what was wrong, in the run that got it wrong


class Setting(Figure, frozen=True, kw_only=True):
    """A card's key or a package's version that differs between two runs."""

    name: str
    baseline: str
    candidate: str


class Evidence(Figure, frozen=True, kw_only=True):
    """What the gate found."""

    baseline_model: str
    baseline_dataset: str
    max_drop: float
    differences: list[Difference]  # overall first; `p` is one-sided, for a drop
    worse: list[str]  # the slices that fail
    detectable_drop: float | None  # overall, four times in five; None: not even the largest
    lost: list[Flip]
    gained: list[Flip]
    settings: list[Setting]


class Check(Figure, frozen=True, kw_only=True):
    """A judgement of the `plain` rows of one model and dataset."""

    name: str  # "frame_audit", "gate", "fail_on_miss", "min_accuracy", "min_accuracy:SLICE"
    model: str
    dataset: str
    verdict: Verdict
    message: str  # one line, with the figures
    details: list[str]  # further lines: the tests, flipped items, changed settings
    evidence: Evidence | None = None  # for a gate whose runs could be compared
