"""Putting an imported run together."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.core.text import count
from hitbox.datasets.item import Dataset
from hitbox.running.conditions import PLAIN
from hitbox.runs.folder import now, package_versions
from hitbox.runs.importers.formats import read_results
from hitbox.runs.importers.planning import owed_by_dataset, owed_by_file
from hitbox.runs.importers.result import Result
from hitbox.runs.importers.rows import row_of
from hitbox.runs.rescore import IMPORTED, check_readable, reread
from hitbox.runs.row import Row
from hitbox.runs.run import DatasetInfo, Part, Run, RunInfo

_MARKS_ALONE = (
    "The model chose between marks, so this score is an upper bound. "
    "Import the plain file with it to compare the two."
)


def import_run(
    files: list[Path],
    folder: Path,
    dataset: Dataset | None = None,
    name: str | None = None,
    convention: dict[str, Any] | None = None,
) -> Run:
    """With a `convention` (space and order) the replies are read; otherwise the stored points."""
    results = [result for file in files for result in read_results(file)]
    if not convention and (unread := next((r for r in results if not r.has_point), None)):
        raise UsageError(
            f"{unread.where} keeps a reply but no point: say how to read it with --space "
            "(unit for fractions, pixel, thousand), and name the annotations with --dataset."
        )
    model = name or _default_name(files[0], results[0])
    card = {"name": model, "backend": IMPORTED, "model": model, **(convention or {})}
    plan, rows = [], []
    datasets: dict[str, DatasetInfo] = {}
    notes = [_MARKS_ALONE] if all(result.marked for result in results) else []
    for (called, condition), group in _groups(results, dataset).items():
        owed = owed_by_dataset(group, dataset) if dataset else owed_by_file(group)
        part = [row_of(i, owed.results.get(i.id), model, called, condition) for i in owed.items]
        if convention:
            check_readable(part)
            part = [reread(row, card) for row in part]
        rows += part
        plan.append(Part(model, called, condition, tuple(item.id for item in owed.items)))
        notes += [*owed.notes, *_disagreements(part, owed.results)]
        version = dataset.version if dataset else None
        datasets.setdefault(called, DatasetInfo(digest=digest_of(owed.items), version=version))
    info = RunInfo(
        created=now(),
        cards={model: card},
        datasets=datasets,
        options={"imported": [file.name for file in files]},
        versions=package_versions(),
        notes=tuple(dict.fromkeys([*notes, *(dataset.notes if dataset else ())])),
        plan=tuple(plan),
    )
    return Run(info, rows, folder)


def _default_name(file: Path, result: Result) -> str:
    """GUI-Primitives and lmms-eval name the folder after the model, and the file after the task."""
    by_folder = result.dataset == "gui-primitives" or result.position is not None
    return (by_folder and file.absolute().parent.name) or file.stem


def _groups(results: list[Result], dataset: Dataset | None) -> dict[tuple[str, str], list[Result]]:
    """By dataset and condition, `plain` first. Marks alone stand as `plain`, which gates judge."""
    both = len({result.marked for result in results}) > 1
    groups = defaultdict(list)
    for result in sorted(results, key=lambda result: result.marked):
        condition = "marks" if both and result.marked else PLAIN
        groups[dataset.name if dataset else result.dataset, condition].append(result)
    return groups


def _disagreements(rows: list[Row], results: dict[str, Result]) -> list[str]:
    differing = [
        row.item
        for row in rows
        if row.outcome != "error" and results[row.item].correct == (row.outcome != "hit")
    ]
    if not differing:
        return []
    return [
        f"hitbox and the file's own verdict differ on {count(len(differing), 'item')}, "
        f"such as {differing[0]}."
    ]
