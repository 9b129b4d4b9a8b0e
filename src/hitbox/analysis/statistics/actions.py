"""Counts how drags go wrong, and how often a model is wrong about whether anything fits."""

from collections import Counter
from itertools import compress

import numpy as np
from msgspec import UNSET, UnsetType

from hitbox.analysis.figures import DRAG_FAULTS, Drags, Rate, Refusals, Sound
from hitbox.analysis.statistics.columns import Columns
from hitbox.analysis.statistics.intervals import Flags
from hitbox.core.actions import SAYS_ABSENT, FaultKind, Target, fault_of
from hitbox.runs.row import Row


def drag_fault(row: Row) -> FaultKind | None:
    """Says how a drag was missed. Where nothing fits, any action is a missed refusal instead."""
    if row.wants_drag and row.target and row.point and row.outcome == "miss":
        fault = fault_of(Target.of(row), row.path or (row.point,))
        return fault.kind if fault else None
    return None


def drags(columns: Columns) -> Drags | UnsetType:
    if columns.click.all():
        return UNSET
    faults = Counter(map(drag_fault, columns.rows))
    return Drags(
        n=int((~columns.click).sum()),
        clicks=int(columns.click.sum()),
        misses={kind: faults[kind] for kind in DRAG_FAULTS},
    )


def is_false_refusal(row: Row) -> bool:
    return row.outcome == "invalid" and row.reason == SAYS_ABSENT


def is_missed_refusal(row: Row) -> bool:
    return row.outcome == "miss" and row.target is None


def refusals(columns: Columns, imported: bool) -> Refusals | UnsetType:
    rows = columns.rows
    absent = np.array([row.target is None for row in rows], bool)
    false = np.array([*map(is_false_refusal, rows)], bool)
    if columns.trust.withheld or not (absent | false).any():
        return UNSET
    # Where an import has neither a point nor the reply, the model may have refused.
    unknown = imported and any(r.reply is None for r in compress(rows, columns.invalid & ~false))
    return Refusals(
        false=None if unknown else _rate(columns, false, ~absent),
        missed=_rate(columns, np.array([*map(is_missed_refusal, rows)], bool), absent),
        right=int((columns.hit & absent).sum()),
    )


def _rate(columns: Columns, flags: Flags, among: Flags) -> Rate | None:
    score = columns.score(np.flatnonzero(among), flags) if among.any() else None
    if not isinstance(score, Sound):
        return None
    return Rate(n=score.n, count=score.hits, rate=score.accuracy, low=score.low, high=score.high)
