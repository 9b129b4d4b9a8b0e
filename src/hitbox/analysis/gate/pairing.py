"""Finds the rows of a baseline that stand against a candidate's, if they can be compared."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec

from hitbox.analysis.summary import Setting
from hitbox.analysis.trust import ScoredPart, scored_parts
from hitbox.core.actions import Target
from hitbox.core.errors import UsageError
from hitbox.core.images import file_hash
from hitbox.core.text import count
from hitbox.datasets.item import Dataset, Item
from hitbox.models.backends import differ
from hitbox.models.cards.card import DRAG_KEYS
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Aid, Part, Run, RunInfo

_NO_AID = "took one look at the screenshot"


class IncomparableError(Exception):
    """The gate can only be inconclusive. The message says why, and what to do."""


def baseline_for(part: Part, info: RunInfo, baseline: Run, aid: Aid = "") -> ScoredPart:
    """Returns what stands against a candidate's `part` and `aid`, or raises if nothing can."""
    ours, theirs = info.gated_parts, baseline.info.parts_under(part.condition)
    if not theirs:
        raise IncomparableError(
            f"the baseline has no `{part.condition}` rows: run it with --condition={part.condition}"
        )
    model = _match("model", part.model, {p.model for p in ours}, {p.model for p in theirs})
    datasets = {each.dataset: each for each in theirs if each.model == model}
    found = datasets[_match("dataset", part.dataset, {p.dataset for p in ours}, datasets)]
    # A share of faulty replies that the user accepted for either run is accepted for the baseline.
    allowed = max(info.criteria.invalid_allowed, baseline.info.criteria.invalid_allowed)
    run = replace(
        baseline, info=baseline.info.judged_by(gate_on=part.condition, max_invalid=allowed)
    )
    scored = next(p for p in scored_parts(run, PLAIN, part.condition) if p.part is found).today
    if scored.why_withheld:
        raise IncomparableError(f"the baseline {scored.why_withheld}")
    if scored.aid != aid:
        raise IncomparableError(
            f"the baseline {scored.aid or _NO_AID}, and the candidate {aid or _NO_AID}: gate on "
            "two runs of one method, or set these side by side with `hitbox table`"
        )
    return scored


def objections_to_a_pass(old: ScoredPart, new: ScoredPart) -> Iterator[str]:
    """Yields each reason why these runs can show a failure, but not that all is well."""
    theirs, ours = old.run.info, new.run.info
    before, after = theirs.datasets[old.part.dataset], ours.datasets[new.part.dataset]
    gone = set(old.part.items) - {*new.part.items, *after.left_out}
    # What -k or --limit left out is still in the dataset. An import selects nothing.
    if gone and (before.digest != after.digest or not ours.items_known):
        holder = "dataset" if ours.items_known else "imported file"
        yield (
            f"the {holder} has lost {count(len(gone), 'item')} that the baseline had, such as "
            f"{min(gone)!r}: restore them, or run the baseline again on what is left"
        )
    for side, scored in (("baseline", old), ("candidate", new)):
        if scored.plain and scored.plain.reparsed:
            yield f"today's parser reads the {side}'s replies differently: run `hitbox rescore`"
    if not old.shows_skill({*new.part.items}):
        yield "the baseline hits no target, so nothing could be worse: choose another baseline"
    was, now = old.run.cards[old.part.model].model, new.run.cards[new.part.model].model
    served_before = set(theirs.served.get(old.part.model, [] if theirs.imported else [was]))
    if was != now and (same := served_before & {*ours.served.get(new.part.model, ())}):
        yield (
            f"the card asks for {now!r}, but the server reports {min(same)!r}, as for the "
            "baseline: serve the new weights under a name of their own"
        )


def check_baseline(baseline: Run, info: RunInfo, datasets: Mapping[str, Dataset]) -> None:
    """Refuses a baseline against which the run that `info` plans could only be inconclusive."""
    hash_of = cache(file_hash)
    try:
        for part in info.gated_parts:
            rows = baseline_for(part, info, baseline).rows
            dataset, planned = datasets[part.dataset], set(part.items)
            hashed = any(row.image_hash for row in rows)
            items = (
                (item.id, item, hash_of(dataset.root / item.screenshot) if hashed else None)
                for item in dataset.items
                if item.id in planned
            )
            check_same_items(items, rows)
    except IncomparableError as error:
        name = f"--baseline={baseline.folder}" if baseline.folder else "this baseline"
        raise UsageError(f"{name} cannot be used: {error}.") from None


def _match(kind: str, name: str, ours: Collection[str], theirs: Collection[str]) -> str:
    """Pairs models or datasets by name, or where each run has only one."""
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
    """Raises unless the baseline has each id, item and image hash. It may cover more."""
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
    if part := Target.of(old).difference(Target.of(new)):
        return part
    # An import may know neither the size nor the hash.
    resized = all(old.size) and all(new.size) and old.size != new.size
    if resized or (old.image_hash and image_hash and old.image_hash != image_hash):
        return "pixels"
    return None


def changed_settings(baseline: RunInfo, old: Part, info: RunInfo, new: Part) -> Iterator[Setting]:
    before, after = _settings(baseline, old), _settings(info, new)
    imported = baseline.imported or info.imported
    for name in {"served name", "answer", *DRAG_KEYS} - before.keys():  # older runs lack them
        after.pop(name, None)
    # What an import does not state is unknown, not unset.
    for name in sorted(before.keys() & after.keys() if imported else before.keys() | after.keys()):
        if differ(before.get(name), after.get(name)):
            yield Setting(name=name, baseline=_show(before, name), candidate=_show(after, name))


def _settings(info: RunInfo, part: Part) -> dict[str, Any]:
    apart = ("name", "prices", "priced_by")  # none can change a reply
    card = {key: value for key, value in info.cards.get(part.model, {}).items() if key not in apart}
    if "offer_refusal" in card:
        card["offer_refusal"] = info.offered_refusal(part.model, part.dataset)
    if served := info.served.get(part.model):
        card["served name"] = ", ".join(served)
    return card | {f"{package} version": number for package, number in info.versions.items()}


def _show(settings: Mapping[str, Any], name: str) -> str:
    value = settings.get(name)
    return "unset" if value is None else msgspec.json.encode(value).decode()
