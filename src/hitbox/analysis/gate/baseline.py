"""Loading a baseline, and refusing a bad one before the first request."""

from functools import cache
from pathlib import Path

from hitbox.analysis.gate.pairing import IncomparableError, check_same_items, plain_parts
from hitbox.analysis.gate.subject import baseline_for
from hitbox.core.errors import UsageError
from hitbox.core.images import file_hash
from hitbox.datasets.item import Dataset
from hitbox.runs.folder import load_run
from hitbox.runs.run import Run, RunInfo


def load_baseline(folder: Path, info: RunInfo, datasets: list[Dataset]) -> Run:
    """Raise UsageError where the gate of the run that `info` plans could only be inconclusive."""
    baseline = load_run(folder, with_baseline=False)
    by_name = {dataset.name: dataset for dataset in datasets}
    hash_of = cache(file_hash)
    try:
        for part in plain_parts(info):
            rows = baseline_for(part, info, baseline).rows
            dataset, planned = by_name[part.dataset], set(part.items)
            hashed = any(row.image_hash for row in rows)
            items = (
                (item.id, item, hash_of(dataset.root / item.screenshot) if hashed else None)
                for item in dataset.items
                if item.id in planned
            )
            check_same_items(items, rows)
    except IncomparableError as error:
        raise UsageError(f"--baseline={folder} cannot be used: {error}.") from None
    return baseline
