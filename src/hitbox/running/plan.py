"""The rows that a run owes, and a shard's share of them."""

from collections.abc import Iterable

from hitbox.running.setup import Case, Setup
from hitbox.runs.run import Part


def plan_for(setup: Setup, selected: Iterable[Case]) -> tuple[Part, ...]:
    """In the setup's own order, whatever order the tests run in."""
    keys = {case.key for case in selected}
    parts: dict[tuple[str, str, str], list[str]] = {}
    for case in setup.cases:
        if case.key in keys:
            parts.setdefault(case[:3], []).append(case.item.id)
    return tuple(Part(*name, tuple(items)) for name, items in parts.items())


def planned_cases(setup: Setup, plan: Iterable[Part]) -> list[Case]:
    keys = {key for part in plan for key in part.keys()}  # noqa: SIM118
    return [case for case in setup.cases if case.key in keys]


def share_of(cases: list[Case], shard: tuple[int, int] | None) -> list[Case]:
    """Screenshots are dealt out in turn, so that each is read by one shard."""
    if shard is None:
        return cases
    index, shards = shard
    screens = set(sorted({case.screen for case in cases})[index - 1 :: shards])
    return [case for case in cases if case.screen in screens]
