"""Finding the run that --resume continues, and refusing one that has changed."""

from pathlib import Path
from typing import Any

from hitbox.core.errors import UsageError
from hitbox.core.images import file_hash
from hitbox.running.setup import Setup
from hitbox.runs.folder import INFO, read_info
from hitbox.runs.run import PACE_KEYS, Criteria, Run, RunInfo


def folder_to_resume(given: Path | None, reports: Path) -> Path:
    if given and not (given / INFO).exists():
        raise UsageError(f"{given} holds no run to resume: drop --resume to start one there.")
    if given and not read_info(given).resumable:
        raise UsageError(f"the run in {given} is finished: drop --resume and pick a new folder.")
    if given:
        return given
    for path in sorted(reports.glob(f"*/{INFO}"), key=lambda path: -path.stat().st_mtime):
        if read_info(path.parent).resumable:
            return path.parent
    raise UsageError(f"{reports} holds no unfinished run: name one with --report-dir.")


def check_unchanged(stored: Run, wanted: RunInfo, setup: Setup) -> None:
    change = _change(stored.info, wanted) or _changed_screenshot(stored, setup)
    if change:
        raise UsageError(
            f"the run in {stored.folder} cannot be resumed, as {change}: repeat the options that "
            "started it, or start a new run."
        )


def _change(stored: RunInfo, wanted: RunInfo) -> str | None:
    if list(stored.cards) != list(wanted.cards):
        return f"it scores {', '.join(stored.cards)}, not {', '.join(wanted.cards)}"
    for name, card in stored.cards.items():
        if keys := _changed_keys(card, wanted.cards[name]):
            return f"the card of {name} has changed in {keys}"
    if stored.options.get("checkpoints") != wanted.options["checkpoints"]:
        return "the files of a checkpoint have changed"
    if keys := _changed_keys(stored.planner or {}, wanted.planner or {}):
        return f"the planner has changed in {keys}"
    if list(stored.datasets) != list(wanted.datasets):
        return f"it is on {', '.join(stored.datasets)}, not {', '.join(wanted.datasets)}"
    for name, dataset in stored.datasets.items():
        if dataset != wanted.datasets[name]:
            return f"the items of {name} have changed"
    if (stored.plan, stored.shard) != (wanted.plan, wanted.shard):
        return "-k, -m, --limit, --condition or --shard now select other rows"
    if wanted.criteria not in (stored.criteria, Criteria()):
        return "--max-drop, --min-accuracy or --fail-on-miss have changed"
    return None


def _changed_keys(stored: dict[str, Any], wanted: dict[str, Any]) -> str:
    keys = (stored.keys() | wanted.keys()) - set(PACE_KEYS)
    return ", ".join(sorted(key for key in keys if stored.get(key) != wanted.get(key)))


def _changed_screenshot(stored: Run, setup: Setup) -> str | None:
    hashes = {(row.dataset, row.screenshot): row.image_hash for row in stored.rows}
    for (name, screenshot), image_hash in hashes.items():
        dataset = setup.datasets[name]
        # The stored name is used only if the dataset has it: the folder may be a stranger's.
        path = dataset.root / screenshot
        if screenshot not in dataset.sizes or image_hash not in (None, file_hash(path)):
            return f"{path} has changed"
    return None
