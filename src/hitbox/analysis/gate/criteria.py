"""Reads what users ask of a run from the command line, before any work."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hitbox.core.actions import action_tag
from hitbox.core.errors import UsageError, unknown
from hitbox.datasets.item import Item
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Criteria, RunInfo

OVERALL = "overall"

_SHARE = re.compile(r"(\d+\.?\d*|\.\d+)\s*(%?)", re.ASCII)
# Nobody allows a drop of 50 points, so `--max-drop=0.5` is more likely half a point.
_LARGEST_BARE_DROP = 0.2


def parse_criteria(
    max_drop: Sequence[str],
    min_accuracy: Sequence[str],
    fail_on_miss: bool,
    gate_on: str | None = None,
    max_invalid: str | None = None,
) -> Criteria:
    floors: dict[str, float] = {}
    for name, floor in _by_slice("--min-accuracy", min_accuracy, largest_bare=1):
        floors[name] = max(floor, floors.get(name, 0))
    drops = dict(_by_slice("--max-drop", max_drop, _LARGEST_BARE_DROP))  # the last one counts
    overall = drops.pop(OVERALL, None)
    condition = PLAIN if gate_on is None else "".join(str(gate_on).lower().split())
    if not condition or "," in condition:
        raise UsageError(f"--gate-on={gate_on} must name one condition, such as zoomin.")
    return Criteria(
        max_drop=overall or 0.0,
        zero_typed=overall == 0,
        slice_drops=drops,
        floors=floors,
        fail_on_miss=fail_on_miss,
        gate_on=condition,
        max_invalid=parse_max_invalid(max_invalid),
    )


def parse_max_invalid(typed: str | None) -> float | None:
    return None if typed is None else parse_share(typed, f"--max-invalid={typed}", largest_bare=1)


def _by_slice(
    option: str, values: Sequence[str], largest_bare: float
) -> Iterator[tuple[str, float]]:
    for typed in values:
        name, _, value = typed.rpartition(":")
        yield name.strip() or OVERALL, parse_share(value, f"{option}={typed}", largest_bare)


def parse_share(text: str, option: str, largest_bare: float) -> float:
    match = _SHARE.fullmatch(text.strip())
    if not match or float(match[1]) > 100:
        raise UsageError(f"{option} is not a share from 0% to 100%: write one such as 40% or 0.4.")
    digits, number = match[1], float(match[1])
    if match[2]:
        return number / 100
    if number > 1:
        raise UsageError(f"{option} has no unit: write {digits}% or {number / 100:g}.")
    if number > largest_bare or digits == "1":
        raise UsageError(
            f"{option} could mean {digits}% or {number * 100:g}%: write the one that you mean."
        )
    return number


def slice_names(item: Item | Row) -> set[str]:
    """Returns each name by which a floor can select this item."""
    source = item.source and f"source:{item.source}"
    names = (OVERALL, item.primitive, source, action_tag(item.action), *item.tags)
    return {name for name in names if name}


def check_slices_exist(criteria: Criteria, items: Iterable[Item | Row]) -> None:
    """Refuses a floor or a margin that would judge nothing, and so pass for ever."""
    if not (criteria.floors or criteria.slice_drops):
        return
    known = {OVERALL}.union(*map(slice_names, items))
    for option, names in (
        ("--min-accuracy", criteria.floors),
        ("--max-drop", criteria.slice_drops),
    ):
        for name in names.keys() - known:
            raise UsageError(
                f"{option} names no selected item: {unknown('primitive or tag', name, known)}"
            )


def check_gated_rows(info: RunInfo) -> None:
    """Refuses a plan in which the gate would have nothing to judge for some model and dataset."""
    gated = {(part.model, part.dataset) for part in info.gated_parts}
    for part in info.plain_parts:
        if (part.model, part.dataset) not in gated:
            raise UsageError(
                f"--gate-on={info.criteria.gate_on} has no row of {part.model} on {part.dataset} "
                "to judge: select that condition's items too, or drop --gate-on."
            )
