"""Which rows of a baseline stand against a candidate's, and whether they can be compared."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from hitbox.analysis.gate.verdict import Setting
from hitbox.core.text import count
from hitbox.datasets.item import Item
from hitbox.running.conditions import PLAIN
from hitbox.runs.rescore import IMPORTED
from hitbox.runs.row import Row
from hitbox.runs.run import Part, Run, RunInfo

_BOX_TOLERANCE = 0.05  # pixels; other harnesses round their boxes


class IncomparableError(Exception):
    """The gate can only be inconclusive. The message says why, and what to do."""


def plain_parts(info: RunInfo) -> list[Part]:
    return [part for part in info.plan if part.condition == PLAIN and part.items]


def shortfall(run: Run) -> str | None:
    """Why a run is only partial evidence, to follow "the run" or "the baseline"."""
    if run.info.shard and run.info.shard[1] > 1:
        return "is shard {} of {}: join the shards with `hitbox merge`".format(*run.info.shard)
    if unanswered := run.unanswered:
        way_out = ": try --resume" if run.info.resumable else ""  # an import cannot be resumed
        return f"is incomplete, with no answer for {count(unanswered, 'row')}{way_out}"
    return None


def counterpart(part: Part, info: RunInfo, baseline: RunInfo) -> Part:
    """Models and datasets pair by name, or where each run has only one."""
    ours, theirs = plain_parts(info), plain_parts(baseline)
    model = _match("model", part.model, {p.model for p in ours}, {p.model for p in theirs})
    theirs = [each for each in theirs if each.model == model]
    datasets = {each.dataset: each for each in theirs}
    return datasets[_match("dataset", part.dataset, {p.dataset for p in ours}, datasets)]


def _match(kind: str, name: str, ours: Collection[str], theirs: Collection[str]) -> str:
    if name in theirs:
        return name
    if len(ours) == len(theirs) == 1:
        return next(iter(theirs))
    raise IncomparableError(
        f"the baseline has no {kind} {name!r}, only {', '.join(sorted(theirs)) or 'none'}: "
        f"use the same names, or one {kind} in each run"
    )


def check_same_items(
    items: Iterable[tuple[str, Item | Row, str | None]], baseline: Iterable[Row]
) -> None:
    """`items` holds each id, item and image hash. The baseline may cover more."""
    earlier = {row.item: row for row in baseline}
    missing, changed = [], []
    for name, item, image_hash in items:
        if name not in earlier:
            missing.append(name)
        elif what := _change(earlier[name], item, image_hash):
            changed.append(f"the {what} of {name!r}")
    if missing:
        raise IncomparableError(
            f"the baseline lacks {count(len(missing), 'item')}, such as {min(missing)!r}: "
            "select only items that it has, or run it again on these"
        )
    if changed:
        raise IncomparableError(
            f"{count(len(changed), 'item')} changed since the baseline, such as {min(changed)}: "
            "run the baseline again on this dataset"
        )


def _change(old: Row, new: Item | Row, image_hash: str | None) -> str | None:
    if old.instruction != new.instruction:
        return "instruction"
    if not _same_numbers(old.target or (), new.target or ()):
        return "box"
    if not _same_numbers(*([v for corner in e.polygon or () for v in corner] for e in (old, new))):
        return "outline"
    # An import may know neither the size nor the hash.
    resized = all(old.size) and all(new.size) and old.size != new.size
    if resized or (old.image_hash and image_hash and old.image_hash != image_hash):
        return "pixels"
    return None


def _same_numbers(old: Collection[float], new: Collection[float]) -> bool:
    return old == new or (
        len(old) == len(new)
        and all(math.isclose(a, b, abs_tol=_BOX_TOLERANCE) for a, b in zip(old, new, strict=True))
    )


def changed_settings(baseline: RunInfo, old: Part, info: RunInfo, new: Part) -> Iterator[Setting]:
    before, after = _settings(baseline, old), _settings(info, new)
    imported = IMPORTED in (before.get("backend"), after.get("backend"))
    # What an import does not state is unknown, not unset.
    for name in sorted(before.keys() & after.keys() if imported else before.keys() | after.keys()):
        if before.get(name) != after.get(name):
            yield Setting(name=name, baseline=_show(before, name), candidate=_show(after, name))


def _settings(info: RunInfo, part: Part) -> dict[str, Any]:
    card = {key: value for key, value in info.cards.get(part.model, {}).items() if key != "name"}
    return card | {f"{package} version": number for package, number in info.versions.items()}


def _show(settings: Mapping[str, Any], name: str) -> str:
    value = settings.get(name)
    return "unset" if value is None else msgspec.json.encode(value).decode()
